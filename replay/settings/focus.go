package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func (h *handler) promptCommandHas(part string) bool {
	return h.event == sessions.UserPromptSubmit && h.kind == kindCommand && strings.Contains(h.shown(), part)
}

// injectsFocus recognises prompt-context-watch.js, and legacyFocus the three scripts that it replaced, as their installer does.
func (h *handler) injectsFocus() bool { return h.promptCommandHas("prompt-context") }

func (h *handler) legacyFocus() bool {
	return !h.injectsFocus() && slices.ContainsFunc([]string{"session-size", "context-focus", "practical-focus"}, h.promptCommandHas)
}

func (h *handler) focusConfig() *focus.Config {
	if h.injectsFocus() {
		return focus.NewConfig(focus.Script)
	}
	return nil
}

// readFocus reads the config files of the file's focus script, and finds the legacy scripts that double it.
func (f *File) readFocus(path string, found Found) {
	for _, hook := range f.Hooks {
		if engine.ReadFocus(hook); !hook.Handler.(*handler).legacyFocus() {
			continue
		}
		if current := cmp.Or(f.focusHook(), found.focusHook(path)); current != nil {
			hook.Problems = append(hook.Problems, replay.Problem{
				Source: hook.Source, Fix: "Remove this entry, or reinstall the Claude Skills hooks.",
				Cause: fmt.Sprintf("This is a legacy script. prompt-context-watch.js at %s replaced it, so the agent gets a double message.", current.Source),
			})
		}
	}
}

func (f *File) focusHook() *replay.Hook {
	if i := slices.IndexFunc(f.Hooks, func(h *replay.Hook) bool { return h.Focus != nil }); i >= 0 {
		return f.Hooks[i]
	}
	return nil
}

// focusHook looks in the files that the client loads together with the one at path.
func (f Found) focusHook(path string) *replay.Hook {
	if !f.holds(path) {
		return nil
	}
	for _, other := range f.Files {
		if root, err := readJSON(other); err == nil {
			if hook := build(other, root, Options{}).focusHook(); hook != nil {
				return hook
			}
		}
	}
	return nil
}

// modelFocus predicts the focus script, and holds the headings against those recorded. The wording is not the script's.
func modelFocus(s *engine.Scope) (*engine.Reply, error) {
	detail := "prompt-context-watch.js is modelled from today's config files, in hooktui's own words"
	s.Note("model", detail)
	reply, err := engine.InjectFocus{}.Handle(s)
	d := s.Decision()
	var messages []string
	for _, run := range recordedRuns(s) {
		if messages = append(messages, run.Message); run.Command == "" && len(focus.Headings(run.Message)) > 0 {
			d.Recorded = append(d.Recorded, run)
		}
	}
	was, now := focus.Headings(strings.Join(messages, "\n")), focus.Headings(d.Focus.Message)
	if d.Disagreement = focus.Doubled(messages...); d.Disagreement == "" && len(was) > 0 && !slices.Equal(was, now) {
		d.Disagreement = fmt.Sprintf("now it would add %s, but the transcript has %s", cmp.Or(strings.Join(now, ", "), "nothing"), strings.Join(was, ", "))
	}
	return reply, err
}
