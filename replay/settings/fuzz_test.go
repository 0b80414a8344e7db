package settings

import (
	"fmt"
	"testing"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
	"github.com/hooktui/hooktui/sessions"
)

func FuzzShellText(f *testing.F) {
	f.Add(`a=(1 2); for x in {a,b}; do [[ ${a[0]/x/y} ]] && sh -c "echo \$x $((i++))" <<<"$y" {fd}>z; done`)
	f.Add("case $1 in a) env A=$b timeout 1 ~/x.sh;& esac; cat <<E\n${!p*} ${#q}\nE\n")
	f.Fuzz(func(t *testing.T, text string) {
		if report := shelltext.Read(text, false); report.Err != nil && report.Reads != nil {
			t.Errorf("findings in a text that cannot be parsed: %+v", report)
		}
		shelltext.Read(text, true)
	})
}

// FuzzHandler gives one text to all that reads a handler: as its command, its matcher, its rule and a call's input.
func FuzzHandler(f *testing.F) {
	for _, seed := range []string{
		`cd ~/a && timeout 5 env A=b "${CLAUDE_PLUGIN_ROOT:-x}"/{a,b}.sh | uvx capt-hook@1 --hooks`,
		`Bash(git * x)`, `Edit(//a/**/[b)`, `^(?<a>Edit)\k<a>|(?i:[\p{L}]){2,}`, "#!/usr/bin/env -S sh\n",
	} {
		f.Add(seed, "git a x")
	}
	f.Fuzz(func(t *testing.T, text, input string) {
		quote := func(s string) []byte { return rawjson.AppendQuote(nil, s) }
		file, err := Parse("s.json", fmt.Sprintf(`{"hooks": {"PreToolUse": [{"matcher": %s, "hooks": [
			{"type": "command", "command": %[1]s, "if": %[1]s}, {"type": "command", "command": "a", "args": [%[1]s]}]}]}}`,
			quote(text)))
		if err != nil {
			t.Fatal(err)
		}
		for _, tool := range []string{"Bash", "Edit"} {
			ev, _ := sessions.NewEvent(fmt.Appendf(nil, `{"hook_event_name": "PreToolUse", "tool_name": %q, "cwd": %s,
				"tool_input": {"command": %[2]s, "file_path": %[2]s}}`, tool, quote(input)), sessions.Inputs{})
			for _, hook := range file.Hooks {
				_, _ = handlerOf(hook).rule.Check(ev)
				handlerOf(hook).starts(ev)
			}
		}
		shebang(text)
		ScriptName(text)
		PluginRoot(input, text)
		Steady(text)
	})
}
