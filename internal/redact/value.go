package redact

import (
	"iter"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
)

var (
	// wrapper is what may come before a literal: a scheme, a tag, a constructor, a bracket or a string's prefix.
	wrapper = lazy.Regexp(`^(?:(?i:bearer|basic|token|apikey|bot) +|!!?[a-z]+ +|&\w+ +|` +
		`(?:(?:new )?(?:\[\]byte|\w*(?:Str|String|Secret|Some)|[\w:.]+(?:from|of|new|encode))?\(\s*|\[\s*)*` +
		`(?:[bruLN@]|br)?(` + quote + `))`)
	// fallback is what comes before the default of an expression: env.X || "Y".
	fallback = lazy.Regexp(`^[^\n;]*?(?:\|\||\?\?|\?:| or | else |` +
		`(?i:env\w*|environ\.get|fetch)\([^,()]+,|default *[=(]) *` + quote)
	// opener is the end of a line whose value starts below: nothing, a backslash, YAML's |, <<EOF or three quotes.
	opener   = lazy.Regexp(`^(?:[|>][+-]?\d?|<<[-~]?["']?\w+["']?|"""|'''|\\|) *$`)
	pointer  = lazy.Regexp(`^[*&][a-z][A-Za-z.]*$`)
	variable = lazy.Regexp(`^[!*&@:]?[A-Za-z_]\w*$`)
	numbered = lazy.Regexp(`^[A-Za-z]*\d{4,}$`) // a password or a PIN, though it could be a number or a commit
	phrase   = lazy.Regexp(`^[\pL\d][\pL\d'!?.-]*(?: [\pL\d][\pL\d'!?.-]*)+`)
	// prose are words that follow "the password" or "the password is" in a sentence.
	prose = set("a an the and or in is it for of to from with as at by that here there now too again " +
		"wrong correct right set valid weak strong short long same different secure safe used stored hashed expired " +
		"changed reset incorrect field fields below above manager protected prompt login auth authentication policy " +
		"hash hashing validation")
)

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
	ahead := s.ahead(at)
	text, _, _ := strings.Cut(ahead, "\n")
	isBelow := p.bare == unlessCode && !p.inSentence && opener().MatchString(text)
	switch m := wrapper().FindStringSubmatch(ahead); {
	case isBelow && strings.Trim(text, ` \`) == "":
		s.below(at, p.rank)
	case isBelow && p.rank > hint:
		s.block(at)
	case isBelow: // a block under a mere hint, such as "connection: |", is no secret
	case m == nil:
		s.bare(line{text, at}, p)
	case m[1] == "":
		p.literal = p.literal || isLetter(m[0][0]) // after a scheme such as Basic
		s.value(at+len(m[0]), p)
	default:
		s.quoted(at+len(m[0]), m[1], p.rank, strings.Contains(m[0], "["))
	}
}

// bare reads a value without quotes, which it judges by its start. Of an expression it reads the default.
func (s *scan) bare(start line, p place) {
	word := bareWord(start.text, p)
	switch {
	case p.bare == never || word == "":
		return
	case p.literal && (word[0] == '-' || strings.Contains(word, "(") && !looksChosen(word)):
		return
	case !p.literal && !p.inTag && isCode(word, start.text[len(word):], p):
		if lead := fallback().FindString(untilLastQuote(start.text)); lead != "" {
			s.value(start.at+len(strings.TrimRight(lead, `\"'`+"`")), place{rank: p.rank})
		}
		return
	}
	l := s.lineFrom(start.at)
	word = bareWord(l.text, p)
	if p.rank == password && !looksChosen(word) { // the value may be several words: correct horse battery staple
		more := phrase().FindString(l.text)
		after, _, _ := strings.Cut(l.text[len(more):], " #")
		isCommand := p.literal && (strings.Count(more, " ") < 2 || !p.leads) // PGPASSWORD=X psql
		if more != "" && strings.TrimSpace(after) == "" && !isCommand {
			word = more
		}
	}
	s.accept(l.at, l.at+len(word), p.rank, p.literal || p.inTag || looksChosen(word) || strings.ContainsAny(word, " -"))
}

// untilLastQuote drops the end of a text, where no literal can start.
func untilLastQuote(text string) string { return text[:strings.LastIndexAny(text, "\"'`")+1] }

// accept notes the text from start to end as a secret, if a name of that rank makes it one.
func (s *scan) accept(start, end int, r rank, sure bool) {
	value := s.text[start:end]
	if r.holds(value) || isCut(s.text[end:]) && r > hint && password.holds(value) {
		s.add(start, end, r.kind(), sure)
		s.valueEnd = end
	}
}

// sequel is what joins two literals: an operator as in "ab" + "cd", a line end, or the comma of a list.
var sequel = lazy.Regexp(`^( *(?:[+.&,]|\.\.|\|\||<>) *| *[+.&,\\]? *\n(?:[ +.&-]|\d+→|\d+  )*|)[bru]?(` + quote + `)`)

// quoted reads a literal that starts after a quote mark, and the literals that are joined to it or listed with it.
func (s *scan) quoted(start int, mark string, r rank, isList bool) {
	if strings.HasPrefix(s.text[start:], mark+mark) {
		s.tripleQuoted(start+2*len(mark), strings.Repeat(mark, 3), r)
		return
	}
	end := s.literalEnd(start, mark)
	// In "password: " + x, the quote after the name closes a string, and opens none.
	if value := s.text[start:end]; value == "" || strings.IndexByte(" ,)+\\", value[0]) >= 0 && !looksRandom(value) {
		return
	}
	s.accept(start, end, r, true)
	for range mostLines {
		isClosed := strings.HasPrefix(s.text[end:], mark)
		if !isClosed || s.valueEnd != end && end-start > 2 { // a piece too short to be a secret may yet start one
			return
		}
		joint := sequel().FindStringSubmatch(s.ahead(end + len(mark)))
		if joint == nil || strings.Contains(joint[1], ",") && !isList {
			return
		}
		start, mark = end+len(mark)+len(joint[0]), joint[2]
		end = s.literalEnd(start, mark)
		if start == end || strings.HasPrefix(s.text[end:], mark+":") { // a docstring, or the next key
			return
		}
		s.accept(start, end, r, true)
	}
}

// tripleQuoted reads each line of a literal in three quotes.
func (s *scan) tripleQuoted(start int, mark string, r rank) {
	for range mostLines {
		end := s.literalEnd(start, mark)
		s.accept(start, end, r, true)
		if !strings.HasPrefix(s.text[end:], "\n") {
			return
		}
		start = end + 1 + margin(s.lineFrom(end+1).text)
	}
}

// literalEnd is the offset of a literal's closing quote mark, or of the end of its line.
func (s *scan) literalEnd(i int, mark string) int {
	for ; i < len(s.text) && s.text[i] != '\n' && !isCut(s.text[i:]); i++ {
		if strings.HasPrefix(s.text[i:], mark) && (len(mark) > 1 || s.text[i-1] != '\\') {
			break
		}
	}
	return i
}

// mostLines is how far below its name a value is read.
const mostLines = 50

// linesBelow yields the lines after an offset's own: the width of each one's margin, and the line without it.
// It passes over a first line that is blank, and the fence of a Markdown block.
func (s *scan) linesBelow(at int) iter.Seq2[int, line] {
	return func(yield func(int, line) bool) {
		l := s.lineFrom(at)
		for n := 0; n < mostLines && l.end() < len(s.plain); n++ {
			l = s.lineFrom(l.end() + 1)
			indent := margin(l.text)
			text := strings.TrimRight(l.text[indent:], " ")
			isLeadIn := text == "" && n == 0 || strings.HasPrefix(text, "```") && n < 2
			if !isLeadIn && !yield(indent, line{text, l.at + indent}) {
				return
			}
		}
	}
}

// below reads the values on the lines after a name: the first that stands alone, and those listed after it.
func (s *scan) below(at int, r rank) {
	isFirst := true
	for indent, l := range s.linesBelow(at) {
		isOneWord := !strings.Contains(l.text, " ")
		isAlone := l.text != "" && !strings.ContainsAny(l.text, ":=({") && (indent > 0 || isOneWord)
		isItem := strings.ContainsAny(l.text, digits) || strings.HasSuffix(s.plain[:l.at], "- ")
		if isValue := isFirst && (isAlone || looksChosen(l.text)) || isAlone && isOneWord && isItem; !isValue {
			return
		}
		s.value(l.at, place{rank: r, bare: ifLast})
		isFirst = false
	}
}

// block reads each line of a value that a mark such as |, <<EOF or """ has opened.
func (s *scan) block(at int) {
	depth := -1
	for indent, l := range s.linesBelow(at) {
		isNextKey := depth == 0 && indent == 0 && strings.Contains(l.text, ": ")
		if indent < depth || len(l.text) <= 3 || isNextKey {
			return
		}
		if !strings.HasPrefix(l.text, "BEGIN ") && !strings.HasPrefix(l.text, "END ") {
			s.accept(l.at, l.end(), password, true)
		}
		depth = indent
	}
}

// bareWord is the value without quotes at the start of a text.
func bareWord(text string, p place) string {
	stops := " \"`"
	if p.inTag {
		stops = "<"
	} else if p.inList {
		stops += ";&'"
	}
	word, _, _ := strings.Cut(upTo(text, stops), "</")
	return strings.TrimRight(word, `,;:.)]}'\ `)
}

// isCode reports whether a word without quotes is an expression, a type or a part of a sentence.
func isCode(word, rest string, p place) bool {
	rest = strings.TrimRight(rest, " ")
	head := runEnd(word, 0, "_.:!&*$?->")
	opens := head < len(word) && strings.IndexByte("([<{", word[head]) >= 0
	if opens && rest == "" && isAlnum(word[len(word)-1]) && !strings.ContainsAny(word, ")]>}") {
		return !looksChosen(word) // no line of code ends as k?Jd.e7(wq,A does
	}
	isSetting := p.leads && rest == "" && rankOf(word) == ordinary // db.password=tiger.lily
	switch {
	case opens && (!looksChosen(word[:head]) || head == len(word)-1), pointer().MatchString(word):
		return true
	case dotted().MatchString(word) && !looksRandom(word) && !isSetting:
		return true
	case looksChosen(word) || looksRandom(word) || p.rank == password && numbered().MatchString(word):
		return false
	case p.inSentence:
		return true
	case p.bare == ifLast:
		isLast := rest == "" || strings.IndexByte(".,\"`", rest[0]) >= 0 || strings.HasPrefix(rest, " |")
		isVerb := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")
		isName := rankOf(word) > ordinary && variable().MatchString(word)
		return !isLast || isVerb || isName || p.rank < password || prose[strings.ToLower(word)]
	}
	return variable().MatchString(word) && isVariable(word, rest, p)
}

// isVariable tells password=new_password and f(password=typed, …) from the line "password: monkeys".
func isVariable(word, rest string, p place) bool {
	const longestName = 15 // of a variable that holds a token
	folded, r := strings.ToLower(word), rankOf(word)
	endsValue := rest == "" || strings.HasPrefix(rest, " #") || strings.IndexByte("\"`'\\…", rest[0]) >= 0
	switch {
	case !endsValue && !phrase().MatchString(word+rest):
		return true
	case blanks[folded], prose[folded] && (rest == "" || !p.leads):
		return true
	case r > ordinary && (strings.Contains(word, "_") || len(word) <= len("password")):
		return true
	}
	return p.rank < password && len(word) <= longestName
}
