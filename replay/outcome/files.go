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
		`\d{4}-\d\d-\d\d`, `\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?`,
		`\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b`, // the time since 1970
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

// Repeatable reports whether another run could leave the very same text, since the change adds no date or time.
func Repeatable(c checkout.Change) bool {
	return len(passing().FindAllStringIndex(c.After, -1)) <= len(passing().FindAllStringIndex(c.Before, -1)) &&
		!slices.ContainsFunc(passing().FindAllString(c.After, -1), func(part string) bool {
			return !strings.Contains(c.Before, part)
		})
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
	steady := func(text string) string { return passing().ReplaceAllString(text, "…") }
	return was == now || !Repeatable(*f.Was) && steady(was) == steady(now)
}

// Files lists the files that the sides leave differently, in order. There are none if a side is unknown.
func (p Pair) Files() (differing []FilePair) {
	was, now := p.Sides()
	if was.Run == nil && now.Run == nil || was.Outcome == replay.Unknown || now.Outcome == replay.Unknown {
		return nil
	}
	files := map[string]FilePair{}
	for _, c := range Written(was.Run) {
		files[c.Path] = FilePair{c.Path, &c, nil}
	}
	for _, c := range Written(now.Run) {
		files[c.Path] = FilePair{c.Path, files[c.Path].Was, &c}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if !files[path].same() {
			differing = append(differing, files[path])
		}
	}
	return differing
}
