package redact

import (
	"math"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
)

// pairBits is how many bits of surprise a letter (the column) is after another (the row) within a word, at most 9.
// The pairs were counted in the names and comments of Go's standard library, each word by the root of its frequency.
var pairBits = [26]string{
	"95449759597343959343668869", "36663799459388479447387949", "39583773594469289563589979",
	"47641689289596479547589869", "48436579799553856234867589", "47653369299467369455498969",
	"59682754399564379436489988", "29972989399768389564599989", "56455559998442459543959796",
	"39652889699979379829399999", "49961738399794688937577979", "38842799398398379855579949",
	"25962999398658339956589999", "48433539496676479832668979", "66548569696442549344455899",
	"39773886596489349354598979", "99878697999668988656099989", "38662769396655479444567959",
	"59582784397677458742497959", "39672793399678469345597759", "55564569499442649333999898",
	"29681799399897599878989999", "38863773299674379348897999", "34343389499769839983999679",
	"67564998499543529523876997", "47661887399888489667898954",
}

type class int

const (
	lower   class = iota
	capital       // an upper-case letter that starts a word
	upper         // one that follows another
	digit
)

// classBits is the surprise of a class (the column) after another (the row) within a name.
var classBits = [4][4]float64{
	lower:   {0.2, 3.2, 3.2, 7},
	capital: {0.3, 3.5, 3.5, 6},
	upper:   {4.5, 0.2, 0.2, 6},
	digit:   {4, 3, 3, 0.6},
}

// randomness is how many bits better chance explains a run of letters and digits than spelling does. It is below 0
// for "parseHTTPResponse2", and about 30 for 16 random characters.
func randomness(run string) (bits float64) {
	alphabet, before := 0.0, lower
	for _, set := range []string{lowers, uppers, digits} {
		if strings.ContainsAny(run, set) {
			alphabet += float64(len(set))
		}
	}
	for i := range len(run) {
		now, own := lower, math.Log2(26)
		switch c := run[i]; {
		case isDigit(c):
			now, own = digit, math.Log2(10)
		case isUpper(c) && i > 0 && isUpper(run[i-1]):
			now = upper
		case isUpper(c):
			now = capital
		}
		if i > 0 && before != digit && (now == lower || now == upper) {
			own = float64(pairBits[run[i-1]|0x20-'a'][run[i]|0x20-'a'] - '0')
		}
		if i > 0 || now == digit && alphabet > 36 { // no name in camel case starts with a digit
			bits += classBits[before][now] + own - math.Log2(alphabet)
		}
		before = now
	}
	return bits
}

// A token is random if a stretch of it has so many characters and so many bits of [randomness].
const leastRandom, leastBits = 12, 11

// A token that is one run of both cases needs fewer bits, since the names in camel case score far below zero.
const leastMixed, leastMixedBits = 16, 5

