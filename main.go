// Command hooktui is the debugger for coding-agent hooks.
package main

import (
	"os"

	"github.com/hooktui/hooktui/tui/cli"
)

func main() { os.Exit(cli.Main()) }
