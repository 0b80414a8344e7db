package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

func (h *handler) promptCommandHas(part string) bool {
	return h.Event == sessions.UserPromptSubmit && h.Kind == protocol.KindCommand && strings.Contains(h.shown(), part)
}

// injectsFocus reports whether the handler runs prompt-context-watch.js. It uses the same test as that script's
// installer.
func (h *handler) injectsFocus() bool { return h.promptCommandHas("prompt-context") }

// legacyFocus reports whether the handler runs one of the three scripts that prompt-context-watch.js replaced.
func (h *handler) legacyFocus() bool {
	return !h.injectsFocus() &&
		slices.ContainsFunc([]string{"session-size", "context-focus", "practical-focus"}, h.promptCommandHas)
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
		engine.ReadFocus(hook)
		if !handlerOf(hook).legacyFocus() {
			continue
		}
		if current := cmp.Or(f.focusHook(), found.focusHook(path)); current != nil {
			hook.Problems = append(hook.Problems, replay.Problem{
				Source: hook.Source, Fix: "Remove this entry, or reinstall the Claude Skills hooks.",
				Cause: fmt.Sprintf("This is a legacy script. prompt-context-watch.js at %s replaced it, "+
					"so the agent gets a double message.", current.Source),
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
		if declared, err := f.Load(other, ""); err == nil {
			if hook := build(declared, place{client: f.client}).focusHook(); hook != nil {
				return hook
			}
		}
	}
	return nil
}

// modelFocus predicts the focus script's message without running it. Only the headings are compared with the
// transcript, since the predicted wording is hooktui's own.
func modelFocus(s *engine.Scope) (*engine.Reply, error) {
	detail := "prompt-context-watch.js is modelled from today's config files, in hooktui's own words"
	s.Note("model", detail)
	reply, err := engine.InjectFocus{}.Handle(s)
	d := s.Decision()
	var messages []string
	for _, run := range recordedRuns(s) {
		messages = append(messages, run.Message)
		if run.Command == "" && len(focus.Headings(run.Message)) > 0 {
			d.Recorded = append(d.Recorded, run)
		}
	}
	was, now := focus.Headings(strings.Join(messages, "\n")), focus.Headings(d.Focus.Message)
	d.Disagreement = focus.Doubled(messages...)
	if d.Disagreement == "" && len(was) > 0 && !slices.Equal(was, now) {
		d.Disagreement = fmt.Sprintf("now it would add %s, but the transcript has %s",
			cmp.Or(strings.Join(now, ", "), "nothing"), strings.Join(was, ", "))
	}
	return reply, err
}
