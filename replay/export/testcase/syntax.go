package testcase

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/internal/rawjson"
)

const width = 100

func unquote(raw []byte) (s string, ok bool) {
	ok = raw[0] == '"' && json.Unmarshal(raw, &s) == nil
	return s, ok
}

// quote writes a string. Go's escapes mean the same in YAML and in Python, and leave no control character.
func quote(s string, python bool) string {
	bare := s != "" && !python && strings.IndexByte("0123456789-.", s[0]) < 0 &&
		strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789_-./") == "" &&
		!slices.Contains([]string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}, strings.ToLower(s))
	if bare {
		return s
	}
	return strconv.Quote(s)
}

// oneLine writes a JSON value on one line, in Python or in YAML.
func oneLine(raw []byte, python bool) string {
	var parts []string
	switch raw[0] {
	case '{':
		for _, f := range pyjson.Fields(raw) {
			parts = append(parts, quote(f.Key, python)+": "+oneLine(f.Value, python))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case '[':
		for item := range rawjson.Value(raw).Elements() {
			parts = append(parts, oneLine(item, python))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case '"':
		s, _ := unquote(raw)
		return quote(s, python)
	}
	if python {
		return pyjson.Str(raw)
	}
	return string(raw)
}

// yamlMember writes lead, which is a key and its colon or a dash, and then a value, in as many lines as suit it.
func yamlMember(indent, lead string, raw []byte) string {
	line, deeper := indent+lead+" "+oneLine(raw, false)+"\n", indent+"  "
	if s, ok := unquote(raw); ok && isLiteral(s) {
		body, ended := strings.CutSuffix(s, "\n")
		return indent + lead + map[bool]string{true: " |\n", false: " |-\n"}[ended] + indented(body, deeper)
	}
	var block strings.Builder
	if len(line) > width || strings.Contains(line, `\n`) {
		for _, f := range pyjson.Fields(raw) {
			block.WriteString(yamlMember(deeper, quote(f.Key, false)+":", f.Value))
		}
		for item := range rawjson.Value(raw).Elements() {
			block.WriteString(yamlMember(deeper, "-", item))
		}
	}
	switch {
	case block.Len() == 0:
		return line
	case lead == "-":
		return indent + "- " + block.String()[len(deeper):]
	}
	return indent + lead + "\n" + block.String()
}

// isLiteral reports whether a text has several lines, and comes through a block scalar and an editor unchanged.
func isLiteral(s string) bool {
	return strings.Contains(strings.TrimSuffix(s, "\n"), "\n") && s[0] != ' ' && s[0] != '\n' &&
		!strings.HasSuffix(s, "\n\n") && !strings.Contains(s+"\n", " \n") &&
		!strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) })
}

func indented(text, indent string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" {
			b.WriteString(indent + line)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// pythonMember writes lead, a value and a comma, in as many lines as suit it.
func pythonMember(indent, lead string, raw []byte) string {
	line, deeper := indent+lead+oneLine(raw, true)+",\n", indent+"    "
	if len(line) <= width {
		return line
	}
	var block strings.Builder
	for _, f := range pyjson.Fields(raw) {
		block.WriteString(pythonMember(deeper, strconv.Quote(f.Key)+": ", f.Value))
	}
	for item := range rawjson.Value(raw).Elements() {
		block.WriteString(pythonMember(deeper, "", item))
	}
	if s, _ := unquote(raw); strings.Contains(s, "\n") {
		for part := range strings.Lines(s) {
			block.WriteString(deeper + strconv.Quote(part) + "\n")
		}
	}
	if block.Len() == 0 {
		return line
	}
	pair := map[byte]string{'{': "{}", '[': "[]", '"': "()"}[raw[0]]
	return indent + lead + pair[:1] + "\n" + block.String() + indent + pair[1:] + ",\n"
}
