package codex

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func rec(kind, format string, args ...any) string {
	for i, arg := range args {
		args[i] = quote(arg.(string))
	}
	return `{"type":"` + kind + `","payload":{` + fmt.Sprintf(format, args...) + "}}\n"
}

func start(mode string) string {
	return rec("session_meta", `"id":"5","cwd":"/r","history_mode":%s`, mode) +
		rec("event_msg", `"type":"task_started","turn_id":"6"`) +
		rec("turn_context", `"model":"m","cwd":"/r","approval_policy":"never"`)
}

func exec(source string) string {
	return rec("response_item", `"type":"custom_tool_call","name":"exec","call_id":"s","input":%s`, source)
}

func direct(id, name, arguments string) string {
	return rec("response_item", `"type":"function_call","name":%s,"call_id":%s,"arguments":%s`, name, id, arguments)
}

func output(id, text string) string {
	return rec("response_item", `"type":"function_call_output","call_id":%s,"output":%s`, id, text)
}

func ran(command string) string {
	return rec("event_msg", `"type":"item_completed","item":{"type":"CommandExecution","id":%s,`+
		`"command":["sh","-lc",%s],"aggregated_output":"out"}`, "id-"+command, command)
}

func open(data string) *core.Session {
	contents, _ := Reader{}.ReadSession(core.Opened{Handle: core.InMemory([]byte(data))}, core.Options{})
	return core.NewSession(contents, core.Options{})
}

