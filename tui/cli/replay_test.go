package cli

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// execute runs a command in this process, and returns its output.
func execute(t *testing.T, args ...string) string {
	t.Helper()
	fixture.ScratchHome(t)
	var stdout, stderr bytes.Buffer
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	if err := root.Execute(); err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	return stdout.String()
}

type replayedEvent struct {
	Event int
	Name  string
	Edit  any
	Hooks []struct {
		Name, Outcome, Reason, Detail, Prompt string
		Focus                                 *struct{ Class, Level string }
		Trace                                 []any
	}
}

func events(t *testing.T, args ...string) []replayedEvent {
	t.Helper()
	var all []replayedEvent
	for line := range strings.Lines(execute(t, append(args, "--format", "json")...)) {
		var ev replayedEvent
		if err := json.Unmarshal([]byte(line), &ev); err != nil {
			t.Fatalf("%v in %.200s", err, line)
		}
		all = append(all, ev)
	}
	return all
}

func TestTheTrimmedDemoReplaysAsItsRecordingDoes(t *testing.T) {
	demo, shop := events(t, "demo"), events(t, "replay", fixture.Shop, "--hooks", "examples")
	for _, ev := range shop {
		for i, h := range ev.Hooks {
			ev.Hooks[i].Prompt = strings.Replace(h.Prompt, fixture.Recording("shop"), "/home/dev/.claude", 1)
		}
	}
	if len(demo) < 50 || !reflect.DeepEqual(demo, shop) {
		t.Errorf("%d events of the demo differ from the recording's %d; run go generate", len(demo), len(shop))
	}
}

func corpusFiles(t *testing.T) []string {
	var files []string
	err := filepath.WalkDir(fixture.Corpus(t), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".jsonl") {
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no corpus: %v", err)
	}
	return files
}

func TestEveryCorpusFileReplaysWithAReasonForEachDecision(t *testing.T) {
	for _, file := range corpusFiles(t) {
		for i, ev := range events(t, "replay", file, "--hooks", "examples") {
			if ev.Event != i+1 {
				t.Fatalf("%s: event %d is in place %d", file, ev.Event, i+1)
			}
			for _, h := range ev.Hooks {
				explained := h.Outcome == "passed" && h.Prompt != "" || h.Reason != "" && h.Detail != "" ||
					h.Focus != nil && h.Focus.Level != ""
				if h.Outcome == "error" || !explained || len(h.Trace) == 0 {
					t.Errorf("%s, event %d: %+v", file, ev.Event, h)
				}
			}
		}
	}
}
