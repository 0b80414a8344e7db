package worktree

import (
	"strconv"
	"strings"
)

// A patch is one file's part of a diff that git printed, with LF line ends.
type patch string

// undo turns the text after the patch into the text before it. It reports false if the patch is cut short or does not
// fit. The client trims what a command prints, so the last lines of context may be missing.
func (p patch) undo(after string) (string, bool) {
	var before strings.Builder
	rest, line := after, 1 // what is left of after, and the number of its first line
	var oldLeft, newLeft int
	var last byte // the sign of the line before
	hunks := 0
	for text := range strings.SplitSeq(strings.TrimSuffix(string(p), "\n"), "\n") {
		switch {
		case strings.HasPrefix(text, `\`) && last == '-':
			unended := strings.TrimSuffix(before.String(), "\n")
			before.Reset()
			before.WriteString(unended)
		case strings.HasPrefix(text, `\`):
		case oldLeft > 0 || newLeft > 0:
			last = (text + " ")[0]
			text = text[min(1, len(text)):]
			if last != '+' {
				oldLeft--
			}
			if last == '-' {
				before.WriteString(text + "\n")
				continue
			}
			have := firstLine(rest)
			if have == "" || last != '+' && last != ' ' || trimEnd(have) != trimEnd(text) {
				return "", false
			}
			if last == ' ' {
				before.WriteString(have)
			}
			rest, line, newLeft = rest[len(have):], line+1, newLeft-1
		case strings.HasPrefix(text, "@@ -"):
			oldRange, newRange, _ := strings.Cut(text[len("@@ -"):], " +")
			newRange, _, _ = strings.Cut(newRange, " ")
			var start int
			_, oldLeft = lineRange(oldRange)
			start, newLeft = lineRange(newRange)
			for ; line < start && rest != ""; line++ {
				have := firstLine(rest)
				before.WriteString(have)
				rest = rest[len(have):]
			}
			if line != start {
				return "", false
			}
			hunks++
		}
	}
	return before.String() + rest, hunks > 0 && oldLeft == newLeft
}

// lineRange reads "3,7" or "3" of a hunk's header. The start of an empty range is the line after it.
func lineRange(text string) (start, count int) {
	first, length, counted := strings.Cut(text, ",")
	start, _ = strconv.Atoi(first)
	if !counted {
		return start, 1
	}
	count, _ = strconv.Atoi(length)
	if count == 0 {
		start++
	}
	return start, count
}

// firstLine is the first line of a text, with its line end.
func firstLine(text string) string {
	for line := range strings.Lines(text) {
		return line
	}
	return ""
}

func trimEnd(line string) string { return strings.TrimRight(line, " \t\r\n") }
