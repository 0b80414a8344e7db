// Package redact masks secrets and home folders in text that is about to be shared.
//
// Three signals make a secret. It looks random (random.go). A name suggests it (names.go, named.go), or a convention
// puts a password in its place (placed.go, tables.go). Or it was a secret elsewhere, or replaced one in an edit
// (known.go, parts.go).
package redact

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
)

// Placeholder stands for a secret. It is a bare word, so that the YAML, code or command around it still parses.
const Placeholder = "REDACTED"

// A Secret is a text that has been masked.
type Secret struct {
	Text string
	// Kind is "password", "token", "random text" or "marked".
	Kind string
	// Count is the number of places where it stood.
	Count int
}

// A Masker masks texts that belong together, and lists what it masked. It is not safe for concurrent use.
type Masker struct {
	homes  []home
	known  *known
	public map[string]bool // ids, commits and checksums
	syntax map[string]bool // the keys and types of JSON, without which a bundle would not open
	seed   maphash.Seed
	learnt map[uint64][]span // by the hash of a text, since a transcript repeats most of them
	ranks  map[string]rank   // of the names that have been met

	masked []Secret
	index  map[string]int // into masked
	paths  int
}

// New makes a masker that hides those home folders too.
func New(homes ...string) *Masker {
	return &Masker{
		homes: spellings(homes), known: newKnown(),
		public: map[string]bool{}, syntax: map[string]bool{}, index: map[string]int{},
		seed: maphash.MakeSeed(), learnt: map[uint64][]span{}, ranks: map[string]rank{},
	}
}

// Apart makes a masker that shares what this one knows, and lists only what it masks itself.
func (m *Masker) Apart() *Masker {
	apart := *m
	apart.masked, apart.index, apart.paths = nil, map[string]int{}, 0
	return &apart
}

// Mark makes a text of at least [Shortest] bytes a secret wherever it stands.
func (m *Masker) Mark(text string) {
	delete(m.known.secrets, text)
	m.known.add(text, span{kind: kindMarked})
}

// Learn notes the secrets of a text. Mask then knows them where they stand bare, escaped, or cut at either end.
func (m *Masker) Learn(text string) { m.learn(text) }

func (m *Masker) learn(text string) []span {
	hash := maphash.String(m.seed, text)
	spans, ok := m.learnt[hash]
	if ok {
		return spans
	}
	spans = m.find(text)
	m.learnt[hash] = spans
	for _, s := range spans {
		if !isCut(text[s.end:]) {
			m.known.add(strings.Clone(text[s.start:s.end]), s)
		}
	}
	return spans
}

// Mask replaces each secret with [Placeholder], and each home folder with [Home].
func (m *Masker) Mask(text string) string {
	const rounds = 4 // a replacement can give its neighbour the shape of a secret
	for range rounds {
		masked := m.maskHomes(m.maskSecrets(text))
		if masked == text {
			break
		}
		text = masked
	}
	return text
}

func (m *Masker) maskSecrets(text string) string {
	spans := m.learn(text)
	followed := slices.DeleteFunc(m.known.find(text), func(s span) bool {
		return s.kind != kindMarked && m.syntax[text[s.start:s.end]] && isWord(text[s.start:s.end])
	})
	spans = slices.DeleteFunc(append(followed, spans...), func(s span) bool {
		return s.kind == kindRandom && m.public[text[s.start:s.end]]
	})
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	done := 0
	for _, s := range spans {
		around := text[max(0, s.start-len(Placeholder)+1):min(len(text), s.end+len(Placeholder)-1)]
		if s.end <= done || strings.Contains(around, Placeholder) {
			continue
		}
		if s.start >= done {
			out.WriteString(text[done:s.start])
			out.WriteString(Placeholder)
			m.count(s, text[s.start:s.end])
		}
		done = s.end
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func (m *Masker) count(s span, text string) {
	text = cmp.Or(s.whole, text)
	if _, ok := m.index[text]; !ok {
		m.index[text], m.masked = len(m.masked), append(m.masked, Secret{Text: text, Kind: s.kind})
	}
	m.masked[m.index[text]].Count++
}

// Masked lists the different secrets that have been masked, in the order in which they were met.
func (m *Masker) Masked() []Secret { return slices.Clone(m.masked) }

// Secrets is how many different secrets have been masked.
func (m *Masker) Secrets() int { return len(m.masked) }

// DescribeSecrets is such as "2 secrets (password, token)".
func (m *Masker) DescribeSecrets() string {
	var kinds []string
	for _, s := range m.masked {
		kinds = append(kinds, s.Kind)
	}
	slices.Sort(kinds)
	if len(kinds) == 0 {
		return "no secrets"
	}
	return fmt.Sprintf("%s (%s)", display.Count(len(kinds), "secret"), strings.Join(slices.Compact(kinds), ", "))
}

// Summary says what has been masked, such as "masked 1 secret (password) and 3 home paths".
func (m *Masker) Summary() string {
	switch secrets := m.Secrets(); {
	case secrets == 0 && m.paths == 0:
		return "found nothing to mask"
	case secrets == 0:
		return "masked " + display.Count(m.paths, "home path") + ", and found no secrets"
	case m.paths == 0:
		return "masked " + m.DescribeSecrets()
	}
	return "masked " + m.DescribeSecrets() + " and " + display.Count(m.paths, "home path")
}
