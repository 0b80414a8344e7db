package find

import (
	"slices"
	"strings"
)

// Match lists the sessions that an id, or the start of one, may mean. A file's name counts as an id, and letter case
// does not matter. A whole id wins over a part of one, and the sessions of the project at root win over the others.
func (s Store) Match(root, id string) ([]Entry, error) {
	if id == "" {
		return nil, nil
	}
	own, err := s.Project(root)
	if found := matching(own, id); len(found) > 0 || err != nil {
		return found, err
	}
	// Nearly every file is named by its id, which spares reading them all.
	paths, err := s.files(anyFolder)
	named := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !startsWith(stem(path), id) })
	if found := matching(describe(named), id); len(found) > 0 {
		return found, err
	}
	return matching(describe(paths), id), err
}

func matching(entries []Entry, id string) []Entry {
	for _, fits := range []func(Entry) bool{
		func(e Entry) bool { return strings.EqualFold(stem(e.Path), id) },
		func(e Entry) bool { return strings.EqualFold(e.ID, id) },
		func(e Entry) bool { return startsWith(stem(e.Path), id) || startsWith(e.ID, id) },
	} {
		if found := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !fits(e) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

func startsWith(id, prefix string) bool {
	return len(id) >= len(prefix) && strings.EqualFold(id[:len(prefix)], prefix)
}
