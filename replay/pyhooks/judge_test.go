package pyhooks

import (
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
)

type slowJudge time.Duration

func (j slowJudge) Judge(q replay.Inquiry) (string, error) {
	if !strings.Contains(string(q.Schema), "warning") {
		return `{"block": true, "reasoning": "asked ` + q.Model + `"}`, nil
	}
	time.Sleep(time.Duration(j))
	return `{"action": "warning", "reason": "thin"}`, nil
}

func TestHandlersGetAJudgesVerdictHoweverLongItTakes(t *testing.T) {
	const limit = time.Second
	set := loadClean(t, folder(t, "a.py", prelude+`from pydantic import BaseModel
class Verdict(BaseModel):
    block: bool
    reasoning: str
@on(Event.Stop)
def checked(evt):
    return prompt_check(evt, "Done?", prefix="Tests")
@on(Event.Stop)
def called(evt):
    return evt.warn(evt.ctx.call_llm("Well?", response_model=Verdict, model="large").reasoning)
@on(Event.Stop)
def prose(evt):
    return evt.warn(evt.ctx.call_llm("Sum it up."))
`))
	set.options.Timeout = limit
	stop, _ := openSession(t, fixture.Guarded).Find("Stop:1")
	engine := newEngine(t, set.Hooks, replay.Options{Verdicts: replay.VerdictsAsk, Judge: slowJudge(limit + grace + limit/10)})
	var got []string
	for _, d := range engine.Replay(stop).Decisions {
		got = append(got, d.Action+d.Reason+" "+d.Message)
	}
	if got, want := strings.Join(got, "|"), "warn Tests: thin|warn asked large|unsupported "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
