package pyjson

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/rawjson"
)

//go:embed testdata/answers.json
var answers []byte

func TestAgreesWithPython(t *testing.T) {
	var cases [][3]string
	if err := json.Unmarshal(answers, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if got := Str([]byte(c[0])); got != c[2] {
			t.Errorf("Str(%s) is %q, want %q", c[0], got, c[2])
		}
		if c[0][0] == '"' && Quote(c[2]) != c[1] {
			t.Errorf("Quote gives %s, want %s", Quote(c[2]), c[1])
		}
	}
}

func TestARepeatedKeyOfALargeObjectKeepsItsPlace(t *testing.T) {
	raw := `{"k0": 0`
	for i := range 80 {
		raw += fmt.Sprintf(`, "k%d": %d`, i%40, i)
	}
	fields := Fields([]byte(raw + "}"))
	for i, f := range fields {
		if f.Key != fmt.Sprint("k", i) || string(f.Value) != fmt.Sprint(40+i) {
			t.Errorf("field %d is %s", i, f)
		}
	}
	if len(fields) != 40 {
		t.Errorf("%d fields", len(fields))
	}
}

func TestFields(t *testing.T) {
	if got := fmt.Sprintf("%s", Fields([]byte(` {"z": 1, "\u0061": {"b": "}"}, "z": [ 2 ]}`))); got != `[{z [ 2 ]} {a {"b": "}"}}]` {
		t.Error(got)
	}
	for raw, object := range map[string]bool{"{}": true, "": false, "[]": false, "null": false, `{"a": `: false} {
		if (Fields([]byte(raw)) != nil) != object {
			t.Errorf("%q: want an object: %t", raw, object)
		}
	}
}

func FuzzFields(f *testing.F) {
	f.Add([]byte(`{"a": [1.0, "\ud83d\ude00\n", null], "a": {}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		var want map[string]json.RawMessage
		if text := Str(raw); !json.Valid(raw) && text != string(raw) {
			t.Errorf("%q is not JSON, and gives %q", raw, text)
		}
		if !utf8.Valid(raw) || len(raw) > rawjson.MaxDepth || json.Unmarshal(raw, &want) != nil {
			return
		}
		got := map[string]json.RawMessage{}
		for _, f := range Fields(raw) {
			got[f.Key] = f.Value
		}
		if !maps.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%q has the fields %q, want %q", raw, got, want)
		}
	})
}
