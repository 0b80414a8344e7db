package engine_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func twoTurns(t *testing.T) *sessions.Session {
	return session(t, slices.Concat(
		[]object{fixture.User("one")}, ran("a", "ls"), ran("b", "ls"), []object{fixture.Assistant("done"), fixture.User("two")},
		ran("c", "ls"), []object{fixture.Assistant("done")})...)
}

func TestStateAcrossEvents(t *testing.T) {
	const nudge = `{name: n, kind: llm_nudge, events: PreToolUse, prompt: p, message: m`
	for name, c := range map[string]struct {
		hooks    []string
		verdicts string
		want     string
	}{
		"one fire silences the turn for all": {[]string{nudge + `}`, `{name: g, kind: gate, message: m}`}, "fire",
			"n:fired n:fired_this_turn g:fired_this_turn n:fired g:fired_this_turn"},
		"a pass consumes nothing": {[]string{nudge + `, max_fires: 1}`, `{name: g, kind: gate, message: m}`}, "pass",
			"n:passed n:passed g:fired n:passed g:fired"},
		"max_fires is for the session": {[]string{nudge + `, max_fires: 1}`}, "fire", "n:fired n:max_fires n:max_fires"},
		"a nudge fires once":           {[]string{`{name: n, kind: nudge, message: m}`}, "", "n:fired n:max_fires n:max_fires"},
		"null is unlimited, and a plain nudge marks no turn": {[]string{`{name: p, kind: nudge, message: m, max_fires: null}`, nudge + `}`}, "pass",
			"p:fired n:passed p:fired n:passed p:fired n:passed"},
		"a bad placeholder returns the fire but marks the turn": {
			[]string{`{name: n, kind: llm_nudge, events: PreToolUse, prompt: p, message: "{why}", max_fires: 1}`}, "fire",
			"n:exception n:fired_this_turn n:exception"},
		"only handlers stop after a block": {[]string{
			`{name: b, kind: hook, events: PreToolUse, block: true, message: m, max_fires: 1}`, nudge + `}`,
			`{name: h, kind: hook, events: PreToolUse, message: m, max_fires: 1}`}, "pass",
			"b:fired n:earlier_block h:fired b:max_fires n:passed h:max_fires b:max_fires n:passed h:max_fires"},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, outcomes(twoTurns(t), engine.New(hooks(t, c.hooks...), engine.Options{Verdicts: engine.Verdicts{Default: c.verdicts}})), c.want)
		})
	}
}

func TestAChosenVerdictChangesLaterEvents(t *testing.T) {
	s := twoTurns(t)
	first, _ := s.Find("a")
	second, _ := s.Find("b")
	eng := engine.New(hooks(t, `{name: n, kind: llm_nudge, events: PreToolUse, prompt: p, message: m}`),
		engine.Options{Verdicts: engine.Verdicts{Chosen: map[engine.Choice]bool{{Hook: "n", Event: first.Number}: true}}})
	equal(t, outcomes(s, eng), "n:fired n:fired_this_turn n:passed")
	trace := eng.Explain(second).Decisions[0].Trace
	equal(t, trace[len(trace)-1], engine.Step{Step: "fired_this_turn", Detail: "silenced: `n` fired at event 3 in this turn", Cause: sessions.EventID{Number: 3}})
}

func TestStdoutUnderCaptainHooksRules(t *testing.T) {
	const warn, block = `{kind: hook, events: EVENT, message: "é<&>"}`, `{kind: hook, events: EVENT, message: no, block: true}`
	for _, c := range []struct {
		event string
		hooks []string
		want  string
	}{
		{"Stop", []string{warn}, `{"decision": "block", "reason": "\u00e9<&>"}`},
		{"PermissionRequest", []string{warn}, ``},
		{"PermissionRequest", []string{block}, `{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "no"}}}`},
		{"PostToolUse", []string{warn, warn}, `{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "\u00e9<&>\n\n\u00e9<&>"}}`},
		{"PreToolUse", []string{warn}, `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "\u00e9<&>", "permissionDecision": "allow"}}`},
		{"PreToolUse", []string{warn, block, block, `{kind: nudge, message: also, advisory_on_deny: true}`},
			`{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no\n\nno\n\nAdditional advisories (not the reason for the deny):\n\nalso"}}`},
		{"PreToolUse", []string{`{kind: nudge, message: later, async: true}`}, ``},
	} {
		all := hooks(t, strings.Split(strings.ReplaceAll(strings.Join(c.hooks, "\n"), "EVENT", c.event), "\n")...)
		ev := event(t, fixture.Payload(c.event, "Bash", object{"command": "ls"}), sessions.Inputs{})
		equal(t, engine.New(all, engine.Options{Upstream: engine.Upstream1251}).Replay(ev).Stdout, c.want)
	}
}

