package settings_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/settings"
)

func TestProblems(t *testing.T) {
	project := filepath.Join(t.TempDir(), "my project")
	write(t, project+"/ok.sh", "#!/bin/sh\n", 0o755)
	write(t, project+"/plain.sh", "#!/bin/sh\n", 0o644)
	write(t, project+"/dos.sh", "#!/bin/sh\r\n", 0o755)
	group := func(event, matcher, more string) string {
		return fmt.Sprintf(`%q: [{"matcher": %s, "hooks": [{"type": "command", "command": "true"%s}]}]`, event, matcher,
			more)
	}
	pre := func(matcher, more string) string { return group("PreToolUse", matcher, more) }
	command := func(text string) string { return pre(`""`, `, "command": `+string(must(json.Marshal(text)))) }
	for _, c := range []struct {
		events, says string
		dead         bool
	}{
		{pre(`"Edit|Write"`, ""), "", false},
		{pre(`"Task(Create|Update)"`, ""), "", false},
		{pre(`"mcp__notes__.*"`, ""), "", false},
		{command(`"$CLAUDE_PROJECT_DIR"/ok.sh`), "", false},
		{command(`sh "${CLAUDE_PROJECT_DIR}/plain.sh"`), "", false},
		{command(`"$TOOLS_HOME"/gone.sh`), "", false},
		{group("pretooluse", `""`, ""), "Write `PreToolUse`", true},
		{group("OnSave", `""`, ""), "Write one of", true},
		{pre(`"Terminal"`, ""), "the tool's exact name", false},
		{pre(`{"tool": "Bash"}`, ""), "is an object", true},
		{pre(`"Bash(git *)"`, ""), `"if": "Bash(git *)"`, true},
		{pre(`"Edit|Bash(git *)"`, ""), "permission rule", false},
		{pre(`"tool == 'Edit' || tool == 'Write'"`, ""), "every tool", false},
		{pre(`"(Edit|Write|)"`, ""), "empty alternative", false},
		{pre(`"^(Multi|)Edit$"`, ""), "", false},
		{pre(`"["`, ""), "not a valid", true},
		{pre(`"edit"`, ""), "Write `Edit`", true},
		{pre(`"Edit|write"`, ""), "Write `Write`", false},
		{pre(`"Edit Write"`, ""), "`Edit|Write`", true},
		{pre(`"mcp__notes"`, ""), "mcp__notes__.*", true},
		{pre(`"Edit"`, `, "if": "Bash(git *)"`), "never lets through", true},
		{pre(`""`, `, "if": "Edit|Write"`), "one rule", true},
		{pre(`""`, `, "timeout": "5"`), "a number", true},
		{pre(`""`, `, "timeout": 5000`), "in seconds", false},
		{pre(`""`, `, "matcher": "Bash"`), "Move it", false},
		{group("Stop", `""`, `, "if": "Edit(*.py)"`), "needs a tool call", true},
		{group("Stop", `"Edit"`, ""), "ignores the matcher", false},
		{group("PostToolBatch", `"Edit"`, ""), "ignores the matcher", false},
		{command("echo\u00a0hi"), "no-break space", false},
		{command("echo 'Stop\u00a0!'"), "", false},
		{group("SessionStart", `"start"`, ""), "startup", true},
		{`"Stop": [{"type": "command", "command": "true"}]`, "no `hooks` list", true},
		{`"Stop": [], "Stop": []`, "given again", true},
		{command(`"$CLAUDE_PROJECT_DIR"/gone.sh`), "does not exist", true},
		{command(`python3 gone.py`), "does not exist", true},
		{command(`"$CLAUDE_PROJECT_DIR"/plain.sh`), "chmod", true},
		{command(`"$CLAUDE_PROJECT_DIR"/dos.sh`), "CRLF", true},
		{command(`$CLAUDE_PROJECT_DIR/ok.sh`), "double quotes", true},
		{command(`./ok.sh`), "relative", false},
	} {
		file := load(t, c.events, settings.Options{Project: project})
		problems := file.Problems
		for _, h := range file.Hooks {
			problems = append(problems, h.Problems...)
		}
		if c.says == "" && len(problems) == 0 {
			continue
		}
		if len(problems) != 1 || c.says == "" || problems[0].Dead != c.dead ||
			!strings.Contains(problems[0].Cause+problems[0].Fix, c.says) {
			t.Errorf("%s: %+v", c.events, problems)
		}
	}
}

func TestLinesSurviveCRLFAndABOM(t *testing.T) {
	text := "\ufeff{\r\n\"hooks\": {\"Stop\": [{\"hooks\": [\r\n\r\n{\"type\": \"prompt\", \"prompt\": \"Done?\"}%s\r\n]}]}}"
	path := write(t, filepath.Join(t.TempDir(), ".claude/settings.json"), fmt.Sprintf(text, ""), 0o644)
	if h := must(settings.Load(path, settings.Options{})).Hooks[0]; h.Source.Line != 4 || h.Name != "done:Stop" {
		t.Errorf("%+v", h)
	}
	write(t, path, fmt.Sprintf(text, ","), 0o644)
	if _, err := settings.Load(path, settings.Options{}); !strings.Contains(fmt.Sprint(err),
		"settings.json:5: not valid JSON") {
		t.Error(err)
	}
}

func TestNamesAreUniqueWhateverTheOrder(t *testing.T) {
	a, b := `{"type": "command", "command": "./log a"}`, `{"type": "command", "command": "./log b"}`
	names := func(handlers ...string) []string {
		hooks := load(t, `"Stop": [{"hooks": [`+strings.Join(handlers, ",")+`]}]`, settings.Options{}).Hooks
		return []string{strings.ReplaceAll(hooks[0].Name, filepath.Base(filepath.Dir(hooks[0].Source.File)), ""),
			strings.ReplaceAll(hooks[1].Name, filepath.Base(filepath.Dir(hooks[1].Source.File)), "")}
	}
	if ab, ba, aa := names(a, b), names(b, a), names(a, a); ab[0] == ab[1] || ab[0] != ba[1] || ab[1] != ba[0] ||
		aa[0] == aa[1] {
		t.Error(ab, ba, aa)
	}
}

func TestDispatchersAreNoHooks(t *testing.T) {
	for command, hooks := range map[string][]string{
		`uvx capt-hook run Stop`: nil,
		`uvx capt-hook@12.51 --hooks "$CLAUDE_PROJECT_DIR/rules" run Stop`: {"/p/rules"},
		`cd . && ~/bin/hooktui run --hooks=a.yaml`:                         {"/p/a.yaml"},
	} {
		file := load(t, fmt.Sprintf(`"Stop": [{"hooks": [{"type": "command", "command": %q}]}]`, command),
			settings.Options{Project: "/p"})
		if d := file.Dispatchers; len(file.Hooks) != 0 || len(d) != 1 || !slices.Equal(d[0].Hooks, hooks) ||
			d[0].Python != strings.Contains(command, "capt") {
			t.Errorf("%s: %+v", command, file)
		}
	}
}
