package pyhooks

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
)

func TestOrdinaryIdiomsWork(t *testing.T) {
	allPass(t, loadClean(t, filepath.Join("testdata", "idioms.py")), 22)
}

func TestWhatIsLackingLoadsIsFlaggedAndIsNeverSkipped(t *testing.T) {
	const tests = ", tests={Input(command='a'): Allow()})"
	for name, source := range map[string]string{
		"Clause":           "nudge('m', only_if=[UserSaid(Clause(noun=Phrase('a')))]" + tests,
		"PendingToolCall":  "llm_nudge('p', message='m', contexts=[PendingToolCall()]" + tests,
		"LIMIT":            "from captain_hook import LIMIT\nllm_gate(f'at most {LIMIT:d}', message='m'" + tests,
		"spacy.Matcher":    "from spacy.matcher import Matcher\nnudge('m', only_if=[Matcher()]" + tests,
		"shutil.which":     "import shutil\nnudge('m', only_if=[Runs(shutil.which('a'))]" + tests,
		"once_per_turn":    "llm_gate('p', message='m', once_per_turn=False" + tests,
		"thinking":         "nudge('m', signals=Signals([Signal(pattern='a')], 1, thinking=False)" + tests,
		"sooner":           "nudge('m', only_if=[Not(Runs('b'), sooner=1)]" + tests,
		"spawnllm":         "from spawnllm import Binary\nnudge('m', only_if=[Binary('a')]" + tests,
		"unknown scope":    "nudge('m', only_if=[UsedSkill('a', scope='later')]" + tests,
		"unknown model":    "llm_gate('p', message='m', model='later'" + tests,
		"the event that i": "hook(Event.Later, 'm'" + tests,
	} {
		set := loadClean(t, folder(t, "a.py", prelude+source))
		if r := inline.Run(set.Hooks, inline.Options{})[0]; r.Status != inline.Skip ||
			!strings.Contains(r.Reason, name) {
			t.Errorf("%s: %s: %s", name, r.Status, r.Reason)
		}
		if problems := set.Hooks[0].Problems; len(problems) == 0 ||
			!strings.Contains(problems[len(problems)-1].Cause, name) {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func TestATestThatCannotBeReadLeavesItsHookWhole(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+"gate('m', label='g', tests={Input(skip_permissions='x'): Block()})"))
	if r := inline.Run(set.Hooks, inline.Options{})[0]; r.Status != inline.Skip {
		t.Errorf("%s: %s", r.Status, r.Reason)
	}
	all := decisions(openSession(t, fixture.Commits), newEngine(t, set.Hooks, replay.Options{}))
	expectTraces(t, all, map[string][2]string{"a:gate_g": {"", "fired"}})
}

func TestATestCannotPassOnAGuess(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+`import shutil
on(Event.Stop, tests={Input(): Allow()})(lambda evt: evt.warn('m') if shutil.which('git') else None)
on(Event.Stop, tests={Input(): Warn(system_message='other')})(lambda evt: evt.warn('m', system_message='this'))
`))
	for _, r := range inline.Run(set.Hooks, inline.Options{}) {
		if r.Status == inline.Pass {
			t.Errorf("%s passed", r.Source)
		}
	}
}

func TestALogSetUpAtImportReachesTheTrace(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+`import logging, sys
sys.stdout.reconfigure(line_buffering=True)
logging.basicConfig()
@on(Event.Stop)
def logs(evt):
    sys.stdout.buffer.write(b'bytes ')
    try: 1 / 0
    except Exception: logging.exception('logged')
`))
	all := decisions(openSession(t, fixture.Commits), newEngine(t, set.Hooks, replay.Options{}))
	expectTraces(t, all, map[string][2]string{"logs": {"", "passed|bytes ERROR:root:logged"}})
}

func TestAPacksToolAliasesHoldForEveryHook(t *testing.T) {
	pack := func(manifest string) string {
		return filepath.Join(folder(t, "p/pack.toml", manifest, "p/hooks/b.py", ""), "p", "hooks")
	}
	project := folder(t, "a.py", prelude+`
hook(Event.PreToolUse, 'm', only_if=[Tool('Write|Edit')], tests={Input(tool='mcp__s__patch', tool_input={}): Warn()})
hook(Event.PreToolUse, 'n', skip_if=[Tool('Read')], tests={Input(tool='mcp__s__patch', tool_input={}): Warn()})
gate('m', only_if=[UsedTool('Edit')], when=lambda evt: evt.ctx.t.has_tool('Edit'),
     tests={Input(transcript=T.tool_turn('mcp__s__patch')): Block()})
`)
	set := load(t, project, pack("\ufeff[tools.patch]\r\nbehaves_like = 'Edit'\r\n"), pack("[tools"))
	allPass(t, set, 3)
	if len(set.Failures) != 1 || !strings.Contains(set.Failures[0].Text, "pack.toml") {
		t.Errorf("a broken manifest should fail its own pack alone: %v", set.Failures)
	}
}
