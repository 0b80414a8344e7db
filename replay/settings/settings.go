// Package settings loads the hooks that Claude Code runs itself: those of settings files, of plugins, and in the
// front matter of skills, agents and commands.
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
	// Project is the folder in which the commands' scripts are looked for. With "" those of the project go unchecked.
	Project string
	// Today is set where Project is an earlier version of a project. It is the real one, which a command may name.
	Today string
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
	// Includes are, for a plugin's manifest, all the files that hold that plugin's hooks.
	Includes []string
}

const maxFile = 4 << 20

// Load reads a settings file, a plugin's hooks.json or plugin.json, or the front matter of a Markdown file. It fails
// for a file that cannot be read or parsed, of which the client would load nothing either.
func Load(path string, o Options) (*File, error) {
	read := readJSON
	if IsMarkdown(path) {
		read = readFrontMatter
	}
	root, err := read(path)
	if err != nil {
		return nil, err
	}
	p := placeOf(path, root, o)
	file := build(path, root, p)
	file.readFocus(path, o.Found)
	switch absolute(path) {
	case p.plugin.manifest():
		file.Includes = p.plugin.files()
	case p.plugin.hooksFile():
		file.Problems = append(file.Problems, p.plugin.repeatedHooksFile()...)
	}
	return file, nil
}

// Parse is [Load] for a file's text, taken by itself. It reads no config file, and none of its commands can be run.
func Parse(name, text string) (*File, error) {
	root, err := parseJSON(name, text)
	if err != nil {
		return nil, err
	}
	p := &place{off: layers{}.with("", root).off(false), kept: keptIn(root), inert: true}
	p.off.source.File = name
	return build(name, root, p), nil
}

func build(path string, root *jsontree.Node, p *place) *File {
	l := &loader{File: &File{}, path: path, place: p}
	l.file(root)
	nameHooks(l.Hooks, p.label)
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

// place is what the handlers of one file share.
type place struct {
	project string
	today   string
	plugin  plugin
	owner   owner
	kept    *keptActivity
	off     switchedOff
	// env is the `env` of all the settings, which the client gives to every command.
	env map[string]string
	// label tells the file's hooks from those of other files. The project's own settings have none.
	label string
	// inert means that the handlers came as text, as in a bundle, which must not pick what runs.
	inert bool
}

func (p *place) isSettings() bool { return p.plugin.root == "" && p.owner.kind == "" }

func placeOf(path string, root *jsontree.Node, o Options) *place {
	p := &place{plugin: o.Found.pluginOf(path)}
	if IsMarkdown(path) {
		p.owner = ownerOf(path, root, p.plugin)
	}
	settings := layersFor(path, root, o, p.isSettings())
	p.env, p.off = settings.env, settings.off(isManaged(path) || p.plugin.managed)
	if o.Project != "" {
		p.project, p.today = absolute(o.Project), o.Today
	}
	dir, name := filepath.Split(absolute(path))
	dir = filepath.Clean(dir)
	switch {
	case p.owner.kind != "":
		p.label = strings.ReplaceAll(p.owner.names[0], ":", "/")
	case p.plugin.root != "":
		p.label = p.plugin.name
		if name != "hooks.json" && name != "plugin.json" {
			p.label += "/" + strings.TrimSuffix(name, ".json")
		}
	case name == managedSettings:
		p.label = "managed"
	case isManaged(path):
		p.label = "managed/" + strings.TrimSuffix(name, ".json")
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
