package redact

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
)

// A member is a string or a number of a JSON text, with what surrounds it.
type member struct {
	text            string
	isKey, isNumber bool
	// key is that of the member or of its array, and parent is the key of the object around it.
	key, parent string
	// earlier has the members before this one in its object, by their keys.
	earlier map[string]string
}

// rank is that of the member's key, or of what a sibling says the value is for: {"name": "DB_PASS", "value": …}.
func (v member) rank() rank {
	e := v.earlier
	switch key := strings.ToLower(v.key); {
	case v.isKey || v.isID():
		return ordinary
	case key == "value" || key == "text":
		label := strings.Join([]string{e["name"], e["Name"], e["key"], e["selector"], e["element"]}, " ")
		return max(rankOf(strings.TrimSpace(formWords.Replace(label))), rankOf(v.parent))
	case key == "content" && !strings.ContainsAny(strings.TrimSpace(v.text), " \n=:"): // a file that holds one word
		name := path.Base(e["file_path"] + e["filePath"])
		return rankOf(strings.TrimSuffix(name, ".txt"))
	}
	return rankOf(v.key)
}

// formWords drops what a browser's tool says around the name of a field, as in input[name=password].
var formWords = strings.NewReplacer("field", "", "input", "", "name=", "", "type=", "")

// isID reports whether the member is one by which a transcript or a bundle ties its parts together.
func (v member) isID() bool {
	all := words(v.key)
	if v.isKey || len(all) == 0 || strings.ContainsAny(v.text, " \n") {
		return false
	}
	return v.isSignature() || v.key == "backupFileName" || idWords[all[len(all)-1]] && rankOf(v.key) == ordinary
}

var idWords = set("id ids uuid uuids digest consumed")

// isSignature reports whether the member is the model's signature of its thinking.
func (v member) isSignature() bool {
	return !v.isKey && v.key == "signature" && v.earlier["type"] == "thinking"
}

// secret is the part of the member that its key shows to be a secret, or "".
func (v member) secret() string {
	r, text := v.rank(), strings.TrimSpace(v.text)
	if r == ordinary {
		return ""
	}
	scheme := wrapper().FindStringSubmatch(text[:min(len(text), len("Bearer  "))])
	if scheme != nil && scheme[1] == "" {
		text = text[len(scheme[0]):]
	}
	if !r.holds(text) {
		return ""
	}
	return text
}

// LearnJSON is Learn for each string of a JSON text. It also learns from keys, and from edits.
func (m *Masker) LearnJSON(raw []byte) {
	mapMembers(raw, func(v member) string {
		e := v.earlier
		switch secret := v.secret(); {
		case v.isID():
			tokens(v.text, func(start, end int) { m.public[v.text[start:end]] = true })
			return v.text
		case v.isKey || v.key == "type" || v.key == "role":
			m.syntax[v.text] = true
		case secret != "":
			m.known.add(secret, span{kind: v.rank().kind(), sure: true})
		}
		switch key := v.key; {
		case v.isNumber:
			return v.text
		case v.isKey:
		case key == "new_string":
			m.known.edit(e["old_string"], v.text)
		case key == "old_string" && e["new_string"] != "":
			m.known.edit(v.text, e["new_string"])
		case key == "originalFile" && e["oldString"] != "":
			m.Learn(strings.Replace(v.text, e["oldString"], e["newString"], 1))
		case key == "command":
			for _, sed := range substitution().FindAllStringSubmatch(v.text, -1) {
				m.known.edit(sed[1], sed[2])
			}
		}
		m.Learn(v.text)
		return v.text
	})
}

// MaskJSON is Mask for each string of a JSON text, keys included, and for numbers that are secrets: "pin": 1234
// becomes "pin": "REDACTED". All else stays as it is written.
func (m *Masker) MaskJSON(raw []byte) []byte {
	m.LearnJSON(raw)
	return mapMembers(raw, func(v member) string {
		secret := v.secret()
		// A count stays a number, so that a bundle opens, unless the whole of it is a secret: "otp": 804417.
		if v.isSignature() || v.isNumber && secret == "" && !m.known.secrets[v.text].sure {
			return v.text
		}
		if secret != "" {
			m.count(span{kind: v.rank().kind(), whole: m.known.secrets[secret].whole}, secret)
			v.text = strings.Replace(v.text, secret, Placeholder, 1)
		}
		return m.Mask(v.text)
	})
}

// mapMembers replaces each string and each number of a JSON text. A number that changes becomes a string.
func mapMembers(raw []byte, change func(member) string) []byte {
	out, open := make([]byte, 0, len(raw)), []member{{earlier: map[string]string{}}}
	for len(raw) > 0 {
		v, literal := &open[len(open)-1], raw[:literalLength(raw)]
		raw = raw[len(literal):]
		switch c := literal[0]; {
		case c == '{':
			open = append(open, member{parent: v.key, earlier: map[string]string{}})
		case c == '}' && len(open) > 1:
			open = open[:len(open)-1]
		case c == '"' || c == '-' || isDigit(c):
			v.read(literal, raw)
			if changed := change(*v); changed != v.text {
				literal = []byte(pyjson.Quote(changed))
			}
			if v.isKey {
				v.key = v.text
			} else {
				v.earlier[v.key] = v.text
			}
		}
		out = append(out, literal...)
	}
	return out
}

// read makes the member that of a literal, which rest follows.
func (v *member) read(literal, rest []byte) {
	v.isNumber = literal[0] != '"'
	v.isKey = bytes.HasPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte(":"))
	v.text = string(literal)
	if !v.isNumber && json.Unmarshal(literal, &v.text) != nil {
		v.text = "" // a broken string counts as empty
	}
}

// literalLength is the length of the string or number that starts a JSON text, or else 1.
func literalLength(raw []byte) int {
	if raw[0] == '-' || isDigit(raw[0]) {
		return len(raw) - len(bytes.TrimLeft(raw, digits+"+-.eE"))
	}
	if raw[0] != '"' {
		return 1
	}
	for i := 1; i < len(raw); i++ {
		switch raw[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(raw)
}
