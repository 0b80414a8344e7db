package declare

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/internal/testinput"
)

func test(h *engine.Hook, n *node.Node) engine.Test {
	f := n.Fields("input", "expect", "id")
	input := f.Get("input").Fields(testinput.Keys...)
	if f.Get("input") == nil {
		f.Need("input")
	}
	t := expecting(f, input)
	t.Event = testinput.Event(h, input)
	return t
}

// FileTest reads one of the tests at the top of a gate file.
func FileTest(n *node.Node) *engine.FileTest {
	f := n.Fields("hook", "input", "payload", "files", "expect", "files_after", "id")
	given := f.Get("input")
	switch beside := f.Get("payload"); {
	case beside.Set() && (!given.Set() || given.Is(node.Map)):
		given = cmp.Or(given, &node.Node{Doc: n.Doc, Line: n.Line})
		given.Kind = node.Map
		given.Keys = append(given.Keys, &node.Node{Kind: node.String, Text: "payload", Doc: n.Doc, Line: beside.Line})
		given.Items = append(given.Items, beside)
	case given == nil:
		f.Need("input")
	}
	input := given.Fields(append([]string{"payload"}, testinput.Keys...)...)
	t := &engine.FileTest{
		Test:  expecting(f, input, engine.Rewrite, engine.ExpectNone, engine.ExpectError),
		Hooks: f.Get("hook").Strings(),
		After: testinput.FilesAfter(f.Get("files_after")),
	}
	if hook := f.Get("hook"); hook != nil && (len(t.Hooks) == 0 || slices.Contains(t.Hooks, "")) {
		hook.Failf("\"hook\" is empty; name one, such as guard.sh, or leave the key out to test all hooks together")
	}
	testinput.InProject(t, input, f.Get("files"))
	return t
}

// expecting reads all of a test but its event. It may expect what any test may, or one of the others.
func expecting(f, input node.Fields, others ...string) engine.Test {
	t := engine.Test{
		Input:  f.Get("id").Str(showInput(input)),
		Source: engine.Source{File: f.At.Doc.File, Line: f.At.Line},
		Host: engine.Host{
			SkipPermissions: input.Get("skip_permissions").Bool(false), Scratch: []string{os.TempDir(), "/tmp"},
		},
	}
	if llm := input.Get("llm"); llm.Set() && json.Unmarshal(llm.JSON(), &t.Verdict) != nil {
		llm.Failf("llm is a map of the verdict's fields, such as {block: false}")
	}
	known := append([]string{engine.Block, engine.Warn, engine.Allow, engine.Ask}, others...)
	var args *node.Node
	t.Expect, args = f.Need("expect").Call("expectation", known...)
	switch {
	case t.Expect == "":
	case t.Expect == engine.Allow:
		t.Explicit = args.Args("explicit").Get("explicit").Bool(false)
	case t.Expect == engine.ExpectNone, t.Expect == engine.Ask && others == nil: // neither has a message
		args.Args()
	default:
		t.Pattern = args.Args("pattern").Get("pattern").Regex(0).String()
	}
	return t
}

// showInput writes the input as Python shows one: Input(file='a.py', content='x').
func showInput(input node.Fields) string {
	var shown []string
	for _, key := range testinput.Keys {
		if n := input.Get(key); n.Set() {
			list := pyjson.Str(node.ListOf(n).JSON()) // inside a list a string keeps its quotes
			shown = append(shown, key+"="+list[1:len(list)-1])
		}
	}
	if payload := input.Get("payload"); payload.Set() {
		shown = append(shown, "payload="+display.Brief(cmp.Or(payload.Text, string(payload.JSON())), 200))
	}
	return "Input(" + strings.Join(shown, ", ") + ")"
}
