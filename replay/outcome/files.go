package outcome

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
)

var (
	// cachePath matches a path in a tool's cache, such as __pycache__/a.pyc, .ruff_cache/0.6/1 or .eslintcache.
	cachePath = lazy.Regexp(`(?:^|/)(?:__pycache__|node_modules|\.[\w-]*cache)(?:/|$)|\.tsbuildinfo$`)
	// passing matches what two runs of one script write differently, as in a log.
	passing = lazy.Regexp(strings.Join([]string{
		`\d{4}-\d\d-\d\d`, `\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?`, `\b\d\d/\d\d/\d\d(?:\d\d)?\b`,
		`(?:\b|_)20\d\d[01]\d[0-3]\d(?:[-_T]?\d{4}(?:\d\d(?:\.\d+)?)?)?`, // as in 20260102-150405
		`\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b`,                          // the time since 1970
		`\b\d+(?:\.\d+)? ?(?:ms|s)\b`,
		`\bhooktui-[a-z]+-\d+`, // one of our temporary folders
	}, "|"))
)

// Written is what a run, which may be nil, did to the project's files, without the caches of tools.
func Written(r *replay.Run) []checkout.Change {
	if r == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c checkout.Change) bool {
		return cachePath().MatchString(c.Path)
	})
}

// Repeatable reports whether another run could leave the very same text, since the change adds no date or time, and
// makes no file with one in its name.
func Repeatable(c checkout.Change) bool {
	if c.Created && passing().MatchString(c.Path) {
		return false
	}
	parts := passing().FindAllString(c.After, -1)
	isNew := func(part string) bool { return !strings.Contains(c.Before, part) }
	return len(parts) <= len(passing().FindAllStringIndex(c.Before, -1)) && !slices.ContainsFunc(parts, isNew)
}

// FilePair is what two versions of a hook did to one file. A side is nil where it left the file alone.
type FilePair struct {
	Path     string
	Was, Now *checkout.Change
}

// Texts are what each side left in the file.
func (f FilePair) Texts() (was, now string) {
	untouched := &checkout.Change{After: cmp.Or(f.Was, f.Now).Before}
	return cmp.Or(f.Was, untouched).After, cmp.Or(f.Now, untouched).After
}

func (f FilePair) same() bool {
	if f.Was == nil || f.Now == nil || f.Was.Deleted != f.Now.Deleted || f.Was.TooLarge != f.Now.TooLarge {
		return false
	}
	was, now := f.Texts()
	if f.Was.Before != f.Now.Before { // such as a log in the hooks' folder, of which each side has its own
		was, now = strings.TrimPrefix(was, f.Was.Before), strings.TrimPrefix(now, f.Now.Before)
	}
	return was == now || !Repeatable(*f.Was) && steady(was) == steady(now)
}

func steady(text string) string { return passing().ReplaceAllString(text, "…") }

// bySteadyPath has what a run wrote, under keys that leave out the time in the name of a new file, such as a backup.
func bySteadyPath(r *replay.Run) map[string]*checkout.Change {
	changes := map[string]*checkout.Change{}
	for _, c := range Written(r) {
		key := c.Path
		if c.Created {
			key = steady(key)
		}
		for changes[key] != nil {
			key += "\x00"
		}
		changes[key] = &c
	}
	return changes
}

// Files lists the files that the sides leave differently, in order. There are none if a side is unknown.
func (p Pair) Files() (differing []FilePair) {
	was, now := p.Sides()
	if was.Run == nil && now.Run == nil || was.Outcome == replay.Unknown || now.Outcome == replay.Unknown {
		return nil
	}
	files := map[string]FilePair{}
	for key, c := range bySteadyPath(was.Run) {
		files[key] = FilePair{c.Path, c, nil}
	}
	for key, c := range bySteadyPath(now.Run) {
		files[key] = FilePair{c.Path, files[key].Was, c}
	}
	for _, key := range slices.Sorted(maps.Keys(files)) {
		if !files[key].same() {
			differing = append(differing, files[key])
		}
	}
	return differing
}
