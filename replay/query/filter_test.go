package query

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

const gates = `version: 1
hooks:
  - {name: no_bash, kind: hook, events: [PreToolUse], only_if: [{tool: Bash}], message: m}
  - {name: review_edits, kind: llm_nudge, events: [PreToolUse], only_if: [{tool: Edit}], skip_if: [test_file], prompt: p, message: m}
`

func replayed(t testing.TB) (*playback.Run, Names) {
	var events []*sessions.Event
	for _, e := range [][3]string{
		{"PreToolUse", "Edit", `"file_path":"/test/src/My Cart.py","old_string":"a","new_string":"b"`},
		{"PostToolUse", "Edit", `"file_path":"/test/src/My Cart.py","old_string":"a","new_string":"b"`},
		{"PreToolUse", "Edit", `"file_path":"/test/tests/test_cart.py","old_string":"a","new_string":"b"`},
		{"PreToolUse", "Bash", `"command":"go test"`},
		{"PreToolUse", "mcp__db__query", ""},
		{"Stop"},
	} {
		payload := fmt.Appendf(nil, `{"hook_event_name":%q,"tool_name":%q,"tool_input":{%s}}`, e[0], e[1], e[2])
		ev, err := sessions.NewEvent(payload, sessions.Inputs{Number: len(events) + 1, Root: "/test"})
		if err != nil {
			t.Fatal(err)
		}
		events = append(events, ev)
	}
	hooks, err := gatefile.Parse("gates.yaml", gates)
	if err != nil {
		t.Fatal(err)
	}
	run := playback.New(replay.New(hooks, replay.Options{}), events)
	for !run.Finished() {
		run.Accept(run.Next()())
	}
	return run, Names{[]string{"Bash", "BashOutput", "Edit", "mcp__db__query"}, hooks}
}

func TestQueries(t *testing.T) {
	run, names := replayed(t)
	for query, want := range map[string]string{
		"TOOL:edit":                       "123",
		"tool:Edit,Bash event:pre":        "134",
		"tool:Edit tool:query":            "1235",
		"!tool:Edit !tool:Bash":           "56",
		"event:stop":                      "6",
		"tool:Edit !file:test":            "12", // the root's own name does not count
		`file:"my cart"`:                  "12",
		"file:CART":                       "",
		"file:test_*.py":                  "3",
		"test pre":                        "34",
		"outcome:fired":                   "4",
		"outcome:asked outcome:fired":     "14",
		"hook:edits outcome:passed":       "1",
		"hook:no_bash outcome:asked":      "", // both must hold of one hook
		"hook:review !outcome:skipped":    "1",
		"reason:skip_if":                  "3",
		"hook:bash reason:only tool:Edit": "13",
		"tool:Bash file:":                 "4",
	} {
		f, err := ParseFilter(query, names)
		if err != nil {
			t.Fatalf("%s: %v", query, err)
		}
		got := ""
		for _, ev := range run.Events() {
			if f.Keeps(ev, run) {
				got += fmt.Sprint(ev.Number)
			}
		}
		if got != want {
			t.Errorf("%s keeps %q, want %q", query, got, want)
		}
	}
}

func TestAWrongNameGetsTheNearest(t *testing.T) {
	_, names := replayed(t)
	for query, want := range map[string]string{"tol:Edit": "tool", "tool:Eidt": "Edit", "!reason:maxfires": "max_fires",
		"hook:nobash": "no_bash"} {
		if _, err := ParseFilter(query, names); !strings.HasSuffix(fmt.Sprint(err), " "+want) {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	run, names := replayed(f)
	for _, seed := range []string{"", " ! : ", `!file:"a b",*[ x`, "tool:B,", "İ:\xff", "outcome:f"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, query string) {
		if head, _ := names.Complete(query); !strings.HasPrefix(query, head) {
			t.Errorf("completing %q keeps %q", query, head)
		}
		if parsed, _ := ParseFilter(query, names); parsed != nil {
			parsed.Keeps(run.Events()[0], run)
		}
	})
}
