package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

// What the model is taken to answer. See [Options].
const (
	// VerdictsRecorded fires where the transcript shows the hook's message at that event, and passes elsewhere.
	VerdictsRecorded = "recorded"
	VerdictsPass     = "pass"
	VerdictsFire     = "fire"
	// VerdictsAsk takes the verdicts of [Options.Judge].
	VerdictsAsk = "ask"
)

// The origins of a [Verdict].
const (
	OriginAssumed  = "assumed"
	OriginRecorded = "recorded"
	OriginChosen   = "chosen"
	OriginModel    = "model"
)

// Choice names the verdict of one hook at one event.
type Choice struct {
	Hook  string
	Event int
}

// Verdict is the model's answer, or what stands in for it.
type Verdict struct {
	Fires  bool
	Origin string
	// Fields is the answer as the model would give it.
	Fields map[string]any

	message string // as recorded
	reply   string // the model's own
}

func (v *Verdict) step() Step {
	detail := "the model is taken to let it through"
	if v.Fires {
		detail = "the model is taken to fire"
	}
	if v.Origin == OriginRecorded {
		detail = "the transcript shows this hook's message here"
		if v.message == "" {
			detail = fmt.Sprintf("the live hook's model answered %t: %v", v.Fires, v.Fields["reasoning"])
		}
	}
	if v.Origin == OriginModel {
		detail = "it replied: " + v.reply
	}
	return Step{Step: "verdict", Subject: v.Origin, OK: Yes, Detail: detail}
}

// takeVerdict is the verdict that the options ask for. recorded gives the hook's message in the transcript, or "".
func (s *Scope) takeVerdict(f form, model string, recorded func() string) (*Verdict, error) {
	o := s.engine.options
	v := &Verdict{Fires: o.Verdicts.Default == VerdictsFire, Origin: OriginAssumed}
	if fires, ok := o.Verdicts.Chosen[s.choice()]; ok {
		v.Fires, v.Origin = fires, OriginChosen
	} else if answer, err := s.answered(f, cmp.Or(model, "small")); answer != nil || err != nil {
		return answer, err
	} else if o.Verdicts.Default != VerdictsPass && o.Verdicts.Default != VerdictsFire {
		if kept := s.Event.Verdict(s.Hook().Name); kept != nil && (f == gateForm || f == nudgeForm) {
			v.Fires, v.Origin, v.Fields = kept["block"] == true || kept["fire"] == true, OriginRecorded, maps.Clone(kept)
		} else if v.message = recorded(); v.message != "" {
			v.Fires, v.Origin = true, OriginRecorded
		}
	}
	return v, nil
}

const stubReasoning = "inline test stub"

// fields is the verdict of this hook's own schema.
func (h *LLM) fields(fires bool, reasoning string) map[string]any {
	return map[string]any{h.form().field: fires, "reasoning": reasoning}
}

func (h *LLM) form() form {
	if h.Blocks {
		return gateForm
	}
	return nudgeForm
}

func (h *LLM) verdict(s *Scope, f form) (*Verdict, error) {
	o := s.engine.options
	v, err := s.takeVerdict(f, h.Model, func() string { return h.recordedMessage(s) })
	if err != nil {
		return nil, err
	}
	if v.Fields != nil {
		reasoning, _ := v.Fields[f.reason].(string)
		maps.Copy(v.Fields, h.fields(v.Fires, reasoning))
		return v, nil
	}
	v.Fields = h.fields(v.Fires, stubReasoning)
	if len(o.Verdicts.Stub) > 0 {
		maps.Copy(v.Fields, o.Verdicts.Stub)
		v.Fires = v.Fields[h.form().field] == true
	}
	return v, nil
}

// recordedMessage finds this hook's message among those that the transcript shows at the event. The model's
// reasoning is not known, so the message is worded with a hole in its place, and the text around the hole must fit.
func (h *LLM) recordedMessage(s *Scope) string {
	const hole = "\x00"
	runs := slices.DeleteFunc(s.Event.Messages(), func(run sessions.HookRun) bool {
		return run.Outcome != sessions.RunBlocked && (h.Blocks || run.Outcome != sessions.RunContext)
	})
	if len(runs) == 0 {
		return ""
	}
	template, err := h.Message(s, h.fields(true, hole))
	if err != nil {
		return ""
	}
	pieces := strings.Split(py.Strip(template), hole)
	for _, run := range runs {
		if py.Blank(strings.Join(pieces, "")) {
			// A message that is all reasoning fits anything, so only the command can tell whose it is.
			if strings.Contains(run.Command, "capt-hook") || strings.Contains(run.Command, "hooktui") {
				return run.Message
			}
		} else if message := findMessage(py.Strip(run.Message), pieces); message != "" {
			return message
		}
	}
	return ""
}

// findMessage returns the part of text that holds pieces in order, with anything between them. Text may be several
// hooks' messages joined by blank lines, so a message starts and ends at a line's edge.
func findMessage(text string, pieces []string) string {
	for start := 0; start < len(text); {
		if end, ok := matchPieces(text[start:], pieces); ok {
			return text[start : start+end]
		}
		next := strings.IndexByte(text[start:], '\n')
		if next < 0 || pieces[0] == "" {
			break
		}
		start += next + 1
	}
	return ""
}

func matchPieces(text string, pieces []string) (end int, ok bool) {
	if !strings.HasPrefix(text, pieces[0]) {
		return 0, false
	}
	end = len(pieces[0])
	for i, piece := range pieces[1:] {
		if i == len(pieces)-2 {
			// The last piece ends a paragraph.
			at := strings.Index(text[end:]+"\n\n", piece+"\n\n")
			return end + at + len(piece), at >= 0
		}
		at := strings.Index(text[end:], piece)
		if at < 0 {
			return 0, false
		}
		end += at + len(piece)
	}
	return end, end == len(text) || text[end] == '\n'
}
