package settings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

const orchardDir = "../../testdata/recordings/orchard"

// discover finds the files of Claude Code.
func discover(project, config string, managed ...string) settings.Found {
	o := settings.Options{Project: project, Homes: map[string]string{sessions.Claude: config}}
	return settings.Clients(sessions.Claude)[0].Discover(o, managed...)
}

func discovered(project, config string, managed ...string) (hooks []*replay.Hook) {
	found := discover(project, config, managed...)
	for _, path := range found.Files {
		hooks = append(hooks, must(settings.Load(path, settings.Options{Project: project, Found: found})).Hooks...)
	}
	return hooks
}

// startedAt lists, by the start of each hook's name, the events at which the client would start it.
func startedAt(t *testing.T, hooks []*replay.Hook) map[string][]*sessions.Event {
	s := open(t, must(filepath.Glob(orchardDir + "/projects/*/*.jsonl"))[0])
	e := replay.New(hooks, replay.Options{})
	started := map[string][]*sessions.Event{}
	for ev, d := range decisions(s, e) {
		if title, _, _ := strings.Cut(d.Hook.Name, ":"); d.Outcome != replay.Skipped {
			started[title] = append(started[title], ev)
		}
	}
	return started
}

func TestFrontMatterHooksRunWhereTheClientRanThem(t *testing.T) {
	project := t.TempDir()
	for _, folder := range []string{"skills", "agents", "commands"} {
		must(0, os.CopyFS(filepath.Join(project, ".claude", folder), os.DirFS(filepath.Join(orchardDir, folder))))
	}
	started := startedAt(t, discovered(project, ""))
	want := map[string][]string{}
	for _, run := range rows[map[string]any](orchardDir + "/runs.jsonl") {
		id, _ := run["tool_use_id"].(string)
		want[run["hook"].(string)] = append(want[run["hook"].(string)], fmt.Sprint(run["event"], id))
	}
	// The second stop of the agent passed in silence, which that file leaves out.
	want["sign-off.sh"] = append(want["sign-off.sh"], sessions.SubagentStop)
	for _, hook := range []string{"season.sh", "first.sh", "read-only.sh", "sign-off.sh"} {
		var got []string
		for _, ev := range started[hook] {
			got = append(got, ev.Name+ev.ToolUseID)
		}
		if !slices.Equal(got, want[hook]) {
			t.Errorf("%s runs at %q, want %q", hook, got, want[hook])
		}
	}
}

const onStop = "hooks:\n  Stop:\n    - hooks:\n        - {type: command, command: %s}\n"

func TestATypedCommandStartsItsHooks(t *testing.T) {
	config := t.TempDir()
	text := "\ufeff---\ndescription: Use: with care\n" + fmt.Sprintf(onStop, "pwd") + "---\nText.\n---\n"
	write(t, config+"/commands/report.md", strings.ReplaceAll(text, "\n", "\r\n"), 0o644)
	write(t, config+"/commands/other.md", "---\n"+fmt.Sprintf(onStop, "date")+"---\n", 0o644)
	write(t, config+"/commands/plain.md", "Text.\n"+fmt.Sprintf(onStop, "id"), 0o644)
	hooks := discovered("", config)
	if len(hooks) != 2 || hooks[1].Name != "pwd:Stop:report" || hooks[1].Source.Line != 6 {
		t.Fatalf("%+v", hooks)
	}
	started := startedAt(t, hooks)
	if len(started) != 1 {
		t.Fatal(started)
	}
	// The turn of `/report October` ended with no Stop, and this is the next.
	if prompt, _ := started["pwd"][0].Submission(); !strings.Contains(fmt.Sprint(prompt), "Close the season.") {
		t.Errorf("it first runs after %v", prompt)
	}
}

