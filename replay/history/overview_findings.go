package history

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/sessions"
)

// Symptom is a kind of [Finding].
type Symptom string

// The symptoms, the gravest first.
const (
	StopLoop        Symptom = "stop_loop"
	FailingOpen     Symptom = "failing_open"
	Timeout         Symptom = "timeout"
	CutContext      Symptom = "cut_context"
	Slow            Symptom = "slow"
	RepeatedContext Symptom = "repeated_context"
	UnseenOutput    Symptom = "unseen_output"
)

var symptoms = []Symptom{StopLoop, FailingOpen, Timeout, CutContext, Slow, RepeatedContext, UnseenOutput}

// The thresholds of the findings. The manual states them.
const (
	loopStops = 3 // stops in a row

	slowOnce    = 10_000 // milliseconds of one run
	slowUsually = 2_000  // milliseconds of more than half the timed runs, and of at least slowRuns
	slowRuns    = 3

	repeats     = 5 // copies of a text
	longRepeats = 3 // copies of a text that has longText characters or more
	longText    = 1_000
)

// Finding is one thing that is wrong with one hook, however often it happened.
type Finding struct {
	Kind   Symptom
	Record *Record
	// Detail is a sentence, and Place the worst case.
	Detail string
	Place  Place
}

// A sign is the evidence for one symptom of one hook.
type sign struct {
	cases int
	// worst is the first case with the highest score, such as the most milliseconds. size is that of its text, if any.
	worst       Place
	score, size int
}

func (r *Record) sign(of Symptom) *sign {
	if r.signs[of] == nil {
		r.signs[of] = &sign{}
	}
	return r.signs[of]
}

// note adds cases, and reports whether they hold the worst so far.
func (s *sign) note(at Place, cases, score int) bool {
	s.cases += cases
	worse := at.Session != nil && (s.worst.Session == nil || score > s.score)
	if worse {
		s.worst, s.score = at, score
	}
	return worse
}

// noteSeries is note for a series of events that has just grown. It becomes a case when it has enough of them.
func (s *sign) noteSeries(series Place, enough int) bool {
	n := len(series.Events)
	if n == enough {
		s.cases++
	}
	return n >= enough && s.note(series, 0, n)
}

func (s *sign) add(part *sign) {
	if s.note(part.worst, part.cases, part.score) {
		s.size = part.size
	}
}

func findingsOf(all []*Record) (findings []Finding) {
	for _, symptom := range symptoms {
		for _, r := range all {
			if s := r.sign(symptom); s.cases > 0 && r.suffers(symptom, s) {
				detail := r.subject() + " " + r.complaint(symptom, s) + "."
				findings = append(findings, Finding{symptom, r, detail, s.worst})
			}
		}
	}
	return findings
}

// suffers judges the symptoms that depend on all of a hook's runs. At a stop, only a hook that has blocked is known to
// be a guard.
func (r *Record) suffers(symptom Symptom, s *sign) bool {
	switch symptom {
	case Slow:
		return s.score >= slowOnce || s.cases >= slowRuns && 2*s.cases > len(r.durations)
	case FailingOpen:
		return r.Event == sessions.PreToolUse || r.Event == sessions.UserPromptSubmit ||
			sessions.IsStop(r.Event) && r.Blocked > 0
	}
	return true
}

func (r *Record) subject() string {
	switch {
	case r.Command != "":
		return r.Name + " at " + r.Event
	case len(r.Suspects) == 0 || len(r.Suspects) > 3:
		return "An unnamed hook at " + r.Event
	}
	return "An unnamed hook at " + r.Event + " (perhaps " + strings.Join(r.Suspects, " or ") + ")"
}

func (r *Record) complaint(symptom Symptom, s *sign) string {
	n := display.Thousands
	switch symptom {
	case StopLoop:
		return fmt.Sprintf("sent the agent back %s times in a row%s", n(s.score), among(s.cases, "loops"))
	case FailingOpen:
		return "failed " + times(s.cases) + r.consequence()
	case Timeout:
		complaint := "timed out " + times(s.cases)
		if s.score > 0 {
			complaint += " at its limit of " + Took(s.score)
		}
		if r.Blocked > 0 { // it may be set to block when it fails
			return complaint
		}
		return complaint + r.consequence()
	case CutContext:
		return fmt.Sprintf("had its text cut: the model got %s of %s characters%s", n(s.size-s.score), n(s.size),
			among(s.cases, "cuts"))
	case UnseenOutput:
		return "printed text that the model never saw, " + times(s.cases)
	case Slow:
		return fmt.Sprintf("held up the session for as long as %s, and ran for %s in all", Took(s.score),
			Took(r.Times.Total))
	}
	return fmt.Sprintf("gave the model the same %s %s times%s", display.Count(s.size, "character"), n(s.score),
		among(s.cases, "cases"))
}

func (r *Record) consequence() string {
	switch {
	case r.Event == sessions.PreToolUse:
		return " and let the call through"
	case r.Event == sessions.UserPromptSubmit:
		return " and let the prompt through"
	case sessions.IsStop(r.Event):
		return " and let the agent stop"
	}
	return ""
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return display.Count(n, "time")
}

func among(cases int, plural string) string {
	if cases == 1 {
		return ""
	}
	return fmt.Sprintf(" (the worst of %s %s)", display.Thousands(cases), plural)
}
