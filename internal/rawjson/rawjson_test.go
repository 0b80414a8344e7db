package rawjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,true,null,{}],"\u0062":"x\n\ud83d\ude00"}`, ` { "a" : [ ] } `, `"\ud83d, a lone surrogate"`, `{"a":1,}`,
		`01`, `"a long string with a raw	tab"`, `{"a":"cut`, `"\u12g4"`, "{}\x00", `[1 2]`, `"!#é and eight more bytes"`, ``,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(agree)
}

func agree(t *testing.T, data []byte) {
	v, err := Parse(data)
	Value(data).Get("a").Str() // must not panic on what is no JSON
	if errors.Is(err, ErrDepth) {
		return
	}
	if (err == nil) != json.Valid(data) {
		t.Fatalf("Parse: %v, and json.Valid: %v", err, json.Valid(data))
	}
	if err != nil {
		return
	}
	var compact bytes.Buffer
	if json.Compact(&compact, data); !bytes.Equal(v.AppendCompact(nil), compact.Bytes()) {
		t.Fatalf("compact is %s, want %s", v.AppendCompact(nil), &compact)
	}
	if !utf8.Valid(data) {
		return
	}
	var text, again string
	if json.Unmarshal(data, &text); v.Str() != text {
		t.Fatalf("Str() = %q, want %q", v.Str(), text)
	}
	if err := json.Unmarshal(AppendQuote(nil, text), &again); err != nil || again != text {
		t.Fatalf("quoting %q gave %q, %v", text, again, err)
	}
	var members map[string]json.RawMessage
	json.Unmarshal(data, &members)
	for key, want := range members {
		if got := v.Get(key); !bytes.Equal(got, want) {
			t.Fatalf("Get(%q) = %s, want %s", key, got, want)
		}
	}
}

func TestDepthIsLimited(t *testing.T) {
	for depth, want := range map[int]error{MaxDepth: nil, MaxDepth + 1: ErrDepth, 100_000: ErrDepth} {
		if _, err := Parse([]byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))); err != want {
			t.Errorf("depth %d: %v, want %v", depth, err, want)
		}
	}
}

// Strings are read a word at a time, so each kind of byte has to be met at each place in a word.
func TestLongStringsAgreeWithEncodingJSON(t *testing.T) {
	pieces := []string{"a", "n", "]", "!", "1234567", "é", `\n`, `\n`, `\n`, `\\`, `\"`, `\t`, `\u00e9`, `\ud83d\ude00`, `\`, `"`, "\t"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		text, kinds := `"`, len(pieces)-random.IntN(2)*3
		for range random.IntN(30) {
			text += pieces[random.IntN(kinds)]
		}
		agree(t, []byte(`{"a":0,`+text+`":`+text+`"}`))
		agree(t, []byte(text+`"`))
	}
}

func TestCodeEndsAtTheFirstByteThatNeedsALook(t *testing.T) {
	passed := []string{"a", "n", "t", " ", "!", "\x7f", "1234567", "é", "\xa2\xdc\xee", `\n`, `\"`, `\t`}
	stops := []string{`"`, "\x00", "\x1f", `\\n`, `\\"`, `\r`, `\u00e9`, "\\\xee", "\\\xa2", "\\\n"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		text := `\`
		for range random.IntN(30) {
			text += passed[random.IntN(len(passed))]
		}
		data := []byte(text + stops[random.IntN(len(stops))] + strings.Repeat("a", 16))
		if wide, words := codeEnd(data, 1), codeEndByWords(data, 1); wide != len(text) || words != len(text) {
			t.Fatalf("%q: %d, and by words %d, want %d", data, wide, words, len(text))
		}
	}
}
