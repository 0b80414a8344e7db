// Package lexers loads a chosen set of chroma's lexers on first use.
//
// Importing chroma's own lexers package would read some 280 definitions at every start of the program, which takes
// longer than all the rest of starting. The definitions here are chroma's, under the licence in COPYING.
package lexers

//go:generate go run generate.go

import (
	"archive/zip"
	_ "embed"
	"path"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

//go:embed lexers.zip
var archive string

var (
	load     sync.Once
	registry *chroma.LexerRegistry
	byName   sync.Map // a file's base name to its chroma.Lexer, or to nil
)

// For returns the lexer for a file, or nil if there is none.
func For(filename string) chroma.Lexer {
	load.Do(register)
	name := path.Base(strings.ReplaceAll(filename, `\`, "/"))
	found, ok := byName.Load(name)
	if !ok {
		found = registry.Match(name)
		if found == nil {
			found = registry.Match(strings.ToLower(name))
		}
		byName.Store(name, found)
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}

func register() {
	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		panic("the embedded lexers are damaged: " + err.Error())
	}
	registry = chroma.NewLexerRegistry()
	for _, file := range files.File {
		registry.Register(shortlisted(chroma.MustNewXMLLexer(files, file.Name)))
	}
}
