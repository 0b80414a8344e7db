package redact

import (
	"strings"
)

// The pieces of the patterns below.
const (
	quote   = `\\*["'` + "`" + `]`
	closers = `^(?:` + quote + `|[\]*)])*`
	// annotation is a type or a remark between a name and its sign: ": &str", " string", "[]", " (prod)".
	annotation = `(?:\??: *&?(?:'static )?[A-Za-z][\w.]*(?:[\[<(][\w, ]*[\]>)])?\??(?: \| \w+)?| +(?i:string|text|varchar\(\d+\))|\[\d*\])`
	remark     = `(?: [\[(][^\])\n]{0,30}[\])])?`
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
	{lazy(`(?i)` + closers + `(?:[\s,+-]|\d+[→\t]|` + quote + `|</\w+>|\{[^{}]{0,200}?)+(?:<(?:value|string)>|(?:(?:parameter)?value|default)(?:` + quote + `)? *[=:] *|-(?:value|body)[ =])`), unlessCode},
	{lazy(closers + annotation + ` *= *`), unlessCode},
	{lazy(closers + remark + ` *(?:[!=]==?|=>|[:?+]=|\|\|=|<-|->|:-|[=:→])(?:\*\*|</\w+>)? *`), unlessCode},
	{lazy(`^(?:"| [\w:]+="[^"]*")*>(?:<!\[CDATA\[)?`), unlessCode},                       // <password>X
	{lazy(`^(?:` + quote + `\)?(?:, *(?:default\w* *[=:] *)?|\)?\.\w+\()|\( *)`), never}, // getenv("X", Y), setX(Y)
	{lazy(`(?i)` + closers + `(?: (?:for|of|on|to|in)(?: [\w@.'-]+){1,4}?)?(?: (?:is|was|to|as|be|now|should|will|still|just|set|changed|has|been))+:? +|^(?: WITH \w+)?(?-i: BY) +|^(?: [\w@.'-]+){1,4}: +`), ifLast},
	{lazy(closers + ` +(?:\| +)?`), ifLast},
}

var (
	// wrapper is what may come before a literal: a scheme, a tag, a constructor, a bracket or a string's prefix.
	wrapper = lazy(`^(?:(?i:bearer|basic|token|apikey|bot) +|!!?[a-z]+ +|&\w+ +|` +
		`(?:(?:new )?(?:\[\]byte|\w*(?:Str|String|Secret|Some)|[\w:.]+(?:from|of|new|encode))?\(\s*|\[\s*)*(?:[bruLN@]|br)?(` + quote + `))`)
	// fallback is what comes before the default of an expression: env.X || "Y".
	fallback = lazy(`^[^\n;]{0,100}?(?:\|\||\?\?|\?:| or | else |(?i:env\w*|environ\.get|fetch)\([^,()]+,|default *[=(]) *` + quote)
	opener   = lazy(`^(?:[|>][+-]?\d?|<<[-~]?["']?\w+["']?|"""|'''|\\|) *$`)
	// everyday words name a secret only where something is assigned to them, unlike "tests pass" or "PASS: TestSum".
	everyday = set("pass pin identified secrets pwd")
	assigned = lazy(closers + `(?: *[=>|,]|: *[^\sT]| (?i:is|by|with \w+ by) )`)
	pointer  = lazy(`^[*&][a-z][A-Za-z.]*$`)
	variable = lazy(`^[!*&@:]?[A-Za-z_]\w*$`)
	phrase   = lazy(`^[\pL\d][\pL\d'!?.-]*(?: [\pL\d][\pL\d'!?.-]*)+`)
	// prose are words that follow "the password" or "the password is" in a sentence.
	prose = set("a an the and or in is it for of to from with as at by that here there now too again wrong correct right " +
		"set valid weak strong short long same different secure safe used stored hashed expired changed reset incorrect " +
		"field fields below above manager protected prompt login auth authentication policy hash hashing validation")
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
		if everyday[strings.ToLower(name)] && !assigned().MatchString(l.text[i+len(name):]) || strings.HasSuffix(l.text[:i], "--- ") {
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
			inTag: strings.HasSuffix(joint, ">") && !strings.ContainsAny(joint, "=-") || strings.HasSuffix(joint, "CDATA["),
		}
		// In "a password manager" the next word is no value, unlike in "requirepass X" or "login ann password X".
		isSentence := strings.Trim(joint, " |)") == "" && !v.leads && (strings.Trim(name, lowers) == "" || strings.Contains(joint, "|")) && !setting().MatchString(before[max(0, start-80):])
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
	getter        = lazy(`(?i)(^|[._])(get|read|load|fetch|find|has|prompt|ask|require|delete|new|expect|parse|generate)`)
	setting       = lazy(`(?i)(\b(login|user|username) \S+|\b(set|config)|^[\W\d]*\|(.*\|)?( \w+)?) +$`)
	comparers     = set("equals equal eq is")
)

