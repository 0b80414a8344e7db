package gatefile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

const head = "version: 1\nhooks:\n  - kind: llm_nudge\n    prompt: p\n    message: m\n"

var mistakes = map[string]string{
	"":                                    "g.yaml:1: the file is empty",
	"hooks: []":                           `g.yaml:1: "version" is missing`,
	"version: 2\nrules: []":               "g.yaml:1: this hooktui reads gate files of version 1, not 2",
	"version: 1\nhook: []":                `g.yaml:2: unknown key "hook"; did you mean "hooks"?`,
	"- a":                                 "g.yaml:1: expected a map",
	"version: 1\nhooks:\n- kind: llm_gat": `g.yaml:3: unknown kind "llm_gat"; did you mean "llm_gate"?`,
	"version: 1\nhooks:\n- knd: gate":     `g.yaml:3: unknown key "knd"; did you mean "kind"?`,
	"version: 1\nhooks:\n- message: m":    `g.yaml:3: "kind" is missing`,
	"version: 1\nhooks:\n- kind: gate":    `g.yaml:3: "message" is missing`,
	"version: 1\nhooks:\n-":               `g.yaml:3: "kind" is missing`,
	"version: 1\nhooks:\n- {kind: gate, mesage: m}":                    `g.yaml:3: unknown key "mesage"; did you mean "message"?`,
	"version: 1\nhooks:\n- kind: gate\n  message: {reasoning}":         "g.yaml:4: expected text, found a map; put quotes",
	"```yaml\nversion: 1\n```":                                         "g.yaml:1: not valid YAML: this is a Markdown code fence",
	"version:\u00a01\nhooks: []":                                       "g.yaml:1: not valid YAML: the line has a no-break space",
	"version: 1\nhooks:\n- type: llm_gate":                             `g.yaml:3: unknown key "type"; did you mean "kind"?`,
	"version: 1\nhooks:\n- kind: banana":                               `g.yaml:3: unknown kind "banana"; it is one of block_command, focus, gate,`,
	"version: 1\nhooks:\n- {kind: gate, message: m, prompt: p}":        `g.yaml:3: gate takes no "prompt", which is for llm_gate, llm_nudge;`,
	head + "    matcher: Edit":                                         `g.yaml:6: unknown key "matcher"; did you mean "only_if"?`,
	head + "    only_if: [pattern: [x, javascript]]":                   `g.yaml:6: unknown language "javascript"; did you mean "js"?`,
	head + "    only_iff: []":                                          `g.yaml:6: unknown key "only_iff"; did you mean "only_if"?`,
	head + "    events: [Stopp]":                                       `g.yaml:6: unknown event "Stopp"; did you mean "Stop"?`,
	head + "    only_if:\n      - test_files":                          `g.yaml:7: unknown condition "test_files"; did you mean "test_file"?`,
	head + "    only_if:\n      - tool":                                `g.yaml:7: "names" is missing`,
	head + "    only_if:\n      - tool: a\n        content: b":         "g.yaml:8: a condition is one name",
	head + "    only_if:\n      - content: '('":                        "g.yaml:7: invalid regex `(`",
	head + "    only_if:\n      - file_path: *.py":                     "g.yaml:7: not valid YAML: did not find expected alphabetic or numeric character; put quotes around a glob",
	head + "    events: Stop\n    only_if: [tool: Edit]":               "g.yaml:7: Tool(Edit) reads a tool call, and Stop has none",
	head + "    contexts: [introduced]":                                "g.yaml:6: Introduced requires exactly one of kind or pattern",
	head + "    contexts: [user_messages: {lst: 1}]":                   `g.yaml:6: unknown key "lst"; did you mean "last"?`,
	head + "    blocks: {a: {expr: self.totl}}\nvars: {total: 1}":      `g.yaml:6: in the gate layer, the expression of "a" is invalid`,
	head + "    blocks: {1a: x}":                                       `g.yaml:6: in the gate layer, "1a" is no valid key`,
	head + "blocks: {self: x}":                                         `g.yaml:6: in the config layer, "self" is protected`,
	head + "    blocks: {a: {prefix: true}}":                           `g.yaml:6: in the gate layer, "a" needs exactly one of value and expr`,
	head + "    blocks: {a: {value: v, expr: '1'}}":                    `g.yaml:6: in the gate layer, "a" needs exactly one of value and expr`,
	head + "    event_blocks: {Edit: {a: {expr: '1 +'}}}":              `g.yaml:6: in the event layer, the expression of "a" is invalid`,
	head + "    blocks: {a: {expr: sesion.id}}":                        `g.yaml:6: in the gate layer, the expression of "a" is invalid`,
	head + "    events: Stop\n    event_blocks: {Stopp: {}}":           `g.yaml:7: unknown event of this hook "Stopp"; did you mean "Stop"?`,
	head + "    max_fires: many":                                       `g.yaml:6: expected a whole number from 0 up, found "many"`,
	head + "    diff: --output=x":                                      "g.yaml:6: diff is true, staged or a git ref",
	head + "    prompt: q":                                             `g.yaml:6: "prompt" is given twice`,
	head + "    tests: [{input: {fil: a}, expect: warn}]":              `g.yaml:6: unknown key "fil"; did you mean "file"?`,
	head + "    tests: [{input: {}, expect: warm}]":                    `g.yaml:6: unknown expectation "warm"; did you mean "warn"?`,
	head + "---\nversion: 1":                                           "g.yaml:6: a gate file is one YAML document",
	"version: 1\nhooks:\n- &a {name: x, kind: gate, message: m}\n- *a": `g.yaml:3: the hook on line 3 is named "x" too`,
	"version: 1\nhooks: &a [*a]":                                       "g.yaml:1: with its aliases expanded",
	"a: &a [x,x,x,x,x,x,x,x,x]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a,*a]\nc: &c [*b,*b,*b,*b,*b,*b,*b,*b,*b]\nd: &d [*c,*c,*c,*c,*c,*c,*c,*c,*c]\n" +
		"e: &e [*d,*d,*d,*d,*d,*d,*d,*d,*d]\nf: &f [*e,*e,*e,*e,*e,*e,*e,*e,*e]\ng: [*f,*f,*f,*f,*f,*f,*f,*f,*f]": "g.yaml:1: with its aliases expanded",
}

