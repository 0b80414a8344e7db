package pyjson

import (
	"bytes"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A value is a JSON value as slices of its source. The JSON libraries lose
// what Python keeps: the order of keys, or a lone surrogate.
type value struct {
	key   []byte // quoted, for a member of an object
	raw   []byte
	items []value
}

// parse gives items down to a depth. Below it, values have only their source.
func parse(raw []byte, depth int) (value, bool) {
	if !json.Valid(raw) { // this also bounds the depth
		return value{}, false
	}
	s := scanner{src: raw, depth: depth}
	return s.value(), true
}

// A scanner walks JSON that is known to be valid.
type scanner struct {
	src   []byte
	pos   int
	depth int // how many more levels get their items
}

const separators = " \t\r\n,:"

// next moves to the next token, and returns its first byte.
func (s *scanner) next() byte {
	for strings.IndexByte(separators, s.src[s.pos]) >= 0 {
		s.pos++
	}
	return s.src[s.pos]
}

func (s *scanner) value() value {
	var v value
	first := s.next()
	start := s.pos
	s.pos++
	s.depth--
	switch {
	case first == '"':
		s.endString()
	case (first == '{' || first == '[') && s.depth < 0:
		s.endNested()
	case first == '{':
		v.items = s.members()
		s.pos++
	case first == '[':
		for s.next() != ']' {
			v.items = append(v.items, s.value())
		}
		s.pos++
	default:
		for s.pos < len(s.src) && strings.IndexByte(separators+"]}", s.src[s.pos]) < 0 {
			s.pos++
		}
	}
	s.depth++
	v.raw = s.src[start:s.pos:s.pos]
	return v
}

// endString moves past the quote that no odd run of backslashes precedes.
func (s *scanner) endString() {
	for escaped := true; escaped; s.pos++ {
		s.pos += bytes.IndexByte(s.src[s.pos:], '"')
		escaped = false
		for i := s.pos - 1; s.src[i] == '\\'; i-- {
			escaped = !escaped
		}
	}
}

func (s *scanner) endNested() {
	for open := 1; open > 0; {
		s.pos++
		switch s.src[s.pos-1] {
		case '"':
			s.endString()
		case '{', '[':
			open++
		case '}', ']':
			open--
		}
	}
}

func (s *scanner) members() []value {
	items, spelling := make([]value, 0, 12), make([]byte, 0, 64)
	places := make(map[string]int, 16)
	for s.next() != '}' {
		key := s.value().raw
		item := s.value()
		item.key = key
		name := string(dumpScalar(spelling[:0], key))
		if i, repeated := places[name]; repeated {
			items[i] = item
		} else {
			places[name] = len(items)
			items = append(items, item)
		}
	}
	return items
}

// runes yields the characters of a quoted string, lone surrogates included.
func runes(quoted []byte) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for s := quoted[1 : len(quoted)-1]; len(s) > 0; {
			r, size := utf8.DecodeRune(s)
			if r == '\\' {
				r, size = unescape(s)
			}
			if !yield(r) {
				return
			}
			s = s[size:]
		}
	}
}

func unescape(s []byte) (r rune, size int) {
	switch s[1] {
	case '/':
		return '/', 2
	case 'u':
		r = hexRune(s[2:6])
		if utf16.IsSurrogate(r) && bytes.HasPrefix(s[6:], []byte(`\u`)) {
			if pair := utf16.DecodeRune(r, hexRune(s[8:12])); pair != utf8.RuneError {
				return pair, 12
			}
		}
		return r, 6
	}
	return rune(escapable[strings.IndexByte(escapes, s[1])]), 2
}

func hexRune(digits []byte) rune {
	n, _ := strconv.ParseUint(string(digits), 16, 16)
	return rune(n)
}

// unquote decodes a quoted string. A lone surrogate becomes U+FFFD.
func unquote(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') < 0 && utf8.Valid(quoted) {
		return string(quoted[1 : len(quoted)-1])
	}
	var b strings.Builder
	b.Grow(len(quoted) - 2)
	for r := range runes(quoted) {
		b.WriteRune(r)
	}
	return b.String()
}
