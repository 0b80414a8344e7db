package lexers

import (
	"slices"
	"testing"

	"github.com/alecthomas/chroma/v2"
	upstream "github.com/alecthomas/chroma/v2/lexers"
)

func TestEveryLexerAgreesWithChroma(t *testing.T) {
	const source = "# one\nif (x == 1.5) { return \"a\\n\" } // two\n<b class='c'>/* three */</b>\n"
	load.Do(register)
	for _, lexer := range registry.Lexers {
		name := lexer.Config().Name
		got, err := chroma.Tokenise(lexer, nil, source)
		want, _ := chroma.Tokenise(upstream.Get(name), nil, source)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
}
