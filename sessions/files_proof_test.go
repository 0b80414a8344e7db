package sessions_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// A witnessed event has the row of truth.jsonl that the real hook logged at it.
type witnessed struct {
	*sessions.Event
	row       rawjson.Value
	noHistory bool
}

// hashOf is the SHA-256 that the file really had at the event, or "" if there was none.
func (w witnessed) hashOf(path string) string { return w.row.Get("tree", path).Str() }

// had reports whether the file had that text at the event. Only file-history shows CRLF, so without it either line end
// will do.
func (w witnessed) had(path, text string) bool {
	want := w.hashOf(path)
	return hashOf(text) == want || w.noHistory && hashOf(strings.ReplaceAll(text, "\n", "\r\n")) == want
}

func hashOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// eachTreeRecording runs a test on the recordings that log the whole tree, with and without file-history.
func eachTreeRecording(t *testing.T, test func(t *testing.T, s *sessions.Session, events []witnessed, name string)) {
	for _, name := range []string{"orchard", "replies", "harbour"} {
		dir, shared := fixture.Recording(name), t.TempDir()
		truth, err := os.ReadFile(filepath.Join(dir, "truth.jsonl"))
		if err == nil {
			err = os.CopyFS(filepath.Join(shared, "projects"), os.DirFS(filepath.Join(dir, "projects")))
		}
		if err != nil {
			t.Fatal(err)
		}
		for name, dir := range map[string]string{name: dir, name + " without history": shared} {
			paths, _ := filepath.Glob(filepath.Join(dir, "projects", "*", "*.jsonl"))
			s := mustOpen(t, paths[0])
			t.Run(name, func(t *testing.T) { test(t, s, witness(s, truth, dir == shared), name) })
		}
	}
}

func witness(s *sessions.Session, truth []byte, noHistory bool) (events []witnessed) {
	key := func(p rawjson.Value) (k string) {
		for field := range strings.FieldsSeq("hook_event_name tool_use_id agent_id prompt last_assistant_message source") {
			k += p.Get(field).Str() + "\x00"
		}
		return k
	}
	rows := map[string][]rawjson.Value{}
	for line := range bytes.Lines(truth) {
		k := key(rawjson.Value(line).Get("payload"))
		rows[k] = append(rows[k], line)
	}
	for _, e := range s.Events() {
		if k := key(e.Payload()); len(rows[k]) > 0 {
			events, rows[k] = append(events, witnessed{e, rows[k][0], noHistory}), rows[k][1:]
		}
	}
	return events
}

func TestEachFileIsRightOrNotCertain(t *testing.T) {
	floor := map[string]int{
		"orchard": 700, "orchard without history": 300, "replies": 60, "replies without history": 60,
		"harbour": 500, "harbour without history": 450,
	}
	eachTreeRecording(t, func(t *testing.T, s *sessions.Session, events []witnessed, name string) {
		certain, doubted := 0, 0
		for _, e := range events {
			files := s.FilesAt(e.Event)
			listed := byPath(files.All())
			for path, f := range listed {
				switch want := e.hashOf(path); {
				case !f.Certain:
					doubted++
				case f.Absent != (want == "") || !f.Absent && !e.had(path, f.Text):
					t.Errorf("event %d (%s): %s is wrong: %s", e.Number, e.Name, path, f.Note)
				default:
					certain++
				}
			}
			for path, hash := range e.row.Get("tree").Members() {
				_, isListed := listed[string(path)]
				if !isListed && files.Unlisted() == "" && hash.Str() != events[0].hashOf(string(path)) {
					t.Errorf("event %d: %s has changed, and nothing says that it may have", e.Number, path)
				}
			}
		}
		t.Logf("%d certain and %d not, at %d events", certain, doubted, len(events))
		if certain < floor[name] {
			t.Errorf("only %d files are certain", certain)
		}
	})
}

func TestEachEditIsRightOrUnknown(t *testing.T) {
	eachTreeRecording(t, func(t *testing.T, s *sessions.Session, events []witnessed, _ string) {
		for _, e := range events {
			if e.Name != sessions.PreToolUse || e.Tool != "Edit" && e.Tool != "Write" {
				continue
			}
			path := strings.TrimPrefix(e.Path(), s.Root()+"/")
			if got := e.Before(); got.Known() && got.Text != e.row.Get("disk").Str() && !e.had(path, got.Text) {
				t.Errorf("event %d: the file before is wrong: %s", e.Number, got.Note)
			}
			post := slices.IndexFunc(events, func(p witnessed) bool {
				return p.Name == sessions.PostToolUse && p.ToolUseID == e.ToolUseID
			})
			if got := e.Left(); post >= 0 && got.Known() && !events[post].had(path, got.Text) {
				t.Errorf("event %d: the file after is wrong: %s", e.Number, got.Note)
			}
		}
	})
}

