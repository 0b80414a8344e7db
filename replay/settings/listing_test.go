package settings

import (
	"slices"
	"strings"
	"testing"
)

func TestATraceIsPartedFromTheScriptsOwnText(t *testing.T) {
	steps, own := splitTrace("+ command:1: ./a.sh\n++ a b.sh:2: cat\n+ a b.sh:2: x='one\ntwo'\nwarning\n" +
		"no line end+ a b.sh:3: echo it\\'s\n+ 1: true\n")
	want := []TraceStep{
		{Line: 1, Text: "./a.sh"}, {File: "a b.sh", Line: 2, Text: "cat"},
		{File: "a b.sh", Line: 2, Text: "x='one\ntwo'"},
		{File: "a b.sh", Line: 3, Text: `echo it\'s`}, {Line: 1, Text: "true"},
	}
	if !slices.Equal(steps, want) || own != "warning\nno line end" {
		t.Errorf("%+v, %q", steps, own)
	}
}

func FuzzSplitTrace(f *testing.F) {
	f.Add("+ a.sh:1: x='1\n2'\nown\n+ : y")
	f.Fuzz(func(t *testing.T, stderr string) {
		steps, own := splitTrace(stderr)
		if len(steps) == 0 && own != stderr {
			t.Errorf("%q became %q", stderr, own)
		}
		for _, step := range steps {
			if !strings.Contains(stderr, step.Text) {
				t.Errorf("%q is not in %q", step.Text, stderr)
			}
		}
	})
}
