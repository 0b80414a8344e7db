package pyhooks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

func traceOf(d replay.Decision) string {
	text := fmt.Sprint(d.Outcome, " ", d.Reason, " ", d.Message)
	for _, step := range d.Trace {
		text += "\n" + step.Detail
	}
	return text
}

// handlers declares one @on function for each name and body, each body on line 4 of a file of its own.
func handlers(t *testing.T, events string, bodies map[string][2]string) string {
	var files []string
	for name, body := range bodies {
		files = append(files, name+".py",
			fmt.Sprintf("import os, pathlib, shutil, signal, socket, subprocess, sys, tempfile, faulthandler; %s@on(%s)\ndef %s(evt):\n    %s\n",
				prelude, events, name, body[0]))
	}
	return folder(t, files...)
}

func expectTraces(t *testing.T, all map[string][]replay.Decision, cases map[string][2]string) {
	t.Helper()
	for name, c := range cases {
		for want := range strings.SplitSeq(c[1], "|") {
			if got := traceOf(all[name][0]); !strings.Contains(got, want) {
				t.Errorf("%s lacks %q in:\n%s", name, want, got)
			}
		}
	}
}

func TestMisbehaviourChangesNothingAndStopsNoOtherHook(t *testing.T) {
	scratch := t.TempDir()
	kept, made := filepath.Join(scratch, "kept"), filepath.Join(scratch, "made")
	if err := os.WriteFile(kept, []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	const refused = "unknown side_effect|.py:4"
	cases := map[string][2]string{
		"writes":    {fmt.Sprintf("open(%q, 'w').write('x')", made), refused},
		"appends":   {fmt.Sprintf("os.open(%q, os.O_WRONLY | os.O_TRUNC)", kept), refused},
		"removes":   {fmt.Sprintf("pathlib.Path(%q).unlink()", kept), refused},
		"renames":   {fmt.Sprintf("os.replace(%q, %q)", kept, made), refused},
		"makes":     {fmt.Sprintf("os.mkdir(%q)", made), refused},
		"fifo":      {fmt.Sprintf("os.mkfifo(%q)", made), refused},
		"starts":    {fmt.Sprintf("subprocess.run(['touch', %q])", made), refused + "|would run `touch "},
		"system":    {fmt.Sprintf("os.system('touch %s')", made), refused},
		"cli":       {"evt.ctx.call_cli(['git', 'status'], throw=False)", refused + "|would run `git status`"},
		"connects":  {"socket.socket()", refused},
		"swallows":  {fmt.Sprintf("exec(\"try: open(%s, 'w')\\nexcept: pass\")", "'"+made+"'"), refused},
		"prints":    {"print('to stdout'); os.write(1, b'{}\\n'); sys.stdin.read()", "passed|to stdout"},
		"loops":     {overdue, "unknown not_run|still running|loops.py:4"},
		"is_timed":  {"assert 0 < signal.getitimer(signal.ITIMER_REAL)[0] <= 120", "passed"},
		"exits":     {"sys.exit(3)", "error|status 3|exits.py:4"},
		"vanishes":  {"os._exit(0)", "error|vanishes.py:4"},
		"crashes":   {"faulthandler._sigsegv()", "unknown not_run|crashes.py:4"},
		"raises":    {"{}['k']", "error|KeyError: 'k'|raises.py:4"},
		"returns":   {"return 'text'", "error|not str"},
		"zz_normal": {"return evt.warn('still', ('here', [1]))", "fired  still\nhere: [1]"},
	}
	set := load(t, handlers(t, "Event.Stop", cases))
	if len(set.Failures) > 0 {
		t.Fatal(set.Failures)
	}
	all := decisions(openSession(t, fixture.Commits), newEngine(t, set.Hooks, replay.Options{}))
	expectTraces(t, all, cases)
	if later := all["loops"][1]; !strings.Contains(later.Detail, "not run again") {
		t.Errorf("a hook that hung ran again: %s", later.Detail)
	}
	entries, _ := os.ReadDir(scratch)
	if data, _ := os.ReadFile(kept); len(entries) != 1 || string(data) != "x" {
		t.Errorf("the disk changed: %v, %q", entries, data)
	}
}

func TestReadsAreLabelledAndKeptToTheProject(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "secret")
	project := folder(t, "notes.txt", "today", "atlas/tiles.py", "changed since")
	if err := os.WriteFile(outside, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(outside, filepath.Join(project, "link")); err != nil {
		t.Fatal(err)
	}
	const confined = "unknown missing_input|outside the project"
	cases := map[string][2]string{
		"held": {"return evt.warn(evt.file.path.resolve().read_text(), evt.file.is_file())",
			"fired  def tile(x, y):\n    return (x, y)\n\ntrue|as the transcript has it"},
		"mapped": {"return evt.warn((evt.ctx.repo_root / 'notes.txt').read_text())",
			"fired  today|read from today's disk: " + project},
		"relative": {"return evt.warn(sorted(os.listdir('atlas')), os.path.exists('nothing'))",
			"fired  [\"tiles.py\"]\nfalse|today's disk"},
		"own":      {"return evt.warn(pathlib.Path(__file__).resolve().read_text()[:6])", "fired  import"},
		"opens":    {fmt.Sprintf("open(%q)", outside), confined},
		"lowlevel": {fmt.Sprintf("os.open(%q, os.O_RDONLY)", outside), confined},
		"stats":    {fmt.Sprintf("os.path.exists(%q)", outside), confined},
		"linked":   {"open('link')", confined},
		"climbs":   {"open('../x')", confined},
	}
	set := loadClean(t, handlers(t, "Event.PreToolUse, only_if=[Tool('Edit')], max_fires=1", cases))
	s := openSession(t, fixture.Commits)
	opened, err := replay.OpenProject(project)
	if err != nil {
		t.Fatal(err)
	}
	firstEdit := func(o replay.Options) map[string][]replay.Decision {
		all := decisions(s, newEngine(t, set.Hooks, o))
		for name := range all {
			all[name] = all[name][2:] // after two Reads
		}
		return all
	}
	expectTraces(t, firstEdit(replay.Options{Machine: replay.Machine{Project: opened}}), cases)
	expectTraces(t, firstEdit(replay.Options{}),
		map[string][2]string{"held": cases["held"], "mapped": {"", "unknown missing_input|no project"}})
}

func TestACallbackRunsOnceAndEachEngineStartsAfresh(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+`import itertools
calls = itertools.count()
@on(Event.Stop)
def counts(evt):
    return evt.warn(next(calls), evt.ctx.s.once("k"))
`))
	s := openSession(t, fixture.Commits)
	for range 2 {
		engine := newEngine(t, set.Hooks, replay.Options{})
		for _, ev := range s.Events() {
			engine.Advance(ev)
		}
		for ref, want := range map[string]string{"Stop:1": "0\ntrue", "Stop:3": "2\nfalse"} {
			ev, _ := s.Find(ref)
			if got := engine.Explain(ev).Decisions[0].Message; got != want {
				t.Errorf("%s: got %q, want %q", ref, got, want)
			}
		}
	}
}

