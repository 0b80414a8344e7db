package pyhooks

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
)

// historyQueries pairs each condition that Go decides with the same question put to Python's transcript t.
var historyQueries = [][2]string{
	{`UsedTool("Bash", scope="session", subagents=False)`, `t.has_tool("Bash", subagents=False)`},
	{`UsedTool("Edit|Write", scope="session", subagents=True)`, `t.has_tool("Edit|Write")`},
	{`UsedTool("Read", scope="turn", subagents=False)`, `t.current_turn.has_tool("Read", subagents=False)`},
	{`UsedTool("Task", scope="session", subagents=False)`, `t.has_tool("Task", subagents=False)`},
	{`UsedTool("search", scope="session", subagents=True)`, `t.has_tool("search")`},
	{`RanCommand("git")`, `t.has_command("git")`},
	{`RanCommand("git", "push", subagents=False)`, `t.has_command("git", "push", subagents=False)`},
	{`RanCommand("pytest")`, `t.has_command("pytest")`},
	{`TouchedFile("*.py", subagents=True)`, `t.has_edit_to("*.py")`},
	{`TouchedFile("*.md", "*.ipynb")`, `t.has_edit_to("*.md", "*.ipynb", subagents=False)`},
	{`ReadFile("*.py*")`, `t.has_read(".py")`},
	{`ReadFile("*.py*", subagents=False)`, `t.has_read(".py", subagents=False)`},
	{`UsedSkill("kit:review", scope="session")`, `t.has_skill("kit:review")`},
	{`UserSaid("the", "été", scope="session")`, `t.user_said("the", "été")`},
	{`UserSaid("the", scope="turn")`, `t.current_turn.user_said("the")`},
}

// hardHistory is a session of calls that are easy to count wrongly. A call is "TOOL INPUT", and one that fails
// starts with "!". Any other line is a prompt.
const hardHistory = `Start
!Bash {"command": "git push"}
!Write {"file_path": "/p/failed.py", "content": "x"}
!Read {"file_path": "/p/failed.py"}
!Skill {"skill": "kit:review"}
Bash {"command": "echo 'git push' pytest # git"}
Bash {"command": "cat <<EOF\ngit push\nEOF"}
Bash {"command": "gitk; pytest-watch"}
Bash {}
Write {"file_path": "/p/docs/a.txt", "content": "x"}
Edit {"old_string": "a", "new_string": "b"}
Bash {"command": "git -C x push"}
ÉTÉ
Bash {"command": "cd x && A=1 timeout 5 pytest -q | tail"}
Bash {"command": "echo $(sudo git push)"}
Bash {"command": "env A=1 git push"}
NotebookEdit {"notebook_path": "/p/docs/n.ipynb", "new_source": "x"}
MultiEdit {"file_path": "/p/mydocs/b.py", "edits": [{"old_string": "a", "new_string": "b"}]}
mcp__web__search {"query": "x"}
Agent {"prompt": "the task"}
Read {"file_path": "/p/c.pyi"}
Skill {"skill": "review"}
Run THE skill
Skill {"skill": "kit:review"}
Again
Bash {"command": "true"}`

func writeHardHistory(t *testing.T) string {
	var lines []string
	add := func(role, content string) {
		const line = `{"type": %q, "uuid": "u%d", "parentUuid": "u%d", "sessionId": "s", "cwd": "/p", ` +
			`"message": {"role": %[1]q, "content": %[4]s}}` + "\n"
		lines = append(lines, fmt.Sprintf(line, role, len(lines)+1, len(lines), content))
	}
	for i, step := range strings.Split(hardHistory, "\n") {
		call, fails := strings.CutPrefix(step, "!")
		tool, input, isCall := strings.Cut(call, " {")
		if !isCall {
			add("user", `"`+step+`"`)
			continue
		}
		add("assistant", fmt.Sprintf(`[{"type": "tool_use", "id": "t%d", "name": %q, "input": {%s}]`, i, tool, input))
		const result = `[{"type": "tool_result", "tool_use_id": "t%d", "content": "done", "is_error": %t}]`
		add("user", fmt.Sprintf(result, i, fails))
	}
	path := filepath.Join(t.TempDir(), "hard.jsonl")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestHistoryQueriesAgreeInGoAndPython(t *testing.T) {
	source := prelude + `
def both(condition, query):
    events = Event.PreToolUse | Event.PostToolUse | Event.UserPromptSubmit | Event.Stop | Event.SubagentStop
    for check in condition, LambdaCondition(lambda evt: query(evt.ctx.t)):
        hook(events, "holds", only_if=[check], max_fires=10**6)
`
	for _, query := range historyQueries {
		source += fmt.Sprintf("both(%s, lambda t: %s)\n", query[0], query[1])
	}
	set := loadClean(t, folder(t, "history.py", source))
	recordings, _ := filepath.Glob("../../testdata/recordings/*/projects/*/*.jsonl")
	if len(recordings) == 0 {
		t.Fatal("no recordings")
	}
	answers := map[string]map[string]bool{} // the outcomes that each condition has had
	for _, path := range append(recordings, writeHardHistory(t)) {
		engine := newEngine(t, set.Hooks, replay.Options{})
		for _, ev := range openSession(t, path).Events() {
			outcomes := map[*replay.Hook]string{}
			for _, d := range engine.Replay(ev).Decisions {
				outcomes[d.Hook] = fmt.Sprint(d.Outcome)
			}
			for i, query := range historyQueries {
				inGo, inPython := outcomes[set.Hooks[2*i]], outcomes[set.Hooks[2*i+1]]
				if inGo != inPython {
					t.Errorf("%s, event %d: %s is %s, but %s is %s",
						filepath.Base(path), ev.Number, query[0], inGo, query[1], inPython)
				}
				if answers[query[0]] == nil {
					answers[query[0]] = map[string]bool{}
				}
				answers[query[0]][inGo] = true
			}
		}
	}
	for condition, seen := range answers {
		if !seen[fmt.Sprint(replay.Fired)] || !seen[fmt.Sprint(replay.Skipped)] {
			t.Errorf("%s is not tried both ways: %v", condition, seen)
		}
	}
}
