package declare

import (
	"encoding/json"
	"os"
	"strings"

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
	t := engine.Test{
		Input:  f.Get("id").Str(showInput(input)),
		Source: engine.Source{File: n.Doc.File, Line: n.Line},
		Event:  testinput.Event(h, input),
		Host: engine.Host{
			SkipPermissions: input.Get("skip_permissions").Bool(false), Scratch: []string{os.TempDir(), "/tmp"},
		},
	}
	if llm := input.Get("llm"); llm.Set() && json.Unmarshal(llm.JSON(), &t.Verdict) != nil {
		llm.Failf("llm is a map of the verdict's fields, such as {block: false}")
	}
	var args *node.Node
	t.Expect, args = f.Need("expect").Call("expectation", engine.Block, engine.Warn, engine.Allow, "ask")
	switch t.Expect {
	case engine.Block, engine.Warn:
		t.Pattern = args.Args("pattern").Get("pattern").Regex(0).String()
	case engine.Allow:
		t.Explicit = args.Args("explicit").Get("explicit").Bool(false)
	case "ask":
		args.Args()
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
	return "Input(" + strings.Join(shown, ", ") + ")"
}
