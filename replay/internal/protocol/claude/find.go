package claude

import (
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

// Find implements [protocol.Client].
func (Client) Find(at protocol.Places) protocol.Found {
	f := discover(at.Project, at.Home, at.Managed)
	f.Load = f.load
	return f.Found
}

// Claims implements [protocol.Client].
func (Client) Claims(path, home string) bool {
	dir := filepath.Dir(disk.Absolute(path))
	return isMarkdown(path) || strings.HasPrefix(filepath.Base(path), "settings") || isManaged(path) ||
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
		root, _ := protocol.JSON.Read(path)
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
	markets, installed := f.pluginRecord("known_marketplaces.json"), f.pluginRecord("installed_plugins.json")
	for _, id := range ids {
		if source, ok := enabled[id]; ok {
			delete(enabled, id)
			f.addPlugin(id, projectDir, source, markets, installed)
		}
	}
	return f
}

func (f found) holds(path string) bool { return slices.Contains(f.Files, disk.Absolute(path)) }
