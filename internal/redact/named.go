package redact

import (
	"strings"
)

// The pieces of the patterns below.
const (
	quote   = `\\*["'` + "`" + `]`
	closers = `^(?:` + quote + `|[\]*)])*`
	// annotation is a type or a remark between a name and its sign: ": &str", " string", "[]", " (prod)".
	annotation = `(?:\??: *&?(?:'static )?[A-Za-z][\w.]*(?:[\[<(][\w, ]*[\]>)])?\??(?: \| \w+)?|` +
		` +(?i:string|text|varchar\(\d+\))|\[\d*\])`
	remark = `(?: [\[(][^\])\n]{0,30}[\])])?`
)

// A link is what joins a name to its value.
type link struct {
	pattern pattern
	// bare says when a value without quotes counts.
	bare bareness
}

type bareness int

const (
	never      bareness = iota
	unlessCode          // password = hunter, but not password = read()
	ifLast              // requirepass hunter, but not "password reset by mail"
)

// links are tried in their order, on what follows a name.
var links = []link{
	// name: X, value: Y, in YAML, JSON, XML, HCL or a command
	{lazy(`(?i)` + closers + `(?:[\s,+-]|\d+[→\t]|` + quote + `|</\w+>|\{[^{}]{0,200}?)+` +
		`(?:<(?:value|string)>|(?:(?:parameter)?value|default)(?:` + quote + `)? *[=:] *|` +
		`-(?:value|body)[ =])`), unlessCode},
	// password: str = X
	{lazy(closers + annotation + ` *= *`), unlessCode},
	// password = X, "password": X, **Password:** X
	{lazy(closers + remark + ` *(?:[!=]==?|=>|[:?+]=|\|\|=|<-|->|:-|[=:→])(?:\*\*|</\w+>)? *`), unlessCode},
	// <password>X
	{lazy(`^(?:"| [\w:]+="[^"]*")*>(?:<!\[CDATA\[)?`), unlessCode},
	// getenv("X", Y), setX(Y)
	{lazy(`^(?:` + quote + `\)?(?:, *(?:default\w* *[=:] *)?|\)?\.\w+\()|\( *)`), never},
	// the password for the db is X, IDENTIFIED BY X
	{lazy(`(?i)` + closers + `(?: (?:for|of|on|to|in)(?: [\w@.'-]+){1,4}?)?` +
		`(?: (?:is|was|to|as|be|now|should|will|still|just|set|changed|has|been))+:? +|` +
		`^(?: WITH \w+)?(?-i: BY) +|^(?: [\w@.'-]+){1,4}: +`), ifLast},
	// --password X, | Password | X
	{lazy(closers + ` +(?:\| +)?`), ifLast},
}

var (
	// everyday words name a secret only where something is assigned to them, unlike "tests pass" or "PASS: TestSum".
	everyday = set("pass pin identified secrets pwd")
	assigned = lazy(closers + `(?: *[=>|,]|: *[^\sT]| (?i:is|by|with \w+ by) )`)
)

// named finds the values of a line's secret names, and returns the highest rank among the names.
func (s *scan) named(l line) (highest rank) {
	previous := ""
	for i := 0; i < len(l.text); i++ {
		end := runEnd(l.text, i, "_-.")
		name := strings.TrimRight(l.text[i:end], ".")
		r, ok := s.ranks[name]
		if !ok {
			r = rankOf(name)
			s.ranks[strings.Clone(name)] = r
		}
		if r == ordinary {
			previous, i = name, end
			continue
		}
		if r == hint && keyWords[strings.ToLower(previous)] { // API key
			r = max(r, rankOf(previous+"_"+name))
		}
		isEveryday := everyday[strings.ToLower(name)] && !assigned().MatchString(l.text[i+len(name):])
		if isEveryday || strings.HasSuffix(l.text[:i], "--- ") {
			r = min(r, hint)
		}
		if l.at+i >= s.valueEnd {
			highest = max(highest, r)
			s.follow(l, i, i+len(name), r)
		}
		previous, i = name, end
	}
	return highest
}

// follow looks for the value of the name from start to end.
func (s *scan) follow(l line, start, end int, r rank) {
	const reach = 300
	name, before := l.text[start:end], l.text[:start]
	rest := s.plain[l.at+end : min(l.at+end+reach, len(s.plain))]
	if strings.HasSuffix(before, "</") || strings.HasPrefix(rest, "::") {
		return
	}
	for _, k := range links {
		joint := k.pattern().FindString(rest)
		at := l.at + end + len(joint)
		if joint == "" {
			continue
		}
		isFlag := name[0] == '-' && strings.Trim(joint, " =") == ""
		inList := strings.HasSuffix(before, ";") || strings.HasSuffix(before, "&") || strings.HasSuffix(before, "?")
		v := place{
			rank: r, bare: k.bare, leads: margin(before) == len(before), inList: inList,
			literal: isFlag || joint[0] == ':' && (strings.HasSuffix(before, "${") || joint == ":" && name == "pass") ||
				joint == "=" && (inList || name == strings.ToUpper(name)),
			inTag: strings.HasSuffix(joint, ">") && !strings.ContainsAny(joint, "=-") ||
				strings.HasSuffix(joint, "CDATA["),
		}
		// In "a password manager" the next word is no value, unlike in "requirepass X" or "login ann password X".
		isSentence := strings.Trim(joint, " |)") == "" && !v.leads &&
			(strings.Trim(name, lowers) == "" || strings.Contains(joint, "|")) &&
			!setting().MatchString(before[max(0, start-80):])
		v.inSentence = isSentence || strings.HasPrefix(joint, "):")
		if k.bare == never && !takesSecret(before, name, joint) {
			v.rank = hint
		}
		s.value(at, v)
		return
	}
}

var (
	firstArgument = lazy(`(\w\(|[(\[{] *)` + quote + `[^\s,"']*$`)
	getter        = lazy(`(?i)(^|[._])(get|read|load|fetch|find|has|prompt|ask|require|delete|new|expect|parse)`)
	setting       = lazy(`(?i)(\b(login|user|username) \S+|\b(set|config)|^[\W\d]*\|(.*\|)?( \w+)?) +$`)
	comparers     = set("equals equal eq is")
)

// takesSecret tells setPassword("X") from getSecret("db"), and fill("password", "X") from a list of fields.
func takesSecret(before, name, joint string) bool {
	if joint[0] != '(' {
		return name[0] == '-' || firstArgument().MatchString(before[max(0, len(before)-80):]) ||
			strings.Contains(joint, ".")
	}
	all := words(name)
	last := all[len(all)-1]
	return comparers[last] || rankOfWord(last) > ordinary && !getter().MatchString(name)
}
