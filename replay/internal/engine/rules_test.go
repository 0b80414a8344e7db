package engine_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// The forms are those that client 2.1.358 was seen to obey at each event.
func TestEachEventGetsTheReplyThatTheClientObeys(t *testing.T) {
	const (
		context = `{"hookSpecificOutput": {"hookEventName": "EVENT", "additionalContext": "m"}}`
		block   = `{"decision": "block", "reason": "m"}`
		tell    = `{"systemMessage": "m"}`
		deny    = `{"hookSpecificOutput": {"hookEventName": "EVENT", "permissionDecision": "deny", "permissionDecisionReason": "m"}}`
		refuse  = `{"hookSpecificOutput": {"hookEventName": "EVENT", "decision": {"behavior": "deny", "message": "m"}}}`
	)
	replies := map[string][2]string{ // to a warning, and to a block
		"PreToolUse": {context, deny}, "PermissionRequest": {"", refuse},
		"PostToolUse": {context, block}, "PostToolUseFailure": {context, block}, "UserPromptSubmit": {context, block},
		"Stop": {block, block}, "SubagentStop": {block, block}, "PreCompact": {tell, block},
		"SessionStart": {context, tell}, "SubagentStart": {context, tell}, "PostCompact": {tell, tell},
		"Notification": {"", ""}, "SessionEnd": {"", ""},
	}
	for _, name := range sessions.EventNames() {
		ev := event(t, fixture.Payload(name, "Bash", object{"command": "ls"}), sessions.Inputs{})
		for i, blocks := range []string{"false", "true"} {
			all := hooks(t, "{kind: hook, message: m, events: "+name+", block: "+blocks+"}")
			equal(t, engine.New(all, engine.Options{}).Replay(ev).Stdout, strings.ReplaceAll(replies[name][i], "EVENT", name))
		}
	}
}

func TestABlockThatCannotBeObeyedCostsNoWarning(t *testing.T) {
	all := hooks(t, "{kind: hook, message: b, events: SessionStart, block: true}", "{kind: nudge, message: w, events: SessionStart}")
	ev := event(t, `{"hook_event_name": "SessionStart"}`, sessions.Inputs{})
	equal(t, engine.New(all, engine.Options{}).Replay(ev).Stdout,
		`{"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "w"}, "systemMessage": "b"}`)
}

type failingJudge struct{}

func (failingJudge) Judge(engine.Inquiry) (string, error) { return "", errors.New("no network") }

func TestOnlyAHookThatSaysSoApprovesAndNeverBesideAFailure(t *testing.T) {
	const approver = "{kind: nudge, message: m, approve: true, events: [PreToolUse, PermissionRequest]}"
	const judged = "{name: j, kind: llm_gate, prompt: p, message: m, events: [PreToolUse, PermissionRequest]}"
	for _, name := range []string{"PreToolUse", "PermissionRequest"} {
		ev := event(t, fixture.Payload(name, "Bash", object{"command": "rm -rf /"}), sessions.Inputs{})
		reply := func(declared ...string) string {
			o := engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsAsk, Judge: failingJudge{}}}
			return engine.New(hooks(t, declared...), o).Replay(ev).Stdout
		}
		equal(t, strings.Contains(reply(approver), `"allow"`), true)
		both := reply(approver, judged)
		equal(t, strings.Contains(both, `"allow"`), false)
		equal(t, strings.Contains(both, `"systemMessage": "hooktui: j (g.yaml:4) could not decide`), true)
	}
	for declared, says := range map[string]string{
		"{kind: gate, message: m, approve: true, events: PreToolUse}":   "cannot approve",
		"{kind: nudge, message: m, approve: true, events: PostToolUse}": "nothing to approve at PostToolUse",
	} {
		if _, err := gatefile.Parse("g.yaml", "version: 1\nhooks: ["+declared+"]"); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", declared, err)
		}
	}
}

func TestARetryIsJudgedAgain(t *testing.T) {
	s := session(t, slices.Concat([]object{fixture.User("go"), fixture.Assistant("It is probably fine.")},
		ran("a", "rm -r x"), ran("b", "rm -r x"), ran("c", "rm -r x"))...)
	for declared, want := range map[string][2]string{ // under our rules, and under 12.51
		"kind: llm_gate, prompt: p": {"fired fired fired", "fired fired_this_turn fired_this_turn"},
		"kind: gate":                {"fired fired fired", "fired fired_this_turn fired_this_turn"},
		"kind: llm_gate, prompt: p, signals: [probably]": {"fired fired fired", "fired fired_this_turn fired_this_turn"},
		"kind: llm_gate, prompt: p, max_fires: 2":        {"fired fired max_fires", "fired fired_this_turn fired_this_turn"},
		"kind: llm_nudge, prompt: p":                     {"fired fired_this_turn fired_this_turn", "fired fired_this_turn fired_this_turn"},
	} {
		for i, upstream := range []string{engine.UpstreamAuto, engine.Upstream1251} {
			all := hooks(t, "{name: g, events: PreToolUse, message: m, "+declared+"}")
			eng := engine.New(all, engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsFire}, Upstream: upstream})
			equal(t, strings.ReplaceAll(outcomes(s, eng), "g:", ""), want[i])
		}
	}
}

func TestAnEarlierFireLetsNoPromptPastAGate(t *testing.T) {
	s := session(t, fixture.User("one"), fixture.Assistant("Done."), fixture.User("two"))
	all := hooks(t, "{name: p, kind: gate, events: UserPromptSubmit, message: m}", "{name: s, kind: gate, events: Stop, message: m}")
	equal(t, outcomes(s, engine.New(all, engine.Options{})), "p:fired s:fired p:fired")
}