var (
	hexRun   = lazy.Regexp(`[0-9a-fA-F]{16,}`)
	shortHex = lazy.Regexp(`^(0x[0-9a-f]{1,16}|[0-9a-f]{1,15})$`) // an address or a short commit
	uuid     = lazy.Regexp(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// issued are prefixes that say "key" themselves, whatever follows.
	issued = lazy.Regexp(`^(A[KS]IA[A-Z0-9]{16}|(sk|[sr]k_live|[sr]k_test|gh[opsur]|xox.|glpat|whsec)[-_].*[\dA-Z])`)
)

// looksRandom reports whether a token is likelier drawn by chance than spelt: a key, a hash or a UUID.
func looksRandom(token string) bool {
	if len(token) < leastRandom || !strings.ContainsAny(token, lowers+uppers) ||
		len(token) <= 18 && shortHex().MatchString(token) {
		return false
	}
	if len(token) >= 16 && issued().MatchString(token) {
		return true
	}
	if len(token) >= 16 && strings.ContainsAny(token, digits) {
		hex := hexRun().FindString(token)
		if strings.ContainsAny(hex, digits) && strings.Trim(hex, digits) != "" || uuid().MatchString(token) {
			return true
		}
	}
	isMixedRun := runEnd(token, 0, "") == len(token) && strings.ContainsAny(token, lowers) &&
		strings.ContainsAny(token, uppers)
	if isMixedRun && len(token) >= leastMixed {
		return randomness(token) >= leastMixedBits
	}
	bits, length := 0.0, 0
	mayHaveAcronyms := strings.Contains(token, "_") && strings.ContainsAny(token, uppers)
	for run := range strings.FieldsFuncSeq(token, func(r rune) bool { return !isAlnum(byte(r)) }) {
		if bits <= 0 {
			bits, length = 0, 0
		}
		own := randomness(run)
		isOneCase := !strings.ContainsAny(run, lowers) || !strings.ContainsAny(run, uppers) || len(run) < 5
		// Acronyms, as in TLS_RSA_WITH_RC4, are no sign of chance.
		if isOneCase && len(run) <= 8 && mayHaveAcronyms {
			own = min(own, 0)
		}
		bits, length = bits+own, length+len(run)
		if bits >= leastBits && length >= leastRandom {
			return true
		}
	}
	return false
}

// tokens yields the stretches of a line that could be one token of base64 or the like. A word between slashes or
// dots parts two of them, so that the rest of a path or a URL stays readable.
func tokens(line string, yield func(start, end int)) {
	const blob = 200 // so much without a word is an image or the like, in which words come by chance
	start, end := 0, 0
	flush := func() {
		for start < end && !isAlnum(line[start]) {
			start++
		}
		if start < end {
			yield(start, end)
		}
		start = end
	}
	for i := 0; i < len(line); i++ {
		stop := runEnd(line, i, "+_-")
		isPart := start < end || stop < len(line) && (line[stop] == '/' || line[stop] == '.')
		if stop > i && isPart && end-start < blob && isWord(line[i:stop]) && (stop-i > 3 || i > 0 && line[i-1] == '.') {
			flush()
		} else if stop > i {
			if start == end {
				start = i
			}
			end = stop
		}
		if stop == len(line) || line[stop] != '/' && line[stop] != '.' || strings.HasPrefix(line[stop:], "..") {
			flush()
		}
		i = stop
	}
	flush()
}

// isWord reports whether a part of a path is such as "src", "py", "README" or "user-guide".
func isWord(part string) bool {
	rest := part[1:]
	oneCase := strings.Trim(rest, lowers+"_-") == "" || len(part) > 4 && strings.Trim(part, uppers+"_") == ""
	return oneCase && len(part) > 1 && (len(part) > 2 || !isUpper(part[0])) && !looksRandom(part) &&
		(len(part) < 5 || strings.ContainsAny(part, "+_-") || randomness(part) < 5)
}

var (
	callID = lazy.Regexp(`^(toolu|srvtoolu|msg|req|call|agent|mcp|sha\d+)[-_]`)
	// sumCue is what stands shortly before a commit or a checksum.
	sumCue = lazy.Regexp(`(?i)(^|[^a-z])(commits?|sha\d*(sum)?|md5(sum)?|hash(es)?|checksum|digest|integrity|etag|` +
		`git(hub)?|rev(ision)?|ref|head|merge|parent|tree|blob|index|uses|h1)([^a-z].{0,60})?$`)
	// idCues are the words that stand right before an id.
	idCues = set("id ids uuid uuids guid guids traceparent")
	// listing is a line of git log, or of sha256sum.
	listing = lazy.Regexp(`^([0-9a-f]{40} |([0-9a-f]{32}){1,4} [ *])\S`)
	// inPath is the start of the path of a file, and not of a URL.
	inPath = lazy.Regexp(`(^|[\s"'=(>])(~|\.+|[A-Z]:|/(home|Users|tmp|var|private|root|opt|usr|mnt))[/\\][^\s:?]*$`)
)

// isPublic reports whether a random token is plainly an id, a commit or a checksum, by itself or by its place.
func isPublic(line string, start, end int) bool {
	const reach = 200
	token, before := line[start:end], line[max(0, start-reach):start]
	word := before[strings.LastIndexByte(before, ' ')+1:] + token[:1]
	isUUID, isHex := strings.Contains(token, "-") && uuid().MatchString(token), hexRun().MatchString(token)
	switch {
	case issued().MatchString(token):
		return false
	case callID().MatchString(token) || followsIDCue(before):
		return true
	case (isUUID || len(token) < 32 || strings.Count(token, "-") > 3) && inPath().MatchString(word):
		return true
	case strings.HasSuffix(before, "-") && strings.Count(token, "-") > 5 && !isUUID: // -home-ann-shop
		return true
	case isUUID:
		return strings.HasSuffix(before, "--resume ") || strings.HasPrefix(line[end:], ".json")
	case isHex && margin(before) == len(before) && listing().MatchString(line[start:]):
		return true
	case isHex:
		return strings.Trim(token, digits+"abcdefABCDEF./") == "" && sumCue().MatchString(tail(before, 72))
	}
	return strings.HasSuffix(before, " h1:") || strings.HasSuffix(before, "sha256=")
}

// followsIDCue reports whether a text ends as "userId": or "request_id=" does.
func followsIDCue(before string) bool {
	name := strings.TrimRight(before, "\\\"' :=*`")
	all := words(tail(name, 16))
	return name != before && len(all) > 0 && isLetter(name[len(name)-1]) && idCues[all[len(all)-1]]
}

// random finds the tokens that look random, and the lines of a block of base64 such as a private key.
func (s *scan) random(l line) {
	const blockLine = 60
	block := s.base64
	s.base64 = ""
	tokens(l.text, func(start, end int) {
		if start > 1 && l.text[start-2:start] == " -" && end-start > leastRandom {
			start++ // the letter of a flag, as in -pSECRET
		}
		token := l.text[start:end]
		if len(token) < leastRandom && block == "" {
			return
		}
		for n := 0; n < 2 && strings.HasPrefix(l.text[end:], "="); n++ {
			end++
		}
		rest := l.text[end:]
		endsLine := strings.Trim(rest, ` "',+/\`) == "" || isCut(rest)
		goesOn := block != "" && endsLine && !strings.ContainsAny(l.text[:start], lowers+uppers)
		switch {
		case goesOn:
			s.found = append(s.found, span{l.at + start, l.at + end, kindRandom, block, true})
		case !looksRandom(token) || s.public[token]:
			return
		case isPublic(l.text, start, start+len(token)):
			s.public[strings.Clone(token)] = true
			return
		default:
			block = l.text[start:end]
			s.add(l.at+start, l.at+end, kindRandom, true)
		}
		if endsLine && len(token) >= blockLine && !hexRun().MatchString(token) || goesOn && len(token) >= leastRandom {
			s.base64 = block
		}
	})
	if strings.Contains(l.text, "-BEGIN ") && strings.Contains(l.text, "PRIVATE KEY") {
		s.base64 = strings.TrimSpace(s.plain[l.at:min(l.end()+blockLine, len(s.plain))])
	}
}