func TestABundleKeepsThatAHookWasNotActive(t *testing.T) {
	hooks := must(settings.Load(orchardDir+"/skills/season/SKILL.md", settings.Options{})).Hooks[:1]
	s := open(t, must(filepath.Glob(orchardDir + "/projects/*/*.jsonl"))[0])
	for ev, d := range decisions(s, replay.New(hooks, replay.Options{})) {
		text := d.Hook.Handler.(interface{ Alone(*sessions.Event) string }).Alone(ev)
		again := replay.New(must(settings.Parse("SKILL.md", text)).Hooks, replay.Options{}).Replay(ev).Decisions[0]
		if again.Reason != d.Reason || again.Detail != d.Detail {
			t.Errorf("event %d: %s became %s", ev.Number, d.Detail, again.Detail)
		}
	}
}

func TestManagedSettingsTurnHooksOff(t *testing.T) {
	file := func(command, more string) string {
		return fmt.Sprintf(`{%s "hooks": {"Stop": [{"hooks": [{"type": "command", "command": %q}]}]}}`, more, command)
	}
	for _, c := range []struct{ project, managed, dropIn, alive string }{
		{"", "", "", "pwd:Stop date:Stop:managed id:Stop:managed/team"},
		{`"disableAllHooks": true,`, "", "", "date:Stop:managed id:Stop:managed/team"},
		{`"allowManagedHooksOnly": true,`, "", "", "pwd:Stop date:Stop:managed id:Stop:managed/team"},
		{"", `"allowManagedHooksOnly": true,`, "", "date:Stop:managed id:Stop:managed/team"},
		{`"disableAllHooks": false,`, "", `"disableAllHooks": true,`, ""},
		{"", `"disableAllHooks": true,`, `"disableAllHooks": false,`,
			"pwd:Stop date:Stop:managed id:Stop:managed/team"},
	} {
		project, managed := t.TempDir(), t.TempDir()
		write(t, project+"/.claude/settings.json", file("pwd", c.project), 0o644)
		write(t, managed+"/managed-settings.json", file("date", c.managed), 0o644)
		write(t, managed+"/managed-settings.d/team.json", file("id", c.dropIn), 0o644)
		var alive []string
		for _, h := range discovered(project, "", managed) {
			if h.Problems == nil {
				alive = append(alive, h.Name)
			}
		}
		if got := strings.Join(alive, " "); got != c.alive {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestAManifestThatRepeatsTheHooksFile(t *testing.T) {
	root := t.TempDir()
	hooksFile := write(t, root+"/hooks/hooks.json", `{"hooks": {}}`, 0o644)
	manifest := write(t, root+"/.claude-plugin/plugin.json", `{"hooks": ["./hooks/hooks.json", "gone.json"]}`, 0o644)
	if got := must(settings.Load(hooksFile, settings.Options{})).Problems; !strings.Contains(fmt.Sprint(got),
		"Duplicate") {
		t.Error(got)
	}
	file := must(settings.Load(manifest, settings.Options{}))
	if !slices.Contains(file.Includes, hooksFile) || len(file.Problems) != 1 || !file.Problems[0].Dead {
		t.Errorf("%+v", file)
	}
}

// Orchard has hooks in the background, whose records name no command.
func TestAHookAloneHasTheSameRecords(t *testing.T) {
	s, async := open(t, must(filepath.Glob(orchardDir + "/projects/*/*.jsonl"))[0]), 0
	for _, h := range must(settings.Load(orchardDir+"/settings.json", settings.Options{})).Hooks {
		if !h.Async {
			continue
		}
		for ev, d := range decisions(s, replay.New([]*replay.Hook{h}, replay.Options{})) {
			text := h.Handler.(interface{ Alone(*sessions.Event) string }).Alone(ev)
			again := replay.New(must(settings.Parse("a.json", text)).Hooks, replay.Options{}).Replay(ev).Decisions[0]
			async += len(d.Recorded)
			if len(again.Recorded) != len(d.Recorded) || again.Silent != d.Silent {
				t.Errorf("%s at event %d: %v became %v", h.Name, ev.Number, d.Recorded, again.Recorded)
			}
		}
	}
	if async == 0 {
		t.Error("no run in the background")
	}
}
