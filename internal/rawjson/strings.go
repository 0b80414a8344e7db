package rawjson

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/hooktui/hooktui/internal/py"
)

// unescaped maps the letter of a short escape to the byte that it stands for.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hex4 is the code unit of the \uXXXX escape that starts b, or -1.
func hex4(b []byte) rune {
	if len(b) < 6 || b[0] != '\\' || b[1] != 'u' {
		return -1
	}
	var r rune
	for _, ch := range b[2:6] {
		switch lower := ch | 0x20; {
		case ch-'0' < 10:
			r = r<<4 | rune(ch-'0')
		case lower-'a' < 6:
			r = r<<4 | rune(lower-'a'+10)
		default:
			return -1
		}
	}
	return r
}

// Bytes is a string's text, without a copy where it holds no escape. It is nil for any other value.
func (v Value) Bytes() []byte {
	if !v.IsString() {
		return nil
	}
	if body := v[1 : len(v)-1]; bytes.IndexByte(body, '\\') < 0 {
		return body
	}
	return []byte(v.Str())
}

// Str is a string's text, and "" for any other value. A lone surrogate or a byte that is not UTF-8 becomes U+FFFD.
func (v Value) Str() string { return v.Head(len(v)) }

// Head is the text of about the first n bytes of a string. It ends between characters.
func (v Value) Head(n int) string {
	if !v.IsString() {
		return ""
	}
	body := v[1 : len(v)-1]
	for n = min(n, len(body)); n < len(body) && !utf8.RuneStart(body[n]); {
		n++
	}
	if bytes.IndexByte(body[:n], '\\') < 0 {
		return py.Decode(body[:n])
	}
	out := appendText(make([]byte, 0, n+8), body, n)
	if !utf8.Valid(out) {
		return py.Decode(out)
	}
	return unsafe.String(unsafe.SliceData(out), len(out)) // nothing else has out
}

// appendText appends what the first n bytes of a string's body stand for. Code has an escape every few words, so it
// copies a word at a time, and takes back what follows a backslash.
func appendText(out, body []byte, n int) []byte {
	for i := 0; i < n; {
		if i+8 <= n {
			word := binary.LittleEndian.Uint64(body[i : i+8])
			out = binary.LittleEndian.AppendUint64(out, word)
			hit := special(word)
			if hit == 0 {
				i += 8
				continue
			}
			plain := bits.TrailingZeros64(hit) >> 3
			out, i = out[:len(out)-8+plain], i+plain
		}
		if body[i] != '\\' {
			out, i = append(out, body[i]), i+1
		} else if i+1 < len(body) && unescaped[body[i+1]] != 0 {
			out, i = append(out, unescaped[body[i+1]]), i+2
		} else {
			r, size := unescapeUnit(body[i:])
			out, i = utf8.AppendRune(out, r), i+size
		}
	}
	return out
}

// unescapeUnit reads a \uXXXX escape, or the two of a surrogate pair.
func unescapeUnit(b []byte) (r rune, size int) {
	switch r = hex4(b); {
	case r < 0:
		return utf8.RuneError, 1
	case !utf16.IsSurrogate(r):
		return r, 6
	}
	if pair := utf16.DecodeRune(r, hex4(b[6:])); pair != utf8.RuneError {
		return pair, 12
	}
	return utf8.RuneError, 6
}

// AppendQuote appends s as JavaScript's JSON.stringify writes it. encoding/json also escapes U+2028 and U+2029.
func AppendQuote(dst []byte, s string) []byte {
	const digits = "0123456789abcdef"
	dst = append(dst, '"')
	start := 0
	for i := range len(s) {
		ch := s[i]
		if ch >= ' ' && ch != '"' && ch != '\\' {
			continue
		}
		dst = append(dst, s[start:i]...)
		start = i + 1
		if short := strings.IndexByte("\"\\\b\f\n\r\t", ch); short >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[short])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', digits[ch>>4], digits[ch&15])
		}
	}
	return append(append(dst, s[start:]...), '"')
}
