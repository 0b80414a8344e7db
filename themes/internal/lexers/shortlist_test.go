package lexers

import (
	"archive/zip"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2"
)

func TestAShortlistChangesNoToken(t *testing.T) {
	words := strings.Fields("def class func fn if IF select SELECT import from return self. print( ) [ ] { } < > </ " +
		"<a <? ?> 0x1F 1.5e3 - -- " +
		`" ' """ f" \ \n // /* */ # #! $ ${ @ % & | : :: ; , . = => ! ? * + ~ ^ _x Name é ` + "`")
	words = append(words, " ", " ", " ", "\n", "\n", "\n  ", "\t", "\r\n")
	random := rand.New(rand.NewPCG(1, 2))
	files, _ := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	plain, quick := chroma.NewLexerRegistry(), chroma.NewLexerRegistry()
	for _, file := range files.File {
		plain.Register(chroma.MustNewXMLLexer(files, file.Name))
		quick.Register(shortlisted(chroma.MustNewXMLLexer(files, file.Name)))
	}
	tokens := func(lexer chroma.Lexer, text string) (all []chroma.Token) {
		defer func() { recover() }() // for a nested language that is not among ours
		next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text)
		if err != nil {
			t.Error(err)
		}
		for token := next(); token != chroma.EOF && len(all) < 1000; token = next() {
			all = append(all, token)
		}
		return all
	}
	for i, lexer := range plain.Lexers {
		for range 30 {
			text := ""
			for range 30 {
				text += words[random.IntN(len(words))]
			}
			if want, got := tokens(lexer, text), tokens(quick.Lexers[i], text); !slices.Equal(got, want) {
				t.Fatalf("%s on %q:\n got %q\nwant %q", lexer.Config().Name, text, got, want)
			}
		}
	}
}
