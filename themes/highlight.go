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

// Highlight finds the keywords, strings, comments and so on in source, which is valid UTF-8 in the language that the
// file's name suggests. Tokens come in order, and plain text has none; nor has an unknown language. The first call for a
// language compiles its rules, which takes some milliseconds. It is safe for concurrent use.
func Highlight(filename, source string) (tokens []Token) {
	lexer := lexers.For(filename)
	if lexer == nil {
		return nil
	}
	// chroma's iterators report failure by panicking. What was found until then still holds.
	defer func() { _ = recover() }()
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source)
	if err != nil {
		return nil
	}
	start := 0
	for token := next(); token != chroma.EOF && start < len(source); token = next() {
		end := min(start+len(token.Value), len(source))
		if source[start:end] != token.Value[:end-start] {
			break // the lexer dropped or changed text, so later offsets would be wrong
		}
		if role := roleOf(token.Type); role != Plain && end > start {
			tokens = append(tokens, Token{start, end, role})
		}
		start = end
	}
	return tokens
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
