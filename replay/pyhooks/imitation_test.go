package pyhooks

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/inline"
)

func verdicts(word string) replay.Options {
	return replay.Options{Verdicts: replay.Verdicts{Default: word}}
}

func TestPromptsAreThoseThatTheRealReleaseSent(t *testing.T) {
	set, s := loadClean(t, filepath.Join("testdata", "real", "probe.py")), openSession(t, fixture.Commits)
	engine := newEngine(t, set.Hooks, verdicts(replay.VerdictsPass))
	type sent struct {
		Event        int
		Hook, Prompt string
	}
	var got []sent
	for _, ev := range s.Events() {
		result := engine.Replay(ev)
		for _, d := range result.Decisions {
			prompt := strings.Replace(d.Prompt, ev.Transcript().Path(), "PATH", 1)
			got = append(got, sent{ev.Number, strings.TrimPrefix(d.Hook.Name, "probe:"), prompt})
		}
		if ev.Name == "Stop" && result.Stdout != "" {
			t.Errorf("an empty warning prints %s", result.Stdout)
		}
	}
	for _, want := range fixture.ReadLines[sent](t, "testdata/real/prompts.jsonl") {
		if !slices.Contains(got, want) {
			t.Errorf("%s at event %d does not send %q", want.Hook, want.Event, want.Prompt)
		}
	}
}

func TestGateFilesAndPythonHooksDoNotSilenceEachOther(t *testing.T) {
	const gate = "llm_gate('p', message='m', events=Event.Stop, guards_waiting=False, label=%s)\n"
	python := loadClean(t, folder(t, "a.py", prelude+strings.Replace(gate, "%s", "'one'", 1)+
		strings.Replace(gate, "%s", "'two'", 1))).Hooks
	own, err := gatefile.Parse("g.yaml",
		"version: 1\nhooks: [{name: own, kind: llm_gate, events: Stop, guards_waiting: false, prompt: p, message: m}]")
	if err != nil {
		t.Fatal(err)
	}
	for _, hooks := range [][]*replay.Hook{slices.Concat(python, own), slices.Concat(own, python)} {
		all := decisions(openSession(t, fixture.Commits), newEngine(t, hooks, verdicts(replay.VerdictsFire)))
		if all["own"][0].Outcome != replay.Fired || all["a:llm_gate_one"][0].Outcome != replay.Fired ||
			all["a:llm_gate_two"][0].Reason != replay.ReasonEarlierBlock {
			t.Errorf("with %s first: %v", hooks[0].Name, all)
		}
	}
}

func TestWhatDependsOnSomethingUnknownIsUnknown(t *testing.T) {
	set := loadClean(t, folder(t, "conf.py", "waiting_tools = ['Nap']\n", "a.py", prelude+`import shutil
from pydantic import BaseModel
class Cut(BaseModel): n: int = 0
class Maybe(BaseModel): n: int = 0
class Late(BaseModel): n: int = 0
class Sure(BaseModel): n: int = 0
def count(evt):
    with evt.ctx.s[Cut].mutate() as state: state.n += 1
@on(Event.PostToolUse)
def stops_early(evt):
    shutil.which("sh")
    count(evt)
@on(Event.PostToolUse, only_if=[UserSaid(Clause("x"))])
def may_run(evt): evt.ctx.s[Maybe].set(Maybe(n=1))
@on(Event.PostToolUse, async_=True)
def in_background(evt): evt.ctx.s[Late].set(Late(n=1))
@on(Event.PostToolUse)
def runs(evt): evt.ctx.s[Sure].set(Sure(n=1))
for model in Cut, Maybe, Late, Sure:
    nudge("m", label=model.__name__, events=Event.Stop, when=lambda evt, model=model: evt.ctx.s.load(model).n == 0)
gate("m", label="waits")
llm_gate("p", message="m", label="own", events=Event.SessionStart, verdict=lambda answer: not answer.block)
`))
	o := verdicts(replay.VerdictsAsk)
	all := decisions(openSession(t, fixture.Commits), newEngine(t, set.Hooks, o))
	for name, want := range map[string]string{
		"a:nudge_cut": "unknown Cut", "a:nudge_maybe": "unknown Maybe", "a:nudge_late": "unknown Late",
		"a:nudge_sure": "skipped", "a:gate_waits": "unknown waiting_tools", "a:llm_gate_own": "unknown verdict own",
	} {
		for word := range strings.FieldsSeq(want) {
			if d := all[name][0]; !strings.Contains(string(d.Outcome)+" "+d.Detail, word) {
				t.Errorf("%s: %s %s; want %s", name, d.Outcome, d.Detail, want)
			}
		}
	}
}

func TestPermissionsOwnFieldsAndStyleRulesHaveTheirTests(t *testing.T) {
	allPass(t, loadClean(t, folder(t, "a.py", prelude+`
deny("Closed.", only_if=[Tool("Bash")], tests={Input(command="ls"): Block(pattern="Closed")})
approve("fine", tests={Input(command="ls"): Allow(explicit=True)})
class Scored(GateVerdict):
    risk: int = 3
llm_gate("p", message="risk {risk}", response_model=Scored, tests={Input(): Block(pattern="risk 3")})
@on(Event.Stop, tests={Input(): Block(pattern="^diff --git a/inline-test b/inline-test\n@@")})
def shows(evt): return evt.block(evt.ctx.diff())
`)), 4)
	styled := loadClean(t, folder(t, "a.py", prelude+`
class Rule(StyleRule):
    tests = {Input(file="a.py", content="a = 1"): Allow()}
styleguide(Rule)
`))
	if results := inline.Run(styled.Hooks, inline.Options{}); len(results) != 1 || results[0].Status != inline.Skip {
		t.Errorf("a style rule's tests: %+v", results)
	}
}