func TestAStopIsPutOffOnceATurn(t *testing.T) {
	first := []object{fixture.User("go"), fixture.Assistant("Done.")}
	again := append(slices.Clip(first), fixture.Assistant("Done now."))
	next := append(slices.Clip(again), fixture.User("more"), fixture.Assistant("Done."))
	type stop struct {
		active bool
		lines  []object
	}
	run := func(declared string, stops ...stop) string {
		var fires []engine.Fire
		var all []string
		for _, s := range stops {
			payload := fixture.JSON(object{"hook_event_name": "Stop", "stop_hook_active": s.active})
			o := engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsFire}, Prior: engine.Prior{Fires: fires}, Machine: engine.Machine{Host: &engine.Host{}}}
			eng := engine.New(hooks(t, "{events: Stop, message: m, "+declared+"}"), o)
			all = append(all, short(eng.Replay(event(t, payload, sessions.Inputs{}, s.lines...)).Decisions[0]))
			fires = eng.Fires()
		}
		return strings.Join(all, " ")
	}
	for declared, afterAnothersBlock := range map[string]string{
		"kind: gate": "fired", "kind: llm_gate, prompt: p": "fired", "kind: hook, block: true": "fired",
		"kind: llm_nudge, prompt: p, max_fires: null": "fired",
		"kind: hook": "fired_this_turn", "kind: nudge, max_fires: null": "fired_this_turn",
	} {
		equal(t, run(declared, stop{false, nil}, stop{true, nil}, stop{false, nil}), "fired fired_this_turn fired")
		equal(t, run(declared, stop{false, first}, stop{true, again}, stop{false, next}), "fired fired_this_turn fired")
		equal(t, run(declared, stop{true, again}, stop{true, again}), afterAnothersBlock+" fired_this_turn")
	}
}

func TestIgnoredFiles(t *testing.T) {
	repo := fixture.NewRepo(t)
	repo.Write(".gitignore", "\ufeffbuild/\r\n# src\r\n*.log\r\n!keep.log\r\ndocs/gen\r\nr\r\n")
	const nudge, guard = "{kind: nudge, message: m}", "{kind: hook, events: PreToolUse, block: true, message: m"
	for _, c := range []struct{ hook, file, ours, upstream string }{
		{nudge, "/r/a.log", "gitignored", "gitignored"},
		{nudge, "/r/keep.log", "fired", "gitignored"},
		{nudge, "/r/docs/gen/a", "gitignored", "gitignored"},
		{nudge, "/r/src/a", "fired", "gitignored"}, // `r` names the project's own folder
		{nudge, "/elsewhere/a.log", "fired", "gitignored"},
		{nudge, "/elsewhere/docs/gen/a", "fired", "fired"},
		{guard + "}", "/r/a.log", "fired", "gitignored"},
		{guard + ", respect_gitignore: true}", "/r/a.log", "gitignored", "gitignored"},
		{guard + ", respect_gitignore: false}", "/r/a.log", "fired", "fired"},
	} {
		for upstream, want := range map[string]string{engine.UpstreamAuto: c.ours, engine.Upstream1251: c.upstream} {
			eng := engine.New(hooks(t, c.hook), engine.Options{Machine: engine.Machine{Project: engine.NewProject(repo.Dir)}, Upstream: upstream})
			if got := short(eng.Replay(event(t, editOf(c.file, "a", "b"), sessions.Inputs{})).Decisions[0]); got != want {
				t.Errorf("%s on %s under %s: %s, want %s", c.hook, c.file, upstream, got, want)
			}
		}
	}
}

func TestBothSpellingsOfAProjectAreTheSameProject(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	real, link := filepath.Join(dir, "real"), filepath.Join(dir, "link")
	if err := errors.Join(os.MkdirAll(real+"/keys", 0o700), os.Symlink(real, link), os.Symlink(real+"/keys", dir+"/door")); err != nil {
		t.Skip(err)
	}
	for _, root := range []string{real, link} {
		for file, want := range map[string]string{
			real + "/keys/new/a": "fired", link + "/keys/new/a": "fired", dir + "/door/a": "fired",
			link + "/a": "only_if", dir + "/keys/a": "only_if",
		} {
			for _, glob := range []string{"*/keys/*", root + "/keys/*"} {
				ev, _ := sessions.NewEvent([]byte(editOf(file, "a", "b")), sessions.Inputs{Root: root})
				all := hooks(t, "{kind: hook, events: PreToolUse, block: true, message: m, only_if: [file_path: '"+glob+"']}")
				project := engine.NewProject(root)
				project.Spellings(ev, file)
				elsewhere, _ := sessions.NewEvent([]byte(editOf(file, "a", "b")), sessions.Inputs{Root: "/elsewhere"})
				equal(t, len(project.Spellings(elsewhere, file)), 1) // whatever was asked before
				for _, kept := range []bool{false, true} {
					if kept {
						project = project.Keep(ev, engine.Rules{}).Project()
					}
					if got := short(engine.New(all, engine.Options{Machine: engine.Machine{Project: project}}).Replay(ev).Decisions[0]); got != want {
						t.Errorf("%s in %s by %s, kept %t: %s, want %s", file, root, glob, kept, got, want)
					}
				}
			}
		}
	}
}
