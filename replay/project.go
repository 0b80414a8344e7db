package replay

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/pyglob"
	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/internal/textfile"
	"github.com/hooktui/hooktui/sessions"
)

// Project is the one folder of today's disk that a replay may read: for its .gitignore, and for workflow scripts
// that the transcript does not hold. It never serves a pre-image or a diff.
type Project struct {
	dir    string
	ignore []*pyglob.Glob
}

const maxProjectFile = 1 << 20

// OpenProject reads the .gitignore of the folder dir.
func OpenProject(dir string) (*Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("the project %s is not a folder", dir)
	}
	p := &Project{dir: dir}
	text, err := textfile.Read(filepath.Join(dir, ".gitignore"), maxProjectFile)
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	p.ignore = Ignoring(pytext.SplitLines(text)...).ignore
	return p, nil
}

// Ignoring is a project that has these lines in its .gitignore, and no folder.
func Ignoring(lines ...string) *Project {
	p := &Project{}
	for _, line := range lines {
		if line = pytext.Strip(line); line != "" && line[0] != '#' {
			p.ignore = append(p.ignore, pyglob.Compile(strings.TrimRight(line, "/")))
		}
	}
	return p
}

// Dir is the project's absolute path, or "" if it has no folder.
func (p *Project) Dir() string { return p.dir }

// Ignores returns the first rule that matches a single component of file, and that component. These are
// captain-hook's rules, not git's: there is no negation, and a rule with an inner slash matches nothing.
func (p *Project) Ignores(file string) (rule, part string) {
	for part := range strings.SplitSeq(file, "/") {
		for _, glob := range p.ignore {
			if part != "" && glob.Match(part) {
				return glob.String(), part
			}
		}
	}
	return "", ""
}

// Locate maps a path of the event's session onto the project. It fails for a path outside the session's root.
func (p *Project) Locate(ev *sessions.Event, recorded string) (relative string, ok bool) {
	if !path.IsAbs(recorded) {
		recorded = path.Join(ev.Field("cwd"), recorded)
	}
	for _, root := range []string{ev.Root(), p.dir} {
		if relative, err := filepath.Rel(root, recorded); root != "" && err == nil && filepath.IsLocal(relative) {
			return relative, true
		}
	}
	return "", false
}

// Script reads a workflow script that an event names. The project may be nil.
func (p *Project) Script(ev *sessions.Event, recorded string) sessions.Input {
	unknown := func(why string) sessions.Input {
		return sessions.Input{Origin: sessions.Unknown, Note: "the transcript does not hold " + recorded + ", and " + why}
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
	return sessions.Input{Text: strings.ToValidUTF8(string(data), ""), Origin: sessions.Disk, Note: "read from today's disk: " + relative}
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
