package redact

import (
	"cmp"
	"net/url"
	"slices"
	"sort"
	"strings"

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
	joined  strings.Builder  // the sure secrets, each after a NUL
	// edits are pairs of values, of which one took the other's place.
	edits [][2]string
}

// add learns a secret as it is, and as JSON and URLs spell it.
func (k *known) add(secret string, s span) {
	// A name says more of a secret than its looks, and outweighs its being taken for an id elsewhere.
	old := k.secrets[secret]
	isNews := !old.sure || old.kind == kindRandom && s.kind != kindRandom && s.sure
	if !isNews || len(secret) > longestKnown || strings.Contains(secret, Placeholder) {
		return
	}
	s.whole = cmp.Or(s.whole, old.whole, secret)
	s.sure = s.kind == kindMarked || s.sure && len(secret) >= shortestKnown && !stock[strings.ToLower(secret)]
	k.secrets[secret] = s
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
		k.joined.WriteString("\x00" + text)
		if lengths := k.lengths[text[:Shortest]]; !slices.Contains(lengths, len(text)) {
			lengths = append(lengths, len(text))
			slices.SortFunc(lengths, func(a, b int) int { return b - a })
			k.lengths[text[:Shortest]] = lengths
		}
	}
}

var (
	editWord     = lazy("[^\\s\"'`=:,;@]+")
	substitution = lazy(`\bs[/|#]([^/|#\s]+)[/|#]([^/|#\s]+)[/|#]`)
)

// edit notes what an edit puts in the place of what: the whole texts, and the words of two texts with as many.
func (k *known) edit(old, new string) {
	if !strings.Contains(strings.TrimSpace(old)+strings.TrimSpace(new), "\n") {
		k.edits = append(k.edits, [2]string{strings.Trim(old, "\"' \r\n"), strings.Trim(new, "\"' \r\n")})
	}
	was, is := editWord().FindAllString(old, -1), editWord().FindAllString(new, -1)
	for i := range was {
		if len(was) == len(is) && was[i] != is[i] {
			k.edits = append(k.edits, [2]string{was[i], is[i]})
		}
	}
}

// settle learns each value that replaced a secret, or that a secret replaced, along any chain of edits.
func (k *known) settle() {
	for before := -1; before != len(k.edits); {
		before = len(k.edits)
		k.edits = slices.DeleteFunc(k.edits, func(pair [2]string) bool {
			for i, value := range pair {
				s, ok := k.secrets[value]
				if !ok {
					continue
				}
				other := pair[1-i]
				isCode := dotted().MatchString(other) || strings.ContainsAny(other, "([") && !looksChosen(other)
				if password.holds(other) && !isCode && (s.sure || stock[value]) {
					k.add(other, span{kind: s.kind, sure: true})
				}
				return true
			}
			return false
		})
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
	all, after := k.joined.String(), min(cut+len(ellipsis), len(text))
	add := func(start, end int) {
		at := strings.Index(all, text[start:end])
		secret, _, _ := strings.Cut(all[strings.LastIndexByte(all[:at+1], 0)+1:], "\x00")
		s := k.secrets[secret]
		found = append(found, span{start, end, s.kind, s.whole, false})
	}
	// longest is the greatest length, up to most, at which a secret has the part. Most cuts end at the first look.
	longest := func(most int, part func(length int) string) int {
		if most < Shortest || !strings.Contains(all, part(Shortest)) {
			return 0
		}
		return sort.Search(min(most, longestKnown), func(n int) bool { return !strings.Contains(all, part(n+1)) })
	}
	left := longest(cut, func(length int) string { return text[cut-length : cut] })
	isStart := left >= Shortest && startsWord(text, cut-left) && strings.Contains(all, "\x00"+text[cut-left:cut])
	if left >= shortestKnown || isStart {
		add(cut-left, cut)
	}
	right := longest(len(text)-after, func(length int) string { return text[after : after+length] })
	if right >= shortestKnown {
		add(after, after+right)
	}
	return found
}
