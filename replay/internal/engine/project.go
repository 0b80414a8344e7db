package engine

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

// Project is the one folder of today's disk that a replay may read: for what git ignores, for its symbolic links, and
// for workflow scripts that the transcript does not hold. It never serves a pre-image or a diff.
type Project struct {
	dir, real   string // as it was given, and with its links followed
	git         gitstore.Ignores
	ignoreLines func() ([]*py.Glob, error)
	spellings   sync.Map               // by recorded path
	kept        map[string]IgnoreMatch // by recorded path, in a project that has no folder
}

// onlyFile stands for the path of an event that is no patch, which a [KeptProject] does not name.
const onlyFile = ""

const maxProjectFile = 1 << 20

// NewProject takes the absolute path dir as the project. It reads no file yet.
func NewProject(dir string) *Project {
	return &Project{
		dir: dir, real: disk.Resolve(dir), git: gitstore.Ignores{Dir: dir},
		ignoreLines: sync.OnceValues(func() ([]*py.Glob, error) { return readIgnoreLines(dir) }),
	}
}

// OpenProject is [NewProject] for any path. It fails unless that is a folder whose .gitignore, if any, can be read.
func OpenProject(dir string) (*Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("the project %s is not a folder", dir)
	}
	p := NewProject(dir)
	if _, err := p.ignoreLines(); err != nil {
		return nil, err
	}
	return p, nil
}

// KeptProject is what one decision learned from the project, for an engine that does not have the folder. Bundles
// store these three lists.
type KeptProject struct {
	// Gitignore has the rule that covers the event's file, if one does.
	Gitignore []string
	// Ignored has, at a patch, the file that each of those rules covers.
	Ignored []string
	// Links has the spellings of each file that has several.
	Links [][]string
}

// Keep returns what a hook with those rules can have learned from the project by this event.
func (p *Project) Keep(ev *sessions.Event, rules Rules) KeptProject {
	kept := KeptProject{Gitignore: []string{}}
	for _, file := range ev.PerFile() {
		if file.Path() == "" {
			continue
		}
		if match, _ := p.Ignores(file, rules); match.Rule != "" { // where git cannot tell, nothing is ignored
			kept.Gitignore = append(kept.Gitignore, match.Rule)
			if ev.Kind() == sessions.KindPatch {
				kept.Ignored = append(kept.Ignored, file.Path())
			}
		}
	}
	if !rules.LiteralPaths {
		kept.Links = p.links()
	}
	return kept
}

// Project makes a project that has no folder, and gives the answers that were kept.
func (k KeptProject) Project() *Project {
	globs := compileIgnoreLines(k.Gitignore)
	p := &Project{kept: map[string]IgnoreMatch{}, ignoreLines: func() ([]*py.Glob, error) { return globs, nil }}
	files := k.Ignored
	if len(files) == 0 {
		files = []string{onlyFile}
	}
	for i := range min(len(files), len(k.Gitignore)) {
		p.kept[files[i]] = IgnoreMatch{Rule: k.Gitignore[i], File: ".gitignore"}
	}
	for _, all := range k.Links {
		if len(all) > 0 {
			p.spellings.Store(all[0], all)
		}
	}
	return p
}

// Dir is the project's absolute path, or "" if it has no folder.
func (p *Project) Dir() string { return p.dir }

// Locate maps a path of the event's session onto the project. It fails for a path outside the session's root.
func (p *Project) Locate(ev *sessions.Event, recorded string) (relative string, ok bool) {
	if !path.IsAbs(recorded) {
		recorded = path.Join(ev.Field("cwd"), recorded)
	}
	for _, root := range []string{ev.Root(), p.dir, p.real} {
		if relative, ok := disk.Below(root, recorded); ok {
			return relative, true
		}
	}
	return "", false
}

// Script reads a workflow script that an event names. The project may be nil.
func (p *Project) Script(ev *sessions.Event, recorded string) sessions.Input {
	unknown := func(why string) sessions.Input {
		return sessions.Input{
			Origin: sessions.Unknown, Note: "the transcript does not hold " + recorded + ", and " + why,
		}
	}
	if p == nil || p.dir == "" {
		return unknown("there is no project (--project) to read it from")
	}
	relative, ok := p.Locate(ev, recorded)
	if !ok {
		return unknown("it lies outside the project")
	}
	data, err := p.read(relative)
	if err != nil {
		return unknown("it cannot be read from the project")
	}
	return sessions.Input{
		Text: strings.ToValidUTF8(string(data), ""), Origin: sessions.Disk, Note: "read from today's disk: " + relative,
	}
}

// read reads the start of a regular file, following no link out of the project.
func (p *Project) read(relative string) ([]byte, error) {
	root, err := os.OpenRoot(p.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(relative); err != nil || !info.Mode().IsRegular() {
		return nil, os.ErrNotExist
	}
	file, err := root.Open(relative)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxProjectFile))
}
