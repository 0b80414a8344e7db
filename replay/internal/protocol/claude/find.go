package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

const (
	claudeDir      = ".claude"
	sharedSettings = "settings.json"
	localSettings  = "settings.local.json"
	manifestDir    = ".claude-plugin"
)

// found is where the client would look for a project's hooks. Its Files are the user's, the project's, the local and
// the managed settings, then the skills, agents and commands that have hooks, and then the enabled plugins' files.
type found struct {
	protocol.Found
	configDir string
	layers    layers
	plugins   map[string]plugin // by file
}

// plugin is an installed plugin. Its root and data folder are CLAUDE_PLUGIN_ROOT and CLAUDE_PLUGIN_DATA.
type plugin struct {
	protocol.Plugin
	// managed means that managed settings enable it, so that its hooks count as managed.
	managed bool
}

// Find implements [protocol.Client].
func (Client) Find(at protocol.Places) protocol.Found {
	f := discover(at.Project, at.Home, at.Managed)
	f.Load = f.load
	return f.Found
}

// Claims implements [protocol.Client].
func (Client) Claims(path, home string) bool {
	dir := filepath.Dir(disk.Absolute(path))
	return IsMarkdown(path) || strings.HasPrefix(filepath.Base(path), "settings") || isManaged(path) ||
		filepath.Base(dir) == claudeDir || dir == home || found{}.pluginOf(path).Root != ""
}

func discover(projectDir, configDir string, managedDirs []string) found {
	f := found{plugins: map[string]plugin{}}
	var candidates, homes []string
	if configDir != "" {
		f.configDir = disk.Absolute(configDir)
		candidates, homes = append(candidates, filepath.Join(f.configDir, sharedSettings)), append(homes, f.configDir)
	}
	if projectDir != "" {
		projectDir = disk.Absolute(projectDir)
		candidates = append(candidates, projectSettings(projectDir)...)
		homes = append(homes, filepath.Join(projectDir, claudeDir))
	}
	for _, dir := range managedDirs {
		if dir != "" {
			candidates = append(candidates, managedFiles(disk.Absolute(dir))...)
		}
	}
	var ids []string
	enabled := map[string]protocol.Source{}
	for _, path := range candidates {
		if !disk.Exists(path) || slices.Contains(f.Files, path) {
			continue
		}
		f.Files = append(f.Files, path)
		root, _ := protocol.ReadJSON(path)
		f.layers = f.layers.with(path, root)
		for _, entry := range root.Get("enabledPlugins").Members() {
			delete(enabled, entry.Key)
			if entry.True() || entry.Is(jsontree.Array) {
				ids, enabled[entry.Key] = append(ids, entry.Key), protocol.Source{File: path, Line: entry.Line}
			}
		}
	}
	for _, home := range slices.Compact(homes) {
		for _, folder := range ownerFolders {
			f.Files = append(f.Files, ownerFiles(folder, filepath.Join(home, folder))...)
		}
	}
	if len(enabled) == 0 || configDir == "" {
		return f
	}
	markets, _ := protocol.ReadJSON(filepath.Join(f.configDir, "plugins", "known_marketplaces.json"))
	installed, _ := protocol.ReadJSON(filepath.Join(f.configDir, "plugins", "installed_plugins.json"))
	for _, id := range ids {
		if source, ok := enabled[id]; ok {
			delete(enabled, id)
			f.addPlugin(id, projectDir, source, markets, installed)
		}
	}
	return f
}

func (f *found) addPlugin(id, projectDir string, source protocol.Source, markets, installed *jsontree.Node) {
	name, market, _ := strings.Cut(id, "@")
	if market == "builtin" {
		return
	}
	root := cmp.Or(folderOf(name, markets.Get(market)), installPath(installed, id, projectDir))
	if root == "" {
		f.Problems = append(f.Problems, protocol.Problem{
			Source: source,
			Cause:  fmt.Sprintf("The plugin `%s` is enabled but not installed, so its hooks are not loaded.", id),
			Fix:    "Install it with `claude plugin install`, or remove the entry.",
		})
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
	listing, _ := protocol.ReadJSON(filepath.Join(dir, manifestDir, "marketplace.json"))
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

func (f found) holds(path string) bool { return slices.Contains(f.Files, disk.Absolute(path)) }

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
	if name == SkillFile {
		roots = append(roots, filepath.Dir(roots[1]))
	}
	for _, root := range roots {
		if filepath.Base(root) == claudeDir {
			break
		}
		if manifest, err := protocol.ReadJSON(filepath.Join(root, manifestDir, "plugin.json")); err == nil {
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
