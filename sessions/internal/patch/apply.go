package patch

import (
	"slices"
	"strconv"
	"strings"
)

// Apply makes the hunks' changes as the client does, and reports false if one does not fit. The text keeps the line
// ends that most of its lines had, and ends with one.
func Apply(text string, hunks []Hunk) (string, bool) {
	if len(hunks) == 0 {
		return text, true
	}
	end := "\n"
	if 2*strings.Count(text, "\r\n") > strings.Count(text, "\n") {
		end = "\r\n"
	}
	var lines, out, appended []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), end[:len(end)-1]))
	}
	copied, from := 0, 0
	for _, h := range hunks {
		for _, anchor := range h.Anchors {
			from = seek(lines, []string{anchor}, from, false) + 1
			if from == 0 {
				return "", false
			}
		}
		if len(h.Old) == 0 { // with no context, lines go to the end of the file
			appended = append(appended, h.New...)
			continue
		}
		at := seek(lines, h.Old, from, h.AtEnd)
		if at < 0 && len(h.Old) > 1 && h.Old[len(h.Old)-1] == "" { // that line stood for the file's last line end
			h.Old, h.New = withoutLastBlank(h.Old), withoutLastBlank(h.New)
			at = seek(lines, h.Old, from, h.AtEnd)
		}
		if at < 0 {
			return "", false
		}
		out = append(append(out, lines[copied:at]...), h.New...)
		copied, from = at+len(h.Old), at+len(h.Old)
	}
	return strings.Join(slices.Concat(out, lines[copied:], appended, []string{""}), end), true
}

func withoutLastBlank(lines []string) []string {
	if n := len(lines); n > 0 && lines[n-1] == "" {
		return lines[:n-1]
	}
	return lines
}

// likenesses are the ways in which two lines may count as the same, the strictest first.
var likenesses = []func(a, b string) bool{
	func(a, b string) bool { return a == b },
	func(a, b string) bool { return strings.TrimRight(a, " \t\r") == strings.TrimRight(b, " \t\r") },
	func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) },
}

// seek is the index of the first run of lines, from an index on, that is like wanted. It is -1 if there is none.
func seek(lines, wanted []string, from int, atEnd bool) int {
	last := len(lines) - len(wanted)
	if atEnd {
		from = max(from, last)
	}
	for _, alike := range likenesses {
		for at := from; at <= last; at++ {
			if slices.EqualFunc(lines[at:at+len(wanted)], wanted, alike) {
				return at
			}
		}
	}
	return -1
}

// ApplyUnified makes the changes of a unified diff at the very lines that it names, in a text with LF line ends.
func ApplyUnified(text, diff string) (string, bool) {
	lines := slices.Collect(strings.Lines(text))
	var out strings.Builder
	next := 0
	for line := range strings.Lines(strings.ReplaceAll(diff, "\r\n", "\n")) {
		switch line[0] {
		case '@':
			old, _, _ := strings.Cut(strings.TrimPrefix(line, "@@ -"), " ")
			first, count, _ := strings.Cut(old, ",")
			start, err := strconv.Atoi(first)
			if count != "0" { // an empty range names the line before it
				start--
			}
			if err != nil || start < next || start > len(lines) {
				return "", false
			}
			out.WriteString(strings.Join(lines[next:start], ""))
			next = start
		case '+':
			out.WriteString(line[1:])
		case ' ', '-':
			if next == len(lines) || strings.TrimSuffix(lines[next], "\n") != strings.TrimSuffix(line[1:], "\n") {
				return "", false
			}
			if line[0] == ' ' {
				out.WriteString(lines[next])
			}
			next++
		}
	}
	return out.String() + strings.Join(lines[next:], ""), true
}
