package pyjson

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"testing"
)

//go:embed testdata/answers.json
var answers []byte

// dumps is json.dumps(json.loads(raw)), which puts the spelling that keys are compared by to the test.
func dumps(raw []byte) string { return render(raw, dumpScalar) }

func TestAgreesWithPython(t *testing.T) {
	var cases [][3]string
	if err := json.Unmarshal(answers, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if got := [3]string{c[0], dumps([]byte(c[0])), Str([]byte(c[0]))}; got != c {
			t.Errorf(" got %q\nwant %q", got, c)
		}
		if c[0][0] == '"' && Quote(c[2]) != c[1] {
			t.Errorf("Quote gives %s, want %s", Quote(c[2]), c[1])
		}
	}
}

func TestDumpsKeepsLoneSurrogates(t *testing.T) {
	if got := dumps([]byte(`"\uD83D\u0041"`)); got != `"\ud83dA"` {
		t.Error(got)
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

func FuzzDumps(f *testing.F) {
	f.Add([]byte(`{"a": [1.0, "\ud83d\ude00\n", null], "a": {}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		Str(raw)
		if once := dumps(raw); dumps([]byte(once)) != once {
			t.Errorf("%q gives %q, which is not stable", raw, once)
		}
	})
}
