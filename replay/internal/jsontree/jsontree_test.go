package jsontree

import (
	"encoding/json"
	"testing"
)

func FuzzEveryNodeSpansItsValue(f *testing.F) {
	for _, seed := range []string{`{"a" : [1e999, "\u00e9:", {}],` + "\n" + `"a": null} `, "", `[1,]`, `"x"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Parse(text)
		if (err == nil) != json.Valid([]byte(text)) {
			t.Fatal(err)
		}
		for nodes := []*Node{root}; err == nil && len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Items...) {
			if span := text[nodes[0].Start:nodes[0].End]; !json.Valid([]byte(span)) {
				t.Fatalf("%q is no value", span)
			}
		}
	})
}
