package claude

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func resumed(t *testing.T, path string, data, saved []byte) (core.Transcript, func() []byte) {
	got, bookmark, err := resume(core.Opened{Handle: core.InMemory(data), Path: path}, saved, 4<<10)
	if err != nil {
		t.Fatal(err)
	}
	return got, bookmark
}

// ending is what hooks ask about the end of a transcript and about one other line.
func ending(t core.Transcript, other int) []any {
	facts := []any{t.Len(), t.Offset(), append([]int{}, t.Prompts()...)}
	for _, i := range []int{t.Len() - 1, t.Len() - 2, t.Len() - 9, t.TurnStart(), other} {
		uses := append([]core.Use{}, t.UsesOn(i)...)
		facts = append(facts, t.Type(i), t.ToolsOnly(i), t.Raw(i), t.Line(i), t.Usage(i), uses)
	}
	return facts
}

// roughened repeats some lines, and damages or pads others.
func roughened(data []byte, random *rand.Rand) (out []byte) {
	lines := slices.Collect(bytes.Lines(data))
	for i, line := range lines {
		switch random.IntN(25) {
		case 0:
			out = append(out, lines[random.IntN(i+1)]...)
		case 1:
			out = append(out, line[:random.IntN(len(line))]...)
		case 2:
			out = append(out, "\r\n\uFEFF "...)
		}
		out = append(out, line...)
	}
	return out
}

func TestResumedTranscriptEqualsWholeOne(t *testing.T) {
	paths, _ := filepath.Glob(fixture.Recording("*/projects/*/*.jsonl"))
	agents, _ := filepath.Glob(fixture.Recording("*/projects/*/*/subagents/*.jsonl"))
	random := rand.New(rand.NewPCG(1, 2))
	cuts, shortcuts, waits := 0, 0, 0
	for _, path := range append(paths, agents...) {
		clean, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, data := range [][]byte{clean, roughened(clean, random)} {
			var saved []byte
			for size := 0; size < len(data); {
				size = max(0, min(len(data), size+random.IntN(30<<10)-3<<10)) // now and then it shrinks
				if random.IntN(2) == 0 {
					size += bytes.IndexByte(data[size:], '\n') + 1
				}
				want := indexOf(path, data[:size])
				got, bookmark := resumed(t, path, data[:size], saved)
				other := random.IntN(want.Len() + 1)
				facts := ending(got, other)
				for i, fact := range ending(want.whole(), other) {
					if !reflect.DeepEqual(facts[i], fact) {
						t.Fatalf("%s at %d bytes: fact %d is %+v, want %+v", path, size, i, facts[i], fact)
					}
				}
				p, isPaged := got.Key().(*paged)
				if isPaged && p.hasWhole.Load() {
					t.Fatalf("%s at %d bytes: the whole file was read for a few lines", path, size)
				}
				if random.IntN(4) > 0 {
					why := got.Key().(core.TranscriptFile).Waiting(got.Len())
					if why != want.Waiting(want.Len()) {
						t.Fatalf("%s at %d bytes: waiting is %q, want %q", path, size, why, want.Waiting(want.Len()))
					}
					if why != "" {
						waits++
					} else if isPaged && !p.hasWhole.Load() {
						shortcuts++
					}
				}
				if random.IntN(10) == 0 && !slices.Equal(got.Uses(), want.Uses()) {
					t.Fatalf("%s at %d bytes: the calls differ", path, size)
				}
				saved, cuts = bookmark(), cuts+1
			}
		}
	}
	if shortcuts < cuts/10 || waits == 0 {
		t.Errorf("of %d cuts, only %d took the shortcut and %d waited", cuts, shortcuts, waits)
	}
}

func TestBookmarkThatDoesNotFitIsIgnored(t *testing.T) {
	data, err := os.ReadFile(fixture.Shop)
	if err != nil {
		t.Fatal(err)
	}
	_, bookmark := resumed(t, "a.jsonl", data[:len(data)-50<<10], nil)
	saved := bookmark()
	_, shifted, _ := bytes.Cut(data, []byte("\n"))
	for name, c := range map[string]struct{ data, saved []byte }{
		"a line removed": {shifted, saved},
		"truncated":      {data[:len(data)/2], saved},
		"half saved":     {data, saved[:len(saved)/2]},
		"nonsense":       {data, []byte(`{"Offsets":[0,-5],"Lines":[0,1]}`)},
	} {
		got, _ := resumed(t, "a.jsonl", c.data, c.saved)
		if saved == nil || !reflect.DeepEqual(ending(got, 0), ending(indexOf("a.jsonl", c.data).whole(), 0)) {
			t.Errorf("%s: the lines differ", name)
		}
	}
}
