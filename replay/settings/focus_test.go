package settings_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

func TestFocusScriptIsModelled(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("CLAUDE_SKILLS_CONTEXT_FOCUS_CONFIG",
		write(t, filepath.Join(dir, "c.json"), `{"level": "local-first"}`, 0o644))
	t.Setenv("CLAUDE_SKILLS_PRACTICAL_FOCUS_CONFIG", write(t, filepath.Join(dir, "p.json"), `{}`, 0o644))
	const legacy = `{"type": "command", "command": "node context-focus-watch.js"}`
	if alone := load(t, `"UserPromptSubmit": [{"hooks": [`+legacy+`]}]`,
		settings.Options{}).Hooks[0]; len(alone.Problems) > 0 {
		t.Errorf("alone, a legacy script doubles nothing: %v", alone.Problems)
	}
	hooks := load(t, `"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "node prompt-context-watch.js"}, `+legacy+`]}]`, settings.Options{}).Hooks
	if p := hooks[1].Problems; len(p) != 1 || !strings.Contains(p[0].Cause, "double message") ||
		len(hooks[0].Files) != 2 {
		t.Errorf("problems %v, files %v", p, hooks[0].Files)
	}
	const same = "Context focus: LOCAL-FIRST (in other words).\nText."
	for want, content := range map[string][]string{
		"":                            {same},
		"has Context focus: BALANCED": {"Context focus: BALANCED."},
		"doubled":                     {same, same},
	} {
		attachment := fixture.Object{"type": "hook_additional_context", "hookName": "UserPromptSubmit",
			"hookEvent": "UserPromptSubmit", "content": content}
		data := fixture.Transcript(fixture.User("go"), fixture.Object{"type": "attachment", "attachment": attachment},
			fixture.Assistant("ok"))
		ev := must(must(sessions.Read(bytes.NewReader(data), sessions.Options{})).Find("UserPromptSubmit:1"))
		d := replay.New(hooks, replay.Options{}).Replay(ev).Decisions[0]
		if d.Outcome != replay.Fired || d.Run != nil || d.Focus.Rules != "script" || d.Focus.Level != "local-first" ||
			len(d.Recorded) == 0 ||
			!strings.Contains(d.Disagreement, want) || want == "" && d.Disagreement != "" {
			t.Errorf("%q: %+v", want, d)
		}
	}
}
