// Package pyjson prints JSON values as Python does once json.loads has read
// them: keys keep their order, a repeated key keeps its first place and its
// last value, and numbers become an int or a float.
package pyjson

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/hooktui/hooktui/internal/pytext"
)

// Field is a member of a JSON object.
type Field struct {
	Key   string
	Value []byte // raw JSON, a slice of the input
}

// Fields returns the members of an object in document order, or nil if raw is
// not a JSON object.
func Fields(raw []byte) []Field {
	v, ok := parse(raw, 1)
	if !ok || v.raw[0] != '{' {
		return nil
	}
	fields := make([]Field, len(v.items))
	for i, item := range v.items {
		fields[i] = Field{Key: unquote(item.key), Value: item.raw}
	}
	return fields
}

// Quote is json.dumps(s).
func Quote(s string) string {
	b := append(make([]byte, 0, len(s)+len(s)/8+2), '"')
	for _, r := range s {
		b = appendEscaped(b, r)
	}
	return string(append(b, '"'))
}

// Str is str(json.loads(raw)), except that unassigned and private-use
// characters in nested strings are not escaped. What is not JSON is returned
// as it is.
func Str(raw []byte) string {
	if v, ok := parse(raw, 0); ok && v.raw[0] == '"' {
		return unquote(v.raw)
	}
	return render(raw, reprScalar)
}

func render(raw []byte, scalar func(b, raw []byte) []byte) string {
	v, ok := parse(raw, math.MaxInt)
	if !ok {
		return string(raw)
	}
	return string(v.append(make([]byte, 0, len(raw)+len(raw)/8), scalar))
}

func (v value) append(b []byte, scalar func(b, raw []byte) []byte) []byte {
	if v.raw[0] != '{' && v.raw[0] != '[' {
		return scalar(b, v.raw)
	}
	b = append(b, v.raw[0])
	for i, item := range v.items {
		if i > 0 {
			b = append(b, ", "...)
		}
		if item.key != nil {
			b = append(scalar(b, item.key), ": "...)
		}
		b = item.append(b, scalar)
	}
	return append(b, v.raw[len(v.raw)-1])
}

func dumpScalar(b, raw []byte) []byte {
	switch raw[0] {
	case 't', 'f', 'n':
		return append(b, raw...)
	case '"':
		b = append(b, '"')
		for r := range runes(raw) {
			b = appendEscaped(b, r)
		}
		return append(b, '"')
	}
	return append(b, number(string(raw), "Infinity")...)
}

func reprScalar(b, raw []byte) []byte {
	switch raw[0] {
	case 't':
		return append(b, "True"...)
	case 'f':
		return append(b, "False"...)
	case 'n':
		return append(b, "None"...)
	case '"':
		return append(b, pytext.ReprFunc(unquote(raw), printable)...)
	}
	return append(b, number(string(raw), "inf")...)
}

// printable is the transcript renderer's stand-in for str.isprintable.
func printable(r rune) bool {
	switch r {
	case 0xa0, 0xad, 0x1680, 0x3000, 0xfeff:
		return false
	}
	return !(unicode.IsControl(r) || 0x2000 <= r && r <= 0x200f || 0x2028 <= r && r <= 0x202f || 0x205f <= r && r <= 0x206f)
}

// number is the repr of a JSON number.
func number(s, infinity string) string {
	if s == "-0" {
		return "0"
	}
	if !strings.ContainsAny(s, ".eE") {
		return s
	}
	f, _ := strconv.ParseFloat(s, 64) // out of range gives an infinity, as in Python
	switch abs := math.Abs(f); {
	case math.IsInf(f, 1):
		return infinity
	case math.IsInf(f, -1):
		return "-" + infinity
	case f != 0 && (abs < 1e-4 || abs >= 1e16):
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', -1, 64) + ".0"
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// The characters that JSON has a short escape for, and the letters of those escapes.
const (
	escapable = "\"\\\b\f\n\r\t"
	escapes   = `"\bfnrt`
)

func appendEscaped(b []byte, r rune) []byte {
	if ' ' <= r && r <= '~' && r != '"' && r != '\\' {
		return append(b, byte(r))
	}
	if i := strings.IndexRune(escapable, r); i >= 0 {
		return append(b, '\\', escapes[i])
	}
	if r > 0xffff {
		hi, lo := utf16.EncodeRune(r)
		return appendEscaped(appendEscaped(b, hi), lo)
	}
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