func TestEachDiffIsRightOrMarked(t *testing.T) {
	// A PermissionRequest hook rewrote a command to write note.txt, which the transcript never names.
	const traceless = "note.txt"
	eachTreeRecording(t, func(t *testing.T, _ *sessions.Session, events []witnessed, _ string) {
		hunks := func(patch string) string {
			_, rest, _ := strings.Cut(patch, "\n@@")
			if events[0].noHistory {
				return strings.ReplaceAll(rest, "\r\n", "\n")
			}
			return rest
		}
		for _, e := range events {
			if e.Name != sessions.Stop {
				continue
			}
			d := e.Diff("uncommitted")
			got, want := patches(d.Text), patches(e.row.Get("git_diff").Str())
			for _, side := range []map[string]string{got, want} {
				for path := range side {
					if hunks(got[path]) != hunks(want[path]) && !slices.Contains(d.Uncertain, path) && path != traceless {
						t.Errorf("event %d: %s is wrong and not marked: %s", e.Number, path, d.Note)
					}
				}
			}
			if d.Clean && len(want) > 0 {
				t.Errorf("event %d: the tree was not clean", e.Number)
			}
			head := e.DiffHead("uncommitted", 10)
			if !strings.HasPrefix(d.Text, head.Text) || len([]rune(head.Text))+head.Omitted != len([]rune(d.Text)) ||
				head.Clean != d.Clean || head.Note != d.Note {
				t.Errorf("event %d: %+v is not the head of %+v", e.Number, head, d)
			}
		}
	})
}

func TestWhatThePersonDidShowsInTheSessionsGitCommands(t *testing.T) {
	const header = "diff --git a/a.py b/a.py\nindex 1..2 100644\n--- a/a.py\n+++ b/a.py\n"
	const edit, dirty = header + "@@ -1,2 +1,2 @@\n-a\n+A\n b", header + "@@ -1,2 +1,2 @@\n a\n-old\n+b"
	for _, c := range []struct {
		steps, changes, uncertain string
		clean                     bool
	}{
		{"clean, git diff → " + strings.ReplaceAll(edit, "a.py", "b.py"), "", "b.py", false},
		{"clean, git diff --stat →  b.py | 2 +-", "", "b.py", false},
		{"clean, git diff | head → " + edit, "", "a.py", false},
		{"clean, read, edit, git diff", "", "", true},
		{"clean, read, edit, git diff HEAD -- a.py", "", "", true},
		{"clean, read, edit, git diff | head -0", "-a +A", "", false},
		{"clean, read, edit, git diff other", "-a +A", "", false},
		{"clean, read, edit, git diff → " + edit, "-a +A", "", false},
		{"clean, read, edit, git diff → " + header + "@@ -1,2 +1,2 @@\n-a\n-b\n+A\n+B", "", "a.py", false},
		{"git diff → " + dirty + ", read, edit", "-a -old +A +b", "", false},
		{"clean, read, edit, git log --oneline → abcdef1 x", "-a +A", "", false},
		{"clean, read, edit, git log --oneline → 1234567 mine\nabcdef1 x", "-a +A", "a.py", false},
		{"clean, read, ./fix.sh, edit", "-a +A", "a.py", false},
		{"read, edit, npm run lint -- --fix", "-a +A", "a.py", false},
		{"clean, read, edit, resume", "-a +A", "a.py", false},
	} {
		events := mustRead(t, tell("/p", "/p/a.py", c.steps+", reject").lines).Events()
		d := events[len(events)-1].Diff("uncommitted")
		var changes []string
		for line := range strings.SplitSeq(d.Text, "\n") {
			if len(line) > 1 && strings.Trim(line[:1], "+-") == "" && line[0] != line[1] {
				changes = append(changes, line)
			}
		}
		if strings.Join(changes, " ") != c.changes || strings.Join(d.Uncertain, " ") != c.uncertain || d.Clean != c.clean {
			t.Errorf("%q: changes %q, uncertain %q, clean %v", c.steps, changes, d.Uncertain, d.Clean)
		}
	}
}

// BenchmarkDiffGrowth asks, as a diff gate does, for the head of the diff at every stop of a session that edits a new
// file in each turn. Ten times the turns should take about ten times as long.
func BenchmarkDiffGrowth(b *testing.B) {
	for name, then := range map[string]string{"files": "ls", "commits": "git commit -qam x"} {
		for _, turns := range []int{300, 3000} {
			story := tell("/p", "", "clean")
			for i := range turns {
				story.path = fmt.Sprintf("/p/f%d.py", i)
				for _, step := range []string{"read", "edit", then, "stop"} {
					story.play(step)
				}
			}
			b.Run(fmt.Sprint(name, "/", turns), func(b *testing.B) {
				for b.Loop() {
					for _, e := range mustRead(b, story.lines).Events() {
						if e.Name == sessions.Stop {
							e.DiffHead("uncommitted", 16000)
						}
					}
				}
			})
		}
	}
}
