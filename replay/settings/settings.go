// Package settings loads the hooks that Claude Code runs itself: those of a settings.json and of a plugin's hooks.json.
//
// Each handler becomes a standalone [replay.Hook], whose Kind is its type. Loading and replaying run nothing. A command
// runs only through a [Runner], at the events that it was told to allow.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/claude"
)

// Options say where a file's hooks stand. The zero value takes the file by itself.
type Options struct {
	// Runner runs command hooks. With nil they are only shown.
	Runner *Runner
	// Project is the folder in which the commands' scripts are looked for. With "" those of the project go unchecked.
	Project string
	// Found is what [Discover] found, for a file that is among it. Another of those files may turn this one's hooks
	// off.
	Found Found
}

// File is what one file declares.
type File struct {
	Hooks []*replay.Hook
	// Problems are those of entries that became no hook. The others are with their hooks.
	Problems    []replay.Problem
	Dispatchers []Dispatcher
}

const maxFile = 4 << 20

// Load reads a settings file, or a plugin's hooks.json or plugin.json. It fails for a file that cannot be read or is
// not JSON, of which the client would load nothing either.
func Load(path string, o Options) (*File, error) {
	root, err := readJSON(path)
	if err != nil {
		return nil, err
	}
	file := build(path, root, o)
	file.readFocus(path, o.Found)
	return file, nil
}

// Parse is [Load] for a file's text, taken by itself. It reads no config file, and none of its commands can be run.
func Parse(name, text string) (*File, error) {
	root, err := parseJSON(name, text)
	if err != nil {
		return nil, err
	}
	return build(name, root, Options{}), nil
}

func build(path string, root *jsontree.Node, o Options) *File {
	l := &loader{File: &File{}, path: path, place: placeOf(path, o)}
	l.place.disabledBy = o.Found.disabledBy
	if !o.Found.holds(path) && l.place.plugin.root == "" {
		l.place.disabledBy = disabledBy(path, root, replay.Source{})
	}
	l.file(root)
	nameHooks(l.Hooks, l.place.label)
	o.Runner.adopt(l.Hooks)
	return l.File
}

func readJSON(path string) (*jsontree.Node, error) {
	text, err := disk.ReadText(path, maxFile)
	if err != nil {
		return nil, err
	}
	return parseJSON(path, text)
}

func parseJSON(path, text string) (*jsontree.Node, error) {
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	root, err := jsontree.Parse(text)
	if bad, ok := errors.AsType[*jsontree.SyntaxError](err); ok {
		return nil, node.Mistake{File: path, Line: bad.Line, Err: errors.New("not valid JSON: " + bad.Text)}
	}
	if !root.Is(jsontree.Object) {
		err := fmt.Errorf(`expected an object with "hooks", found %s`, root.Kind)
		return nil, node.Mistake{File: path, Line: root.Line, Err: err}
	}
	return root, nil
}

// disabledBy returns the place that turns disableAllHooks on once this file has been read, or the zero Source. before
// is the answer for the files that this one overrides.
func disabledBy(path string, root *jsontree.Node, before replay.Source) replay.Source {
	switch setting := root.Get("disableAllHooks"); {
	case setting.True():
		return replay.Source{File: path, Line: setting.Line}
	case setting.Is(jsontree.Bool):
		return replay.Source{}
	}
	return before
}

// place is what the handlers of one file share.
type place struct {
	runner     *Runner
	project    string
	plugin     plugin
	disabledBy replay.Source
	// label tells the file's hooks from those of other files. The project's own settings have none.
	label string
}

func placeOf(path string, o Options) *place {
	p := &place{runner: o.Runner, plugin: o.Found.pluginOf(path)}
	if o.Project != "" {
		p.project = absolute(o.Project)
	}
	dir, name := filepath.Split(absolute(path))
	dir = filepath.Clean(dir)
	switch {
	case p.plugin.root != "":
		p.label = p.plugin.name
		if name != "hooks.json" && name != "plugin.json" {
			p.label += "/" + strings.TrimSuffix(name, ".json")
		}
	case name == localSettings:
		p.label = "local"
	case name != sharedSettings:
		p.label = strings.TrimSuffix(name, ".json")
	case dir == o.Found.configDir:
		p.label = "user"
	case filepath.Base(dir) != claudeDir:
		p.label = filepath.Base(dir)
	case filepath.Dir(dir) != cmp.Or(p.project, filepath.Dir(dir)):
		p.label = filepath.Base(filepath.Dir(dir))
	}
	return p
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// client is the agent whose settings this package reads.
var client protocol.Client = claude.Client{}

// isToolEvent reports whether the matchers of an event are tested on a tool's name.
func isToolEvent(event string) bool {
	field, _ := client.MatchedField(event)
	return field == protocol.ToolName
}
