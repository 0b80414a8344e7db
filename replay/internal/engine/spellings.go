package engine

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/sessions"
)

// maxPathBytes is more than any system takes for a path.
const maxPathBytes = 4096

// Spellings are the paths by which the running hook knows a file of the session: the recorded one first, and then
// those that symbolic links give it. A condition on a path holds if it holds for any of them.
func (s *Scope) Spellings(file string) []string {
	if s.rules.LiteralPaths || s.Project() == nil {
		return []string{file}
	}
	return s.Project().Spellings(s.Event, file)
}

// Spellings lists the paths of one file. For example, where the project /work/app is a link to /disk/app, the file
// /disk/app/key.pem is also /work/app/key.pem. Links are followed only for a session that ran in this very folder.
func (p *Project) Spellings(ev *sessions.Event, file string) []string {
	if p.dir != "" && ev.Root() != p.dir && ev.Root() != p.real {
		return []string{file}
	}
	if known, ok := p.spellings.Load(file); ok {
		return known.([]string)
	}
	onShare := filepath.VolumeName(file) != "" // as in //host/share
	if p.dir == "" || !path.IsAbs(file) || len(file) > maxPathBytes || onShare {
		return []string{file}
	}
	all := []string{file}
	if relative, ok := disk.Below(p.real, disk.Resolve(file)); ok {
		for _, root := range []string{p.dir, p.real} {
			if spelling := filepath.Join(root, relative); !slices.Contains(all, spelling) {
				all = append(all, spelling)
			}
		}
	}
	p.spellings.Store(file, all)
	return all
}

// links lists the spellings of each file that has been asked about and has several.
func (p *Project) links() [][]string {
	var links [][]string
	p.spellings.Range(func(_, value any) bool {
		if all := value.([]string); len(all) > 1 {
			links = append(links, all)
		}
		return true
	})
	slices.SortFunc(links, slices.Compare)
	return links
}
