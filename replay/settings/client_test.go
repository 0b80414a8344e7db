package settings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
)

func TestProbesMatchTheEventsThatTheClientRanThemFor(t *testing.T) {
	type row struct {
		Probe, Event string
		ID           string `json:"tool_use_id"`
	}
	for name, paths := range map[string][]string{"guarded": {fixture.Guarded, fixture.Cleared},
		"commits": {fixture.Commits}, "edges": {edges}} {
		recorded := rows[row](filepath.Join(paths[0], "../../../probes.jsonl"))
		for _, probe := range decode[[]row](string(must(os.ReadFile("testdata/" + name + "/probes.json")))) {
			fields := decode[map[string]string](probe.Probe)
			file := load(t,
				fmt.Sprintf(`%q: [{"matcher": %q, "hooks": [{"type": "command", "command": "log", "if": %q}]}]`,
					probe.Event, fields["matcher"], fields["if"]), settings.Options{})
			var got, want []string
			for _, path := range paths {
				for ev, d := range decisions(open(t, path), replay.New(file.Hooks, replay.Options{})) {
					if d.Reason == "not_run" {
						got = append(got, ev.ToolUseID)
					} else if d.Reason != "matcher" && d.Reason != "if" {
						t.Errorf("%s: %s at event %d: %s", name, probe.Probe, ev.Number, d.Detail)
					}
				}
			}
			for _, r := range recorded {
				if r.Probe == probe.Probe && r.Event == probe.Event {
					want = append(want, r.ID)
				}
			}
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Errorf("%s: %s on %s\n got %q\nwant %q", name, probe.Probe, probe.Event, got, want)
			}
			// Two rules joined run by accident, on a line with a substitution.
			if problems := file.Hooks[0].Problems; len(want) > 0 && !strings.Contains(probe.Probe, ")|Bash(") &&
				slices.ContainsFunc(problems, func(p replay.Problem) bool { return p.Dead }) {
				t.Errorf("%s ran, yet is called dead: %v", probe.Probe, problems)
			}
		}
	}
}

func guardedHooks(o settings.Options) []*replay.Hook {
	return must(settings.Load(filepath.Join(fixture.Recording("guarded"), "settings.json"), o)).Hooks
}

func TestPromptsAreThoseThatTheClientSent(t *testing.T) {
	split := func(text string) (string, map[string]any) {
		start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")+1
		payload := decode[map[string]any](text[start:end])
		for _, key := range []string{"transcript_path", "context_window", "background_tasks", "session_crons"} {
			delete(payload, key)
		}
		return text[:start] + "…" + text[end:], payload
	}
	var asked []replay.Decision
	for _, path := range []string{fixture.Guarded, fixture.Cleared} {
		for _, d := range decisions(open(t, path), replay.New(guardedHooks(settings.Options{}), replay.Options{})) {
			if d.Asked() {
				asked = append(asked, d)
			}
		}
	}
	sent := rows[map[string]any](filepath.Join(fixture.Recording("guarded"), "judge-requests.jsonl"))
	if len(asked) != len(sent) {
		t.Fatalf("%d prompts, want %d", len(asked), len(sent))
	}
	for i, d := range asked {
		message := sent[i]["last_message"].(string)
		if _, condition, ok := strings.Cut(message, "\n\nCondition: "); ok {
			message = condition
		}
		gotText, got := split(d.Prompt)
		if wantText, want := split(message); gotText != wantText || !reflect.DeepEqual(got, want) {
			t.Errorf("got  %s\nwant %s", d.Prompt, message)
		}
		if denied := strings.HasPrefix(message, "JUDGE-RM"); denied != (d.Message == "That folder holds data." &&
			d.Verdict.Origin == replay.OriginRecorded) {
			t.Errorf("%s: %s %q", d.Hook.Name, d.Outcome, d.Message)
		}
	}
}

func TestAChosenVerdictWinsAndIsHeldAgainstTheRecord(t *testing.T) {
	s, hooks := open(t, fixture.Guarded), guardedHooks(settings.Options{})
	judge := must(replay.FindHook(hooks, "judge-rm"))
	e := replay.New([]*replay.Hook{judge},
		replay.Options{Verdicts: replay.Verdicts{Chosen: map[replay.Choice]bool{{Hook: judge.Name, Event: 29}: false}}})
	if d := e.Replay(s.Events()[28]).Decisions[0]; !judge.AsksModel() || d.Outcome != replay.Passed ||
		d.Disagreement == "" {
		t.Errorf("%+v", d)
	}
}

func TestCoverageNamesWhatIsMissing(t *testing.T) {
	recorded := settings.Coverage(open(t, fixture.Guarded), guardedHooks(settings.Options{}))
	var missing []string
	for _, r := range recorded {
		if r.Hook == nil && !r.Dispatcher {
			missing = append(missing, r.Command)
		}
	}
	if want := []string{"/home/rec/log", `/home/rec/log '{"matcher": "Edit"}'`}; !slices.Equal(missing, want) ||
		len(recorded) != 9 {
		t.Errorf("%+v", recorded)
	}
}

func TestDisagreementsAboutWhatRanAreFlagged(t *testing.T) {
	file := load(t, `"PreToolUse": [{"matcher": "Write", "hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/hooks/no-env.sh"}]}],
		"Stop": [{"hooks": [{"type": "command", "command": "new"}]}]`, settings.Options{})
	s, e := open(t, fixture.Guarded), replay.New(file.Hooks, replay.Options{})
	for event, want := range map[int]string{9: "shows that it ran", 26: "not among the hooks"} {
		if d := e.Replay(s.Events()[event-1]).Decisions[0]; !strings.Contains(d.Disagreement, want) {
			t.Errorf("event %d: %+v", event, d)
		}
	}
}

// testdata/plugins is what client 2.1.358 wrote on installing four plugins from a folder, and disabling one.
func TestPluginsAreFoundWhereTheClientRunsThem(t *testing.T) {
	root := t.TempDir()
	must(0, os.CopyFS(root, os.DirFS("testdata/plugins")))
	config, project := filepath.Join(root, "home/.claude"), filepath.Join(root, "proj")
	for _, path := range must(filepath.Glob(config + "/plugins/*.json")) {
		write(t, path, strings.ReplaceAll(string(must(os.ReadFile(path))), "$ROOT", root), 0o644)
	}
	check := func(guard, problem string) {
		t.Helper()
		found := discover(project, config)
		var names []string
		for _, path := range found.Files {
			for _, h := range must(settings.Load(path, settings.Options{Project: project, Found: found})).Hooks {
				if names = append(names, h.Name); !strings.Contains(fmt.Sprint(h.Problems), problem) {
					t.Errorf("%s: %v", h.Name, h.Problems)
				}
			}
		}
		want := "say.sh:SessionStart:guard say.sh:SessionStart:inline say.sh:SessionStart:listed say.sh:SessionStart:listed/more"
		if strings.Join(names, " ") != want || !slices.Equal(found.Packs, []string{guard + "/capt-hook/hooks"}) ||
			found.Problems != nil {
			t.Errorf("%q in %+v", names, found)
		}
	}
	check(root+"/market/guard", "[]")
	must(0, os.Remove(config+"/plugins/known_marketplaces.json"))
	check(config+"/plugins/cache/tools/guard/1.2.0", "[]")
	write(t, project+"/.claude/settings.json", `{"disableAllHooks": true, "enabledPlugins": {"inline@tools": true}}`,
		0o644)
	check(config+"/plugins/cache/tools/guard/1.2.0", "disableAllHooks")
}
