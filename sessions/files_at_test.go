package sessions_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

func byPath(files []sessions.File) map[string]sessions.File {
	all := map[string]sessions.File{}
	for _, f := range files {
		all[f.Path] = f
	}
	return all
}

func TestFilesAtAreThoseThatWereOnDisk(t *testing.T) {
	certain := 0
	eachRecording(t, func(t *testing.T, s *sessions.Session, truth []rawjson.Value, history bool) {
		for _, row := range truth {
			disk, payload := row.Get("disk"), row.Get("payload")
			at := slices.IndexFunc(s.Events(), func(e *sessions.Event) bool {
				return e.Name == payload.Get("hook_event_name").Str() && e.ToolUseID == payload.Get("tool_use_id").Str()
			})
			if disk == nil {
				continue
			}
			e, want := s.Events()[at], disk.Str()
			if !history {
				want = strings.ReplaceAll(want, "\r\n", "\n")
			}
			switch got := byPath(s.FilesAt(e).All())[e.Label()]; {
			case !got.Certain && history:
				t.Errorf("event %d: %s is not certain: %s", e.Number, e.Label(), got.Note)
			case !got.Certain:
			case got.Text != want || got.Absent != disk.IsNull():
				t.Errorf("event %d: got %+v, want %s", e.Number, got, disk)
			default:
				certain++
			}
		}
	})
	if certain < 80 {
		t.Errorf("only %d files were checked", certain)
	}
}

func TestFilesSinceLeadFromEventToEvent(t *testing.T) {
	eachRecording(t, func(t *testing.T, s *sessions.Session, _ []rawjson.Value, _ bool) {
		var last sessions.Files
		disk := map[string]sessions.File{}
		for _, e := range s.Events() {
			files := s.FilesAt(e)
			maps.Copy(disk, byPath(files.Since(last)))
			last = files
			for _, want := range files.All() {
				got, written := disk[want.Path]
				if !written || got.Text != want.Text || got.Absent != want.Absent || got.Certain != want.Certain {
					t.Errorf("event %d: got %+v, want %+v", e.Number, got, want)
				}
			}
			if again := files.Since(files); len(again) > 0 {
				t.Errorf("event %d differs from itself in %v", e.Number, again)
			}
		}
	})
}

// The hashes and the files are those that git printed in the recording.
func TestCommitsAndTheIndex(t *testing.T) {
	s := mustOpen(t, fixture.Commits)
	at := func(ref string) sessions.Files {
		e, err := s.Find(ref)
		if err != nil {
			t.Fatal(err)
		}
		return s.FilesAt(e)
	}
	if files := at("Stop:2"); len(files.Commits()) > 0 || len(files.Staged()) != 1 || files.Staged()[0].Path != "atlas/zoom.py" {
		t.Errorf("after git add zoom.py: commits %v, staged %v", files.Commits(), files.Staged())
	}
	commits := at("Stop:last").Commits()
	if len(commits) != 2 || commits[0].Hash != "c7fdecd" || commits[1].Hash != "408da0d" {
		t.Fatalf("got %v", commits)
	}
	for i, want := range []string{"TODO.md atlas/cache.py atlas/tiles.py atlas/zoom.py", "atlas/cache.py"} {
		if got := strings.Join(slices.Sorted(maps.Keys(byPath(commits[i].Files))), " "); got != want {
			t.Errorf("commit %d changes %s, want %s", i, got, want)
		}
	}
}

func TestANoteNamesTheEventOfItsCause(t *testing.T) {
	write := fixture.Call("w", "Write", fixture.Object{"file_path": "/r/a.txt", "content": "a"})
	hook := fixture.Object{"type": "attachment", "attachment": fixture.Object{
		"type": "hook_success", "hookEvent": "PostToolUse", "hookName": "PostToolUse:Write", "toolUseID": "w",
	}}
	// The events are the start, the prompt, the Write's two, and then those of each case.
	for want, cause := range map[string]fixture.Object{
		"a PostToolUse hook (event 4)": hook,
		"(event 5)":                    fixture.Call("b", "Bash", fixture.Object{"command": "sort b > a.txt"}),
		"(before event 5)":             fixture.User("<bash-input>sort b > a.txt</bash-input>"),
	} {
		lines := []fixture.Object{
			fixture.User("go"), write, fixture.Result("w", false), cause, fixture.User("on"), fixture.Assistant("Done."),
		}
		for _, line := range lines {
			line["cwd"] = "/r"
		}
		s := readInput(t, fixture.Transcript(lines...), sessions.Options{})
		got := byPath(s.FilesAt(s.Events()[len(s.Events())-1]).All())["a.txt"].Note
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
