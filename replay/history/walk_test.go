package history

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/sessions"
)

// turn is a prompt and a call, on a day of March 2026.
func turn(id string, day int) string {
	head := fmt.Sprintf(`{"sessionId":"s","cwd":"/p","timestamp":"2026-03-%02dT10:00:00Z","uuid":"%s`, day, id)
	return head + `1","type":"user","message":{"content":"go"}}` + "\n" +
		head + `2","type":"assistant","message":{"content":[{"type":"tool_use","id":"` + id + `","name":"Bash","input":{"command":"ls"}}]}}` + "\n" +
		head + `3","type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"` + id + `","content":"ok"}]}}` + "\n"
}

func march(day int) time.Time { return time.Date(2026, 3, day, 0, 0, 0, 0, time.UTC) }

func history(t *testing.T) string {
	dir := t.TempDir()
	for i, file := range [][2]string{
		{"z-first", turn("a", 1)}, {"broken", "not a transcript\n"}, {"resumed", turn("a", 1) + turn("b", 5)}, {"lookalike", turn("c", 1)},
	} {
		path := filepath.Join(dir, file[0]+".jsonl")
		if err := os.WriteFile(path, []byte(file[1]), 0o600); err != nil || os.Chtimes(path, time.Time{}, march(2+2*i)) != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// walked lists each source with the prompts and calls that count.
func walked(t *testing.T, q Query) (lines []string) {
	b, errs := Find(q)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	var last, total int64
	b.Progress = func(done, of int64) {
		if done < last {
			t.Errorf("progress fell from %d to %d", last, done)
		}
		last, total = done, of
	}
	walk(b, nil, func(o *openSource) (counted []string, err error) {
		for _, ev := range o.Session.Events() {
			if o.Counts(ev) && (ev.Name == "UserPromptSubmit" || ev.Name == "PreToolUse") {
				counted = append(counted, ev.Label()+ev.ToolUseID)
			}
		}
		return counted, nil
	}, func(src Source, counted []string, err error) {
		if err != nil {
			counted = []string{"unreadable"}
		}
		lines = append(lines, fmt.Sprint(strings.TrimSuffix(filepath.Base(src.Path), ".jsonl"), counted))
	})
	if last != total || total == 0 {
		t.Errorf("progress ended at %d of %d", last, total)
	}
	return lines
}

func TestCopiesCountOnceAndABadFileStopsNothing(t *testing.T) {
	dir := history(t)
	got := walked(t, Query{Paths: []string{dir, filepath.Join(dir, "resumed.jsonl")}})
	if !slices.Equal(got, []string{"z-first[go lsa]", "resumed[go lsb]", "lookalike[go lsc]", "broken[unreadable]"}) {
		t.Errorf("got %q", got)
	}
}

func TestSinceGoesByTheTimeOfEvents(t *testing.T) {
	if got, want := walked(t, Query{Paths: []string{history(t)}, Since: march(5)}), []string{"resumed[go lsb]", "lookalike[]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseSince(t *testing.T) {
	for text, want := range map[string]time.Time{
		"7d": march(13), "2W": march(6), " 48h ": march(18), "1.5d": march(18).Add(12 * time.Hour), "2026-03-01": march(1),
		"2026-03-01 02:00": march(1).Add(2 * time.Hour), "2026-03-01T02:00:00+02:00": march(1),
		"": {}, "7": {}, "-1d": {}, "nand": {}, "03/01/2026": {},
	} {
		if got, err := ParseSince(text, march(20)); !got.Equal(want) || want.IsZero() != (err != nil) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestAFileCountsOnceUnderALinkedFolder(t *testing.T) {
	dir := history(t)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	t.Chdir(link)
	const name = "resumed.jsonl"
	paths := []string{name, filepath.Join(link, name), filepath.Join(dir, name), "../" + filepath.Base(dir) + "/" + name}
	if b, errs := Find(Query{Paths: paths}); len(b.Sources) != 1 || len(errs) > 0 {
		t.Errorf("found %v, with %v", b.Sources, errs)
	}
}

// tallyingJudge counts its calls.
type tallyingJudge struct{ calls int }

func (j *tallyingJudge) Judge(replay.Inquiry) (string, error) {
	j.calls++
	return `{"block":false,"reasoning":""}`, nil
}

func TestARehearsalAsksWhatTheScanAsks(t *testing.T) {
	hooks, err := gatefile.Parse("g.yaml", `version: 1
hooks:
  - {name: any, kind: llm_gate, events: [PreToolUse], prompt: p, message: m}
  - {name: other, kind: llm_gate, events: [PreToolUse], prompt: p, message: m}`)
	if err != nil {
		t.Fatal(err)
	}
	hooks[1].Client = sessions.Codex
	b, _ := Find(Query{Paths: []string{history(t)}})
	b.Serial = true
	var rehearsed, scanned tallyingJudge
	asking := func(j replay.Judge) replay.Options {
		return replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk, Judge: j}}
	}
	Rehearse(b, asking(&rehearsed), Version{Hooks: hooks})
	Scan{Hooks: hooks, Options: asking(&scanned), Notice: t.Logf}.Run(b)
	if rehearsed.calls != 3 || scanned.calls != 3 {
		t.Errorf("%d calls rehearsed and %d made, want one for each of the 3 tool calls", rehearsed.calls, scanned.calls)
	}
}
