package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func TestScoring(t *testing.T) {
	lines := []object{fixture.User("a user's guess"), fixture.Assistant("my GUESS\nis this"), fixture.Assistant("maybe"), fixture.Assistant("maybe")}
	const two = `patterns: [{pattern: guess, weight: 2, flags: ignorecase}, maybe], `
	for signals, want := range map[string]string{
		`[maybe]`:                                 "m\n\nTriggered by: maybe",
		`{` + two + `threshold: 3}`:               "m\n\nTriggered by: my GUESS; maybe",
		`{` + two + `threshold: 4}`:               "",
		`{` + two + `threshold: 3, window: 2}`:    "",
		`{` + two + `threshold: 3, scope: text}`:  "",
		`{` + two + `threshold: 2, scope: text}`:  "m\n\nTriggered by: my GUESS",
		`{` + two + `vetoes: [this]}`:             "",
		`{patterns: [user]}`:                      "",
		`{patterns: [user], origin: any}`:         "m\n\nTriggered by: a user's guess",
		`{patterns: ['GUESS\sis'], window: turn}`: "m",
		`{patterns: [maybe], window: 0}`:          "",
	} {
		d := decide(t, `{kind: nudge, events: Stop, message: m, signals: `+signals+`}`, event(t, stop, sessions.Inputs{}, lines...))
		if d.Message != want {
			t.Errorf("%s: got %q, want %q (%s)", signals, d.Message, want, d.Detail)
		}
	}
}

func TestSignalsAreConsumedByAFireAndDampedAsEchoes(t *testing.T) {
	says := func(id, text string) []object { return append([]object{fixture.Assistant(text)}, ran(id, "ls")...) }
	lines := slices.Concat([]object{fixture.User("go")}, says("a", "a guess"), says("b", "a guess"),
		says("c", "Ok: Do not guess  what you can measure."), says("d", "a second guess"))
	for i, line := range lines {
		line["message"].(object)["id"] = string(rune('a' + i))
	}
	all := hooks(t, `{name: n, kind: nudge, message: "Stop. Do not guess what you can measure.", signals: [guess]}`)
	equal(t, outcomes(session(t, lines...), engine.New(all, engine.Options{})), "n:fired n:signals n:signals n:fired")
}

func TestALaterUseOfProseLeavesAnEarlierEventAsItWas(t *testing.T) {
	lines := slices.Concat([]object{fixture.User("go"), fixture.Assistant("a guess")},
		[]object{fixture.User("more"), fixture.Assistant("fine")}, []object{fixture.User("again")}, ran("a", "ls"))
	for i, line := range lines {
		line["message"].(object)["id"] = string(rune('a' + i))
	}
	s := session(t, lines...)
	eng := engine.New(hooks(t, `{name: g, kind: gate, events: [Stop, PreToolUse], message: m, max_fires: null, `+
		`signals: {patterns: [guess], window: 5}}`), engine.Options{})
	const want = "g:fired g:signals g:fired"
	equal(t, outcomes(s, eng), want)
	var again []string
	for _, ev := range s.Events() {
		for _, d := range eng.Explain(ev).Decisions {
			again = append(again, "g:"+short(d))
		}
	}
	equal(t, strings.Join(again, " "), want)
}
