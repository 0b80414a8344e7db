package engine_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// script is a judge that gives its replies in turn, and then the last for ever. "!" is a call that fails.
type script struct {
	replies []string
	asked   []engine.Inquiry
}

func (s *script) Judge(q engine.Inquiry) (string, error) {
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
	eng := engine.New(hooks(t, askGate), engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsAsk, Judge: judge}})
	d := eng.Advance(event(t, stop, sessions.Inputs{})).Decisions[0]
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
		eng := engine.New(hooks(t, askGate), engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsAsk, Judge: judge}})
		d := eng.Replay(event(t, stop, sessions.Inputs{})).Decisions[0]
		last := d.Trace[len(d.Trace)-1]
		if d.Outcome != engine.Error || d.Reason != "judge" || len(judge.asked) != 3 || !strings.HasSuffix(last.Detail, strings.Trim(reply, "!")) {
			t.Errorf("%q: %s (%s) after %d calls: %s", reply, d.Outcome, d.Reason, len(judge.asked), last.Detail)
		}
	}
}

func TestOnlyAReplayThatAsksCallsTheJudge(t *testing.T) {
	judge, all, ev := &script{replies: []string{"\ufeff" + blocking + "\r\n"}}, hooks(t, askGate), event(t, stop, sessions.Inputs{})
	for _, o := range []engine.Options{
		{}, {Verdicts: engine.Verdicts{Default: engine.VerdictsPass}}, {Verdicts: engine.Verdicts{Default: engine.VerdictsFire}},
		{Verdicts: engine.Verdicts{Default: engine.VerdictsAsk, AskOnly: engine.Choice{Event: 2}}},
		{Verdicts: engine.Verdicts{Default: engine.VerdictsAsk, Chosen: map[engine.Choice]bool{{Hook: "g", Event: 1}: false}}},
	} {
		o.Verdicts.Judge = judge
		engine.New(all, o).Replay(ev)
	}
	eng := engine.New(all, engine.Options{Verdicts: engine.Verdicts{Default: engine.VerdictsAsk, Judge: judge}})
	equal(t, short(eng.Explain(ev).Decisions[0]), "not_run")
	eng.Preview(ev, all[0])
	equal(t, len(judge.asked), 0)

	eng.Advance(ev)
	equal(t, eng.Explain(ev).Decisions[0].Message, "No: why")
	equal(t, len(judge.asked), 1)

	kept := engine.Options{Verdicts: engine.Verdicts{Answers: eng.Answers()}}
	equal(t, engine.New(all, kept).Advance(ev).Decisions[0].Message, "No: why")
	reworded := hooks(t, strings.Replace(askGate, "prompt: P", "prompt: Q", 1))
	equal(t, engine.New(reworded, kept).Replay(ev).Decisions[0].Verdict.Origin, "assumed")
}
