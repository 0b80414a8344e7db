package sessions_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

// told is all that a session tells, as text.
func told(fsys fs.FS, name string, memory *sessions.Memory) []string {
	s, err := sessions.OpenFS(fsys, name, "/"+name, sessions.Options{Memory: memory})
	if err != nil {
		return []string{err.Error()}
	}
	defer s.Close()
	all := []string{fmt.Sprint(s.Title(), s.Turns(), s.Notices(), s.Unhooked())}
	for _, e := range s.Events() {
		all = append(all, fmt.Sprint(e.ID(), e.Line, e.Time, string(e.Payload()), e.Transcript().Len(), len(e.Recorded()),
			e.Before()))
	}
	return all
}

func TestOpeningWithMemoryEqualsFreshOpen(t *testing.T) {
	paths, _ := filepath.Glob(fixture.Recording("*/projects/*/*.jsonl"))
	random := rand.New(rand.NewPCG(5, 6))
	for _, path := range paths {
		dir, name := filepath.Split(path)
		files := map[string][]byte{}
		for _, file := range append(sessions.AgentFiles(path), path) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			files[filepath.ToSlash(strings.TrimPrefix(file, dir))] = data
		}
		var memory sessions.Memory
		for percent := 30; percent < 120; percent += random.IntN(20) - 3 { // now and then they shrink
			cut := fstest.MapFS{}
			for file, data := range files {
				cut[file] = &fstest.MapFile{Data: data[:len(data)*min(percent, 100)/100]}
			}
			if got, want := told(cut, name, &memory), told(cut, name, nil); !slices.Equal(got, want) {
				t.Fatalf("%s differs at %d%%", name, percent)
			}
		}
	}
}