func TestPlanningAgentsAndWaiting(t *testing.T) {
	explore := `{"hook_event_name":"SubagentStop","agent_type":"Explore"}`
	waits := `{"hook_event_name":"Stop","background_tasks":[{"id":"1"}]}`
	for _, c := range [][3]string{
		{`{kind: llm_nudge, events: SubagentStop, prompt: p, message: m}`, explore, "planning_agent"},
		{`{kind: llm_gate, prompt: p, message: m}`, explore, "fired"},
		{`{kind: hook, events: SubagentStop, message: m}`, explore, "planning_agent"},
		{`{kind: gate, message: m}`, waits, "skip_if"},
		{`{kind: llm_gate, prompt: p, message: m, guards_waiting: false}`, waits, "fired"},
		{`{kind: hook, events: Stop, block: true, message: m}`, waits, "fired"},
	} {
		equal(t, short(decide(t, c[0], event(t, c[1], sessions.Inputs{}))), c[2])
	}
}

func TestAnUnknownStepYieldsToACertainSkip(t *testing.T) {
	ev := event(t, bash("ls"), sessions.Inputs{})
	equal(t, short(decide(t, `{kind: nudge, message: m, only_if: [skip_permissions]}`, ev)), "missing_input")
	equal(t, short(decide(t, `{kind: nudge, message: m, only_if: [skip_permissions], skip_if: [tool: Bash]}`, ev)), "skip_if")
	equal(t, short(decide(t, `{kind: nudge, message: m, only_if: [or: [skip_permissions, tool: Bash]]}`, ev)), "fired")
}

func TestScriptsAreReadInsideTheProjectAlone(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "project")
	for _, err := range []error{
		os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, "w.js"), []byte("mine"), 0o600),
		os.WriteFile(filepath.Join(outer, "other.js"), []byte("other"), 0o600), os.Symlink("../other.js", filepath.Join(dir, "link.js")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	project, _ := engine.OpenProject(dir)
	for path, want := range map[string]engine.Outcome{
		"/r/w.js": engine.Passed, "/r/../other.js": engine.Unknown, "/r/link.js": engine.Unknown, filepath.Join(outer, "other.js"): engine.Unknown,
	} {
		eng := engine.New(hooks(t, `{kind: llm_gate, events: PreToolUse, prompt: p, message: m, contexts: [workflow_script_source]}`), engine.Options{Machine: engine.Machine{Project: project}})
		ev := event(t, fixture.Payload("PreToolUse", "Workflow", object{"scriptPath": path}), sessions.Inputs{})
		equal(t, eng.Replay(ev).Decisions[0].Outcome, want)
	}
}

