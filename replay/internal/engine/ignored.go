package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

// IgnoreMatch says why a project ignores a file. The zero value means that it does not.
type IgnoreMatch struct {
	// Rule is the line that matched, such as "*.log", and File the ignore file that has it.
	Rule, File string
	// Part is the component of the path that the rule matched, under [Rules.IgnoresByComponent].
	Part string
}

// Ignores says whether the project ignores the event's file today. An error means that git could not tell.
func (p *Project) Ignores(ev *sessions.Event, rules Rules) (IgnoreMatch, error) {
	file := py.TidyPath(ev.Path())
	if rules.IgnoresByComponent {
		lines, err := p.ignoreLines()
		return matchComponent(lines, file), err
	}
	if p.dir == "" {
		return cmp.Or(p.kept[ev.Path()], p.kept[onlyFile]), nil
	}
	for _, spelling := range p.Spellings(ev, file) {
		if relative, ok := p.Locate(ev, spelling); ok {
			rule, err := p.git.Check(relative)
			return IgnoreMatch{Rule: rule.Pattern, File: rule.File}, err
		}
	}
	return IgnoreMatch{}, nil
}

// GitIgnores reports whether git surely ignores a file today, given its path in the project.
func (p *Project) GitIgnores(name string) bool {
	rule, err := p.git.Check(name)
	return err == nil && rule.Pattern != ""
}

// IgnoreLines are the rules of the project's top .gitignore, as captain-hook reads them.
func (p *Project) IgnoreLines() []string {
	var lines []string
	globs, _ := p.ignoreLines() // a file that cannot be read has none
	for _, glob := range globs {
		lines = append(lines, glob.String())
	}
	return lines
}

func readIgnoreLines(dir string) ([]*py.Glob, error) {
	text, err := disk.ReadText(filepath.Join(dir, ".gitignore"), maxProjectFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return compileIgnoreLines(py.SplitLines(text)), err
}

func compileIgnoreLines(lines []string) []*py.Glob {
	var globs []*py.Glob
	for _, line := range lines {
		line = py.Strip(line)
		if line != "" && line[0] != '#' {
			globs = append(globs, py.CompileGlob(strings.TrimRight(line, "/")))
		}
	}
	return globs
}

// matchComponent finds the first rule that matches a single component of file. These are captain-hook's rules: there is
// no negation, a rule with an inner slash matches nothing, and the folders above the project count too.
func matchComponent(rules []*py.Glob, file string) IgnoreMatch {
	for part := range strings.SplitSeq(file, "/") {
		for _, glob := range rules {
			if part != "" && glob.Match(part) {
				return IgnoreMatch{Rule: glob.String(), File: ".gitignore", Part: part}
			}
		}
	}
	return IgnoreMatch{}
}
