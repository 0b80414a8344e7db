package redact

import (
	"cmp"
	"slices"
	"strings"
)

const (
	gram         = 6    // the shortest secret, or part of one, that is known again
	longestKnown = 2048 // of a longer secret only the parts are known
)

// known is the secrets that have been learnt. Its spans have a kind and a whole, and no place.
type known struct {
	secrets map[string]span
	lengths map[string][]int // of the secrets that start with a gram, longest first
	grams   map[string]span
}

func newKnown() known { return known{map[string]span{}, map[string][]int{}, map[string]span{}} }

func (k known) add(secret, kind, whole string) {
	if _, ok := k.secrets[secret]; ok || len(secret) < gram || strings.Contains(secret, Placeholder) {
		return
	}
	s := span{kind: kind, whole: cmp.Or(whole, secret)}
	k.secrets[secret] = s
	if lengths := k.lengths[secret[:gram]]; len(secret) <= longestKnown && !slices.Contains(lengths, len(secret)) {
		lengths = append(lengths, len(secret))
		slices.SortFunc(lengths, func(a, b int) int { return b - a })
		k.lengths[secret[:gram]] = lengths
	}
	for i := gram; i <= len(secret); i++ {
		if _, ok := k.grams[secret[i-gram:i]]; !ok {
			k.grams[secret[i-gram:i]] = s
		}
	}
}

// owner is the learnt secret that a masked text is, or was cut from.
func (k known) owner(text string, cut bool) (span, bool) {
	if cut && len(text) >= gram {
		s, ok := k.grams[text[len(text)-gram:]]
		return s, ok
	}
	s, ok := k.secrets[text]
	return s, ok
}

// find finds whole secrets anywhere, and parts of them on either side of a cut.
func (k known) find(text string) (found []span) {
	if len(k.secrets) == 0 {
		return nil
	}
	for i := 0; i < len(text); i++ {
		if isCut(text[i:]) {
			found = append(found, k.beside(text, i, -1), k.beside(text, min(i+len(ellipsis), len(text)), 1))
		}
		for _, length := range k.lengths[text[i:min(i+gram, len(text))]] {
			if s, ok := k.secrets[text[i:min(i+length, len(text))]]; ok {
				s.start, s.end = i, min(i+length, len(text))
				found, i = append(found, s), s.end-1
				break
			}
		}
	}
	return found
}

// beside is the text before or after a place that is made of learnt grams. It may be empty.
func (k known) beside(text string, place, step int) span {
	found := span{start: place, end: place}
	for i := min(place, place+step*gram); i >= 0 && i+gram <= len(text); i += step {
		s, ok := k.grams[text[i:i+gram]]
		if !ok || strings.Contains(text[i:i+gram], ellipsis) {
			break
		}
		found = span{min(found.start, i), max(found.end, i+gram), s.kind, s.whole}
	}
	return found
}
