package themes

import (
	"github.com/alecthomas/chroma/v2"

	"github.com/hooktui/hooktui/themes/internal/lexers"
)

// Token gives the bytes from Start up to End a role.
type Token struct {
	Start, End int
	Role       Role
}

// Scanner finds the keywords, strings, comments and so on in source code, a part at a time, for a caller that may never
// look at the rest. Tokens come in order, and plain text has none; nor has an unknown language.
type Scanner struct {
	next   chroma.Iterator // nil when there are no more tokens
	source string
	at     int
}

// NewScanner starts at the beginning of source, which is valid UTF-8 in the language that the file's name suggests. The
// first call for a language compiles its rules, which takes some milliseconds. It is safe for concurrent use.
func NewScanner(filename, source string) *Scanner {
	s := &Scanner{source: source}
	if lexer := lexers.For(filename); lexer != nil {
		s.next, _ = lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source) // nil for rules that do not compile
	}
	return s
}

// Scan appends the tokens that start before the offset upTo, and that no earlier call gave.
func (s *Scanner) Scan(tokens []Token, upTo int) (all []Token) {
	all = tokens
	defer func() {
		if recover() != nil { // chroma's iterators report failure by panicking. What was found until then still holds.
			s.next = nil
		}
	}()
	for s.next != nil && s.at < min(upTo, len(s.source)) {
		token := s.next()
		end := min(s.at+len(token.Value), len(s.source))
		if token == chroma.EOF || s.source[s.at:end] != token.Value[:end-s.at] {
			s.next = nil // if the lexer dropped or changed text, later offsets would be wrong
			break
		}
		if role := roleOf(token.Type); role != Plain && end > s.at {
			all = append(all, Token{s.at, end, role})
		}
		s.at = end
	}
	return all
}

func roleOf(t chroma.TokenType) Role {
	switch t {
	case chroma.KeywordType, chroma.NameClass, chroma.NameException, chroma.NameDecorator, chroma.NameAttribute:
		return Type
	case chroma.KeywordConstant, chroma.NameConstant, chroma.LiteralStringEscape, chroma.LiteralStringInterpol:
		return Number
	case chroma.NameFunction, chroma.NameFunctionMagic, chroma.NameBuiltin, chroma.NameTag:
		return Function
	case chroma.OperatorWord, chroma.CommentPreproc, chroma.NameBuiltinPseudo:
		return Keyword
	case chroma.NameVariable:
		return Operator
	case chroma.GenericHeading, chroma.GenericSubheading:
		return Key
	case chroma.GenericStrong:
		return Strong
	case chroma.GenericInserted:
		return Added
	case chroma.GenericDeleted:
		return Removed
	}
	switch {
	case t.InCategory(chroma.Keyword):
		return Keyword
	case t.InCategory(chroma.Comment):
		return Comment
	case t.InCategory(chroma.Operator):
		return Operator
	case t.InSubCategory(chroma.LiteralString):
		return String
	case t.InSubCategory(chroma.LiteralNumber):
		return Number
	}
	return Plain
}
