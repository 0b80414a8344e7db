package astdiff

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/astdiff/internal/langs"
	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// Lang is a language's key, such as "py" or "ts".
type Lang string

// Langs returns every language that ast-grep knows and every [Custom] one, sorted. Not all are
// [Lang.Supported].
func Langs() []Lang {
	all := make([]Lang, len(langs.All))
	for i, l := range langs.All {
		all[i] = Lang(l.Key)
	}
	for _, l := range langs.Custom() {
		all = append(all, Lang(l.Key))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// LangOf returns the language of a file by its last extension, in any letter
// case, or "" if it has none.
func LangOf(file string) Lang {
	base := path.Base(file)
	dot := strings.LastIndexByte(base, '.')
	if dot <= 0 {
		return ""
	}
	extension := strings.ToLower(base[dot+1:])
	for _, l := range langs.Custom() {
		if slices.Contains(strings.Fields(l.Extensions), extension) {
			return Lang(l.Key)
		}
	}
	return byExtension()[extension]
}

var byExtension = sync.OnceValue(func() map[string]Lang {
	all := map[string]Lang{}
	for _, l := range langs.All {
		for extension := range strings.FieldsSeq(l.Extensions) {
			all[extension] = Lang(l.Key)
		}
	}
	return all
})

// Supported reports whether the language's grammar is built in, or is a [Custom] one that may be loaded.
func (l Lang) Supported() bool {
	language := langs.Find(string(l))
	return language != nil && (language.Module != "" || language.Library != nil && language.Library.Withheld == "")
}

// Name returns the language's usual name, such as "Python", or the key if it is no language.
func (l Lang) Name() string {
	if language := langs.Find(string(l)); language != nil {
		return language.Name
	}
	return string(l)
}

// Globs returns a glob such as "*.py" for each of the language's extensions.
func (l Lang) Globs() []string {
	var globs []string
	if language := langs.Find(string(l)); language != nil {
		for extension := range strings.SplitSeq(language.Extensions, " ") {
			globs = append(globs, "*."+extension)
		}
	}
	return globs
}

func (l Lang) grammar() (*syntax.Grammar, error) {
	language := langs.Find(string(l))
	if language == nil {
		return nil, fmt.Errorf("%w: %q is not a language key", ErrUnsupported, string(l))
	}
	g, err := syntax.Open(language)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnsupported, err)
	}
	return g, nil
}

// CommentTypes returns the node kinds that are a comment in some language, sorted.
func CommentTypes() []string {
	var kinds []string
	for _, l := range langs.All {
		kinds = append(kinds, langs.CommentKinds(l.Key)...)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
