package pyhooks

import (
	"strings"
	"testing"
	"testing/synctest"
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
	stop, _ := openSession(t, fixture.Guarded).Find("Stop:1")
	engine := newEngine(t, set.Hooks,
		replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk, Judge: slowJudge(10 * patience)}})
	var got []string
	synctest.Test(t, func(*testing.T) { // its clock stands still but for the judge's sleep
		for _, d := range engine.Replay(stop).Decisions {
			got = append(got, d.Action+string(d.Reason)+" "+d.Message)
		}
	})
	if got, want := strings.Join(got, "|"), "warn Tests: thin|warn asked large|unsupported "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPythonsAlarmWaitsForTheJudge(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+`import signal, time
@on(Event.Stop)
def checked(evt):
    start, left = time.monotonic(), signal.getitimer(signal.ITIMER_REAL)[0]
    prompt_check(evt, "Done?", prefix="Tests")
    charged = left - signal.getitimer(signal.ITIMER_REAL)[0]
    return evt.warn(time.monotonic() - start - charged > 0.15)
`))
	stop, _ := openSession(t, fixture.Guarded).Find("Stop:1")
	engine := newEngine(t, set.Hooks, replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk,
		Judge: slowJudge(200 * time.Millisecond)}})
	if d := engine.Replay(stop).Decisions[0]; d.Message != "true" {
		t.Errorf("the wait was charged to the hook: %s %s", d.Message, d.Detail)
	}
}
