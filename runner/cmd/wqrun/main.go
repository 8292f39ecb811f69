// Command wqrun builds a tested DuckDB database from files and SQL models.
package main

import (
	"os"

	"github.com/wqrun/wqrun/runner/internal/cli"
)

func main() { os.Exit(cli.Main()) }
