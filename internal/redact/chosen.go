package redact

import (
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
)

var (
	// technical is a word that has digits or signs and is no password: 30days, %s, a time, an address.
	technical = lazy.Regexp(`(?i)^(\d+-?[a-z]{1,9}|\w+![rs]|.*%[-\d.]*[sdvqx]\b.*|[\d.:tz+-]+|` +
		`0x[0-9a-f]{1,8}|[0-9a-f]{7,12}|[\w.+-]+@[a-z][\w-]*(\.[a-z][\w-]*)+)$`)
	// termOfArt is a name with a number in it, such as sha256 or utf-8.
	termOfArt = lazy.Regexp(`(?i)(sha|md|base|utf|aes|rsa|[her]s|ed|oauth|argon|pbkdf|u?int|float|python|ipv|tls|` +
		`ssl|http|pkcs|psycopg|sqlite|boto|auth|iso|rfc|win|arm|amd|\bx|\bv|_v|\bs|\bec)-?\d+|i18n|k8s|e2e|2fa|a11y`)
	// dotted is a path through objects, such as self.password or Config::KEY.
	dotted = lazy.Regexp(`^[!*&@$]*[A-Za-z_][\w-]*([?!]?(\.|::|->)[A-Za-z_][\w-]*)+[?!]?$`)
)

// looksChosen reports whether a word looks like a password that somebody made up, such as Summer2024 or p@ssword.
func looksChosen(word string) bool {
	const shortest, longest = 6, 200
	if len(word) < shortest || len(word) > longest {
		return false
	}
	if !strings.ContainsAny(word, digits+signs) { // near a secret's name, less randomness will do
		return isJumble(word)
	}
	if !strings.ContainsAny(word, lowers+uppers) || reference().MatchString(word) || dotted().MatchString(word) {
		return false
	}
	bare := termOfArt().ReplaceAllString(word, "")
	core := strings.Trim(bare, signs)
	return !technical().MatchString(word) && strings.ContainsAny(core, digits+signs)
}

// isJumble reports whether letters and digits are no likelier a name than chance.
func isJumble(word string) bool {
	return len(word) >= leastRandom && runEnd(word, 0, "") == len(word) && randomness(word) > 2 && !isWord(word) &&
		rankOf(word) == ordinary
}

const signs = "!@#$%^&*"

var (
	// strong is a word that is hardly code: Summer2024 or p@ssw0rd!, but not mp4Sig or 2*time.Minute.
	strong = lazy.Regexp(
		`^([A-Z][A-Za-z-]+\d{2,}|[A-Z]\w*\d[a-z]+\d\w*|[^.!@#$%^&*]+[!@#$%^][^.]*|[A-Z][\w.]+[&*#!]\w*)$`)
	// notation has capitals, digits and signs, and is no password: Issue#12, README.md#part-2, Node@1b6d3586, a%20B.
	notation = lazy.Regexp(`^\W|^(?i:issue|pr|bug|line)#|\.[a-z]+[#@!]|%[0-9A-F]{2}|@[\da-f]{6,8}$|@v?\d{1,2}(\.|$)|` +
		`[*^#&%$]\d$|[*&].*\.|[._].*[*&$]|^\d+\*|\$[A-Z][a-z]{2}`)
)

// meetsPolicy reports whether a word has what forms ask of a password: both cases, a digit and a sign.
func meetsPolicy(word string) bool {
	for _, class := range []string{signs, digits, uppers, lowers} {
		if !strings.ContainsAny(word, class) {
			return false
		}
	}
	return len(word) >= 8 && len(word) <= 40 && !notation().MatchString(word)
}

// nearby finds the words of a line that look like passwords, whatever its syntax. The higher the rank of the names
// on the line, the less it takes.
func (s *scan) nearby(l line, r rank) {
	const stops = " \"'`,;()[]{}<>=|:\\"
	if r == ordinary && !strings.ContainsAny(l.text, signs) {
		return
	}
	for i, end := margin(l.text), 0; i < len(l.text); i = end + 1 {
		if strings.HasPrefix(l.text[end:], ellipsis) {
			i = end + len(ellipsis)
		}
		end = i + len(upTo(l.text[i:], stops))
		word := strings.Trim(l.text[i:end], "*.")
		isName := end < len(l.text) && strings.IndexByte("([=", l.text[end]) >= 0 || strings.HasPrefix(word, "-")
		if isName || r == ordinary && !meetsPolicy(word) || strings.Contains(word, "/") || !looksChosen(word) {
			continue
		}
		start := i + strings.Index(l.text[i:end], word)
		if s.public[word] || callID().MatchString(word) || r <= hint && isPublic(l.text, start, start+len(word)) {
			continue
		}
		isQuoted := i > 0 && end < len(l.text) && strings.IndexByte("\"'`", l.text[i-1]) >= 0
		sure := isQuoted || meetsPolicy(word) || strong().MatchString(word) || isJumble(word)
		isCodeLike := strings.ContainsAny(word, "_.*&") || r == token && strings.ContainsAny(word, uppers)
		if sure || r > hint && !isCodeLike {
			s.add(l.at+start, l.at+start+len(word), r.kind(), sure)
		}
	}
}