// story has a few words for each event: its name, label, response and recorded outcomes. ? is an unknown input.
func story(data string) string {
	var all []string
	for _, e := range open(data).Events() {
		words := []string{strings.TrimSuffix(e.Name, "ToolUse"), e.Label(), e.Field("tool_response")}
		if e.Doubts()["tool_input"] != "" {
			words = append(words, "?")
		}
		for _, run := range e.Recorded() {
			words = append(words, run.Outcome)
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(all, "; ")
}

func TestEvents(t *testing.T) {
	const a, b = `await tools.exec_command({cmd: "a"});`, `await tools.exec_command({cmd: "b"});`
	const added = `"changes":{"/r/x.py":{"type":"add","content":"x\n"}}`
	completed := output("s", "Script completed\n")
	denial := output("s", "Script failed\nScript error:\n"+deniedLead+"No")
	now, old := start("paginated"), start("legacy")
	for name, c := range map[string][2]string{
		"a denial ends a script": {now + exec(a+b+a) + ran("a") + denial, "Pre a; Post a out; Pre b blocked"},
		"a branch not taken":     {now + exec("if (x) "+a+b) + ran("b") + completed, "Pre b; Post b out"},
		"one of two is denied":   {now + exec("if (x) "+a+" else "+b) + denial, "Pre ? blocked"},
		"a computed denial":      {now + exec("tools.exec_command({cmd: `rm ${x}`})") + denial, "Pre ? blocked"},
		"a caught denial": {
			now + exec("try {"+a+"} catch (e) { text(e) }") + output("s", "Script completed\n"+deniedLead+"No"),
			"Pre a blocked",
		},
		"a denial that is only printed": {
			now + exec(a) + ran("a") + output("s", "Script completed\n"+deniedLead+"No"), "Pre a; Post a out",
		},
		"a script's own fault": {
			now + exec(a+"x.y;"+b) + ran("a") + output("s", "Script failed\nScript error:\nTypeError: x"),
			"Pre a; Post a out",
		},
		"a call in a comment or a string": {now + exec("// "+a+"\ntext('"+b+"')") + completed, ""},
		"a literal in a loop": {
			now + exec("for (;;) "+a) + ran("a") + ran("a") + completed, "Pre a; Post a out; Pre a; Post a out",
		},
		"a denial that a wait reports": {
			now + exec(a+b) + output("s", "Script running with cell ID 7\n") + direct("w", "wait", `{"cell_id":"7"}`) +
				ran("a") + output("w", "Script failed\nScript error:\n"+deniedLead+"No"),
			"Pre a; Post a out; Pre b blocked",
		},
		"a computed patch": {
			now + exec("tools.apply_patch(make())") +
				rec("event_msg", `"type":"item_completed","item":{"type":"FileChange","id":"p",`+added+`}`) + completed,
			"Pre x.py ?; Post x.py Exit code: 0 Wall time: 0 seconds Output: ?",
		},
		"an older turn": {
			old + rec("response_item", `"type":"message","role":"user","content":[{"text":"Go"}]`) +
				rec("event_msg", `"type":"user_message","message":"Go"`) + direct("c", "exec_command", `{"cmd":"a"}`) +
				output("c", "Chunk ID: 1\nProcess exited with code 1\nOutput:\nbad") +
				rec("event_msg", `"type":"task_complete","last_agent_message":"Done"`),
			"SessionStart startup; UserPromptSubmit Go; Pre a; Post a bad; Stop Done; SessionEnd other",
		},
		"an item after the poll that saw the end": {
			now + direct("id-a", "exec_command", `{"cmd":"a"}`) +
				output("id-a", "Chunk ID: 1\nProcess running with session ID 7\nOutput:\nearly") +
				direct("w", "write_stdin", `{"session_id":7}`) +
				output("w", "Chunk ID: 2\nProcess exited with code 0\nOutput:\nlate") + ran("a"),
			"Pre a; Post a late",
		},
		"an older script":        {old + exec(a) + completed, "Pre a; Post a"},
		"an older script's loop": {old + exec("for (;;) "+a) + completed, ""},
		"an older patch": {
			old + exec(`tools.apply_patch(["*** Begin Patch", "*** Add File: x.py", "+x", "*** End Patch"].join("\n"))`) +
				rec("event_msg", `"type":"patch_apply_end","call_id":"p","success":true,`+added) + completed,
			"Pre x.py; Post x.py Exit code: 0 Wall time: 0 seconds Output:",
		},
		"an older fork's copy": {
			rec("session_meta", `"id":"7","cwd":"/r"`) + old + direct("c", "exec_command", `{"cmd":"a"}`) +
				rec("event_msg", `"type":"task_started","turn_id":"8"`) + direct("d", "shell", `{"command":["sh","-c","b"]}`),
			"Pre b",
		},
	} {
		if got := story(c[0]); got != c[1] {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c[1])
		}
	}
}

func TestTokensAreThoseThatACutFileShows(t *testing.T) {
	count := func(info string) string {
		return `{"type":"event_msg","payload":{"type":"token_count","info":` + info + "}}\n"
	}
	older := count(`{"last_token_usage":{"input_tokens":100,"cached_input_tokens":60,"output_tokens":5}}`)
	newer := rec("token_usage_record", `"usage":{"input_tokens":200,"output_tokens":7}`)
	// A newer client resumes the session of an older one. It writes each response's tokens twice.
	lines := []string{count("null"), older, count("null"), newer, older, rec("compacted", ""), count("null")}
	file := Reader{}.ParseTranscript("", []byte(strings.Join(lines, "")), nil).Key().(core.TranscriptFile)
	for n, want := range []int64{0, 0, 105, 105, 207, 207, 0, 0} {
		if got := file.ContextTokens(n); got != want {
			t.Errorf("%d tokens after %d lines, want %d", got, n, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	data, err := os.ReadFile(fixture.CodexOrchard)
	if err != nil {
		f.Fatal(err)
	}
	lines := strings.SplitAfter(string(data), "\n")
	for i := 12; i+8 < len(lines); i += 6 {
		f.Add(start("paginated") + strings.Join(lines[i:i+8], ""))
	}
	f.Add(ran("a") + exec(`tools.apply_patch(x)`) + output("s", "aborted by user"))
	f.Fuzz(func(t *testing.T, data string) {
		for _, e := range open(data).Events() {
			if payload := e.Payload(); !json.Valid(payload) {
				t.Fatalf("the payload is %s", payload)
			}
			for _, file := range e.PerFile() {
				file.After()
			}
			e.Label()
			e.Delivered()
			e.Submission()
			e.Diff("uncommitted")
			for i := range e.Transcript().Len() {
				e.Transcript().Line(i)
			}
		}
	})
}
