// Package report shows a build or a test run: as it goes, at its end, and as JSON or JUnit XML.
package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/wqrun/wqrun/runner/internal/build"
	"github.com/wqrun/wqrun/runner/internal/check"
	"github.com/wqrun/wqrun/runner/internal/output"
)

// Progress draws a bar on a terminal, and writes plain lines anywhere else. A failure to write is not worth
// stopping a build for.
type Progress struct {
	out         io.Writer
	isTerminal  bool
	showsPasses bool
	bar         *progressbar.ProgressBar
}

// NewProgress returns a Progress that writes to out. Tests that pass get a line only with showsPasses.
func NewProgress(out io.Writer, showsPasses bool) *Progress {
	file, isFile := out.(*os.File)
	return &Progress{out: out, isTerminal: isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb", showsPasses: showsPasses}
}

// Show takes a build's event.
func (p *Progress) Show(event build.Event) {
	line := ""
	switch {
	case event.Node != nil && !p.isTerminal:
		line = nodeLine(*event.Node)
	case event.Test != nil && event.Test.Status == check.Pass && p.showsPasses:
		line = fmt.Sprintf("pass    %s: %s", event.Test.Test.ID, event.Test.Message)
	case event.Test != nil && event.Test.Status != check.Pass && event.Test.Status != check.Skipped && !p.isTerminal:
		line = fmt.Sprintf("%-7s %s", event.Test.Status, event.Test.Test.ID)
	}
	if line != "" {
		p.clear()
		_, _ = fmt.Fprintf(p.out, "[%*d/%d] %s\n", len(fmt.Sprint(event.Total)), event.Done, event.Total, output.Printable(line))
	}
	if p.isTerminal && event.Total > 0 {
		p.draw(event)
	}
}

func (p *Progress) draw(event build.Event) {
	if p.bar == nil {
		p.bar = progressbar.NewOptions(event.Total, progressbar.OptionSetWriter(p.out), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(24), progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetPredictTime(false),
			progressbar.OptionUseANSICodes(true), progressbar.OptionClearOnFinish())
	}
	if event.Started != "" {
		p.bar.Describe(event.Started)
	}
	_ = p.bar.Set(event.Done)
}

func (p *Progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// Close takes the bar off the screen.
func (p *Progress) Close() { p.clear() }

func nodeLine(n build.NodeResult) string {
	details := []string{n.Node.Config.Materialized}
	if n.Status == build.Built && n.Rows >= 0 {
		details = append(details, rowCount(n.Rows))
	}
	return fmt.Sprintf("%-7s %s (%s, %s)", n.Status, n.Node.ID(), strings.Join(details, ", "), seconds(n.Duration))
}

func rowCount(rows int64) string {
	if rows == 1 {
		return "1 row"
	}
	return humanize.Comma(rows) + " rows"
}

func seconds(duration time.Duration) string { return fmt.Sprintf("%.2fs", duration.Seconds()) }
