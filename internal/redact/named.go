package redact

import (
	"regexp"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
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
	pattern func() *regexp.Regexp
	// bare says when a value without quotes counts.
	bare bareness
}

type bareness int

const (
	never      bareness = iota
	unlessCode          // password = hunter, but not password = read()
	ifLast              // requirepass hunter, but not "password reset by mail"
)

// links are tried in their order, on what follows a name. Each starts with a single ^, outside any alternation:
// otherwise the regexp package tries it at every offset.
var links = []link{
	// name: X, value: Y, in YAML, JSON, XML, HCL or a command
	{lazy.Regexp(`(?i)` + closers + `(?:[\s,:+-]|\d+[→\t]|` + quote + `|</\w+>|\{[^{}]*?)+` +
		`(?:<(?:value|string)>|(?:(?:parameter)?value|default)(?:` + quote + `)? *[=:] *|` +
		`-(?:value|body|b)[ =])`), unlessCode},
	// password: str = X, but not the padding of base64 in "password: aGk="
	{lazy.Regexp(closers + `(?:` + annotation + ` +|: *[\w\[]*(?i:str|string|bytes)\]?|\[\d*\])= *`), unlessCode},
	// password = X, "password": X, **Password:** X
	{lazy.Regexp(closers + remark + ` *(?:[!=]==?|=>|[:?+]=|\|\|=|<-|->|:-|[=:→])(?:\*\*|</\w+>)? *`), unlessCode},
	// <password>X
	{lazy.Regexp(`^(?:"| [\w:]+="[^"]*")*>(?:<!\[CDATA\[)?`), unlessCode},
	// getenv("X", Y), setX(Y)
	{lazy.Regexp(`^(?:` + quote + `\)?(?:, *(?:default\w* *[=:] *)?|\)?\.\w+\()|\( *)`), never},
	// the password made for ann@db: X
	{lazy.Regexp(`^(?: [\w@.'-]+){0,3} for [\w@.'-]+: +`), ifLast},
	// the password for the db is X
	{lazy.Regexp(`(?i)` + closers + `(?: (?:for|of|on|to|in)(?: [\w@.'-]+){1,4}?)?` +
		`(?: (?:is|was|to|as|be|now|should|will|still|just|set|changed|has|been))+:? +`), ifLast},
	// IDENTIFIED BY X, password for ann: X
	{lazy.Regexp(`^(?:(?i: WITH \w+)? BY|(?: [\w@.'-]+){1,4}:) +`), ifLast},
	// --password X, | Password | X
	{lazy.Regexp(closers + ` +(?:\| +)?`), ifLast},
}

var (
	// everyday words name a secret only where something is assigned to them, unlike "tests pass" or "PASS: TestSum".
	everyday = set("pass pin identified secrets pwd")
	assigned = lazy.Regexp(closers + `(?: *[=>|,]|: *[^\sT]| (?i:is|by|with \w+ by) | \d{4})`)
)

// named finds the values of a line's secret names, and returns the highest rank among the names.
func (s *scan) named(l line) (highest rank) {
	previous, indent := "", margin(l.text)
	for i := 0; i < len(l.text); i++ {
		end := runEnd(l.text, i, "_-.")
		name := strings.TrimRight(l.text[i:end], ".")
		r := s.rankOf(name)
		if strings.EqualFold(name, "key") || strings.EqualFold(strings.TrimSuffix(name, "s"), "code") { // API key
			r = max(r, rankOfPair(strings.ToLower(previous), strings.ToLower(name)))
		}
		if r == ordinary {
			previous, i = name, end
			continue
		}
		isEveryday := everyday[strings.ToLower(name)] && !assigned().MatchString(l.text[i+len(name):])
		if isEveryday && !isSetting(l.text[:i]) || strings.HasSuffix(l.text[:i], "--- ") {
			r = min(r, hint)
		}
		if l.at+i >= s.valueEnd {
			highest = max(highest, r)
			s.follow(l.text[min(indent, i):i], name, l.at+i+len(name), r)
		}
		previous, i = name, end
	}
	return highest
}

// rankOf is [rankOf], remembered.
func (s *scan) rankOf(name string) rank {
	r, ok := s.ranks[name]
	if !ok {
		r = rankOf(name)
		s.ranks[strings.Clone(name)] = r
	}
	return r
}

// follow looks for the value of a name that ends at an offset. before is the name's line up to it, without its margin.
func (s *scan) follow(before, name string, end int, r rank) {
	rest := s.ahead(end)
	if strings.HasSuffix(before, "</") || strings.HasPrefix(rest, "::") {
		return
	}
	for _, k := range links {
		joint := k.pattern().FindString(rest)
		if joint == "" {
			continue
		}
		p := placeOf(before, name, joint)
		p.rank, p.bare = r, k.bare
		if k.bare == never && !takesSecret(before, name, joint) {
			p.rank = hint
		}
		s.value(end+len(joint), p)
		return
	}
}

// placeOf says what kind of text holds a value, from its name, the line before the name, and the joint after it.
func placeOf(before, name, joint string) (p place) {
	p.leads = before == ""
	p.inList = strings.ContainsAny(tail(before, 1), ";&?")
	p.inTag = strings.HasSuffix(joint, ">") && !strings.ContainsAny(joint, "=-") || strings.HasSuffix(joint, "CDATA[")

	isFlag := name[0] == '-' && strings.Trim(joint, " =") == ""
	isDefault := joint[0] == ':' && strings.HasSuffix(before, "${") // ${DB_PASSWORD:-X}
	lead := strings.TrimRight(tail(before, 60), " ")
	inFlag := strings.HasPrefix(lead[strings.LastIndexByte(lead, ' ')+1:], "-") // --set db.password=X
	isEnv := joint == "=" && (p.inList || inFlag || name == strings.ToUpper(name))
	p.literal = isFlag || isDefault || isEnv || name+joint == "pass:" // as OpenSSL spells it

	// In "a password manager" the next word is no value, unlike in "requirepass X" or "login ann password X".
	isPlain := strings.Trim(name, lowers) == "" || strings.Contains(joint, "|")
	p.inSentence = strings.Trim(joint, " |)") == "" && !p.leads && isPlain && !isSetting(before) ||
		strings.HasPrefix(joint, "):")
	return p
}

// isSetting reports whether the start of a line leads up to the name of a setting: "login ann ", "set " or "| DB ".
func isSetting(before string) bool {
	all := append([]string{"", ""}, strings.Fields(strings.ToLower(tail(before, 60)))...)
	earlier, last := all[len(all)-2], all[len(all)-1]
	inTable := strings.HasPrefix(before, "|") && (last == "|" || earlier == "|")
	return inTable || userWords[strings.TrimLeft(earlier, `-"'`)] || last == "set" || last == "config"
}

var (
	userWords     = set("login user username")
	comparers     = set("equals equal eq is")
	firstArgument = lazy.Regexp(`(\w\(|[(\[{] *)` + quote + `[^\s,"']*$`)
	getter        = lazy.Regexp(`(?i)(^|[._])(get|read|load|fetch|find|has|prompt|ask|require|delete|new|expect|parse)`)
)

// takesSecret tells setPassword("X") from getSecret("db"), and fill("password", "X") from a list of fields.
func takesSecret(before, name, joint string) bool {
	if joint[0] != '(' {
		return name[0] == '-' || firstArgument().MatchString(tail(before, 80)) || strings.Contains(joint, ".")
	}
	all := words(name)
	last := all[len(all)-1]
	return comparers[last] || rankOfWord(last) > ordinary && !getter().MatchString(name)
}