// takesSecret tells setPassword("X") from getSecret("db"), and fill("password", "X") from a list of fields.
func takesSecret(before, name, joint string) bool {
	if joint[0] != '(' {
		return name[0] == '-' || firstArgument().MatchString(before[max(0, len(before)-80):]) || strings.Contains(joint, ".")
	}
	all := words(name)
	last := all[len(all)-1]
	return comparers[last] || rankOfWord(last) > ordinary && !getter().MatchString(name)
}

// A place is what the text before a value says of it.
type place struct {
	rank rank
	bare bareness
	// literal means that no code can stand here, as after a flag or in an env file.
	literal bool
	// leads means that the name starts its line, inList that it follows ; & or ?, and inTag that it is an XML tag.
	leads, inList, inTag bool
	// inSentence means that a plain word here is no value.
	inSentence bool
}

// value reads the value at an offset.
func (s *scan) value(at int, p place) {
	l := s.lineFrom(at)
	if opener().MatchString(l.text) && p.bare == unlessCode && !p.inSentence {
		s.below(l, p)
		return
	}
	if m := wrapper().FindStringSubmatch(s.plain[at:min(at+200, len(s.plain))]); m != nil && m[1] == "" {
		p.literal = p.literal || isLetter(m[0][0]) // after a scheme such as Basic
		s.value(at+len(m[0]), p)
		return
	} else if m != nil {
		s.quoted(at+len(m[0]), m[1], p.rank)
		return
	}
	word := bareWord(l.text, p)
	switch {
	case p.bare == never || word == "":
	case !p.literal && !p.inTag && isCode(word, l.text[len(word):], p):
		if lead := fallback().FindString(l.text); lead != "" {
			s.value(at+len(strings.TrimRight(lead, `\"'`+"`")), place{rank: p.rank})
		}
	case p.literal && word[0] == '-' || p.literal && strings.Contains(word, "(") && !looksChosen(word):
	default:
		more := phrase().FindString(l.text)
		isWhole := more != "" && (len(more) == len(strings.TrimRight(l.text, " ")) || strings.HasPrefix(l.text[len(more):], " #"))
		if isWhole && p.rank == password && !looksChosen(word) && (!p.literal || strings.Count(more, " ") > 1 && p.leads) {
			word = more
		}
		s.accept(at, at+len(word), p.rank, p.literal || p.inTag || looksChosen(word) || strings.ContainsAny(word, " -"))
	}
}

func (s *scan) accept(start, end int, r rank, sure bool) {
	value := s.text[start:end]
	if r.holds(value) || isCut(s.text[end:]) && r > hint && password.holds(value) {
		s.add(start, end, r.kind(), sure)
		s.valueEnd = end
	}
}

