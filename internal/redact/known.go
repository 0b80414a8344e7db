package redact

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/internal/pyjson"
)

const (
	// Shortest is the length in bytes of the shortest text that can be marked.
	Shortest      = 3
	shortestKnown = 6 // a shorter secret is masked only where it is named
	longestKnown  = 4096
)

// stock passwords are words that a project uses for much else.
var stock = set("password postgres secret example default testing docker localhost database development production " +
	"mariadb mongodb rabbitmq")

// known is the secrets that have been learnt, and follows them through the other texts. Its spans have no place.
type known struct {
	secrets map[string]span
	lengths map[string][]int // of the sure secrets that start with some bytes, longest first
	// swaps has, for a value, those that an edit put in its place or replaced with it.
	swaps map[string][]string
	parts parts // of the sure secrets
}

func newKnown() *known {
	return &known{secrets: map[string]span{}, lengths: map[string][]int{}, swaps: map[string][]string{}}
}

// add learns a secret as it is, and as JSON and URLs spell it.
func (k *known) add(secret string, s span) {
	// A name says more of a secret than its looks, and outweighs its being taken for an id elsewhere.
	old := k.secrets[secret]
	isNews := !old.sure || old.kind == kindRandom && s.kind != kindRandom && s.sure
	if !isNews || len(secret) > longestKnown || strings.Contains(secret, Placeholder) {
		return
	}
	s.start, s.end = 0, 0
	s.whole = cmp.Or(s.whole, old.whole, secret)
	s.sure = s.kind == kindMarked || s.sure && len(secret) >= shortestKnown && !stock[strings.ToLower(secret)]
	if s == old {
		return
	}
	k.secrets[secret] = s
	defer k.spread(secret, k.swaps[secret]...)
	if !s.sure {
		return
	}
	escaped := func(text string) string { quoted := pyjson.Quote(text); return quoted[1 : len(quoted)-1] }
	decoded, _ := url.PathUnescape(secret) // what is no URL's is empty
	spellings := []string{
		secret, escaped(secret), escaped(escaped(secret)), url.QueryEscape(secret), url.PathEscape(secret), decoded,
	}
	slices.Sort(spellings)
	for _, text := range slices.Compact(spellings) {
		if len(text) < Shortest {
			continue
		}
		k.secrets[text] = s
		k.parts.add(text)
		if lengths := k.lengths[text[:Shortest]]; !slices.Contains(lengths, len(text)) {
			lengths = append(lengths, len(text))
			slices.SortFunc(lengths, func(a, b int) int { return b - a })
			k.lengths[text[:Shortest]] = lengths
		}
		if text != secret {
			k.spread(text, k.swaps[text]...)
		}
	}
}

var (
	editWord     = lazy.Regexp("[^\\s\"'`=:,;@]+")
	substitution = lazy.Regexp(`\bs[/|#]([^/|#\s]+)[/|#]([^/|#\s]+)[/|#]`)
)

// edit notes what an edit puts in the place of what: the whole texts, and the words of two texts with as many.
func (k *known) edit(old, new string) {
	if !strings.Contains(strings.TrimSpace(old)+strings.TrimSpace(new), "\n") {
		k.swap(strings.Trim(old, "\"' \r\n"), strings.Trim(new, "\"' \r\n"))
	}
	was, is := editWord().FindAllString(old, -1), editWord().FindAllString(new, -1)
	for i := range was {
		if len(was) == len(is) && was[i] != is[i] {
			k.swap(was[i], is[i])
		}
	}
}

func (k *known) swap(a, b string) {
	k.swaps[a], k.swaps[b] = append(k.swaps[a], b), append(k.swaps[b], a)
	k.spread(a, b)
	k.spread(b, a)
}

// spread learns the values that an edit swapped with another, if that is a secret. So it follows any chain of edits.
func (k *known) spread(value string, others ...string) {
	s, isSecret := k.secrets[value]
	if !isSecret || !s.sure && !stock[value] {
		return
	}
	for _, other := range others {
		isCode := dotted().MatchString(other) || strings.ContainsAny(other, "([") && !looksChosen(other)
		if password.holds(other) && !isCode {
			k.add(other, span{kind: s.kind, sure: true})
		}
	}
}

// find finds whole secrets anywhere, and parts of them on either side of a cut.
func (k *known) find(text string) (found []span) {
	for i := 0; i+Shortest <= len(text) && len(k.lengths) > 0; i++ {
		if isCut(text[i:]) {
			found = append(found, k.beside(text, i)...)
		}
		for _, length := range k.lengths[text[i:i+Shortest]] {
			end := min(i+length, len(text))
			s := k.secrets[text[i:end]]
			isInWord := !startsWord(text, i) || end < len(text) && isAlnum(text[end])
			if s.sure && (!isInWord || s.kind == kindMarked || strings.Trim(text[i:end], lowers) != "" && length >= 8) {
				s.start, s.end = i, end
				found = append(found, s)
				break
			}
		}
	}
	return found
}

// beside finds the parts of secrets that end at a cut, or start after it.
func (k *known) beside(text string, cut int) (found []span) {
	add := func(start, end int, secret string) {
		if secret != "" {
			found = append(found, span{start, end, k.secrets[secret].kind, k.secrets[secret].whole, false})
		}
	}
	start, secret := k.parts.before(text, cut)
	add(start, cut, secret)
	after := min(cut+len(ellipsis), len(text))
	end, secret := k.parts.after(text, after)
	add(after, end, secret)
	return found
}
