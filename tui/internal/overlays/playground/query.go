package playground

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay"
)

// newline stands for a line break in the one-line field.
const newline = "↵"

// A reading is what the typed text is taken for.
type reading string

const (
	guessed   reading = ""
	asPattern reading = "pattern"
	asKind    reading = "kind"
)

var kindList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*\w+(\s*,\s*\w+)*[\s,]*$`) })

// guess takes names that one of the languages has as node kinds for those, and all else for a pattern.
func guess(text string, langs []astdiff.Lang) reading {
	if kindList().MatchString(text) {
		if q := kinds(text); slices.ContainsFunc(langs, func(l astdiff.Lang) bool { return !q.Dead(l) }) {
			return asKind
		}
	}
	return asPattern
}

func (r reading) query(text string) *astdiff.Query {
	if r == asKind {
		return kinds(text)
	}
	if start, ok := strings.CutSuffix(text, `\n`); ok { // as hints and gate files write it
		text = start + "\n"
	}
	return astdiff.Pattern(strings.ReplaceAll(text, newline, "\n"))
}

func kinds(text string) *astdiff.Query { return astdiff.Kinds(kindNames(text)...) }

func kindNames(text string) (names []string) {
	for name := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		if strings.EqualFold(name, "comment_types") {
			names = append(names, astdiff.CommentTypes()...)
		} else {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		names = []string{","}
	}
	return names
}

// introducedOf is a hook's first Introduced context.
func introducedOf(hook *replay.Hook) (contexts.Introduced, bool) {
	if hook != nil {
		if llm := hook.LLM(); llm != nil {
			for _, context := range llm.Contexts {
				if c, ok := context.(contexts.Introduced); ok {
					return c, true
				}
			}
		}
	}
	return contexts.Introduced{}, false
}
