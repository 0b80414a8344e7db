//go:build unix

package judge

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay"
)

const verdict = `{"block":true,"reasoning":"A print is left."}`

var question = replay.Inquiry{
	System: "Be strict.\n", Prompt: "Is $HOME 'fine'?\r\n€ ", Model: "medium",
	Schema: []byte(`{"properties":{"block":{"type":"boolean"},"reasoning":{"type":"string"}},"required":["block","reasoning"]}`),
}

func read(t *testing.T, parts ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestACommandGetsTheInquiryExactly(t *testing.T) {
	reply, err := New(Options{Command: `cat; printf '|%s' "$HOOKTUI_SYSTEM" "$HOOKTUI_MODEL" "$HOOKTUI_SCHEMA" "$HOOKTUI_JUDGING"`}).Judge(question)
	if want := question.Prompt + "|Be strict.\n|medium|" + string(question.Schema) + "|1"; reply != want || err != nil {
		t.Errorf("got %q, %v", reply, err)
	}
}

func TestACommandThatFailsGivesNoVerdict(t *testing.T) {
	for command, want := range map[string]string{
		"echo '" + verdict + "'; echo no key >&2; exit 3": "the command exited with 3: no key",
		"head -c 300000 /dev/zero":                        "the command printed more than 256 KiB",
	} {
		c := New(Options{Command: command, CacheDir: t.TempDir()})
		_, err := c.Judge(question)
		if _, cached := c.Cached(question); fmt.Sprint(err) != want || cached {
			t.Errorf("%s: %v, cached: %t", command, err, cached)
		}
	}
}

func TestTheTimeoutEndsChildrenToo(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "held"), 0o600); err != nil {
		t.Fatal(err)
	}
	held, err := os.OpenFile(filepath.Join(dir, "held"), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	_, err = New(Options{Command: "(sleep 5; echo survived) > held & wait", Dir: dir, Timeout: 200 * time.Millisecond}).Judge(question)
	if rest, _ := io.ReadAll(held); len(rest) > 0 || fmt.Sprint(err) != "the command was still running after 200ms" {
		t.Errorf("%v; the child wrote %q", err, rest)
	}
}

func TestTheLimitHoldsForParallelCalls(t *testing.T) {
	dir := t.TempDir()
	c := New(Options{Command: "echo >> calls", Dir: dir, MaxCalls: 3})
	var group sync.WaitGroup
	for range 10 {
		group.Go(func() { c.Judge(question) })
	}
	group.Wait()
	if _, err := c.Judge(question); contexts.AsUnknown(err) == nil || c.Calls() != 3 || read(t, dir, "calls") != "\n\n\n" {
		t.Errorf("%d calls, and then %v", c.Calls(), err)
	}
}

func TestTheCache(t *testing.T) {
	o := Options{Command: "echo '" + verdict + "'", CacheDir: filepath.Join(t.TempDir(), "verdicts")}
	c, retry := New(o), question
	retry.Original, retry.Prompt = question.Prompt, "again"
	c.Judge(retry)
	if reply, _ := c.Judge(question); reply != verdict+"\n" || c.Calls() != 1 {
		t.Errorf("got %q in %d calls", reply, c.Calls())
	}
	for path, want := range map[string]os.FileMode{o.CacheDir: 0o700, c.path(question): 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
	for name, change := range map[string]func(*Options, *replay.Inquiry){
		"judge":  func(o *Options, _ *replay.Inquiry) { o.Command += " " },
		"folder": func(o *Options, _ *replay.Inquiry) { o.Dir = "testdata" },
		"model":  func(_ *Options, q *replay.Inquiry) { q.Model = "small" },
		"system": func(_ *Options, q *replay.Inquiry) { q.System = "" },
		"prompt": func(_ *Options, q *replay.Inquiry) { q.Prompt += " " },
	} {
		o, q := o, question
		change(&o, &q)
		if _, ok := New(o).Cached(q); ok {
			t.Errorf("another %s has the same entry", name)
		}
	}
	released := read(t, "testdata/cache-v1.json")
	for text, want := range map[string]bool{
		released: true, released[:20]: false, strings.Replace(released, ":1", ":2", 1): false, `{"version":1,"reply":"yes"}`: false,
	} {
		os.WriteFile(c.path(question), []byte(text), 0o600)
		if _, ok := c.Cached(question); ok != want {
			t.Errorf("%s: cached is %t", text, ok)
		}
	}
}

// fakeClaude is the only claude on the PATH. It notes how it was called, and prints output.
func fakeClaude(t *testing.T, output string, status int) (dir string) {
	dir = t.TempDir()
	script := fmt.Sprintf(`#!/bin/sh
PATH=/usr/bin:/bin
cat > "$NOTES/stdin"; cat system.txt > "$NOTES/system"; printf '[%%s]' "$@" > "$NOTES/args"; env | grep -e ^HOOKTUI_ -e ^CLAUDE_CODE_DISABLE_ > "$NOTES/env"
printf %%s "$OUTPUT"; exit %d`, status)
	if err := os.WriteFile(filepath.Join(dir, "claude"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	t.Setenv("NOTES", dir)
	t.Setenv("OUTPUT", output)
	return dir
}

// The outputs were recorded from Claude Code 2.1.358.
func TestClaudesOutput(t *testing.T) {
	ok := read(t, "testdata/claude-ok.json")
	for _, c := range []struct {
		output, want string
		status       int
	}{
		{ok, verdict + " <nil>", 0},
		{`[{"type":"system","subtype":"init"},` + ok + "]", verdict + " <nil>", 0},
		{read(t, "testdata/claude-text.json"), "I would block this. <nil>", 0},
		{read(t, "testdata/claude-refused.json"), " claude failed: API Error: 400 no credit", 1},
		{verdict, verdict + " claude printed no result", 0},
	} {
		fakeClaude(t, c.output, c.status)
		if reply, err := New(Options{}).Judge(question); fmt.Sprint(reply, " ", err) != c.want {
			t.Errorf("got %q, %v; want %s", reply, err, c.want)
		}
	}
}

func TestClaudeIsCalledWithNothingButThePrompt(t *testing.T) {
	dir := fakeClaude(t, "", 0)
	New(Options{}).Judge(question)
	if read(t, dir, "stdin") != question.Prompt || read(t, dir, "system") != question.System {
		t.Error("the prompt or the system prompt differs")
	}
	called := read(t, dir, "args") + read(t, dir, "env")
	for _, want := range []string{
		"[--print]", "[--model=sonnet]", "[--json-schema][" + string(question.Schema) + "]", "[--tools][]", "[--strict-mcp-config]",
		"[--no-session-persistence]", `[--settings][{"disableAllHooks":true}]`, "HOOKTUI_JUDGING=1", "CLAUDE_CODE_DISABLE_ATTACHMENTS=1",
	} {
		if !strings.Contains(called, want) {
			t.Errorf("the call lacks %s", want)
		}
	}
	New(Options{}).Judge(replay.Inquiry{Prompt: "/cost"})
	if got := read(t, dir, "stdin"); got != "\n/cost" {
		t.Errorf("a leading slash went as %q", got)
	}
}
