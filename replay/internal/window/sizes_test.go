package window

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hooktui/hooktui/sessions"
)

func TestSizesAreThoseOfTheRenderedWindows(t *testing.T) {
	kinds := []string{
		`{"type":"user","message":{"content":"größer"}}`,
		`{"type":"system","sessionId":"s"}`,
		`{"type":"attachment","attachment":{"type":"queued_command","prompt":"and this"}}`,
		`{"type":"assistant","message":{"content":[{"type":"text","text":"` + strings.Repeat("é", 800) + `"}]}}`,
		`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"ID","name":"Bash","input":{"command":""}}]}}`,
		`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"ID","name":"Edit","input":{"file_path":"a","old_string":"","new_string":"x\ny"}}]}}`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	var file strings.Builder
	for i := range 200 {
		file.WriteString(strings.Replace(kinds[random.IntN(len(kinds))], "ID", strings.Repeat("i", i+1), 1) + "\n")
	}
	s, err := sessions.Read(strings.NewReader(file.String()), sessions.Options{})
	if err != nil || len(s.Events()) < 50 {
		t.Fatal(err)
	}
	for _, messagesOnly := range []bool{false, true} {
		var sizes Sizes
		for i := range 300 {
			cut := s.Events()[(i+random.IntN(3))%len(s.Events())].Transcript()
			n := []int{1, 2, 3, 15, math.MaxInt}[random.IntN(5)]
			w := Window{cut, n, Style{MessagesOnly: messagesOnly, Exact: messagesOnly}}
			if got, text := sizes.Chars(w), w.Render().Text; got != utf8.RuneCountInString(text) {
				t.Fatalf("%d characters for %q", got, text)
			}
		}
	}
}

func TestAnEmptyCommandIsAPartOfItsTurn(t *testing.T) {
	lines := map[rune]string{
		'e': `{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Bash","input":{"command":""}}]}}`,
		'a': `{"type":"assistant","message":{"content":"a"}}`,
		'u': `{"type":"user","message":{"content":"u"}}`,
	}
	for kinds, want := range map[string]string{
		"e": "", "ee": "\n", "ea": "\nassistant: a", "eu": "user: u", "eeu": "\n\n\nuser: u", "ueu": "user: u\n\n\nuser: u",
	} {
		file := ""
		for _, kind := range kinds {
			file += lines[kind] + "\n"
		}
		cut := sessions.ParseTranscript("", []byte(file))
		w := Window{Transcript: cut, Lines: 15}
		if got := w.Render().Text; got != want || new(Sizes).Chars(w) != len(want) {
			t.Errorf("%s: got %q, want %q", kinds, got, want)
		}
	}
}
