package pyjson

import "github.com/hooktui/hooktui/internal/rawjson"

// Compact is json.dumps(json.loads(raw), separators=(",", ":"), ensure_ascii=False). What is not JSON is returned as it
// is.
func Compact(raw []byte) string {
	c := rawjson.At(raw, 0)
	text := appendCompact(make([]byte, 0, len(raw)), &c)
	if !c.Ended() {
		return string(raw)
	}
	return string(text)
}

func appendCompact(b []byte, c *rawjson.Cursor) []byte {
	separator := ""
	switch c.Peek() {
	case '{':
		b = append(b, '{')
		for _, f := range members(c, func() []byte { return appendCompact(nil, c) }) {
			b = appendString(append(b, separator...), f.Key)
			b, separator = append(append(b, ':'), f.Value...), ","
		}
		return append(b, '}')
	case '[':
		b = append(b, '[')
		for it := c.Array(); it.Next(); separator = "," {
			b = appendCompact(append(b, separator...), c)
		}
		return append(b, ']')
	case '"':
		return appendString(b, c.Value().Str())
	case 't', 'f', 'n':
		return append(b, c.Value()...)
	}
	return append(b, number(string(c.Value()))...)
}

// appendString quotes s, and escapes only what JSON cannot hold.
func appendString(b []byte, s string) []byte {
	b = append(b, '"')
	for _, c := range []byte(s) {
		if c < ' ' || c == '"' || c == '\\' {
			b = appendEscaped(b, rune(c))
		} else {
			b = append(b, c)
		}
	}
	return append(b, '"')
}
