package redact

import "strings"

const (
	keyArmour = "PRIVATE KEY"
	keyLine   = 16   // a shorter run is a key's only at its end
	keyGap    = 120  // bytes of headers, quotes and line numbers that may come between two lines
	keyReach  = 8192 // bytes before an end line that are searched when the first line is missing
)

// privateKeys finds each line of a key's body, so that what frames the lines stays: diff signs, quotes, escapes.
// Either the first or the last line of the armour may be missing.
func privateKeys(text string) (found []span) {
	done := 0
	for at := next(text, 0, keyArmour); at >= 0; {
		after := at + len(keyArmour)
		following := next(text, after, keyArmour)
		lead := text[max(done, at-24):at]
		var lines []span
		if strings.Contains(lead, "BEGIN ") {
			body := text
			if following >= 0 {
				body = text[:following]
			}
			lines = keyLines(body, after, keyLine)
		} else if strings.Contains(lead, "END ") {
			for from := max(done, at-keyReach); from < at && lines == nil; from += keyGap {
				lines = keyLines(text[:at], from, 40)
			}
		}
		for _, line := range lines {
			line.kind, line.whole = "private key", text[lines[0].start:lines[0].end]
			found, after = append(found, line), max(after, line.end)
		}
		done, at = after, following
	}
	return found
}

// keyLines finds the runs of base64 from i on, until they stop coming.
func keyLines(text string, i, least int) (lines []span) {
	for last := i; i < len(text) && i-last <= keyGap && !isCut(text[i:]); {
		end := runEnd(text, i, "+/=")
		switch {
		case text[i] == '\\' && !strings.HasPrefix(text[i:], `\\`) && !strings.HasPrefix(text[i:], `\/`):
			i += 2
		case end == i || text[i] == '+' && (i == 0 || text[i-1] == '\n'):
			i++
		default:
			if end-i >= least || isCut(text[end:]) || endsKey(text[end:]) {
				lines, last = append(lines, span{start: i, end: end}), end
			}
			i = end
		}
	}
	return lines
}

// endsKey reports whether only framing lies between here and the armour's last line.
func endsKey(rest string) bool {
	gap, _, ok := strings.Cut(rest[:min(len(rest), 32)], "---END ")
	return ok && strings.ContainsAny(gap, "\n \\") && strings.Trim(gap, "\\nrt\r\n\t \"',+-#>/*→0123456789") == ""
}
