//go:build unix

package live

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/store"
)

func call(tool string, input fixture.Object) fixture.Object {
	return fixture.Object{"tool_name": tool, "tool_input": input}
}

func TestHooksThatCountNothingDecideWithNoStateFolder(t *testing.T) {
	for name, spoil := range map[string]func(){
		"no folder": func() { t.Setenv("XDG_STATE_HOME", os.DevNull) },
		"no lock":   func() { save(t, filepath.Join(filepath.Dir(must(store.FiresOf("s")).Path), "lock", "x"), "") },
	} {
		r := newRig(t, "", once, review("false"), "{kind: block_command, pattern: rm, reason: Never}")
		spoil()
		if reply := must(r.decide("PreToolUse", call("Bash", fixture.Object{"command": "rm x"}))); !strings.Contains(reply, `"deny"`) {
			t.Errorf("%s: the guard gave %q", name, reply)
		}
		reply := r.stop()
		if !strings.Contains(reply, `"reason": "No."`) || !strings.Contains(reply, "once (g.yaml:3) could not decide") || len(r.prompts) != 1 {
			t.Errorf("%s: a stop gave %q after %d calls of the model", name, reply, len(r.prompts))
		}
		if reply := must(r.decide("Stop", fixture.Object{"stop_hook_active": true})); reply != "" {
			t.Errorf("%s: the next stop gave %q", name, reply)
		}
	}
}

func TestThePersonIsToldOfAHookThatIsPastALimit(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "long.js", strings.Repeat("x", maxScriptBytes+1))
	save(t, "big.py", "")
	if err := os.Truncate("big.py", maxImageBytes+1); err != nil {
		t.Fatal(err)
	}
	for says, c := range map[string]struct {
		keys string
		call fixture.Object
	}{
		"1,000,000 bytes": {"contexts: [workflow_script_source]", call("Workflow", fixture.Object{"scriptPath": "long.js"})},
		"64 MiB":          {"contexts: [introduced: {kind: call}]", call("Write", fixture.Object{"file_path": "big.py", "content": "f()"})},
	} {
		r := newRig(t, "", "{kind: llm_gate, events: PreToolUse, prompt: p, message: m, "+c.keys+"}")
		if reply := must(r.decide("PreToolUse", c.call)); !onlyTells(reply, says) {
			t.Errorf("%s: %q", says, reply)
		}
	}
}

func TestAFailureWhereNoReplyIsReadIsAnError(t *testing.T) {
	r := newRig(t, "", "{kind: llm_nudge, events: SessionEnd, prompt: p, message: m, diff: true}")
	if reply, err := r.decide("SessionEnd", fixture.Object{}); reply != "" || err == nil {
		t.Errorf("got %q, %v", reply, err)
	}
}
