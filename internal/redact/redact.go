// Package redact masks secrets and home folders in text that is about to be shared.
//
// It goes by shape and by context, so it can miss a secret that has neither. Its time is linear in the text, and
// masking twice gives the same as masking once.
package redact

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Placeholder stands for a secret. It is a bare word, so that the YAML, code or command around it still parses.
const Placeholder = "REDACTED"

// A span is a secret within a text.
type span struct {
	start, end int
	kind       string
	// whole is the secret that this is a part of, if it is one.
	whole string
}

// A Masker masks texts that belong together, and counts what it masked. It is not safe for concurrent use.
type Masker struct {
	homes   []home
	known   known
	secrets map[string]string // those that were masked, with their kinds
	stumps  map[string]bool   // the kinds of those that were cut too short to tell which they are
	paths   int
}

// New makes a masker that hides those home folders too.
func New(homes ...string) *Masker {
	return &Masker{homes: spellings(homes), known: newKnown(), secrets: map[string]string{}, stumps: map[string]bool{}}
}

func find(text string) []span {
	const shortestToken = 15
	if len(text) < shortestToken && !strings.ContainsAny(text, ":= \n"+ellipsis) {
		return nil // most strings of a JSON text
	}
	var found []span
	for _, finder := range []func(string) []span{vendorTokens, privateKeys, framed, assignments} {
		found = append(found, finder(text)...)
	}
	return found
}

// Learn notes the secrets of a text. Mask then knows them where they stand bare, or are cut at either end.
func (m *Masker) Learn(text string) {
	for _, s := range find(text) {
		if secret := text[s.start:s.end]; distinctive(secret) {
			m.known.add(secret, s.kind, s.whole)
		}
	}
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
	spans := append(find(text), m.known.find(text)...)
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	done := 0
	for _, s := range spans {
		secret := text[s.start:s.end]
		if s.end <= done || secret == "" || strings.Contains(secret, Placeholder) {
			continue
		}
		if s.start >= done {
			out.WriteString(text[done:s.start])
			out.WriteString(Placeholder)
			m.count(s, secret, isCut(text[s.end:]))
		}
		done = s.end
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func (m *Masker) count(s span, secret string, cut bool) {
	if whole, ok := m.known.owner(secret, cut); ok {
		s = whole
	} else if cut && s.whole == "" {
		m.stumps[s.kind] = true
		return
	}
	if id := cmp.Or(s.whole, secret); m.secrets[id] == "" {
		m.secrets[id] = s.kind
	}
}

// kinds has an entry for each different secret, sorted.
func (m *Masker) kinds() []string {
	kinds := slices.Collect(maps.Values(m.secrets))
	for kind := range m.stumps {
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}

// Secrets is how many different secrets have been masked.
func (m *Masker) Secrets() int { return len(m.kinds()) }

// DescribeSecrets is such as "2 secrets (GitHub token, password)".
func (m *Masker) DescribeSecrets() string {
	kinds := m.kinds()
	if len(kinds) == 0 {
		return "no secrets"
	}
	return fmt.Sprintf("%s (%s)", plural(len(kinds), "secret"), strings.Join(slices.Compact(kinds), ", "))
}

// Summary says what has been masked, such as "masked 1 secret (password) and 3 home paths".
func (m *Masker) Summary() string {
	switch secrets := m.Secrets(); {
	case secrets == 0 && m.paths == 0:
		return "found nothing to mask"
	case secrets == 0:
		return "masked " + plural(m.paths, "home path") + ", and found no secrets"
	case m.paths == 0:
		return "masked " + m.DescribeSecrets()
	}
	return "masked " + m.DescribeSecrets() + " and " + plural(m.paths, "home path")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// The marks that follow a text which was cut short.
const (
	ellipsis = "…"
	diffCut  = "\n... ["
)

// isCut reports whether rest starts where a text was cut short.
func isCut(rest string) bool {
	return strings.HasPrefix(rest, ellipsis) || strings.HasPrefix(rest, diffCut) || strings.HasPrefix(rest, "\n"+ellipsis)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlnum(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// runEnd is the end of the letters, digits and extra bytes that start at i.
func runEnd(text string, i int, extra string) int {
	for i < len(text) && (isAlnum(text[i]) || strings.IndexByte(extra, text[i]) >= 0) {
		i++
	}
	return i
}

// startsWord reports whether no letter or digit comes before i, not counting that of an escape such as \n.
func startsWord(text string, i int) bool {
	return i == 0 || !isAlnum(text[i-1]) || i > 1 && text[i-2] == '\\'
}

// next is the index of the first part at or after i, or -1.
func next(text string, i int, part string) int {
	if at := strings.Index(text[i:], part); at >= 0 {
		return i + at
	}
	return -1
}

// distinctive reports whether a value is unlikely to be an ordinary word or name.
func distinctive(value string) bool {
	letters := strings.ContainsFunc(value, func(r rune) bool { return r >= 'A' && r != '_' })
	mixed := value != strings.ToLower(value) && value != strings.ToUpper(value)
	return len(value) >= 8 && letters && strings.ContainsAny(value, "0123456789!@#$%^&*+") || len(value) >= 20 && mixed
}
