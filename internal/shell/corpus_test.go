package shell

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// bashCommands returns the command of every Bash call in the transcripts under root.
func bashCommands(t testing.TB, root string) []string {
	var commands []string
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".jsonl" {
			return err
		}
		data, err := os.ReadFile(path)
		for line := range bytes.Lines(data) {
			var record struct {
				Message struct {
					Content []struct {
						Name  string
						Input struct{ Command string }
					}
				}
			}
			if !bytes.Contains(line, []byte(`"Bash"`)) || json.Unmarshal(line, &record) != nil {
				continue
			}
			for _, block := range record.Message.Content {
				if block.Name == "Bash" {
					commands = append(commands, block.Input.Command)
				}
			}
		}
		return err
	})
	if err != nil || len(commands) == 0 {
		t.Fatalf("%d commands: %v", len(commands), err)
	}
	return commands
}

func TestCorpus(t *testing.T) {
	commands, faulty := bashCommands(t, fixture.Corpus(t)), 0
	for _, text := range commands {
		line := Parse(text)
		checkInvariants(t, line)
		if line.Err != nil {
			faulty++
			t.Logf("%.80q: %v", text, line.Err)
			if len(line.Commands) == 0 {
				t.Errorf("%q: nothing was salvaged", text)
			}
		}
		// Following a command with a syntax error must not hide the first one.
		if after := Parse(text + "\n)"); len(line.Commands) > 0 && after.Commands[0].Raw != line.Commands[0].Raw {
			t.Errorf("%q: salvaged %q, want %q", text, after.Commands[0].Raw, line.Commands[0].Raw)
		}
	}
	t.Logf("%d commands, %d with faulty syntax", len(commands), faulty)
}

func BenchmarkParse(b *testing.B) {
	commands := bashCommands(b, fixture.Recording("commits"))
	for i := 0; b.Loop(); i++ {
		Parse(commands[i%len(commands)])
	}
}