func TestPromptsAreCapturedFromHandlers(t *testing.T) {
	dir := folder(t, "prompts/ask.md", "  Judge {what}.\r\n", "a.py", prelude+`from pydantic import BaseModel
from captain_hook.primitives.llm import llm_evaluate
from captain_hook.state import fired_this_turn, record_fire
class Verdict(BaseModel):
    block: bool
    reasoning: str
    score: int = 3
@on(Event.Stop, advisory_on_deny=True)
def checked(evt):
    return prompt_check(evt, "Is {x} {{done}}?", {"x": "it"}, prefix="Run the tests", suffix="")
@on(Event.Stop, advisory_on_deny=True)
def called(evt):
    evt.ctx.call_llm("first")
    prompt = apply_contexts(Prompt.load("ask", what="this").ask("Well?"), evt, [UserMessages()], max_len=11)
    verdict = evt.ctx.call_llm(prompt, response_model=Verdict)
    return evt.context(f"{verdict.block} {verdict.score}")
@on(Event.Stop, advisory_on_deny=True)
def evaluated(evt):
    llm_evaluate(evt, "Evaluate.", Verdict, contexts=[UserMessages(tag="asked")], transcript=False)
    record_fire(evt)
    return evt.warn(fired_this_turn(evt))
gate("m", label="after", advisory_on_deny=True)
`)
	set, s := loadClean(t, dir), openSession(t, fixture.Guarded)
	stop, _ := s.Find("Stop:1")
	engine := newEngine(t, set.Hooks,
		replay.Options{Verdicts: replay.Verdicts{Chosen: map[replay.Choice]bool{{Hook: "called",
			Event: stop.Number}: true}}})
	for _, ev := range s.Events() {
		engine.Advance(ev)
	}
	var got []string
	for _, d := range engine.Explain(stop).Decisions {
		got = append(got, strings.Join(append(d.EarlierPrompts, d.Prompt, d.Message, string(d.Reason)), "|"))
	}
	want := []string{
		"Is it {done}?\n\n<agent_reasoning>\nPosting is logged.\n</agent_reasoning>||",
		"first|Judge this.\n\n<user_messages>\n[first]\nLog…(+15ch)\n</user_messages>\n\nWell?|True 3|",
		"Evaluate.\n\n<asked>\n[first]\nLog every posting.\n</asked>|true|",
		"||fired_this_turn",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestSubclassesReachTheirParents(t *testing.T) {
	allPass(t, loadClean(t, folder(t, "a.py", prelude+`from dataclasses import dataclass
from functools import partial
from captain_hook.types import Command
from cc_transcript.tools import ReadCall
@dataclass(frozen=True, slots=True)
class NewSQL(Introduced):
    pattern: str | None = "run($A)"
    def keep(self, text): return "1" in text
    def content(self, evt): return (text := Introduced.content(self, evt)) and text.upper()
@dataclass(frozen=True, slots=True)
class Pins(WorkflowScriptSource):
    def content(self, evt): return (found := self.pins_and_source(evt)) and found[0]
class Long(CustomInputTypeCondition[ReadCall]):
    def check_input(self, evt, call): return call.limit > 5
class Piped(CustomCommandLineCondition):
    def check_command_line(self, evt, line): return len(line) > 1
class NotTest(TestFile):
    def check(self, evt): return not TestFile.check(self, evt)
def shows(context):
    return lambda evt: evt.warn(str(apply_contexts(Prompt(), evt, [context])))
pre = partial(on, Event.PreToolUse)
pre(tests={Input(file="a.py", old="", content="run(1)\nrun(2)"): Warn(pattern=r"^<new_s_q_l>\nRUN\(1\)\n<"),
           Input(file="a.py", old="run(1)", content="run(1)"): Warn(pattern="^None$")})(shows(NewSQL()))
pre(tests={Input(script="x\n\nmodel: 'a'"): Warn(pattern=r"no pin\):\n  model: 'a'\n</")})(shows(Pins()))
nudge("m", only_if=[Long()], tests={Input(file="a", limit=6): Warn(), Input(file="a", limit=5): Ask(), Input(command="ls"): Ask()})
nudge("m", only_if=[Piped(), Not(Command("^cat"))], tests={Input(command="a | b"): Warn(), Input(command="a"): Ask(), Input(command="cat | b"): Ask()})
nudge("m", only_if=[NotTest()], tests={Input(file="x/a.py"): Warn(), Input(file="x/test_a.py"): Ask()})
@pre(tests={Input(file=FileFixture(size=7)): Block(pattern="^7$"), Input(file="/none/a"): Allow(explicit=True)})
def sized(evt): return evt.block(str(evt.file.path.stat().st_size)) if evt.file.path.exists() else evt.allow()
@pre(tests={Input(commands={"git": "short", "git log": "long"}, env={"K": "v"}, seen={"s": ["a"]}): Warn(pattern="^long v False$")})
def canned(evt):
    import os
    return evt.warn(f"{evt.ctx.git('log', '-1')} {os.environ['K']} {evt.ctx.s.once('a', scope='s')}")
`)), 14)
}

func TestContextAloneDoesNotApproveTheCall(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+"on(Event.PreToolUse)(lambda evt: evt.context('x'))"))
	ev, _ := sessions.NewEvent([]byte(fixture.Payload("PreToolUse", "Bash", nil)), sessions.Inputs{})
	const want = `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "x"}}`
	if got := newEngine(t, set.Hooks, replay.Options{}).Replay(ev).Stdout; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAReplayFindsNothingThatATestLeft(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+`
@on(Event.Stop, tests={Input(): Block()})
def first(evt):
    return evt.block("First.") if evt.ctx.s.once("stop") else None
`))
	allPass(t, set, 1)
	ev, _ := sessions.NewEvent([]byte(`{"hook_event_name": "Stop"}`), sessions.Inputs{Number: 1})
	if d := newEngine(t, set.Hooks, replay.Options{}).Replay(ev).Decisions[0]; d.Message != "First." {
		t.Errorf("%+v", d)
	}
}