func open(t *testing.T, path string) *sessions.Session {
	t.Helper()
	s, err := sessions.Open(path, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestRecordedVerdictsFireWhereTheTranscriptShowsTheMessage(t *testing.T) {
	s := open(t, fixture.Guarded)
	eng := engine.New(hooks(t,
		`{name: other, kind: llm_gate, events: [PreToolUse, Stop], prompt: p, message: "Run the {reasoning} twice."}`,
		`{name: bare, kind: llm_gate, events: [PreToolUse, Stop], prompt: p, message: "{reasoning}"}`,
		`{name: tests, kind: llm_gate, events: Stop, prompt: p, message: "Run the tests {reasoning}"}`), engine.Options{})
	var fired []string
	for _, ev := range s.Events() {
		for _, d := range eng.Replay(ev).Decisions {
			if d.Outcome == engine.Fired {
				fired = append(fired, d.Hook.Name, d.Verdict.Origin, ev.Field("last_assistant_message"), d.Message)
			}
		}
	}
	equal(t, strings.Join(fired, "|"), "tests|recorded|Posting is logged.|Run the tests before you stop.")
}

func TestExplainInAnyOrderEqualsReplayInOrder(t *testing.T) {
	all := hooks(t,
		`{kind: nudge, message: "That is a sentence of some length.", signals: {patterns: [the], origin: any, window: turn}, max_fires: 2}`,
		`{kind: gate, message: m, only_if: [read_file: "*.py", edited_source], skip_if: [ran_command: [sed]]}`)
	for _, name := range []string{"stray_prints", "diff_review", "scope_check"} {
		more, err := gatefile.Load(fixture.Path("docs", "examples", name+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, more...)
	}
	s, options := open(t, fixture.Shop), engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsFire}}
	inOrder, advanced := engine.New(all, options), engine.New(all, options)
	var want []*engine.Result
	for _, ev := range s.Events() {
		want = append(want, inOrder.Replay(ev))
		advanced.Advance(ev)
	}
	for i, ev := range slices.Backward(s.Events()) {
		got := advanced.Explain(ev)
		for j, d := range got.Decisions {
			if w := want[i].Decisions[j]; d.Outcome != w.Outcome || d.Prompt != w.Prompt || !reflect.DeepEqual(d.Trace, w.Trace) {
				t.Errorf("event %d, %s:\n got %+v\nwant %+v", ev.Number, d.Hook.Name, d.Trace, w.Trace)
			}
		}
	}
}

func TestPreviewBuildsThePromptOfASkippedHook(t *testing.T) {
	all := hooks(t, `{kind: llm_nudge, events: PreToolUse, prompt: p, message: m, transcript: false, max_fires: 0,
      only_if: [tool: Write], contexts: [introduced: {pattern: "f()"}]}`, `{kind: nudge, message: m}`)
	eng, ev := engine.New(all, engine.Options{}), event(t, editOf("a.py", "a", "b"), sessions.Inputs{})
	equal(t, eng.Preview(ev, all[0]).Prompt, "p\n\n<before_edit>\na\n</before_edit>\n\n<after_edit>\nb\n</after_edit>")
	equal(t, eng.Preview(ev, all[1]), nil)
}

func TestPairFollowsAHookThroughAnEdit(t *testing.T) {
	earlier := hooks(t, `{kind: gate, message: one}`, `{kind: gate, message: two}`, `{kind: nudge, message: gone}`)
	later := hooks(t, `{kind: gate, message: two}`, `{kind: gate, message: edited}`)
	pairs := engine.Pair(earlier, later)
	equal(t, [3]*engine.Hook{pairs[earlier[0]], pairs[earlier[1]], pairs[earlier[2]]}, [3]*engine.Hook{later[1], later[0], nil})
}

func TestATraceDoesNotDependOnHowFarTheReplayHasCome(t *testing.T) {
	// Codex CLI writes all the calls of a reply before the hooks of the first one run.
	call := func(command string) string {
		return fixture.JSON(object{"type": "response_item", "payload": object{
			"type": "function_call", "name": "exec_command", "call_id": command,
			"arguments": `{"cmd":"` + command + `"}`,
		}}) + "\n"
	}
	s, err := sessions.Read(strings.NewReader(call("ls")+call("make")), sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, len(s.Events()), 2)
	all := hooks(t, "{kind: hook, events: [PreToolUse, PostToolUse], message: m, only_if: [ran_command: [make]]}")
	eng := engine.New(all, engine.Options{})
	var want []*engine.Result
	for _, ev := range s.Events() {
		want = append(want, eng.Replay(ev))
	}
	for i, ev := range s.Events() {
		for j, d := range eng.Explain(ev).Decisions {
			if first := want[i].Decisions[j].Trace; !reflect.DeepEqual(d.Trace, first) {
				t.Errorf("event %d:\n got %+v\nwant %+v", ev.Number, d.Trace, first)
			}
		}
	}
}
