// Package pyjson prints JSON values as Python does once json.loads has read
// them: keys keep their order, a repeated key keeps its first place and its
// last value, and numbers become an int or a float.
package pyjson

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
)

// Field is a member of a JSON object.
type Field struct {
	Key   string
	Value []byte // raw JSON, a slice of the input
}

// Fields returns the members of an object in document order, or nil if raw is
// not a JSON object.
func Fields(raw []byte) []Field {
	c := rawjson.At(raw, 0)
	if c.Peek() != '{' {
		return nil
	}
	fields := members(&c, func() []byte { return slices.Clip(c.Value()) })
	if !c.Ended() {
		return nil
	}
	return fields
}

// members reads an object, and each of its values with read.
func members(c *rawjson.Cursor, read func() []byte) []Field {
	fields, places := make([]Field, 0, 4), map[string]int{}
	for it := c.Object(); it.Next(); {
		field := Field{py.Decode(it.Key), read()}
		if at, repeated := places[field.Key]; repeated {
			fields[at] = field
		} else {
			places[field.Key] = len(fields)
			fields = append(fields, field)
		}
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
	c := rawjson.At(raw, 0)
	var text string
	if c.Peek() == '"' {
		text = c.Value().Str()
	} else {
		text = string(appendRepr(make([]byte, 0, len(raw)+len(raw)/8), &c))
	}
	if !c.Ended() {
		return string(raw)
	}
	return text
}

func appendRepr(b []byte, c *rawjson.Cursor) []byte {
	separator := ""
	switch c.Peek() {
	case '{':
		b = append(b, '{')
		for _, f := range members(c, func() []byte { return appendRepr(nil, c) }) {
			b = py.AppendRepr(append(b, separator...), f.Key, printable)
			b, separator = append(append(b, ": "...), f.Value...), ", "
		}
		return append(b, '}')
	case '[':
		b = append(b, '[')
		for it := c.Array(); it.Next(); separator = ", " {
			b = appendRepr(append(b, separator...), c)
		}
		return append(b, ']')
	}
	v := c.Value()
	if v.IsString() {
		return py.AppendRepr(b, v.Str(), printable)
	}
	return append(b, reprScalar(v)...)
}

func reprScalar(v rawjson.Value) string {
	switch {
	case v.IsNull():
		return "None"
	case v.True():
		return "True"
	case v[0] == 'f':
		return "False"
	}
	return number(string(v))
}

// printable is the transcript renderer's stand-in for str.isprintable.
func printable(r rune) bool {
	switch r {
	case 0xa0, 0xad, 0x1680, 0x3000, 0xfeff:
		return false
	}
	return !(unicode.IsControl(r) || 0x2000 <= r && r <= 0x200f || 0x2028 <= r && r <= 0x202f ||
		0x205f <= r && r <= 0x206f)
}

// number is the repr of a JSON number.
func number(s string) string {
	if s == "-0" {
		return "0"
	}
	if !strings.ContainsAny(s, ".eE") {
		return s
	}
	f, _ := strconv.ParseFloat(s, 64) // out of range gives an infinity, as in Python
	switch abs := math.Abs(f); {
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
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
