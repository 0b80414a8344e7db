package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func holds(t *testing.T, condition, payload string, lines ...object) (bool, string) {
	t.Helper()
	d := decide(t, `{kind: hook, block: true, events: [PreToolUse, Stop, SessionStart, SubagentStop], message: m, only_if: [`+condition+`]}`,
		event(t, payload, sessions.Inputs{}, lines...))
	if d.Outcome != engine.Fired && d.Outcome != engine.Skipped {
		t.Fatalf("%s: %s: %s", condition, d.Outcome, d.Detail)
	}
	return d.Outcome == engine.Fired, d.Trace[len(d.Trace)-1].Detail
}

func call(tool string, input object) string { return fixture.Payload("PreToolUse", tool, input) }

func file(path string) string { return editOf(path, "a", "b") }

func TestConditionsOnTheEvent(t *testing.T) {
	script := call("Workflow", object{"script": "// plan\nagent({model: 'opus', effort: low})"})
	for condition, c := range map[string]struct{ yes, no []string }{
		`tool: "Edit|Task"`: {
			[]string{file("a"), call("Agent", nil), call("apply_patch", nil), call("mcp__fs__Edit", nil)},
			[]string{call("MultiEdit", nil), call("edit", nil), stop}},
		`file_path: "**/*.py"`: {
			[]string{file("src/a.py"), file("/r//a.py"), call("Read", object{"file_path": "/r/a.py"})},
			[]string{file("a.py"), file("./a.py"), file("/else/a.py"), file("/r/../a.py"), file("/rr/a.py"), stop}},
		`file_path: {globs: "*.py", project_only: false}`: {[]string{file("/else/a.py")}, []string{file("a.PY")}},
		`content: '^b(?!c)$'`:                             {[]string{editOf("a", "", "a\nb\nc")}, []string{editOf("a", "b", ""), editOf("a", "", "bc")}},
		`pattern: "print($$$)"`:                           {[]string{editOf("a.py", "print(1)", "print(1)")}, []string{editOf("a.py", "", "'print(1)'"), editOf("a", "", "print(1)")}},
		`pattern: ["print($$$)", py]`:                     {[]string{editOf("a", "", "print(1)")}, nil},
		`test_file`: {
			[]string{file("/r/test_a.py"), file("x/tests/y/a.py"), file("x/a_test.go"), file("x/a.spec.ts")},
			[]string{file("test_a.py"), file("x/tests/a.py")}},
		`source_edits`: {[]string{file("/r/a.pyi")}, []string{file("/r/test_a.py"), file("a.go"), call("Read", object{"file_path": "a.py"})}},
		`source_edits: {lang: sql, paths: ["*/db/*"]}`: {[]string{file("/r/db/a.sql")}, []string{file("/r/a.sql")}},
		`command: "^git push"`:                         {[]string{bash("cd x && A=1 'git'  push")}, []string{bash("echo git push"), bash(""), file("a")}},
		`runs: [git, push]`:                            {[]string{bash("git -C x push"), bash("sh -c 'git push'"), bash("echo $(git push)")}, []string{bash("echo git push"), bash("git pushy")}},
		`redirects`:                                    {[]string{bash("ls 2>&1"), bash("a; cat <x")}, []string{bash("ls | wc")}},
		`commits: .py`:                                 {[]string{bash("ls && git commit a.py")}, []string{bash("git commit a.py && ls")}},
		`tool_input: {run_in_background: "^true$", timeout: "^1\\d$"}`: {
			[]string{call("Bash", object{"run_in_background": true, "timeout": 12})},
			[]string{call("Bash", object{"run_in_background": true}), call("Bash", object{"run_in_background": true, "timeout": []int{12}})}},
		`tool_input: {field: url, regex: one}`:            {[]string{call("X", object{"url": "one"})}, []string{call("X", object{"url": "two"})}},
		`tool_input: [url, one]`:                          {[]string{call("X", object{"url": "one"})}, []string{call("X", object{"url": nil})}},
		`workflow_script: {pattern: ^agent, effort: low}`: {[]string{script}, []string{bash("agent effort: low")}},
		`workflow_script: {model: plan}`:                  {nil, []string{script}},
		`agent: "Plan|Explore"`: {
			[]string{call("Task", object{"prompt": "", "subagent_type": "Explore"}), `{"hook_event_name":"SubagentStop","agent_type":"Plan"}`},
			[]string{`{"hook_event_name":"PreToolUse","agent_type":"Plan","tool_name":"Read","tool_input":{}}`}},
		`from_subagent`:                     {[]string{`{"hook_event_name":"Stop","agent_id":"a"}`}, []string{`{"hook_event_name":"Stop","agent_id":""}`}},
		`fresh_session`:                     {[]string{`{"hook_event_name":"SessionStart","source":"clear"}`}, []string{`{"hook_event_name":"SessionStart","source":"compact"}`, stop}},
		`in_plan_mode`:                      {[]string{`{"hook_event_name":"Stop","permission_mode":"plan"}`}, []string{stop}},
		`or: []`:                            {nil, []string{stop}},
		`and: []`:                           {[]string{stop}, nil},
		`and: [tool: Bash, not: redirects]`: {[]string{bash("ls")}, []string{bash("ls >x"), file("a")}},
	} {
		for _, payload := range slices.Concat(c.yes, c.no) {
			if got, why := holds(t, condition, payload); got != slices.Contains(c.yes, payload) {
				t.Errorf("%s on %s = %v: %s", condition, payload, got, why)
			}
		}
	}
}