func TestEachMistakeIsReportedOnceWithItsLine(t *testing.T) {
	for text, want := range mistakes {
		if _, err := Parse("g.yaml", text); err == nil || !strings.HasPrefix(err.Error(), want) ||
			strings.Contains(err.Error(), "\n") {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	// printf 'abc' | sha256sum begins with ba7816bf.
	hooks, err := Parse("dir/my.yaml",
		`{version: 1, hooks: [{kind: llm_gate, prompt: abc, message: m}, {kind: nudge, block: true, message: abc},
		{kind: warn_command, pattern: x, message: m, label: "  No--Force! 2"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"my:llm_gate_ba7816bf", "my:gate_ba7816bf", "my:hook_no_force_2"} {
		if hooks[i].Name != want {
			t.Errorf("got %s, want %s", hooks[i].Name, want)
		}
	}
}

func describe(hooks []*replay.Hook) string {
	h := hooks[0]
	return fmt.Sprintf("%s %v %v %v %q %v", h.Name, h.Events, h.OnlyIf, h.SkipIf, h.Handler.(*engine.LLM).Prompt,
		inline.Run(hooks, inline.Options{})[0].Status)
}

func TestAFileAsPeopleSaveItLoadsAlike(t *testing.T) {
	path := fixture.Path("docs", "examples", "stray_prints.yaml")
	clean, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	text := string(data)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, variant := range map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\ufeff" + text, "UTF-16": utf16,
		"markers": "\n\n---\n" + text + "\n\n---\n",
		"case": strings.NewReplacer("PreToolUse", "pretooluse", "llm_nudge", "LLM_Nudge", "test_file", "TestFile",
			"only_if", "Only_If").Replace(text),
	} {
		file := filepath.Join(t.TempDir(), "g.yaml")
		if err := os.WriteFile(file, []byte(variant), 0o600); err != nil {
			t.Fatal(err)
		}
		if hooks, err := Load(file); err != nil || describe(hooks) != describe(clean) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range mistakes {
		f.Add(text)
	}
	files, _ := filepath.Glob(fixture.Path("docs", "examples", "*.yaml"))
	for _, file := range files {
		data, _ := os.ReadFile(file)
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		hooks, err := Parse("g.yaml", text)
		if err != nil && (hooks != nil || !strings.HasPrefix(err.Error(), "g.yaml:")) {
			t.Errorf("an error without a place, or with hooks: %v", err)
		}
		for _, r := range inline.Run(hooks, inline.Options{}) {
			if strings.Contains(r.Reason, "internal error") {
				t.Error(r.Reason)
			}
		}
	})
}

// stage reads one test at the top of a file, and makes its event.
func stage(test, client string) (*sessions.Event, error) {
	file, err := ParseFile("g.yaml", "version: 1\ntests:\n- "+test)
	if err != nil || len(file.Tests) == 0 {
		return nil, err
	}
	t := file.Tests[0]
	ev, _, err := t.Stage(cmp.Or(t.EventName, t.Implied), &replay.Hook{Client: client}, "/no/project")
	return ev, err
}

func TestThePayloadOfATestNamesARealEvent(t *testing.T) {
	for payload, want := range map[string]string{
		`{hook_event_name: pretooluse}`:         "PreToolUse",
		`'{"hook_event_name": "ConfigChange"}'`: "ConfigChange",
		`'{"hook_event_name": null}'`:           "PreToolUse",
		`{hook_event_name: PreToolUs}`:          `g.yaml:3: unknown event "PreToolUs"; did you mean "PreToolUse"?`,
		`'{"hook_event_name": "Stopp"}'`:        `g.yaml:3: unknown event "Stopp"; did you mean "Stop"?`,
	} {
		ev, err := stage("{expect: none, payload: "+payload+"}", "")
		if err != nil && err.Error() != want || err == nil && ev.Field("hook_event_name") != want {
			t.Errorf("%s: %v, %v", payload, ev, err)
		}
	}
}

func FuzzFileTest(f *testing.F) {
	f.Add(`{hook: [a], input: {file: {name: a, size: 3}, old: x, cwd: b, output: {a: 1}}, files: {a: b}, expect: none}`)
	f.Add(`{payload: '{"hook_event_name": "Stop", "a": [1, null]}', input: {llm: {a: 1}}, expect: {block: x}}`)
	f.Add(`{input: {tool: Edit, tool_input: {a: b}, transcript: [user: a, tool_turn: {name: b}]}, expect: allow}`)
	f.Fuzz(func(t *testing.T, test string) {
		for _, client := range []string{sessions.Claude, sessions.Codex} {
			if ev, _ := stage(test, client); ev != nil && !json.Valid(ev.Payload()) {
				t.Errorf("%s is no JSON", ev.Payload())
			}
		}
	})
}
