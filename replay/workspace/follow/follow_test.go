package follow

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

// A live is a transcript that a test writes and follows.
type live struct {
	*testing.T
	path    string
	tail    *Tail
	queue   *Queue
	session *sessions.Session
	notice  string
}

func newLive(t *testing.T) *live {
	l := &live{T: t, path: filepath.Join(t.TempDir(), "s.jsonl")}
	l.tail = New(l.path)
	return l
}

func (l *live) add(path, text string) *live {
	os.MkdirAll(filepath.Dir(path), 0o755)
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		l.Fatal(err)
	}
	defer file.Close()
	file.WriteString(text)
	return l
}

// take polls, and returns the events that are ready if nothing is written for that long.
func (l *live) take(after time.Duration) []*sessions.Event {
	u := l.tail.Poll()
	if l.notice = u.Notice; u.Session != nil {
		if l.session != nil {
			l.session.Close()
			l.queue.Switch(u.Session)
		} else {
			l.queue = NewQueue(u.Session, 1)
			l.Cleanup(func() { l.session.Close() })
		}
		l.session = u.Session
	}
	if l.queue == nil {
		return nil
	}
	return l.queue.Take(time.Now().Add(after))
}

func (l *live) expect(after time.Duration, want string) {
	l.Helper()
	var names []string
	for _, ev := range l.take(after) {
		names = append(names, ev.Name)
	}
	if got := strings.Join(names, " "); got != want {
		l.Errorf("got %q, want %q", got, want)
	}
}

func user(text string) string {
	return fmt.Sprintf(`{"type":"user","sessionId":"s","message":{"content":%q}}`+"\n", text)
}

func reply(id, block, reason string) string {
	return fmt.Sprintf(`{"type":"assistant","sessionId":"s","message":{"id":%q,"content":[%s],"stop_reason":%s}}`+"\n", id, block, reason)
}

const (
	text  = `{"type":"text","text":"Well."}`
	call  = `{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"ls"}}`
	pause = 5 * time.Second
)

func TestAStopWaitsUntilItIsSettled(t *testing.T) {
	l := newLive(t)
	l.add(l.path, user("go")+reply("m1", text, "null")).expect(pause, "SessionStart UserPromptSubmit")
	l.add(l.path, reply("m1", call, "null")).expect(0, "")
	l.expect(pause, "PreToolUse")
	l.add(l.path, reply("m2", text, "null")).expect(pause, "")
	l.add(l.path, user("more")+reply("m3", text, `"end_turn"`)).expect(0, "Stop UserPromptSubmit")
	l.expect(pause, "Stop")
	l.add(l.path, user("again")+reply("m4", text, "null")).expect(pause, "UserPromptSubmit")
	l.expect(2*time.Minute, "Stop")
	l.expect(time.Hour, "")
}

func TestAHalfWrittenLineWaitsInSilence(t *testing.T) {
	l := newLive(t)
	l.add(l.path, user("go")).take(pause)
	line := `{"type":"user","isMeta":false,"n":-1.5e3,"parentUuid":null,"message":{"content":"é\u00e9\n"}}`
	for i := range len(line) - 1 {
		l.add(l.path, line[i:i+1]).expect(pause, "")
		if n := Notices(l.session); len(n) > 0 || l.notice != "" {
			t.Fatalf("after %s: %v %s", line[:i+1], n, l.notice)
		}
	}
	l.add(l.path, "}").expect(pause, "UserPromptSubmit")
	l.add(l.path, "\n").expect(pause, "")
}

