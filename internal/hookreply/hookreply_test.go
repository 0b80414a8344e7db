package hookreply

import (
	"errors"
	"strings"
	"testing"
)

func own(event, members string) string {
	return `{"hookSpecificOutput": {"hookEventName": "` + event + `", ` + members + `}}`
}

func TestParse(t *testing.T) {
	const pre, post = "PreToolUse", "PostToolUse"
	for _, c := range []struct {
		event, stdout string
		want          Reply
		dropped       bool
	}{
		{pre, own(pre, `"permissionDecision": "ask"`), Reply{Decision: Ask}, false},
		{pre, own(pre, `"updatedInput": {"a": 1}`), Reply{UpdatedInput: `{"a":1}`}, false},
		{pre, `{"decision": "approve"}`, Reply{Decision: Allow}, false},
		{post, `{"decision": "approve"}`, Reply{}, false},
		{"SessionStart", `{"continue": false}`, Reply{}, false},
		{"TaskCreated", `{"continue": false, "systemMessage": "x"}`, Reply{}, false},
		{"TaskCompleted", `{"decision": "block"}`, Reply{Decision: Deny}, false},
		{"PermissionRequest", `{"decision": "block"}`, Reply{}, false},
		{pre, `{"decision": "block", "reason": null}`, Reply{}, true},
		{pre, `{"systemMessage": 5}`, Reply{}, true},
		{pre, `{not json}`, Reply{}, true},
		{pre, own(post, `"additionalContext": "x"`), Reply{}, true},
	} {
		got, err := Parse(c.event, c.stdout)
		if got != c.want || (err != nil) != c.dropped || errors.Is(err, ErrPlain) {
			t.Errorf("%s %s: %+v, %v", c.event, c.stdout, got, err)
		}
	}
}

func TestCapStartsAfterTenThousand(t *testing.T) {
	text := strings.Repeat("é", 10_000)
	if Cap(text) != text {
		t.Error("10,000 characters were cut")
	}
	if got := Cap(text + "a"); !strings.Contains(got, "(9.8KB)") || Kept(got) != strings.Repeat("é", 2_000) {
		t.Errorf("10,001 characters became %.120q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(own("PreToolUse", `"updatedInput": {}`))
	f.Add(Cap(strings.Repeat("a", 10_001))[:200])
	f.Fuzz(func(t *testing.T, text string) {
		if reply, err := Parse("PreToolUse", text); err != nil && reply != (Reply{}) {
			t.Errorf("a dropped reply has %+v", reply)
		}
		if !strings.Contains(text, Kept(text)) {
			t.Error("the preview is not part of the note")
		}
	})
}
