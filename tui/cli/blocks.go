package cli

import (
	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/contexts/blocks"
)

// blockFlag adds to the command-line layer. Both flags share one list, so that the later of two wins.
type blockFlag struct {
	entries  *[]blocks.Entry
	suppress bool
}

func blockFlags(cmd *cobra.Command, entries *[]blocks.Entry) {
	cmd.Flags().Var(blockFlag{entries, false}, "block", "add a block to every LLM hook as `KEY=TEXT`, or switch KEY on (repeatable)")
	cmd.Flags().Var(blockFlag{entries, true}, "no-block", "switch off the block or prompt context `KEY` (repeatable)")
}

func (blockFlag) String() string { return "" }

func (blockFlag) Type() string { return "block" }

func (f blockFlag) Set(arg string) error {
	e := blocks.ParseSwitch(arg)
	if f.suppress {
		e = blocks.Entry{Key: arg, Value: blocks.Off()}
	}
	*f.entries = append(*f.entries, e)
	return e.Check()
}
