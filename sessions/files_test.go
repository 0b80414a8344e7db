package sessions_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// eachRecording runs a test on every recorded session with its rows of truth.jsonl, with and without file-history.
func eachRecording(t *testing.T, test func(t *testing.T, s *sessions.Session, truth []rawjson.Value, history bool)) {
	for recording, paths := range recordedSessions {
		dir, shared := fixture.Recording(recording), t.TempDir()
		data, err := os.ReadFile(filepath.Join(dir, "truth.jsonl"))
		if err == nil {
			err = os.CopyFS(filepath.Join(shared, "projects"), os.DirFS(filepath.Join(dir, "projects")))
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			whole := mustOpen(t, path)
			var truth []rawjson.Value
			for line := range bytes.Lines(data) {
				if rawjson.Value(line).Get("payload", "session_id").Str() == whole.ID() {
					truth = append(truth, line)
				}
			}
			t.Run(recording, func(t *testing.T) { test(t, whole, truth, true) })
			t.Run(recording+" without history", func(t *testing.T) { test(t, mustOpen(t, shared+strings.TrimPrefix(path, dir)), truth, false) })
		}
	}
}

func TestBeforeIsTheFileThatWasOnDisk(t *testing.T) {
	checked := 0
	eachRecording(t, func(t *testing.T, s *sessions.Session, truth []rawjson.Value, history bool) {
		for _, row := range truth {
			payload := row.Get("payload")
			if payload.Get("hook_event_name").Str() != sessions.PreToolUse || !slices.Contains([]string{"Edit", "Write", "NotebookEdit"}, payload.Get("tool_name").Str()) {
				continue
			}
			e, err := s.Find(payload.Get("tool_use_id").Str())
			if err != nil {
				t.Fatal(err)
			}
			got, want := e.Before(), row.Get("disk").Str()
			if !history {
				want = strings.ReplaceAll(want, "\r\n", "\n")
			}
			// No record holds the whole of the one large file.
			if lost := !history && e.Label() == "src/rates.py"; got.Known() == lost || !lost && got.Text != want || got.Note == "" {
				t.Errorf("event %d, %s: got %+v, want %q", e.Number, e.Label(), got, want)
			}
			checked++
		}
	})
	if checked < 50 {
		t.Errorf("only %d edits were checked", checked)
	}
}

// patches splits a diff by file.
func patches(diff string) map[string]string {
	byFile := map[string]string{}
	for patch := range strings.SplitSeq(diff, "diff --git a/") {
		if name, _, found := strings.Cut(patch, " b/"); found {
			byFile[name] = patch
		}
	}
	return byFile
}

func TestDiffAtEachStopIsGits(t *testing.T) {
	eachRecording(t, func(t *testing.T, s *sessions.Session, truth []rawjson.Value, history bool) {
		// What no record shows: changes from before the session, and without the history a large file, a change by
		// sed and a rewind.
		allowed := map[string][]string{"/home/dev/atlas": {"TODO.md"}}[s.Root()]
		if s.ID() == mustOpen(t, fixture.Cleared).ID() {
			allowed = []string{"ledger/close.py", "ledger/post.py"}
		} else if !history {
			allowed = append(allowed, "src/rates.py", "src/cart.py", "ledger/close.py")
		}
		stops := slices.DeleteFunc(slices.Clone(s.Events()), func(e *sessions.Event) bool { return e.Name != sessions.Stop })
		truth = slices.DeleteFunc(slices.Clone(truth), func(row rawjson.Value) bool { return row.Get("payload", "hook_event_name").Str() != sessions.Stop })
		if len(stops) != len(truth) || len(stops) == 0 {
			t.Fatalf("%d stops, and %d were recorded", len(stops), len(truth))
		}
		for i, e := range stops {
			d, real := e.Diff("uncommitted"), truth[i].Get("git_diff").Str()
			got, want := patches(d.Text), patches(real)
			if d.Origin != sessions.Rebuilt || d.Clean != (real == "") || len(d.Files) != len(got) {
				t.Errorf("event %d: %s, clean %v, %d files", e.Number, d.Origin, d.Clean, len(d.Files))
			}
			for _, name := range d.Uncertain {
				if !slices.Contains(allowed, name) {
					t.Errorf("event %d: %s is uncertain: %s", e.Number, name, d.Note)
				}
				delete(got, name)
				delete(want, name)
			}
			for name, patch := range want {
				if !history && strings.Contains(patch, "\r") { // other line ends, and so other hashes
					_, patch, _ = strings.Cut(strings.ReplaceAll(patch, "\r", ""), "\n--- ")
					_, got[name], _ = strings.Cut(got[name], "\n--- ")
				}
				if got[name] != patch {
					t.Errorf("event %d: got\n%s\nwant\n%s", e.Number, got[name], patch)
				}
			}
			if len(got) != len(want) {
				t.Errorf("event %d: got\n%s\nwant\n%s", e.Number, d.Text, real)
			}
		}
	})
}

