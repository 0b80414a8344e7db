package query

import (
	"slices"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace/playback"
)

// kept lists the numbers of the events that a query keeps.
func kept(t *testing.T, run *playback.Run, query string) (numbers []int) {
	t.Helper()
	f, err := ParseFilter(query, Names{})
	if err != nil {
		t.Fatal(err)
	}
	for _, ev := range run.Events() {
		if f.Keeps(ev, run) {
			numbers = append(numbers, ev.Number)
		}
	}
	return numbers
}

func TestEveryReasonCanBeFiltered(t *testing.T) {
	run, _ := replayed(t)
	result := run.Engine.Explain(run.Events()[0])
	for _, given := range replay.Reasons() {
		for i := range result.Decisions {
			result.Decisions[i].Reason = given
		}
		run.Revise(result)
		for _, asked := range replay.Reasons() {
			if got := slices.Contains(kept(t, run, "reason:"+string(asked)), 1); got != (asked == given) {
				t.Errorf("reason:%s keeps an event whose reason is %s: %v", asked, given, got)
			}
		}
	}
}

// The events are those of replayed: 1 and 3 are edits, of which 3 is to a test; 4 is Bash, 5 an MCP tool and 6 a Stop.
func TestTheReasonsOfRealDecisionsCanBeFiltered(t *testing.T) {
	gate := func(fields string) []*replay.Hook {
		hooks, err := gatefile.Parse("gates.yaml", "{version: 1, hooks: [{name: g, message: m, "+fields+"}]}")
		if err != nil {
			t.Fatal(err)
		}
		return hooks
	}
	client := func(text string) []*replay.Hook {
		file, err := settings.Parse("settings.json", text)
		if err != nil {
			t.Fatal(err)
		}
		return file.Hooks
	}
	const (
		pre     = "kind: hook, events: [PreToolUse], "
		command = `{"type": "command", "command": "true"}`
		onStop  = `"hooks": {"Stop": [{"hooks": [` + command + `]}]}`
		twice   = `{"hooks": {"Stop": [{"hooks": [` + command + `]}, {"hooks": [` + command + `]}]}}`
		onBash  = `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [` + command + `]}]}}`
		onGit   = `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
			{"type": "command", "command": "true", "if": "Bash(git *)"}]}]}}`
	)
	example, _ := replayed(t)
	for reason, c := range map[replay.Reason]struct {
		hooks []*replay.Hook
		want  []int
	}{
		replay.ReasonDisabled:  {client(`{"disableAllHooks": true, ` + onStop + `}`), []int{6}},
		replay.ReasonDuplicate: {client(twice), []int{6}},
		replay.ReasonNotRun:    {client(`{` + onStop + `}`), []int{6}},
		replay.ReasonMatcher:   {client(onBash), []int{1, 3, 5}},
		replay.ReasonIf:        {client(onGit), []int{4}},
		replay.ReasonOnlyIf:    {gate(pre + "only_if: [{tool: Edit}]"), []int{4, 5}},
		replay.ReasonSkipIf:    {gate(pre + "skip_if: [test_file]"), []int{3}},
		replay.ReasonMaxFires:  {gate(pre + "max_fires: 2"), []int{4, 5}},
	} {
		run := playback.New(replay.New(c.hooks, replay.Options{}), example.Events())
		for !run.Finished() {
			run.Accept(run.Next()())
		}
		if got := kept(t, run, "reason:"+string(reason)); !slices.Equal(got, c.want) {
			t.Errorf("reason:%s keeps %v, want %v", reason, got, c.want)
		}
	}
}
