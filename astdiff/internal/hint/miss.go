package hint

// This file explains why a pattern finds nothing in one given text.

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// maxWidened bounds the searches that explain one miss.
const maxWidened = 6

// Widened yields wider forms of a pattern, each with the words that name what was replaced. For f($A, $B) they are
// f($$$, $B), f($A, $$$) and f($$$, $$$). A metavariable that is used twice asks for equal code, so it stays. So does
// one beside a `$$$` or before a trailing comma, for which [Pattern] has a better hint.
func Widened(text string) iter.Seq2[string, string] {
	return func(yield func(names, widened string) bool) {
		all := variable().FindAllString(text, -1)
		var single [][]int
		for i, at := range variable().FindAllStringIndex(text, -1) {
			name := all[i]
			repeated := !strings.HasPrefix(name, "$_") &&
				(slices.Contains(all[:i], name) || slices.Contains(all[i+1:], name))
			if !strings.HasPrefix(name, "$$$") && !repeated && !misplaced(text[:at[0]], text[at[1]:]) &&
				len(single) < maxWidened {
				single = append(single, at)
			}
		}
		every := text
		for _, at := range slices.Backward(single) {
			if !yield("`"+text[at[0]:at[1]]+"`", text[:at[0]]+"$$$"+text[at[1]:]) {
				return
			}
			every = every[:at[0]] + "$$$" + every[at[1]:]
		}
		if len(single) > 1 {
			yield("each metavariable", every)
		}
	}
}

var (
	endsInRun    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\$\$\w*\s*,\s*$`) })
	commaThenEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*,\s*(\$\$\$|[)\]}])`) })
)

func misplaced(before, after string) bool {
	return endsInRun().MatchString(before) || commaThenEnd().MatchString(after)
}

// Resembles reports whether source holds the pattern's first stretch of literal text that is longer than two bytes,
// such as "print(" for print($X). Single and double quotes count as the same.
func Resembles(source, text string) bool {
	for _, stretch := range variable().Split(text, -1) {
		stretch, _, _ = strings.Cut(stretch, "$") // a misspelled metavariable
		stretch = strings.TrimSpace(stretch)
		if len(stretch) > 2 {
			return strings.Contains(source, stretch) || strings.Contains(source, swapQuotes(stretch))
		}
	}
	return false
}

func swapQuotes(text string) string { return strings.NewReplacer(`"`, `'`, `'`, `"`).Replace(text) }
