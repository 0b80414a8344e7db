package sessions_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

func TestFind(t *testing.T) {
	s := mustOpen(t, fixture.Shop)
	for ref, line := range map[string]int{"2": 6, "stop:2": 91, "Stop:last": 292, "toolu_01e6d6c8499ec2272d03ebad": 33} {
		if e, err := s.Find(ref); err != nil || e.Line != line {
			t.Errorf("Find(%q) = %+v, %v; want line %d", ref, e, err, line)
		}
	}
	for ref, want := range map[string]string{"0": "from 1 to", "Stop": "say which", "Halt:1": "the names are", s.Unhooked()[0].ToolUseID: "fired no hook"} {
		if _, err := s.Find(ref); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q): %v, want %q", ref, err, want)
		}
	}
}

func TestOnlyTheAbandonedTurnIsRewound(t *testing.T) {
	var rewound []string
	for _, turn := range mustOpen(t, fixture.Guarded).Turns() {
		if turn.Rewound {
			rewound = append(rewound, turn.Title)
		}
	}
	if !slices.Equal(rewound, []string{"Rename the month argument."}) {
		t.Errorf("rewound: %q", rewound)
	}
}

func TestAnAgentLiesBetweenItsLaunchAndItsNotification(t *testing.T) {
	events := mustOpen(t, fixture.Shop).Events()
	launch := slices.IndexFunc(events, func(e *sessions.Event) bool { return e.Tool == "Agent" })
	end := slices.IndexFunc(events, func(e *sessions.Event) bool { return e.Injected })
	own := slices.DeleteFunc(slices.Clone(events[launch:end]), func(e *sessions.Event) bool { return e.AgentID == "" })
	if len(own) != 6 || len(mustOpen(t, own[0].File).Events()) != 6 {
		t.Errorf("the agent has %d events there; want a start, two calls and a stop, also when opened alone", len(own))
	}
	if len(events[launch].Transcript().Subagents()) != 0 || len(events[end].Transcript().Subagents()) != 1 {
		t.Error("a hook should see the agent's file only once the agent has started")
	}
}

func TestWaiting(t *testing.T) {
	workflow := strings.Replace(clean, `"Edit"`, `"Workflow"`, 1)
	shell := strings.Replace(clean, `"Edit","input":{`, `"Bash","input":{"command":"x","run_in_background":true,`, 1)
	enqueue := `{"type":"queue-operation","operation":"enqueue","content":"<task-notification><tool-use-id>t1</tool-use-id>"}` + "\n"
	for name, c := range map[string]struct {
		text string
		want bool
	}{
		"plain turn":           {clean, false},
		"shell in this turn":   {shell, true},
		"shell, a turn before": {shell + prompt, false},
		"errored shell":        {strings.Replace(shell, `"ok"`, `"no","is_error":true`, 1), false},
		"earlier workflow":     {workflow + prompt, true},
		"queued notification":  {workflow + enqueue, true},
		"taken off the queue":  {workflow + enqueue + `{"type":"queue-operation","operation":"remove"}`, false},
	} {
		e, _ := sessions.NewEvent([]byte(`{"hook_event_name":"Stop"}`), sessions.Inputs{
			Transcript: func() sessions.Transcript { return sessions.ParseTranscript("s.jsonl", []byte(c.text)) },
		})
		if got, why := e.Waiting(); got != c.want {
			t.Errorf("%s: %v, %s", name, got, why)
		}
	}
}

func TestANotificationUnderAHeaderIsNotTyped(t *testing.T) {
	const note = "<task-notification>done</task-notification>"
	for text, want := range map[string]bool{
		"[SYSTEM NOTIFICATION]\n" + note:                                    true,
		"From a teammate:\n\n<agent-message from=\"a\">x</agent-message>\n": true,
		"I got this:\n" + note + "\nWhy?":                                   false,
		"What is " + note:                                                   false,
	} {
		if e, err := mustRead(t, fixture.Transcript(fixture.User(text))).Find("UserPromptSubmit:1"); err != nil || e.Injected != want {
			t.Errorf("%q: %+v, %v", text, e, err)
		}
	}
}
