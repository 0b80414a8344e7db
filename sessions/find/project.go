package find

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/hooktui/hooktui/internal/repo"
)

// maxName is the length at which the client cuts a folder's name, and adds a hash that differs between its builds.
const maxName = 200

// A project is the ways in which a repository's working trees may be spelled, and the client's folder name for each.
type project struct{ trees, names []string }

func newProject(root string) (p project) {
	if abs, err := filepath.Abs(root); err == nil {
		root = abs
	}
	for _, tree := range repo.Worktrees(root) {
		spellings := []string{tree}
		if resolved, err := filepath.EvalSymlinks(tree); err == nil {
			spellings = append(spellings, resolved)
		}
		for _, path := range spellings {
			// An accent is one character or two, and the client and the disk may not agree.
			p.trees = append(p.trees, norm.NFC.String(path))
			p.names = append(p.names, folderName(path), folderName(norm.NFC.String(path)),
				folderName(norm.NFD.String(path)))
		}
	}
	return p
}

// folderName is the client's name for a path, up to any hash. Different paths can have the same.
func folderName(path string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(path)) {
		if !('a' <= unit && unit <= 'z' || 'A' <= unit && unit <= 'Z' || '0' <= unit && unit <= '9') {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	return string(name[:min(len(name), maxName)])
}

// mayUse reports whether a folder is named as that of a working tree, or of something below one, would be.
func (p project) mayUse(folder string) bool {
	return slices.ContainsFunc(p.names, func(name string) bool {
		return folder == name || strings.HasPrefix(folder, strings.TrimSuffix(name, "-")+"-")
	})
}

// owns settles by a session's own records what its folder's name leaves open.
func (p project) owns(e Entry) bool {
	root := norm.NFC.String(e.Root)
	for _, tree := range p.trees {
		if relative, err := filepath.Rel(tree, root); err == nil && filepath.IsLocal(relative) {
			return true
		}
	}
	// In the project's very folder, a session that no collision explains was moved or copied there.
	folder := filepath.Base(filepath.Dir(e.Path))
	return slices.Contains(p.names, folder) && folderName(e.Root) != folder
}
