package display

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	for s, want := range map[string]string{
		"\x1b[2J\r\x00\x7f":          "␛[2J␍␀␡",
		"a\u009bb\u202e\u2066\u2028": "a<U+009B>b<U+202E><U+2066><U+2028>",
		"\xffé\xe2\x80":              "<0xFF>é<0xE2><0x80>",
		"a\n\tb\ufffd👩\u200d💻":       "a\n\tb\ufffd👩\u200d💻",
	} {
		if got := Text(s); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
	if got := Line("a\n\tb"); got != "a␊␉b" {
		t.Errorf("Line gives %q", got)
	}
	if n := testing.AllocsPerRun(5, func() { Text("plain é\n") }); n > 0 {
		t.Errorf("%v allocations for harmless text", n)
	}
}

func TestBrief(t *testing.T) {
	for s, want := range map[string]string{
		"": "", " a \n b ": "a b", "ééééé \n": "ééééé", "éééééé": "éééé…", "abc def": "abc…", "abcde f": "abcd…",
		"a" + strings.Repeat(" ", 2*lookahead) + "b": "a…",
	} {
		if got := Brief(s, 5); got != want {
			t.Errorf("%.20q: got %q, want %q", s, got, want)
		}
	}
	if Brief("ab", 1) != "…" || Brief("ab", 0) != "" {
		t.Error("the mark counts toward the limit")
	}
}

func TestThousands(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", -999: "-999", 14001: "14,001", -123456789: "-123,456,789"} {
		if got := Thousands(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The word-at-a-time paths meet every offset, and are held to a walk over the code points.
