package shell

import (
	"slices"
	"strings"
)

// salvage collects what it can from text that does not parse. It cuts the text
// at its operators and parses each piece alone, so that one fault hides no
// other command.
func (c *collector) salvage(src source) {
	first := len(c.commands)
	s := splitter{text: src.text}
	for piped := false; s.pos < len(s.text) && !c.full(); {
		p := s.next()
		next := len(c.commands)
		if text := withoutKeywords(s.text[p.start:p.end]); text != "" && !p.pattern {
			part := src
			part.text = strings.TrimRight(text, blanks)
			if src.offset >= 0 {
				part.offset += p.end - len(text)
			}
			if c.parseWhole(part, p.closers) != nil {
				c.addFields(part)
			}
		}
		if piped && next < len(c.commands) {
			c.commands[next].Piped = true
		}
		piped = isPipe(p.op)
		if among(p.op, "&& || | |& ;") {
			c.join(first, p.op)
		}
	}
}

const blanks = " \t\r"

// withoutKeywords drops the parts of compound statements from the start of a piece.
func withoutKeywords(text string) string {
	for {
		text = strings.TrimLeft(text, blanks)
		word := text[:strings.IndexAny(text[:min(len(text), 16)]+" ", blanks)]
		switch word {
		case "if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac", "{", "}", "!":
			text = text[len(word):]
		case "for", "select", "case", "function":
			return ""
		default:
			return text
		}
	}
}

// addFields is the last resort: a command of whatever stands between blanks.
func (c *collector) addFields(src source) {
	cmd := Command{Raw: src.text, Start: -1, End: -1, Nesting: src.nesting}
	for field := range strings.FieldsSeq(src.text) {
		if name, value, _ := strings.Cut(field, "="); len(cmd.Argv) == 0 && isAssignment(field) {
			cmd.Env = append(cmd.Env, [2]string{name, dequote(value)})
			continue
		}
		word := Word{Text: field}
		if !strings.ContainsAny(field, "$`'\"\\") {
			word.Literal, word.Value = true, field
		}
		cmd.Argv, cmd.Words = append(cmd.Argv, dequote(field)), append(cmd.Words, word)
	}
	if len(cmd.Argv) > 0 {
		c.commands = append(c.commands, cmd)
	}
}

// A piece is the text between two operators.
type piece struct {
	start, end int
	op         string // the one after it
	closers    string // end the quotes, substitutions and here-documents that it leaves open
	pattern    bool   // it is a pattern of a case, or a function's name
}

// A splitter finds operators. It knows only quotes, substitutions, comments and here-documents.
type splitter struct {
	text      string
	pos       int
	open      []byte   // the closer of each open quote and substitution
	heredocs  []string // the delimiters of bodies yet to come
	subshells int
	cases     int
}

func (s *splitter) next() piece {
	p := piece{start: s.pos}
	known := len(s.heredocs)
	for s.pos < len(s.text) && (len(s.open) > 0 || !s.atOperator()) {
		s.step()
	}
	p.end = min(s.pos, len(s.text))
	slices.Reverse(s.open)
	p.closers, s.open = string(s.open), nil
	if known < len(s.heredocs) {
		p.closers += "\n" + strings.Join(s.heredocs[known:], "\n")
	}
	if s.pos >= len(s.text) {
		return p
	}
	p.op = s.text[s.pos:min(s.pos+2, len(s.text))]
	if !among(p.op, "&& || |& ;; ()") {
		p.op = p.op[:1]
	}
	s.pos += len(p.op)
	if strings.HasPrefix(strings.TrimLeft(s.text[p.start:p.end], blanks), "case ") {
		s.cases++
	}
	switch p.op {
	case "\n":
		s.skipHeredocs()
	case "#":
		s.skipComment()
	case "()":
		p.pattern = true
	case "(":
		s.subshells++
	case ")":
		p.pattern = s.subshells == 0 && s.cases > 0
		s.subshells = max(s.subshells-1, 0)
	}
	return p
}

func (s *splitter) follows(chars string) bool {
	return s.pos > 0 && strings.IndexByte(chars, s.text[s.pos-1]) >= 0
}

func (s *splitter) atComment() bool {
	return s.text[s.pos] == '#' && (s.pos == 0 || s.follows(blanks+"\n;&|("))
}

func (s *splitter) atOperator() bool {
	switch s.text[s.pos] {
	case ';', '\n', ')':
		return true
	case '(':
		return !s.follows("$<>=")
	case '&':
		return !s.follows("<>") && !strings.HasPrefix(s.text[s.pos:], "&>")
	case '|':
		return !s.follows(">")
	}
	return s.atComment()
}

// step consumes at least one byte that is not an operator.
func (s *splitter) step() {
	var inside byte
	if len(s.open) > 0 {
		inside = s.open[len(s.open)-1]
	}
	c, rest, substitutes, comment := s.text[s.pos], s.text[s.pos:], s.follows("$"), s.atComment()
	s.pos++
	switch {
	case inside != 0 && c == inside:
		s.open = s.open[:len(s.open)-1]
	case inside == '\'':
	case c == '\\':
		s.pos++
	case c == '`':
		s.open = append(s.open, c)
	case c == '(' && (substitutes || inside != '"'):
		s.open = append(s.open, ')')
	case c == '{' && substitutes:
		s.open = append(s.open, '}')
	case inside == '"':
	case c == '"' || c == '\'':
		s.open = append(s.open, c)
	case c == '\n':
		s.skipHeredocs()
	case comment && inside == ')':
		s.skipComment()
	case strings.HasPrefix(rest, "<<<"):
		s.pos += 2
	case strings.HasPrefix(rest, "<<"):
		s.heredoc(rest[2:])
	}
}

// heredoc consumes the delimiter at the start of rest.
func (s *splitter) heredoc(rest string) {
	rest = strings.TrimLeft(strings.TrimPrefix(rest, "-"), blanks)
	n := strings.IndexAny(rest, blanks+"\n;&|()<>")
	if n < 0 {
		n = len(rest)
	}
	s.pos = len(s.text) - len(rest) + n
	delimiter := strings.Trim(rest[:n], `'"\`)
	if delimiter != "" && !isNumber(delimiter) { // 1<<2 is arithmetic
		s.heredocs = append(s.heredocs, delimiter)
	}
}

func (s *splitter) skipComment() {
	comment, _, _ := strings.Cut(s.text[s.pos:], "\n")
	s.pos += len(comment)
}

func (s *splitter) skipHeredocs() {
	for line := range strings.Lines(s.text[s.pos:]) {
		if len(s.heredocs) == 0 {
			return
		}
		s.pos += len(line)
		if strings.Trim(line, "\t\r\n") == s.heredocs[0] {
			s.heredocs = s.heredocs[1:]
		}
	}
}
