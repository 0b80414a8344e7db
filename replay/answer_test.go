package replay_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// script is a judge that gives its replies in turn, and then the last for ever. "!" is a call that fails.
type script struct {
	replies []string
	asked   []replay.Inquiry
}

func (s *script) Judge(q replay.Inquiry) (string, error) {
	reply := s.replies[min(len(s.asked), len(s.replies)-1)]
	if s.asked = append(s.asked, q); reply == "!" {
		return "", errors.New("it broke")
	}
	return reply, nil
}

const (
	blocking = `{"block": true, "reasoning": "why"}`
	askGate  = `{name: g, kind: llm_gate, prompt: P, message: "No: {reasoning}", model: large}`
)

func TestABadReplyIsRetriedWithABlockInsideTheTask(t *testing.T) {
	judge := &script{replies: []string{"{}", "!", blocking}}
	engine := replay.New(hooks(t, askGate), replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk, Judge: judge}})
	d := engine.Advance(event(t, stop, sessions.Inputs{})).Decisions[0]
	equal(t, d.Message+" "+d.Verdict.Origin, "No: why model")
	const lead = "<transcript path=\"/p/s.jsonl\">\n\n</transcript>\n\n<task>\nP"
	const block = "\n\n<validation_error>\nthe reply has no \"block\"\n" +
		"Your previous reply failed validation; answer again conforming to the schema.\n</validation_error>"
	equal(t, len(judge.asked), 3)
	for i, want := range []string{lead, lead + block, lead + block} {
		equal(t, judge.asked[i].Prompt, want+"\n</task>")
		equal(t, judge.asked[i].Model+judge.asked[i].Digest(), "large"+judge.asked[0].Digest())
	}
}

func TestAReplyThatIsNoVerdictIsAnError(t *testing.T) {
	for _, reply := range []string{
		"", "!", "Looks fine.", "null", "[]", `{"block": false}`, `{"block": "no", "reasoning": ""}`, `{"block": null, "reasoning": ""}`,
		`{"fire": false, "reasoning": ""}`, `{"block": false, "reasoning": 1}`, blocking + blocking,
	} {
		judge := &script{replies: []string{reply}}
		engine := replay.New(hooks(t, askGate), replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk, Judge: judge}})
		d := engine.Replay(event(t, stop, sessions.Inputs{})).Decisions[0]
		last := d.Trace[len(d.Trace)-1]
		if d.Outcome != replay.Error || d.Reason != "judge" || len(judge.asked) != 3 || !strings.HasSuffix(last.Detail, strings.Trim(reply, "!")) {
			t.Errorf("%q: %s (%s) after %d calls: %s", reply, d.Outcome, d.Reason, len(judge.asked), last.Detail)
		}
	}
}

func TestOnlyAReplayThatAsksCallsTheJudge(t *testing.T) {
	judge, all, ev := &script{replies: []string{"\ufeff" + blocking + "\r\n"}}, hooks(t, askGate), event(t, stop, sessions.Inputs{})
	for _, o := range []replay.Options{
		{}, {Verdicts: replay.Verdicts{Default: replay.VerdictsPass}}, {Verdicts: replay.Verdicts{Default: replay.VerdictsFire}},
		{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk, AskOnly: replay.Choice{Event: 2}}},
		{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk, Chosen: map[replay.Choice]bool{{Hook: "g", Event: 1}: false}}},
	} {
		o.Verdicts.Judge = judge
		replay.New(all, o).Replay(ev)
	}
	engine := replay.New(all, replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsAsk, Judge: judge}})
	equal(t, short(engine.Explain(ev).Decisions[0]), "not_run")
	engine.Preview(ev, all[0])
	equal(t, len(judge.asked), 0)

	engine.Advance(ev)
	equal(t, engine.Explain(ev).Decisions[0].Message, "No: why")
	equal(t, len(judge.asked), 1)

	kept := replay.Options{Verdicts: replay.Verdicts{Answers: engine.Answers()}}
	equal(t, replay.New(all, kept).Advance(ev).Decisions[0].Message, "No: why")
	reworded := hooks(t, strings.Replace(askGate, "prompt: P", "prompt: Q", 1))
	equal(t, replay.New(reworded, kept).Replay(ev).Decisions[0].Verdict.Origin, "assumed")
}
