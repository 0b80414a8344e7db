package pytext

import (
	_ "embed"
	"encoding/hex"
	"encoding/json"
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

func TestThousands(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", -999: "-999", 14001: "14,001", -123456789: "-123,456,789"} {
		if got := Thousands(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
