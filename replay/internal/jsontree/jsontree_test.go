package jsontree

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"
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

func FuzzTOMLAgreesWithItsLibrary(f *testing.F) {
	f.Add("a.b = [1, {c = 'x', d.e = true}, []] # note\n[[f.g]]\nh = 0x1F\n[f.g.i]\n[[f.g]]\n\"\" = -1_0\n[f]\nj = [\n# k\n1]")
	f.Fuzz(func(t *testing.T, text string) {
		root, err := ParseTOML(text)
		var want map[string]any
		if (err == nil) != (toml.Unmarshal([]byte(text), &want) == nil) {
			t.Fatal(err)
		}
		if err == nil && !sameShape(root, want) {
			t.Errorf("%v, want %v", root.Value(), want)
		}
	})
}

// sameShape compares all but floats, dates and times.
func sameShape(n *Node, value any) bool {
	switch value := value.(type) {
	case map[string]any:
		differs := func(member *Node) bool { return !sameShape(member, value[member.Key]) }
		return n.Is(Object) && len(n.Items) == len(value) && !slices.ContainsFunc(n.Items, differs)
	case []any:
		return n.Is(Array) && slices.EqualFunc(n.Items, value, sameShape)
	case string, bool, int64:
		return fmt.Sprint(n.Value()) == fmt.Sprint(value)
	}
	return value != nil
}
