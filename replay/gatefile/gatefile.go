// Package gatefile loads hooks from a gate file, which is YAML:
//
//	version: 1
//	hooks:
//	  - name: no_force_push
//	    kind: block_command
//	    pattern: [git, push, --force]
//	    reason: Forced pushes lose other people's work
//
// Every mistake in a file is reported with its line and, for a misspelt name, the nearest valid one.
package gatefile

import (
	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/declare"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
)

const (
	version  = 1
	maxBytes = 1 << 20
)

// File is what a gate file declares.
type File struct {
	Hooks []*replay.Hook
	// Tests are those at the top of the file. A hook holds its inline tests itself.
	Tests []*replay.FileTest
}

// Read reads the gate file at path, and the config files of its focus hooks.
func Read(path string) (File, error) {
	text, err := disk.ReadText(path, maxBytes)
	if err != nil {
		return File{}, err
	}
	file, err := ParseFile(path, text)
	for _, h := range file.Hooks {
		engine.ReadFocus(h)
	}
	return file, err
}

// Load is [Read] for the hooks alone.
func Load(path string) ([]*replay.Hook, error) {
	file, err := Read(path)
	return file.Hooks, err
}

// Parse reads a gate file's text, and no file. The name goes into errors and into the hooks' sources.
func Parse(name, text string) ([]*replay.Hook, error) {
	file, err := ParseFile(name, text)
	return file.Hooks, err
}

// ParseFile is [Parse] with the tests at the top of the file.
func ParseFile(name, text string) (File, error) {
	doc := &node.Document{File: name}
	root := parseYAML(doc, text)
	if root == nil {
		return File{}, doc.Err()
	}
	if n := root.Lookup("version"); n.Set() && n.Count(version) != version {
		n.Failf("this hooktui reads gate files of version %d, not %s", version, n.Text)
		return File{}, doc.Err()
	}
	f := root.Fields(append([]string{"version", "hooks", "tests"}, declare.FileKeys...)...)
	if !f.Get("version").Set() {
		f.At.Failf("\"version\" is missing; start the file with `version: %d`", version)
	}
	if f.Get("hooks") == nil && f.Get("tests") == nil {
		f.Need("hooks")
	}
	if vars := f.Get("vars"); vars.Is(node.Map) {
		doc.Vars = vars.JSON()
	}
	var hooks []*replay.Hook
	named := map[string]int{}
	for _, n := range f.Get("hooks").List() {
		h := declare.Hook(n)
		if h == nil {
			continue
		}
		if line, taken := named[h.Name]; taken && n.Lookup("name").Set() {
			n.Failf("the hook on line %d is named %q too", line, h.Name)
		}
		hooks, named[h.Name] = append(hooks, h), n.Line
	}
	declare.ShareBlocks(f, hooks)
	file := File{Hooks: hooks}
	for _, n := range f.Get("tests").List() {
		file.Tests = append(file.Tests, declare.FileTest(n))
	}
	if err := doc.Err(); err != nil {
		return File{}, err
	}
	return file, nil
}
