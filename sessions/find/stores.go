package find

import (
	"errors"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/core"
)

// A Finder lists the sessions of one client, as a [Store] does, or those of several.
type Finder interface {
	// Dir says where it looks, for a message.
	Dir() string
	All() ([]Entry, error)
	Project(root string) ([]Entry, error)
	Match(root, id string) ([]Entry, error)
}

// Clients names the coding agents whose sessions can be found.
func Clients() []string { return []string{core.Claude, core.Codex} }

// Default finds the sessions in the own folder of one of [Clients], or of all of them if client is "".
func Default(client string) Finder {
	own := map[string]Finder{core.Claude: Store(ConfigDir()), core.Codex: CodexStore(CodexHome())}
	var all several
	for _, name := range Clients() {
		if client == "" || client == name {
			all = append(all, own[name])
		}
	}
	return all
}

type several []Finder

func (s several) Dir() string {
	var dirs []string
	for _, f := range s {
		dirs = append(dirs, f.Dir())
	}
	return strings.Join(dirs, " or ")
}

func (s several) All() ([]Entry, error) { return s.gather(Finder.All) }

func (s several) Project(root string) ([]Entry, error) {
	return s.gather(func(f Finder) ([]Entry, error) { return f.Project(root) })
}

func (s several) Match(root, id string) ([]Entry, error) {
	entries, err := s.gather(func(f Finder) ([]Entry, error) { return f.Match(root, id) })
	return best(entries, root, id), err
}

func (s several) gather(list func(Finder) ([]Entry, error)) (all []Entry, err error) {
	for _, f := range s {
		entries, failure := list(f)
		all, err = append(all, entries...), errors.Join(err, failure)
	}
	slices.SortFunc(all, newestFirst)
	return all, err
}

// best is the entries that an id means: those of the project at root, if it has any.
func best(entries []Entry, root, id string) []Entry {
	p := newProject(root)
	own := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !p.owns(e) })
	if found := matching(own, id); len(found) > 0 {
		return found
	}
	return matching(entries, id)
}