// quoted reads a literal up to its closing quote. Three quotes close as one does.
func (s *scan) quoted(start int, mark string, r rank) {
	if strings.HasPrefix(s.text[start:], mark+mark) {
		start += 2 * len(mark)
	}
	end := start
	for ; end < len(s.text) && s.text[end] != '\n' && !isCut(s.text[end:]); end++ {
		if strings.HasPrefix(s.text[end:], mark) && (len(mark) > 1 || s.text[end-1] != '\\') {
			break
		}
	}
	// A string that ends after the name, as in "password: " + x, opens no literal.
	if value := s.text[start:end]; value != "" && strings.IndexByte(" ,)+\\", value[0]) < 0 || looksRandom(value) {
		s.accept(start, end, r, true)
	}
}

// below reads a value that starts on the next line: one word, or each line of a block.
func (s *scan) below(l line, p place) {
	const mostLines = 50
	isBlock, depth := strings.Trim(l.text, ` \`) != "", 0
	for n := 0; n < mostLines && l.end() < len(s.plain); n++ {
		l = s.lineFrom(l.end() + 1)
		indent := margin(l.text)
		text := strings.TrimRight(l.text[indent:], " ")
		switch {
		case text == "" && n == 0 || strings.HasPrefix(text, "```") && n < 2:
			continue
		case !isBlock:
			if !strings.ContainsAny(text, ":=({") && (indent > 0 || !strings.Contains(text, " ")) && text != "" || looksChosen(text) {
				s.value(l.at+indent, place{rank: p.rank, bare: ifLast})
			}
			return
		case indent < depth || text == "" || len(text) <= 3 || n > 0 && indent == 0 && strings.Contains(text, ": "):
			return
		case !strings.HasPrefix(text, "BEGIN ") && !strings.HasPrefix(text, "END ") && p.rank > hint:
			s.accept(l.at+indent, l.at+indent+len(text), password, true)
		}
		depth = indent
	}
}

// bareWord is the value without quotes at the start of a text.
func bareWord(text string, p place) string {
	stops := " \"`…"
	if p.inTag {
		stops = "<…"
	} else if p.inList {
		stops += ";&'"
	}
	word := text
	if end := strings.IndexAny(text, stops); end >= 0 {
		word = text[:end]
	}
	word, _, _ = strings.Cut(word, "</")
	return strings.TrimRight(word, `,;:.)]}'\ `)
}

// isCode reports whether a word without quotes is an expression, a type or a part of a sentence.
func isCode(word, rest string, p place) bool {
	head := runEnd(word, 0, "_.:!&*$?->")
	isCall := head < len(word) && strings.IndexByte("([<{", word[head]) >= 0 && (!looksChosen(word[:head]) || head == len(word)-1)
	isName := variable().MatchString(word) && !looksChosen(word) && !looksRandom(word)
	rest = strings.TrimRight(rest, " ")
	switch {
	case isCall || p.inSentence && !looksChosen(word) || pointer().MatchString(word) || dotted().MatchString(word) && !looksRandom(word) && (!p.leads || rankOf(word) > ordinary || rest != ""):
		return true
	case p.bare == ifLast:
		isEnd := rest == "" || strings.IndexByte(".,\"`", rest[0]) >= 0 || strings.HasPrefix(rest, " |")
		isPlain := p.rank < password || prose[strings.ToLower(word)] || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")
		return !looksChosen(word) && (!isEnd || isPlain || rankOf(word) > ordinary && isName)
	case !isName:
		return false
	case rest != "" && phrase().FindString(word+rest) == "" && !strings.HasPrefix(rest, " #") && strings.IndexByte("\"`'\\…", rest[0]) < 0:
		return true
	}
	return blanks[strings.ToLower(word)] || rankOf(word) > ordinary && strings.Contains(word, "_") || p.rank < password && len(word) < 16 ||
		strings.HasSuffix(word, "ed") && rest == "" || rankOf(word) == password && len(word) <= len("password") || !p.leads && prose[strings.ToLower(word)]
}
