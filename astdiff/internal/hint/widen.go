package hint

import (
	"iter"
	"slices"
	"strings"
)

// maxWidened bounds the searches that explain one miss.
const maxWidened = 6

// Widened yields the pattern with `$$$` for each single metavariable in turn, and then for all of them, each after the
// words that name what was replaced. A name that is used twice asks for equal code, and stays.
func Widened(text string) iter.Seq2[string, string] {
	return func(yield func(names, widened string) bool) {
		all := variable().FindAllString(text, -1)
		var single [][]int
		for i, at := range variable().FindAllStringIndex(text, -1) {
			name := all[i]
			repeated := !strings.HasPrefix(name, "$_") && (slices.Contains(all[:i], name) || slices.Contains(all[i+1:], name))
			if !strings.HasPrefix(name, "$$$") && !repeated && len(single) < maxWidened {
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
