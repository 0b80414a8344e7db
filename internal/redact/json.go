package redact

import (
	"encoding/json"
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
)

// LearnJSON is Learn for each string of a JSON text. It also learns the strings whose keys say that they are secret.
func (m *Masker) LearnJSON(raw []byte) {
	mapStrings(raw, func(key, text string) string {
		if kind := keyedKind(key, text); kind != "" {
			m.known.add(text, kind, "")
		}
		m.Learn(text)
		return text
	})
}

// MaskJSON is Mask for each string of a JSON text. All else stays as it is written.
func (m *Masker) MaskJSON(raw []byte) []byte {
	return mapStrings(raw, func(key, text string) string {
		if kind := keyedKind(key, text); kind != "" {
			m.count(span{kind: kind}, text, false)
			return Placeholder
		}
		return m.Mask(text)
	})
}

// keyedKind is the kind of secret that a member's whole value is, or "".
func keyedKind(key, text string) string {
	kind := kindOf(key)
	if strings.EqualFold(key, "authorization") || strings.EqualFold(key, "cookie") {
		kind = password
	}
	if standsForSecret(text) || kind == token && (len(text) < 8 || strings.Contains(text, " ")) {
		return ""
	}
	return kind
}

// mapStrings replaces each string, keys included. A member's value comes with its key.
func mapStrings(raw []byte, change func(key, text string) string) []byte {
	out, key := make([]byte, 0, len(raw)), ""
	for i := 0; i < len(raw); i++ {
		if c := raw[i]; c != '"' {
			if out = append(out, c); c > ' ' && c != ':' {
				key = ""
			}
			continue
		}
		start := i
		for i++; i < len(raw) && raw[i] != '"'; i++ {
			if raw[i] == '\\' {
				i++
			}
		}
		literal := raw[start:min(i+1, len(raw))]
		var text string
		_ = json.Unmarshal(literal, &text) // a broken string counts as empty
		if changed := change(key, text); changed != text {
			literal = []byte(pyjson.Quote(changed))
		}
		out, key = append(out, literal...), text
	}
	return out
}
