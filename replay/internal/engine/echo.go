package engine

import (
	"strings"

	"github.com/hooktui/hooktui/internal/py"
)

// An agent that repeats a nudge's words must not set off the same signals again, so those sentences are cut out of
// the prose first. Shorter sentences, and shorter remainders, do not count.
const minEcho = 20

// sentences splits a message after each ".", "!" or "?" that ends a word. captain-hook asks a language model instead.
func sentences(message string) []string {
	var found, words []string
	all := strings.FieldsFunc(message, py.IsSpace)
	for i, word := range all {
		words = append(words, word)
		if i < len(all)-1 && !strings.ContainsAny(word[len(word)-1:], ".!?") {
			continue
		}
		if sentence := strings.Join(words, " "); py.Len(sentence) >= minEcho {
			found = append(found, sentence)
		}
		words = nil
	}
	return found
}

// withoutEchoes cuts the sentences of earlier nudges out of the entries. damped reports whether it cut any.
func withoutEchoes(entries, echoes []string) (kept []string, damped bool) {
	if len(echoes) == 0 {
		return entries, false
	}
	for _, entry := range entries {
		squashed := py.Squash(entry)
		rest := squashed
		for _, echo := range echoes {
			rest = strings.ReplaceAll(rest, echo, " ")
		}
		if rest != squashed {
			entry, damped = py.Squash(rest), true
			if py.Len(entry) < minEcho {
				continue
			}
		}
		kept = append(kept, entry)
	}
	return kept, damped
}
