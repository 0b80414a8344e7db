package sessions_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions"
)

// A codexTruth is what a hook of the real client got and found.
type codexTruth struct {
	Payload json.RawMessage
	Lines   int `json:"transcript_lines"`
	Disk    map[string]*string
	GitDiff string `json:"git_diff"`
	event   *sessions.Event
}

func openCodex(t testing.TB, path string) *sessions.Session {
	t.Helper()
	s, err := sessions.Open(path, sessions.Options{Extra: func(string) bool { return true }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

var wallTime = regexp.MustCompile(`Wall time: [\d.]+`)

// comparablePayload is a payload in its own key order, without its wall time, its folder and the members named.
func comparablePayload(payload []byte, without map[string]string) string {
	var out strings.Builder
	for key, value := range rawjson.Value(payload).Members() {
		var decoded any
		_ = json.Unmarshal(value, &decoded)
		if strings.HasSuffix(string(key), "transcript_path") {
			decoded = filepath.Base(value.Str())
		}
		if text, _ := json.Marshal(decoded); without[string(key)] == "" {
			out.WriteString(string(key) + "=" + wallTime.ReplaceAllString(string(text), "") + " ")
		}
	}
	return out.String()
}

// pairCodex gives each recorded payload the event that reproduces it, and lists the events that are left over.
func pairCodex(t *testing.T, name string) (truths []codexTruth, extra []*sessions.Event) {
	data, err := os.ReadFile(filepath.Join(fixture.Recording(name), "truth.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		truths = append(truths, codexTruth{})
		if err := json.Unmarshal(line, &truths[len(truths)-1]); err != nil {
			t.Fatal(err)
		}
	}
	paths, _ := filepath.Glob(filepath.Join(fixture.Recording(name), "codex-home/sessions/*/*/*/*"))
	for _, path := range paths {
		events := openCodex(t, path).Events()
		if events[0].AgentID != "" {
			continue
		}
		for _, e := range events {
			lost := map[string]string{"tool_use_id": e.Doubts()["tool_use_id"]}
			got := comparablePayload(e.Payload(), lost)
			i := slices.IndexFunc(truths, func(truth codexTruth) bool {
				return truth.event == nil && bytes.Contains(truth.Payload, []byte(e.Name)) &&
					comparablePayload(truth.Payload, lost) == got
			})
			if i < 0 {
				extra = append(extra, e)
			} else {
				truths[i].event = e
			}
		}
	}
	return truths, extra
}

func TestCodexPayloadsAreThoseRecorded(t *testing.T) {
	for _, name := range []string{"codex-orchard", "codex-replies"} {
		truths, extra := pairCodex(t, name)
		for _, truth := range truths {
			e := truth.event
			switch {
			case rawjson.Value(truth.Payload).Get("source").Str() == "clear": // no record tells it from startup
				extra = slices.DeleteFunc(extra, func(e *sessions.Event) bool { return e.Field("source") == "startup" })
			case e == nil:
				t.Errorf("%s: not reproduced: %.700s", name, truth.Payload)
			case e.Transcript().Len() != truth.Lines && !racesWithNext(e, truth.Lines):
				t.Errorf("%s: %s %s is cut at %d, want %d", name, e.ID(), e.Name, e.Transcript().Len(), truth.Lines)
			}
		}
		for _, e := range extra {
			t.Errorf("%s: invented: %.700s", name, e.Payload())
		}
	}
}

// racesWithNext reports whether the hook also saw the item of a call that ran beside its own.
func racesWithNext(e *sessions.Event, lines int) bool {
	return e.Name == sessions.PostToolUse && lines == e.Transcript().Len()+1
}

func TestCodexFilesAreThoseOnDisk(t *testing.T) {
	truths, _ := pairCodex(t, "codex-orchard")
	known := 0
	for _, truth := range truths {
		e := truth.event
		if e == nil || e.Kind() != sessions.KindPatch || e.Name != sessions.PreToolUse {
			continue
		}
		for _, file := range e.PerFile() {
			want, listed := truth.Disk[cmp.Or(file.Call().Section.MovedFrom, file.Path())]
			if !listed {
				t.Fatalf("event %s: the hook did not see %s among %v", e.ID(), file.Path(), truth.Disk)
			}
			if before := file.Before(); before.Known() {
				known++
				if before.Text != *cmp.Or(want, new("")) {
					t.Errorf("event %s: %s was not %q", e.ID(), file.Path(), before.Text)
				}
			}
		}
	}
	if known < 8 {
		t.Errorf("only %d files are known", known)
	}
}

// With a repository that holds the files as the first patches found them, a stop's diff is the one that git printed.
func TestCodexDiffBuildsOnTheFirstCommit(t *testing.T) {
	truths, _ := pairCodex(t, "codex-orchard")
	repo, met := fixture.NewRepo(t), map[string]bool{}
	for _, truth := range truths {
		for path, text := range truth.Disk {
			if !met[path] && text != nil {
				repo.Write(strings.TrimPrefix(path, "/home/dev/orchard/"), *text)
			}
			met[path] = true
		}
	}
	repo.Must("git add -A && git commit -qm start")
	data, _ := os.ReadFile(fixture.CodexOrchard)
	data = bytes.ReplaceAll(data, []byte("65c739aea8837304c2acea61b0ae4bda9a561cb6"),
		[]byte(strings.TrimSpace(repo.Must("git rev-parse HEAD"))))
	s, err := sessions.Read(bytes.NewReader(data), sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s.UseProject(repo.Dir)
	stop, _ := s.Find("Stop:3")
	if head := s.FilesAt(stop).Head(); head.Hash == "" || head.Guess {
		t.Errorf("the base is %+v", head)
	}
	i := slices.IndexFunc(truths, func(truth codexTruth) bool { return truth.event != nil && truth.event.ID() == stop.ID() })
	for _, want := range strings.Split(truths[i].GitDiff, "diff --git ") {
		if got := stop.Diff("uncommitted").Text; !strings.Contains(got, want) && !strings.Contains(want, "pruning.md") {
			t.Errorf("the diff lacks:\n%s\nIt is:\n%s", want, got)
		}
	}
	for _, file := range s.FilesAt(stop).All() {
		if file.Path == "orchard/layout.py" && !strings.HasPrefix(file.Text, "ROWS = 14\n") {
			t.Errorf("the moved file is %+v", file)
		}
	}
}

func TestCodexHookEffects(t *testing.T) {
	for path, want := range map[string][]string{
		fixture.CodexOrchard: {
			"SessionStart context", "UserPromptSubmit context", "PreToolUse blocked", "PostToolUse context",
			"PreToolUse blocked", "Stop blocked", "UserPromptSubmit blocked", "PostToolUse context",
			"PreToolUse blocked", "PreToolUse blocked",
		},
		fixture.CodexReplies: {
			"PreToolUse blocked", "PreToolUse rewrote", "PreToolUse context", "PostToolUse blocked",
			"PostToolUse blocked", "PostToolUse context", "Stop blocked",
		},
	} {
		var got []string
		for _, e := range openCodex(t, path).Events() {
			for _, run := range e.Recorded() {
				got = append(got, e.Name+" "+run.Outcome)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// A live hook reads a file that ends at the event. It must find the calls there that a replay gives it.
func TestCodexCutReadsAsTheLiveFile(t *testing.T) {
	describe := func(t sessions.Transcript) (uses []string) {
		for i, u := range t.Uses() {
			_, errored := t.Result(i)
			uses = append(uses, fmt.Sprint(u.Line, u.Name, u.Path, errored))
		}
		return uses
	}
	for _, path := range []string{fixture.CodexOrchard, fixture.CodexReplies} {
		for _, e := range openCodex(t, path).Events() {
			data, _ := os.ReadFile(e.Transcript().Path())
			live := describe(sessions.ParseTranscript("", data[:e.Transcript().Offset()]))
			if replayed := describe(e.Transcript()); !slices.Equal(live, replayed) {
				t.Fatalf("event %s:\n live %q\nreplay %q", e.ID(), live, replayed)
			}
			if given, _ := sessions.NewEvent(e.Payload(), sessions.Inputs{}); given.Client() != "codex" ||
				sessions.TranscriptPath(given) != e.Transcript().Path() {
				t.Errorf("event %s is from %s, and reads %s", e.ID(), given.Client(), sessions.TranscriptPath(given))
			}
		}
	}
}
