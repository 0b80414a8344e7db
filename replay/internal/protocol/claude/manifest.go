package claude

import (
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

const manifestName = "plugin.json"

func (p plugin) manifest() string { return filepath.Join(p.Root, manifestDir, manifestName) }

// hooksFile is the file that the client loads without being told to.
func (p plugin) hooksFile() string { return filepath.Join(p.Root, "hooks", "hooks.json") }

// oneOrMany lists the entries of a manifest's key, which holds one entry or a list of them.
func oneOrMany(n *jsontree.Node) []*jsontree.Node {
	if n == nil || n.Is(jsontree.Array) {
		return n.Elements()
	}
	return []*jsontree.Node{n}
}

// file is the path that an entry of the manifest names, or "" if the plugin has no such file.
func (p plugin) file(entry *jsontree.Node) string {
	if path := filepath.Join(p.Root, entry.Str()); filepath.IsLocal(entry.Str()) && disk.Exists(path) {
		return path
	}
	return ""
}

// files lists the files that hold the plugin's hooks. The manifest is among them if it has `hooks`, or is broken.
func (p plugin) files() (files []string) {
	if disk.Exists(p.hooksFile()) {
		files = append(files, p.hooksFile())
	}
	manifest, err := protocol.JSON.Read(p.manifest())
	if manifest.Get("hooks") != nil || err != nil && disk.Exists(p.manifest()) {
		files = append(files, p.manifest())
	}
	for _, entry := range oneOrMany(manifest.Get("hooks")) {
		if path := p.file(entry); path != "" {
			files = append(files, path)
		}
	}
	for _, folder := range ownerFolders {
		files = append(files, ownerFiles(folder, filepath.Join(p.Root, folder))...)
		for _, entry := range oneOrMany(manifest.Get(folder)) {
			if path := p.file(entry); path != "" {
				files = append(files, ownerFiles(folder, path)...)
			}
		}
	}
	return files
}

// manifestHooks reads the `hooks` of a plugin.json: inline ones, or the paths of files.
func (l *loader) manifestHooks(hooks *jsontree.Node) {
	p := l.plugin
	for _, entry := range oneOrMany(hooks) {
		if entry.Is(jsontree.String) && p.Root != "" && p.file(entry) == "" {
			l.reject(entry, "Give the path from the plugin's root.", "The plugin has no file `%s`.", entry.Str())
		}
		l.events(entry)
	}
}

// repeatedHooksFile finds the entries by which the manifest names the file that the client loads anyway.
func (p plugin) repeatedHooksFile() (problems []protocol.Problem) {
	manifest, _ := protocol.JSON.Read(p.manifest()) // a broken one is reported when it is loaded
	for _, entry := range oneOrMany(manifest.Get("hooks")) {
		if p.file(entry) == p.hooksFile() {
			problems = append(problems, protocol.Source{File: p.manifest(), Line: entry.Line}.Doubtful(
				"Remove the entry: `hooks` is for further files.",
				"The manifest names `%s`, which the client loads by itself. It answers `Duplicate hooks file "+
					"detected`, and early clients ran each hook twice.", entry.Str()))
		}
	}
	return problems
}
