package py

import (
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

//go:embed testdata/answers.json
var answers []byte

func TestAgreesWithPython(t *testing.T) {
	var cases []struct {
		Text, Hex string
		Want      []string
	}
	if err := json.Unmarshal(answers, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		s := c.Text
		raw, _ := hex.DecodeString(c.Hex)
		got := []string{
			strconv.Itoa(Len(s)), Head(s, 3), Tail(s, 3), Strip(s), LStrip(s), RStrip(s),
			Squash(s), strings.Join(append(SplitLines(s), ""), "|"),
			Dedent(s), Normalise(s), Repr(s), TidyPath(s), Base(s), Decode(raw),
		}
		if !slices.Equal(got, c.Want) || Blank(s) != (c.Want[3] == "") {
			t.Errorf("%q, %s:\n got %q\nwant %q", s, c.Hex, got, c.Want)
		}
	}
}

func TestLongTextsAgreeWithTheirCodePoints(t *testing.T) {
	pieces := []string{"a", "1234567", "12345678", "é", "€", "😀", "\xff", "\xe2\x82", "\n", "\r", "\x1c", "\u2028", "\t"}
	breaks := regexp.MustCompile("\r\n|[\n\r\x1c\u2028]")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		s := ""
		for range random.IntN(12) {
			s += pieces[random.IntN(len(pieces))]
		}
		n := 0
		for end := range s + "." {
			if got := Head(s, n); got != s[:end] {
				t.Fatalf("Head(%q, %d) is %q", s, n, got)
			}
			n++
		}
		lines := breaks.Split(s, -1)
		if lines[len(lines)-1] == "" {
			lines = lines[:len(lines)-1]
		}
		if Len(s) != n-1 || Head(s, n) != s || !slices.Equal(SplitLines(s), lines) {
			t.Fatalf("%q has %d code points and the lines %q", s, Len(s), SplitLines(s))
		}
	}
}
