package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
)

// blockFlag adds to the command-line layer. Both flags share one list, so that the later of two wins.
type blockFlag struct {
	entries  *[]blocks.Entry
	suppress bool
}

func blockFlags(cmd *cobra.Command, entries *[]blocks.Entry) {
	cmd.Flags().Var(blockFlag{entries, false}, "block",
		"add a block to every LLM hook as `KEY=TEXT`, or switch KEY on (repeatable)")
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

// idleSwitches has a notice for each flag that switches a key which none of the hooks has.
func idleSwitches(entries []blocks.Entry, hooks []*replay.Hook) (notices []string) {
	if len(entries) == 0 {
		return nil
	}
	known := blockKeys(hooks)
	for _, e := range entries {
		if arg, _ := e.Switch(); arg != e.Key {
			known = append(known, e.Key)
		}
	}
	for _, e := range entries {
		if slices.Contains(known, e.Key) {
			continue
		}
		flag, advice := "--no-block", "the keys are "+strings.Join(known, ", ")
		if _, on := e.Switch(); on {
			flag, advice = "--block", "add one as "+e.Key+"=TEXT"
		}
		if meant := display.LikelyName(e.Key, known); meant != "" {
			advice = fmt.Sprintf("did you mean %q?", meant)
		}
		notices = append(notices,
			fmt.Sprintf("%s %s changes nothing, since no hook has such a block; %s", flag, e.Key, advice))
	}
	return notices
}

// blockKeys lists the well-known keys, and the hooks' own blocks and prompt contexts.
func blockKeys(hooks []*replay.Hook) []string {
	keys := append(blocks.Stack{}.AllKeys(), replay.WindowTag, "diff", "context")
	for _, h := range hooks {
		keys = append(keys, h.DescribedTags()...)
		llm := h.LLM()
		if llm == nil {
			continue
		}
		stack := llm.Layers.Stack
		for _, e := range llm.Layers.ByEvent {
			stack = stack.With(blocks.Event, e.Entries...)
		}
		keys = append(keys, stack.AllKeys()...)
		for _, c := range contexts.WithDefaults(llm.Contexts) {
			keys = append(keys, c.Describe().Tag)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}
