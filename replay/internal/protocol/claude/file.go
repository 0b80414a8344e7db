package claude

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// Load implements [protocol.Client]. It reads a settings file, a plugin's hooks.json or plugin.json, or the front
// matter of a Markdown file.
func (Client) Load(path string, at protocol.Places) (*protocol.Declared, error) {
	return found{}.load(path, at.Project)
}

// Parse implements [protocol.Client].
func (Client) Parse(name string, root *jsontree.Node) *protocol.Declared {
	l := &loader{path: name, off: layers{}.with("", root).off(false)}
	l.off.source.File = name
	l.file(root)
	return &l.Declared
}

func (f found) load(path, project string) (*protocol.Declared, error) {
	parser := protocol.JSON
	if isMarkdown(path) {
		parser = parseFrontMatter
	}
	root, err := parser.Read(path)
	if err != nil {
		return nil, err
	}
	l := &loader{path: path, plugin: f.pluginOf(path)}
	l.Plugin = l.plugin.Plugin
	if isMarkdown(path) {
		l.Owner = ownerOf(path, root, l.plugin)
	}
	settings := f.layersFor(path, project, root, l.IsPlain())
	l.Env, l.off = settings.env, settings.off(isManaged(path) || l.plugin.managed)
	l.Label = l.label(project, f.configDir)
	l.file(root)
	switch disk.Absolute(path) {
	case l.plugin.manifest():
		l.Includes = l.plugin.files()
	case l.plugin.hooksFile():
		l.Problems = append(l.Problems, l.plugin.repeatedHooksFile()...)
	}
	return &l.Declared, nil
}

// label tells the file's hooks from those of other files. The project's own settings have none.
func (l *loader) label(project, configDir string) (label string) {
	dir, name := filepath.Split(disk.Absolute(l.path))
	dir = filepath.Clean(dir)
	switch {
	case l.Owner.Kind != "":
		label = strings.ReplaceAll(l.Owner.Names[0], ":", "/")
	case l.Plugin.Root != "":
		label = l.Plugin.Name
		if name != "hooks.json" && name != "plugin.json" {
			label += "/" + strings.TrimSuffix(name, ".json")
		}
	case name == managedSettings:
		label = "managed"
	case isManaged(l.path):
		label = "managed/" + strings.TrimSuffix(name, ".json")
	case name == localSettings:
		label = "local"
	case name != sharedSettings:
		label = strings.TrimSuffix(name, ".json")
	case dir == configDir:
		label = "user"
	case filepath.Base(dir) != claudeDir:
		label = filepath.Base(dir)
	case filepath.Dir(dir) != cmp.Or(project, filepath.Dir(dir)):
		label = filepath.Base(filepath.Dir(dir))
	}
	return label
}
