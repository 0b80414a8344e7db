package checkout_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/sessions"
)

// A truth is what a hook of a recorded session saw.
type truth struct {
	Payload struct {
		Name  string `json:"hook_event_name"`
		Call  string `json:"tool_use_id"`
		Agent string `json:"agent_id"`
	}
	Tree map[string]string
	Head string
	Diff *string `json:"git_diff"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCopy(t testing.TB, o checkout.Options) *checkout.Copy {
	t.Helper()
	c, err := checkout.New(o)
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

// texts reads a working tree. A link is "-> target".
func texts(top string) map[string]string {
	found := map[string]string{}
	_ = fs.WalkDir(os.DirFS(top), ".", func(name string, d fs.DirEntry, _ error) error {
		switch {
		case name == ".git" && d.IsDir():
			return fs.SkipDir
		case d.Type()&fs.ModeSymlink != 0:
			found[name] = "-> " + must(os.Readlink(filepath.Join(top, name)))
		case !d.IsDir():
			found[name] = string(must(os.ReadFile(filepath.Join(top, name))))
		}
		return nil
	})
	return found
}

func cloneRecording(t testing.TB, name string) (*fixture.Repo, *sessions.Session) {
	dir := fixture.Recording(name)
	r := fixture.NewRepo(t)
	r.Must("rm -rf .git && git clone -qb main '" + filepath.Join(dir, "repo.bundle") + "' .")
	s := must(sessions.Open(must(filepath.Glob(dir + "/projects/*/*.jsonl"))[0], sessions.Options{}))
	t.Cleanup(func() { s.Close() })
	return r, s
}

// truthOf pairs the events with the rows of the recording, in their order.
func truthOf(t *testing.T, name string, s *sessions.Session) map[*sessions.Event]truth {
	rows := fixture.ReadLines[truth](t, filepath.Join(fixture.Recording(name), "truth.jsonl"))
	paired := map[*sessions.Event]truth{}
	for _, e := range s.Events() {
		i := slices.IndexFunc(rows, func(r truth) bool {
			return r.Payload.Name == e.Name && r.Payload.Agent == e.AgentID && r.Payload.Call == e.Field("tool_use_id")
		})
		if i >= 0 {
			paired[e] = rows[i]
			rows = slices.Delete(rows, i, i+1)
		}
	}
	if len(paired) < len(s.Events())*9/10 {
		t.Fatalf("only %d of %d events have a row", len(paired), len(s.Events()))
	}
	return paired
}

func TestACopyEqualsTheRecordedTreeAtEveryEvent(t *testing.T) {
	for _, test := range []struct {
		name, change string
		marked       float64 // the most uncertain files for each event, on average
	}{
		{"orchard", "true", 2},
		{"replies", "true", 0.5},
		{"harbour", "true", 1.5},
		{"orchard", "git reset -q --hard HEAD~ && git remote remove origin && " +
			"git reflog expire --expire=now --all && git gc -q --prune=now", 4.5},
	} {
		t.Run(test.name, func(t *testing.T) {
			r, s := cloneRecording(t, test.name)
			r.Must(test.change)
			c := newCopy(t, checkout.Options{Session: s, Project: r.Dir, Unconfined: true})
			rows, marked := truthOf(t, test.name, s), 0
			for _, e := range s.Events() {
				check(t, c.Move(e))
				marked += len(c.Uncertain())
				if row, ok := rows[e]; ok {
					compare(t, r, c, e, row, test.change == "true")
				}
			}
			mean := float64(marked) / float64(len(s.Events()))
			t.Logf("%.1f uncertain files for each event; at the end %v", mean, c.Uncertain())
			if mean > test.marked {
				t.Errorf("%.1f files are marked for each event, want at most %v", mean, test.marked)
			}

			first := s.Events()[0]
			check(t, c.Move(first))
			fresh := filepath.Join(t.TempDir(), "then")
			state := must(checkout.Write(s, r.Dir, first, fresh))
			if differ := gitstore.Differences(texts(fresh), texts(c.Top())); len(differ) > 0 ||
				!slices.Equal(state.Uncertain, c.Uncertain()) {
				t.Errorf("a copy that was moved back differs from a new one in %v, or in what it marks", differ)
			}
		})
	}
}

func compare(t *testing.T, r *fixture.Repo, c *checkout.Copy, e *sessions.Event, row truth, hasCommits bool) {
	// No record shows these changes. The person edited NOTES.md after the commit, and in replies a PermissionRequest
	// hook rewrote a command so that it wrote note.txt.
	noTrace := func(name string) bool {
		return name == "note.txt" || name == "NOTES.md" && strings.HasPrefix(row.Head, "4f3a803")
	}
	got := texts(c.Top())
	for name, text := range got {
		got[name] = fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
	}
	wrong := gitstore.Differences(got, row.Tree)
	for _, name := range wrong {
		if c.Source(name).Certain && !noTrace(name) {
			t.Errorf("event %d (%s): %s is wrong, and not marked: %s", e.Number, e.Name, name, c.Source(name).Note)
		}
	}
	if hasCommits && c.State().Commit != row.Head {
		t.Errorf("event %d: HEAD is %s, want %s", e.Number, c.State().Commit, row.Head)
	}
	if row.Diff == nil {
		return
	}
	diff := r.Must("cd '" + c.Top() + "' && git diff")
	must(c.Restore())
	if got, want := without(diff, wrong), without(*row.Diff, wrong); hasCommits && got != want {
		t.Errorf("event %d: git diff prints\n%s\nwant\n%s", e.Number, got, want)
	}
	rebuilt := e.Diff("uncommitted")
	unsure := append(slices.Clone(rebuilt.Uncertain), wrong...)
	if got, want := without(rebuilt.Text, unsure), without(*row.Diff, unsure); got != want {
		t.Errorf("event %d: the rebuilt diff is\n%s\nwant\n%s", e.Number, got, want)
	}
}

// without leaves some files out of a diff.
func without(diff string, names []string) (kept string) {
	for part := range strings.SplitSeq(diff, "diff --git a/") {
		if name, _, _ := strings.Cut(part, " "); !slices.Contains(names, name) {
			kept += part
		}
	}
	return kept
}