func TestTruncatedAndReplaced(t *testing.T) {
	l := newLive(t)
	l.add(l.path, user("one")+user("two")).take(pause)
	said := func(want string) {
		t.Helper()
		if !strings.Contains(l.notice, want) || want == "" && l.notice != "" {
			t.Errorf("the notice is %q, want %q", l.notice, want)
		}
	}
	os.WriteFile(l.path, []byte(user("three")), 0o644)
	l.expect(pause, "UserPromptSubmit")
	said("truncated, and has been reopened")
	os.WriteFile(l.path, []byte(user("four")+user("five")), 0o644)
	l.expect(pause, "UserPromptSubmit UserPromptSubmit")
	said("replaced")
	l.add(l.path+".new", user("four")+user("five")+user("six"))
	os.Rename(l.path+".new", l.path)
	l.expect(pause, "UserPromptSubmit")
	said("replaced")
	os.Remove(l.path)
	l.expect(pause, "")
	said("waiting")
	l.add(l.path, "").expect(pause, "")
	said("")
	l.add(l.path, user("seven")).expect(pause, "UserPromptSubmit")
	said("reopened")
}

// replayWriting writes a recording again, a line at a time and in the order of the lines' times.
func (l *live) replayWriting(transcript string, after func()) {
	type line struct{ path, time, text string }
	var lines []line
	dir := strings.TrimSuffix(transcript, ".jsonl")
	var agents []string
	filepath.Walk(dir, func(path string, _ os.FileInfo, _ error) error { agents = append(agents, path); return nil })
	for _, file := range append(agents, transcript) {
		data, _ := os.ReadFile(file)
		at := line{path: strings.TrimSuffix(l.path, ".jsonl") + strings.TrimPrefix(file, dir)}
		for at.text = range strings.Lines(string(data)) {
			if _, rest, ok := strings.Cut(at.text, `"timestamp":"`); ok {
				at.time = max(at.time, rest[:min(len(rest), 24)])
			}
			lines = append(lines, at)
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return strings.Compare(a.time, b.time) })
	for _, line := range lines {
		l.add(line.path, line.text)
		after()
	}
}

func TestEachEventComesOnce(t *testing.T) {
	for _, transcript := range []string{fixture.Shop, fixture.Guarded} {
		l := newLive(t)
		var got, want []string
		note := func(list *[]string, events []*sessions.Event) {
			for _, ev := range events {
				*list = append(*list, fmt.Sprint(ev.Name, " ", ev.AgentID, " ", ev.ToolUseID, " ", ev.Line))
			}
			slices.Sort(*list)
		}
		l.replayWriting(transcript, func() { note(&got, l.take(-time.Hour)) })
		l.queue.due = nil
		note(&got, l.take(time.Hour))
		whole, err := sessions.Open(transcript, sessions.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if note(&want, whole.Events()); !slices.Equal(got, want) {
			t.Errorf("%d events, want %d; missing: %q", len(got), len(want), slices.DeleteFunc(want, func(s string) bool { return slices.Contains(got, s) }))
		}
		whole.Close()
	}
}

func TestRenumber(t *testing.T) {
	prompt, stop := &sessions.Event{Name: "UserPromptSubmit", Line: 1}, &sessions.Event{Name: "Stop", Line: 2}
	agent, gone := &sessions.Event{Name: "SubagentStart", AgentID: "a"}, &sessions.Event{Name: "Stop", Line: 3}
	n := Renumber([]*sessions.Event{prompt, stop, gone}, []*sessions.Event{prompt, agent, stop})
	if !slices.Equal(n, Numbers{1, 3, 0}) || n.Near(3) != 3 {
		t.Error(n)
	}
}

func TestACodexCallComesOnceThoughItsIDComesLate(t *testing.T) {
	for _, transcript := range []string{fixture.CodexOrchard, fixture.CodexReplies, fixture.CodexLedger} {
		l, got := newLive(t), map[string]int{}
		l.replayWriting(transcript, func() {
			for _, ev := range l.take(time.Hour) {
				if ev.Name == sessions.PreToolUse {
					got[fmt.Sprint(ev.Line, " ", ev.Label())]++
				}
			}
		})
		for _, ev := range l.session.Events() {
			if ev.Name == sessions.PreToolUse {
				got[fmt.Sprint(ev.Line, " ", ev.Label())]--
			}
		}
		for call, extra := range got {
			if extra != 0 {
				t.Errorf("%s: the call at line %s came %+d times too often", filepath.Base(transcript), call, extra)
			}
		}
	}
}
