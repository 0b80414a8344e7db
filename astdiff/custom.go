package astdiff

import (
	"strings"

	"github.com/hooktui/hooktui/astdiff/internal/langs"
)

// Custom is a language whose tree-sitter grammar is in a shared library.
type Custom struct {
	Key Lang
	// Extensions have no dot.
	Extensions []string
	// Library is an absolute path, and Symbol the function in it that returns the grammar, such as tree_sitter_mojo.
	Library, Symbol string
	// Sigil stands in for the $ of a metavariable, where a name cannot start with $.
	Sigil string
	// Withheld says why the library must not be loaded, or is "". Parsing the language is then [ErrUnsupported].
	Withheld string
}

// UseCustom sets the custom languages of the whole process, which win over built-in ones. Call it before any query is
// used. A library is loaded when its language is first needed, and its code then runs in this process.
func UseCustom(custom []Custom) {
	var languages []*langs.Language
	for _, c := range custom {
		languages = append(languages, &langs.Language{
			Key: string(c.Key), Name: string(c.Key), Sigil: c.Sigil,
			Extensions: strings.ToLower(strings.Join(c.Extensions, " ")),
			Library:    &langs.Library{Path: c.Library, Symbol: c.Symbol, Withheld: c.Withheld},
		})
	}
	langs.SetCustom(languages)
}

// IsCustom reports whether the language was given to [UseCustom].
func (l Lang) IsCustom() bool {
	language := langs.Find(string(l))
	return language != nil && language.Library != nil
}