func TestConditionsOnTheTranscript(t *testing.T) {
	used := func(tool string, input object) object { return fixture.Call(tool+fixture.JSON(input), tool, input) }
	wrote := func(path string) object { return used("Write", object{"file_path": path, "content": ""}) }
	failed := func(call object) []object {
		return []object{call, fixture.Result(call["message"].(object)["content"].([]object)[0]["id"].(string), true)}
	}
	skill, next := used("Skill", object{"skill": "pack:review"}), fixture.User("next")
	mate := fixture.Call("m", "Agent", object{"prompt": "p", "name": "ann"})
	type history = [][]object
	for condition, c := range map[string]struct{ yes, no history }{
		`touched_file: "*.py"`: {
			history{{wrote("/else/a.py"), next}, {used("NotebookEdit", object{"notebook_path": "a.py", "new_source": ""})}},
			history{failed(wrote("a.py")), {used("Read", object{"file_path": "a.py"})}, {used("MultiEdit", object{"file_path": "a.py", "edits": []int{}})}}},
		`read_file: "*.py"`:                                  {history{{used("Read", object{"file_path": "a.py"})}}, history{{wrote("a.py")}}},
		`ran_command: [pytest]`:                              {history{ran("1", "cd x; sudo -u me timeout 5s pytest -q")}, history{ran("1", "uv run pytest"), failed(used("Bash", object{"command": "pytest"}))}},
		`ran_command: {regex: 'run \w+'}`:                    {history{ran("1", "uv run pytest")}, history{ran("1", "pytest")}},
		`ran_command: [regex: pytest]`:                       {history{ran("1", "uv run pytest")}, history{ran("1", "ls")}},
		`used_skill: review`:                                 {history{{next, skill}}, history{{skill, next}}},
		`used_skill: {names: "pack:review", scope: session}`: {history{{skill, next}}, nil},
		`used_tool: Task`:                                    {history{{next, mate}}, history{{mate, next}}},
		`user_said: ["^SHIP"]`:                               {history{{fixture.User("ship it")}}, history{{fixture.User("ship it"), next}, {fixture.Assistant("ship")}}},
		`user_said: {regexes: ship, scope: session}`:         {history{{fixture.User("ship it"), next}}, nil},
		`in_plan_mode`:                                       {history{{used("EnterPlanMode", nil)}}, history{{used("EnterPlanMode", nil), used("ExitSpecMode", nil)}}},
		`all_edits_under: docs`:                              {history{append(failed(wrote("a")), wrote("/r/docs/a"))}, history{nil, {wrote("docs/a"), wrote("mydocs/a")}}},
		`edited_source`:                                      {history{{wrote("/r/a.go")}}, history{{wrote("/r/docs/a.go"), wrote("/r/a.yml"), wrote("/x/a.go"), wrote("/r/test_a.py")}}},
		`from_teammate`:                                      {history{{next, mate}}, history{{mate, next}, {next, mate, fixture.Result("m", false)}}},
		`waiting`:                                            {history{{next, used("Monitor", nil)}}, history{{used("Monitor", nil), next}}},
		`headless`:                                           {history{{{"type": "user", "entrypoint": "sdk-cli", "message": object{"content": "x"}}}}, history{{{"type": "user", "entrypoint": "cli", "message": object{"content": "x"}}}}},
		`rewriting_existing_plan`: {
			history{{wrote("/r/plans/a.md"), next}},
			history{{wrote("/r/plans/a.md")}, {wrote("/r/plans/b.md"), next}, {wrote("/r/plans/a.md"), used("EnterPlanMode", nil), next}}},
	} {
		for i, lines := range slices.Concat(c.yes, c.no) {
			if got, why := holds(t, condition, file("/r/plans/a.md"), lines...); got != (i < len(c.yes)) {
				t.Errorf("%s on history %d = %v: %s", condition, i, got, why)
			}
		}
	}
}

