package claude

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// plugin is an installed plugin. Its root and data folder are CLAUDE_PLUGIN_ROOT and CLAUDE_PLUGIN_DATA.
type plugin struct {
	protocol.Plugin
	// managed means that managed settings enable it, so that its hooks count as managed.
	managed bool
}

// pluginRecord reads a file in which the client records what is installed. It is nil if missing or broken.
func (f *found) pluginRecord(name string) *jsontree.Node {
	root, err := protocol.JSON.Read(filepath.Join(f.configDir, "plugins", name))
	if bad, ok := errors.AsType[node.Mistake](err); ok {
		f.Problems = append(f.Problems, protocol.Source{File: bad.File, Line: bad.Line}.Dead(
			"Correct the file, or install the plugins again.", "Plugins cannot be looked up here: %v.", bad.Err))
	}
	return root
}

func (f *found) addPlugin(id, projectDir string, source protocol.Source, markets, installed *jsontree.Node) {
	name, market, _ := strings.Cut(id, "@")
	if market == "builtin" {
		return
	}
	root := cmp.Or(folderOf(name, markets.Get(market)), installPath(installed, id, projectDir))
	if root == "" {
		f.Problems = append(f.Problems, source.Doubtful("Install it with `claude plugin install`, or remove the entry.",
			"The plugin `%s` is enabled but not installed, so its hooks are not loaded.", id))
		return
	}
	data := filepath.Join(f.configDir, "plugins", "data", strings.Map(dataName, id))
	p := plugin{protocol.Plugin{Name: name, Root: filepath.Clean(root), Data: data}, isManaged(source.File)}
	for _, path := range p.files() {
		if !slices.Contains(f.Files, path) {
			f.Files, f.plugins[path] = append(f.Files, path), p
		}
	}
	if pack := filepath.Join(root, "capt-hook", "hooks"); disk.Exists(pack) {
		f.Packs = append(f.Packs, pack)
	}
}

// dataName maps a character of a plugin's id to that of its data folder: lint@market becomes lint-market.
func dataName(r rune) rune {
	if isWord(r) {
		return r
	}
	return '-'
}

// folderOf is the folder of a plugin whose marketplace is a local directory, or "". The client copies such a plugin
// into its cache like any other, and then runs the original.
func folderOf(name string, market *jsontree.Node) string {
	if market.Get("source").Get("source").Str() != "directory" {
		return ""
	}
	dir := market.Get("installLocation").Str()
	listing, _ := protocol.JSON.Read(filepath.Join(dir, manifestDir, "marketplace.json"))
	for _, entry := range listing.Get("plugins").Elements() {
		source := entry.Get("source").Str()
		root := filepath.Join(dir, source)
		if entry.Get("name").Str() == name && filepath.IsLocal(source) && disk.Exists(root) {
			return root
		}
	}
	return ""
}

// installPath is the plugin's copy in the cache, or "": the one installed for this project, else the user's, else any.
func installPath(installed *jsontree.Node, id, projectDir string) string {
	entry := installed.Get("plugins").Get(id) // a list, or in the first version of the file one object
	var own, user, other string
	for _, install := range append([]*jsontree.Node{entry}, entry.Elements()...) {
		switch path, project := install.Get("installPath").Str(), install.Get("projectPath").Str(); {
		case !disk.Exists(path):
		case project == "":
			user = path
		case project == projectDir:
			own = path
		default:
			other = path
		}
	}
	return cmp.Or(own, user, other)
}

// pluginOf is the plugin that a file belongs to. One that was not discovered is known by where the file lies.
func (f found) pluginOf(path string) plugin {
	path = disk.Absolute(path)
	if p, ok := f.plugins[path]; ok {
		return p
	}
	dir, name := filepath.Dir(path), filepath.Base(path)
	if name == sharedSettings || name == localSettings || isManaged(path) || f.holds(path) {
		return plugin{}
	}
	roots := []string{dir, filepath.Dir(dir)}
	if name == skillFile {
		roots = append(roots, filepath.Dir(roots[1]))
	}
	for _, root := range roots {
		if filepath.Base(root) == claudeDir {
			break
		}
		if manifest, err := protocol.JSON.Read(filepath.Join(root, manifestDir, "plugin.json")); err == nil {
			return pluginAt(root, manifest.Get("name").Str())
		}
	}
	if root := filepath.Dir(dir); name == "hooks.json" && filepath.Base(dir) == "hooks" {
		return pluginAt(root, "")
	}
	return plugin{}
}

func pluginAt(root, name string) plugin {
	return plugin{Plugin: protocol.Plugin{Name: cmp.Or(name, filepath.Base(root)), Root: root}}
}