func TestStagedAndRefs(t *testing.T) {
	s := mustOpen(t, fixture.Commits)
	const all = "atlas/cache.py atlas/tiles.py atlas/zoom.py"
	for _, c := range []struct{ event, source, want string }{
		{"Stop:1", "staged", ""},
		{"Stop:2", "staged", "atlas/zoom.py"},
		{"Stop:2", "HEAD", "atlas/tiles.py atlas/zoom.py"},
		{"Stop:3", "HEAD^", all},
		{"Stop:3", "cbdbbcf", all},
		{"Stop:6", "c7fdecd", "atlas/cache.py atlas/tiles.py"},
		{"Stop:6", "HEAD~2", "atlas/cache.py atlas/zoom.py"},
		{"Stop:6", "HEAD~3", "unknown"},
		{"Stop:2", "c7fdecd", "unknown"},
		{"Stop:6", "origin/main", "unknown"},
		{"Stop:6", "HEAD^2", "unknown"},
		{"Stop:6", "HEAD^{tree}", "unknown"},
	} {
		e, err := s.Find(c.event)
		if err != nil {
			t.Fatal(err)
		}
		d := e.Diff(c.source)
		if got := changedFiles(d); got != c.want || d.Note == "" {
			t.Errorf("%s at %s: got %q, want %q (%s)", c.source, c.event, got, c.want, d.Note)
		}
	}
}

func changedFiles(d sessions.Diff) string {
	if !d.Known() {
		return "unknown"
	}
	var names []string
	for _, f := range d.Files {
		names = append(names, f.Path)
	}
	return strings.Join(names, " ")
}

func TestFilesDoNotDependOnTheOrderOfAsking(t *testing.T) {
	inOrder, backwards := mustOpen(t, fixture.Shop).Events(), mustOpen(t, fixture.Shop).Events()
	var wg sync.WaitGroup
	got := make([][2]sessions.Input, len(backwards))
	for i, e := range slices.Backward(backwards) {
		wg.Go(func() { got[i] = [2]sessions.Input{e.Diff("HEAD").Input, e.Before()} })
	}
	wg.Wait()
	for i, e := range inOrder {
		if want := [2]sessions.Input{e.Diff("HEAD").Input, e.Before()}; got[i] != want {
			t.Errorf("event %d: got %+v, want %+v", e.Number, got[i], want)
		}
	}
}

// withoutOriginals nulls the earlier text in the results of one edit in every so many.
func withoutOriginals(data []byte, every, first int) []byte {
	var out []byte
	n := 0
	for line := range bytes.Lines(data) {
		if original := rawjson.Value(line).Get("toolUseResult", "originalFile"); original.IsString() {
			if n++; n%every == first {
				_, tail, _ := bytes.Cut(line, []byte(`"originalFile":`))
				line = slices.Concat(line[:len(line)-len(tail)], bytes.Replace(tail, original, []byte("null"), 1))
			}
		}
		out = append(out, line...)
	}
	return out
}

func TestCorpusFilesAreRebuiltWhenTheirTextIsHidden(t *testing.T) {
	hidden, rebuilt := 0, 0
	err := filepath.WalkDir(fixture.Corpus(t), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".jsonl") {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		whole := mustRead(t, data)
		for _, hide := range [][2]int{{1, 0}, {2, 0}, {2, 1}} {
			for i, e := range mustRead(t, withoutOriginals(data, hide[0], hide[1])).Events() {
				got, want := e.Before(), whole.Events()[i].Before()
				if e.Diff("uncommitted").Note == "" || !want.Known() || got == want {
					continue
				}
				if hidden++; got.Known() {
					rebuilt++
				}
				if got.Known() && got.Text != want.Text {
					t.Errorf("%s:%d: a wrong text, %s", path, e.Line, got.Note)
				}
			}
		}
		return nil
	})
	if t.Logf("rebuilt %d of %d", rebuilt, hidden); err != nil || rebuilt < hidden/3 || hidden == 0 {
		t.Errorf("rebuilt %d of %d: %v", rebuilt, hidden, err)
	}
}

func mustRead(t testing.TB, data []byte) *sessions.Session {
	t.Helper()
	s, err := sessions.Read(bytes.NewReader(data), sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// BenchmarkFiles asks for the file before every edit and the diff at every stop, of the transcript that
// HOOKTUI_TRANSCRIPT names or else a recorded one. Opening it is not timed.
func BenchmarkFiles(b *testing.B) {
	path := os.Getenv("HOOKTUI_TRANSCRIPT")
	if path == "" {
		path = fixture.Shop
	}
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		s := mustOpen(b, path)
		b.SetBytes(s.Size())
		b.StartTimer()
		for _, e := range s.Events() {
			if e.Before(); e.Name == sessions.Stop {
				e.Diff("uncommitted")
			}
		}
		s.Close()
	}
}