func TestTracesShowTheValues(t *testing.T) {
	_, why := holds(t, `file_path: "**/*.py"`, file("app.py"))
	equal(t, why, "`**/*.py` does not match `app.py`")
}

func TestASubagentsEditCountsOnlyWhenAskedFor(t *testing.T) {
	s := open(t, fixture.Shop)
	last, _ := s.Find("Stop:last")
	for condition, want := range map[string]string{
		`read_file: "*/debug.py"`:                            "fired",
		`read_file: {globs: "*/debug.py", subagents: false}`: "only_if",
	} {
		d := decide(t, `{kind: hook, events: Stop, message: m, only_if: [`+condition+`]}`, last)
		equal(t, short(d), want)
		if want != "fired" && !strings.Contains(d.Detail, "only a subagent") {
			t.Errorf("the trace does not point to the subagent: %s", d.Detail)
		}
	}
}

func TestCommandHooks(t *testing.T) {
	for pattern, commands := range map[string][2]string{
		`'rm\s+-rf'`:           {"rm  -rf x", "rm x"},
		`[git, "push|pull"]`:   {"git -C x pull", "echo git push"},
		`[git, "*", "a.b|-f"]`: {"echo git push -f", "git push axb"},
	} {
		declared := `{kind: block_command, reason: "No..", hint: "Ask first", pattern: ` + pattern + `}`
		equal(t, decide(t, declared, event(t, bash(commands[0]), sessions.Inputs{})).Message, "BLOCKED: No. Ask first.")
		equal(t, short(decide(t, declared, event(t, bash(commands[1]), sessions.Inputs{}))), "only_if")
	}
}

func TestACatastrophicRegexIsUnknownForThatHookAlone(t *testing.T) {
	all := hooks(t, `{name: a, kind: nudge, message: m, only_if: [content: '^(?=a)(a+)+\1$']}`, `{name: b, kind: nudge, message: m}`)
	r := engine.New(all, engine.Options{}).Replay(event(t, editOf("a", "", strings.Repeat("a", 60)+"!"), sessions.Inputs{}))
	equal(t, r.Decisions[0].Outcome, engine.Unknown)
	equal(t, r.Decisions[1].Outcome, engine.Fired)
}

func TestASubagentsCallCountsFromTheMomentThatItIsMade(t *testing.T) {
	declared := hooks(t, `{kind: hook, events: [UserPromptSubmit, Stop], message: m, only_if: [read_file: "*/debug.py"]}`)
	e, outcomes := engine.New(declared, engine.Options{}), map[bool]int{}
	reads := func(agent sessions.Transcript) bool {
		return slices.ContainsFunc(agent.Uses(), func(u sessions.Use) bool { return strings.HasSuffix(u.Path, "/debug.py") })
	}
	for _, ev := range open(t, fixture.Shop).Events() {
		for _, d := range e.Replay(ev).Decisions {
			want := slices.ContainsFunc(ev.Transcript().Subagents(), reads)
			equal(t, d.Outcome == engine.Fired, want)
			outcomes[want]++
		}
	}
	equal(t, len(outcomes), 2)
}
