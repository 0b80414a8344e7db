package query

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

func everyEvent(*sessions.Event) bool { return true }

// prompts is a replay, not yet begun, of an event for each prompt, which is given as JSON.
func prompts(t testing.TB, texts ...string) *playback.Run {
	var events []*sessions.Event
	for i, text := range texts {
		payload := fmt.Appendf(nil, `{"hook_event_name":"UserPromptSubmit","transcript_path":"/tea","prompt":"%s"}`,
			text)
		ev, err := sessions.NewEvent(payload, sessions.Inputs{Number: i + 1})
		if err != nil {
			t.Fatal(err)
		}
		events = append(events, ev)
	}
	return playback.New(replay.New(nil, replay.Options{}), events)
}

func finish(run *playback.Run, s *Search) *Search {
	for !run.Finished() {
		run.Accept(run.Next()())
	}
	for !s.Finished() {
		s.Accept(s.Next()())
	}
	return s
}

func TestRanksAndStepsAreTheSameFromAnyStart(t *testing.T) {
	run := prompts(t, "x", "tea", "x", "TEA", "tea", "x")
	for first := 1; first <= 6; first++ {
		s := finish(run, NewSearch("tea", run, first, everyEvent))
		var ranks, next, previous []int
		for number := 1; number <= 6; number++ {
			_, rank := s.At(number)
			after, _ := s.Step(number, 1)
			before, _ := s.Step(number, -1)
			ranks, next, previous = append(ranks, rank), append(next, after.Event), append(previous, before.Event)
		}
		if got := fmt.Sprint(ranks, next, previous); got != "[0 1 0 2 3 0] [2 4 4 5 2 2] [5 5 2 2 4 5]" {
			t.Errorf("from %d: %s", first, got)
		}
		if !s.Any(1, 2) || !s.Any(3, 6) || s.Any(3, 3) || s.Any(6, 6) {
			t.Errorf("from %d: Any is wrong", first)
		}
	}
}

func TestValuesAreSearchedDecoded(t *testing.T) {
	run := prompts(t, `one\n  say \"caf\u00e9\" twice\nthree`)
	match, _ := finish(run, NewSearch(`"café"`, run, 1, everyEvent)).At(1)
	if want := (Match{Event: 1, InPayload: true, Place: "prompt", Excerpt: `say "café" twice`, Start: 4,
		End: 11}); match != want {
		t.Errorf("got %+v", match)
	}
}

func TestItWaitsForTheReplayAndCanBeCancelled(t *testing.T) {
	run := prompts(t, slices.Repeat([]string{"tea"}, batchEvents+1)...)
	s := NewSearch("tea", run, 1, everyEvent)
	if s.Next() != nil {
		t.Fatal("it went ahead of the replay")
	}
	finish(run, NewSearch("x", run, 1, everyEvent))
	s.Accept(s.Next()())
	if match, ok := s.Step(1, -1); ok || s.Count() == 0 {
		t.Errorf("with %d found, it went round to event %d before it had come to the end", s.Count(), match.Event)
	}
	batch := s.Next()
	s.Cancel()
	if batch().search != nil {
		t.Error("the batch in flight went on")
	}
}

func TestNestedKeysAndValuesAreSearched(t *testing.T) {
	deep := strings.Repeat("[", 900) + `"buried"` + strings.Repeat("]", 900)
	run := prompts(t, `x","extra":{"list":[true,null,{"inner":1250},"leaf"]},"deep":`+deep+`,"last":"end`)
	for text, place := range map[string]string{
		"inner": "extra", "125": "extra", "leaf": "extra", "buried": "deep", "end": "last", "true": "", "/tea": "",
	} {
		if match, _ := finish(run, NewSearch(text, run, 1, everyEvent)).At(1); match.Place != place {
			t.Errorf("%q is found in %q, want %q", text, match.Place, place)
		}
	}
}

func TestASkipsReasonIsALastResortAndAPinHidesOtherHooks(t *testing.T) {
	hooks, err := gatefile.Parse("gates.yaml", `{version: 1, hooks: [
  {name: first, kind: block_command, pattern: "git push.*--force", reason: Never.},
  {name: second, kind: block_command, pattern: "^rm", reason: Nope.}]}`)
	if err != nil {
		t.Fatal(err)
	}
	var events []*sessions.Event
	for i, command := range []string{"ls", "git push", "rm a"} {
		payload := fmt.Appendf(nil, `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":%q}}`,
			command)
		ev, err := sessions.NewEvent(payload, sessions.Inputs{Number: i + 1})
		if err != nil {
			t.Fatal(err)
		}
		events = append(events, ev)
	}
	run := playback.New(replay.New(hooks, replay.Options{}), events)
	for _, c := range []struct {
		text         string
		pinned       *replay.Hook
		count, first int
	}{
		{"git push", nil, 1, 2}, {"--force", nil, 3, 1}, {"--force", hooks[1], 0, 0},
		{"Nope", hooks[1], 1, 3}, {"Nope", hooks[0], 0, 0},
	} {
		s := NewSearch(c.text, run, 1, everyEvent)
		s.Hook = c.pinned
		if m, _ := finish(run, s).Step(1, 0); s.Count() != c.count || m.Event != c.first {
			t.Errorf("%+v: %d matches, the first at %d", c, s.Count(), m.Event)
		}
	}
}

func TestAHooksNameMatchesOnlyWhereItActed(t *testing.T) {
	hooks, err := gatefile.Parse("gates.yaml",
		"{version: 1, hooks: [{name: nopush, kind: block_command, pattern: 'go test', reason: Not now}]}")
	if err != nil {
		t.Fatal(err)
	}
	all, _ := replayed(t) // events 1, 3, 4 and 5 are PreToolUse, and 4 runs go test
	run := playback.New(replay.New(hooks, replay.Options{}), all.Events())
	s := finish(run, NewSearch("push", run, 1, everyEvent))
	if match, _ := s.At(4); s.Count() != 1 || match.Place != "name" {
		t.Errorf("%d events match, and at the block it is %+v", s.Count(), match)
	}
}
