package cli

import (
	"net"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/publish"
	"github.com/wqrun/wqrun/runner/internal/serve"
)

func serveCommand() *cli.Command {
	limits := engineFlags()
	for _, flag := range limits {
		if memory, isText := flag.(*cli.StringFlag); isText && memory.Name == "memory-limit" {
			memory.Usage = "spill to disk beyond this `SIZE`, such as 2GB (default: " + serve.DefaultMemoryLimit + ")"
		}
	}
	return &cli.Command{
		Name:  "serve",
		Usage: "show the published database as a dashboard, with a read-only API",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "addr", Value: "127.0.0.1:3434", Usage: "listen on `HOST:PORT`"},
			&cli.StringSliceFlag{Name: "allow-host", Usage: "also answer requests for this host `NAME`, as from a proxy"},
		}, readFlags(), limits),
		Action: runServe,
	}
}

func runServe(c *cli.Context) error {
	if err := arguments(c, 0, 0); err != nil {
		return err
	}
	options, err := databaseOptions(c)
	if err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(c.String("addr"))
	if err != nil {
		return problem.Input("--addr is HOST:PORT, such as 127.0.0.1:3434, not %q", c.String("addr"))
	} else if host == "" {
		// Go would take :8080 for every interface, which nobody should get without asking.
		host = "127.0.0.1"
	}
	listener, err := new(net.ListenConfig).Listen(c.Context, "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return problem.Input("%w: choose another address with --addr", err)
	}

	say(c, "Serving %s at http://%s/ (Ctrl-C stops it)", publish.Shown(options.Path), listener.Addr())
	if address, isTCP := listener.Addr().(*net.TCPAddr); isTCP && !address.IP.IsLoopback() {
		say(c, "Warning: there is no password, so whoever can reach this address can read every model.")
	}
	if _, err := os.Stat(options.Path); err != nil {
		say(c, "There is no database yet: run `wqrun build`, and the page will show it.")
	}
	return serve.New(options, append(c.StringSlice("allow-host"), host)).Serve(c.Context, listener)
}
