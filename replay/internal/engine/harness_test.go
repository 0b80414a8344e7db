package engine_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

type object = fixture.Object

// hooks parses one hook for each YAML flow map.
func hooks(t *testing.T, declared ...string) []*engine.Hook {
	t.Helper()
	all, err := gatefile.Parse("g.yaml", "version: 1\nhooks:\n  - "+strings.Join(declared, "\n  - "))
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func event(t *testing.T, payload string, in sessions.Inputs, lines ...object) *sessions.Event {
	t.Helper()
	in.Number, in.Root = 1, "/r"
	in.Transcript = func() sessions.Transcript {
		return sessions.ParseTranscript("/p/s.jsonl", fixture.Transcript(lines...))
	}
	ev, err := sessions.NewEvent([]byte(payload), in)
	if err != nil {
		t.Fatal(err)
	}
	return ev
}

func editOf(file, old, text string) string {
	return fixture.Payload("PreToolUse", "Edit", object{"file_path": file, "old_string": old, "new_string": text})
}

func bash(command string) string {
	return fixture.Payload("PreToolUse", "Bash", object{"command": command})
}

const stop = `{"hook_event_name":"Stop"}`

func session(t *testing.T, lines ...object) *sessions.Session {
	t.Helper()
	s, err := sessions.Read(bytes.NewReader(fixture.Transcript(lines...)), sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// ran is a Bash call that succeeded.
func ran(id, command string) []object {
	return []object{fixture.Call(id, "Bash", object{"command": command}), fixture.Result(id, false)}
}

func short(d engine.Decision) string {
	if d.Reason != "" {
		return string(d.Reason)
	}
	return string(d.Outcome)
}

// outcomes replays a session and lists each decision as name:outcome, with the reason in place of a skip.
func outcomes(s *sessions.Session, eng *engine.Engine) string {
	var all []string
	for _, ev := range s.Events() {
		for _, d := range eng.Replay(ev).Decisions {
			all = append(all, fmt.Sprintf("%s:%s", d.Hook.Name, short(d)))
		}
	}
	return strings.Join(all, " ")
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}
