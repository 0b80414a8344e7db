package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/astdiff"
)

// queryFlaws checks a pattern or a set of kinds in one language or, with none given, in those that the hook admits.
func (c *checker) queryFlaws(q *astdiff.Query, forced astdiff.Lang) []flaw {
	langs := []astdiff.Lang{forced}
	if forced == "" {
		langs = slices.DeleteFunc(astdiff.Langs(), func(l astdiff.Lang) bool { return !c.admits(fileIn(l)) })
	}
	if len(langs) == 0 {
		return []flaw{{true,
			fmt.Sprintf("`%s` is never sought: the hook's conditions admit no file that can be parsed.", q),
			"Admit a source language, or search the text with a regex."}}
	}
	if len(langs) == len(astdiff.Langs()) {
		return c.flawsAnywhere(q)
	}
	total := deadInAll(q, langs)
	var flaws []flaw
	for _, l := range langs {
		if suspect(q, l) {
			flaws = append(flaws, explain(q, l, total))
		}
	}
	return slices.CompactFunc(flaws, func(a, b flaw) bool { return a.fix == b.fix })
}

// flawsAnywhere checks the query of a hook that admits every file. Its author had only some languages in mind, so it is
// flawed only if it fails in every language of the hook's tests or, without tests, in all the usual ones.
func (c *checker) flawsAnywhere(q *astdiff.Query) []flaw {
	supported := slices.DeleteFunc(astdiff.Langs(), func(l astdiff.Lang) bool { return !l.Supported() })
	dead, meant := deadInAll(q, supported), c.testedLangs()
	if len(meant) == 0 {
		if kinds := q.Dead("py") && q.Check("py") == nil; kinds && !dead {
			return nil // kinds say themselves which language they are for
		}
		meant = []astdiff.Lang{"py", "ts", "tsx", "go", "rs", "java", "c"}
		if names := metavariables(q); strings.ToUpper(names) == names {
			meant = append(meant, "rb", "bash") // these have variables of their own that look like a misspelt $a
		}
	}
	if slices.ContainsFunc(meant, func(l astdiff.Lang) bool { return !suspect(q, l) }) {
		return nil
	}
	return []flaw{explain(q, meant[0], dead)}
}

// metavariables is the words of a pattern that follow a dollar sign, run together.
func metavariables(q *astdiff.Query) string {
	var names strings.Builder
	for _, piece := range strings.Split(q.String(), "$")[1:] {
		names.WriteString(strings.TrimSuffix(piece, strings.TrimLeftFunc(piece, unicode.IsLetter)))
	}
	return names.String()
}

// testedLangs are the languages of the files in the hook's inline tests.
func (c *checker) testedLangs() []astdiff.Lang {
	var langs []astdiff.Lang
	for _, t := range c.hook.Tests {
		if ev, err := t.Event(""); err == nil && astdiff.LangOf(ev.Path()) != "" {
			langs = append(langs, astdiff.LangOf(ev.Path()))
		}
	}
	return langs
}

func deadInAll(q *astdiff.Query, langs []astdiff.Lang) bool {
	return !slices.ContainsFunc(langs, func(l astdiff.Lang) bool { return !q.Dead(l) })
}

// suspect reports whether a query cannot match in a language, or has a hint that it misses something. Two hints do not
// count, since sound patterns get them too: "this also finds", and the one on Rust's macros.
func suspect(q *astdiff.Query, l astdiff.Lang) bool {
	hint := q.Hint(l)
	return q.Dead(l) ||
		hint != "" && !strings.Contains(hint, "this also finds") && !strings.Contains(hint, "arguments of a macro")
}

func explain(q *astdiff.Query, l astdiff.Lang, total bool) flaw {
	verb := "misses what it seems to find"
	if q.Dead(l) {
		verb = "cannot match"
	}
	cause, fix := splitHint(q.Hint(l))
	return flaw{total, fmt.Sprintf("`%s` %s in %s: %s.", q, verb, l.Name(), cause), fix}
}

// splitHint cuts a hint at the semicolon between its cause and its fix, passing over those in quoted code.
func splitHint(hint string) (cause, fix string) {
	quoted := false
	for i, r := range hint {
		quoted = quoted != (r == '`')
		if !quoted && strings.HasPrefix(hint[i:], "; ") && i+2 < len(hint) {
			return hint[:i], strings.ToUpper(hint[i+2:i+3]) + hint[i+3:] + "."
		}
	}
	return hint, "Write one complete piece of code in that language."
}
