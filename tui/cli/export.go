package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
)

type exportFlags struct {
	engineFlags
	format, event, hook string
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:     "export SESSION --event EVENT --hook HOOK",
		Short:   "Print a hook's exact prompt, or an event's payload",
		Example: "  hooktui export session.jsonl --event Stop:last --hook review --format prompt",
		Args:    oneSession,
		RunE:    f.onSource(f.run),
	}
	f.register(cmd)
	choiceFlag(cmd, &f.format, "format", "what to print", "prompt", "payload")
	cmd.Flags().StringVar(&f.event, "event", "", "the `EVENT`: a number, a tool_use_id, or NAME:N such as Stop:last")
	cmd.Flags().StringVar(&f.hook, "hook", "", "the `HOOK`: a name, a part of one, or file:line")
	_, _ = cmd.MarkFlagRequired("event"), cmd.MarkFlagRequired("format") // the flags exist
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, open opener) error {
	r, err := f.open(cmd, open)
	if err != nil {
		return err
	}
	defer r.Close()
	ev, err := r.Find(f.event)
	if err != nil {
		return err
	}
	text := string(ev.Payload())
	if f.format == "prompt" {
		d, err := pick(r.engine.Hooks(), r.at(ev), f.hook)
		if err != nil {
			return err
		}
		if !d.Asked() {
			return fmt.Errorf("%s sends no prompt at event %d: %s %s", d.Hook.Name, ev.Number, d.Outcome, d.Detail)
		}
		if text = d.Prompt; d.Partial {
			notice(cmd.ErrOrStderr(), "the live prompt may have had a block that this transcript does not hold")
		}
	}
	if isTerminal(cmd.OutOrStdout()) {
		text = display.Text(text) + "\n"
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// pick finds the decision of the named hook. Without a name it takes the only hook that listens, or that asks the model.
func pick(hooks []*replay.Hook, result *replay.Result, name string) (*replay.Decision, error) {
	decisions := result.Decisions
	if name != "" {
		h, err := replay.FindHook(hooks, name)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(decisions, func(d replay.Decision) bool { return d.Hook == h }); i >= 0 {
			return &decisions[i], nil
		}
		return nil, mustListen(h, result.Event)
	}
	if len(decisions) > 1 {
		decisions = slices.DeleteFunc(slices.Clone(decisions), func(d replay.Decision) bool { return !d.Asked() })
	}
	if len(decisions) != 1 {
		return nil, fmt.Errorf("%d hooks listen to event %d; name one with --hook", len(result.Decisions), result.Event.Number)
	}
	return &decisions[0], nil
}
