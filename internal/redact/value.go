package redact

import "strings"

var (
	// wrapper is what may come before a literal: a scheme, a tag, a constructor, a bracket or a string's prefix.
	wrapper = lazy(`^(?:(?i:bearer|basic|token|apikey|bot) +|!!?[a-z]+ +|&\w+ +|` +
		`(?:(?:new )?(?:\[\]byte|\w*(?:Str|String|Secret|Some)|[\w:.]+(?:from|of|new|encode))?\(\s*|\[\s*)*` +
		`(?:[bruLN@]|br)?(` + quote + `))`)
	// fallback is what comes before the default of an expression: env.X || "Y".
	fallback = lazy(`^[^\n;]{0,100}?(?:\|\||\?\?|\?:| or | else |` +
		`(?i:env\w*|environ\.get|fetch)\([^,()]+,|default *[=(]) *` + quote)
	opener   = lazy(`^(?:[|>][+-]?\d?|<<[-~]?["']?\w+["']?|"""|'''|\\|) *$`)
	pointer  = lazy(`^[*&][a-z][A-Za-z.]*$`)
	variable = lazy(`^[!*&@:]?[A-Za-z_]\w*$`)
	phrase   = lazy(`^[\pL\d][\pL\d'!?.-]*(?: [\pL\d][\pL\d'!?.-]*)+`)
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
		after, _, _ := strings.Cut(l.text[len(more):], " #")
		fillsLine := more != "" && strings.TrimSpace(after) == ""
		isCommand := p.literal && (strings.Count(more, " ") < 2 || !p.leads) // PGPASSWORD=X psql
		if fillsLine && !isCommand && p.rank == password && !looksChosen(word) {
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
			isAlone := text != "" && !strings.ContainsAny(text, ":=({") && (indent > 0 || !strings.Contains(text, " "))
			if isAlone || looksChosen(text) {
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
	rest = strings.TrimRight(rest, " ")
	head := runEnd(word, 0, "_.:!&*$?->")
	opens := head < len(word) && strings.IndexByte("([<{", word[head]) >= 0
	isSetting := p.leads && rest == "" && rankOf(word) == ordinary // db.password=tiger.lily
	switch {
	case opens && (!looksChosen(word[:head]) || head == len(word)-1), pointer().MatchString(word):
		return true
	case dotted().MatchString(word) && !looksRandom(word) && !isSetting:
		return true
	case looksChosen(word) || looksRandom(word):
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
