package codex

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// scriptError matches what JavaScript itself throws, such as "TypeError: x is not a function".
var scriptError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w*(Error|Exception)\b`) })

func (d *deriver) takeScriptOutput(r *record, about func(*scriptRun) bool) {
	recent := d.scripts[max(len(d.scripts)-lookBack, 0):]
	i := slices.IndexFunc(recent, about)
	if i < 0 {
		return
	}
	s, head := recent[i], r.output.Head(64)
	for block := range r.output.Elements() {
		head = block.Get("text").Head(64)
		break
	}
	s.output, s.failure = d.at, ended
	switch {
	case strings.HasPrefix(head, "Script completed"):
		s.state = scriptCompleted
		if s.Catches && strings.Contains(joined(r.output), deniedLead) {
			s.failure = denied
		}
	case strings.HasPrefix(head, "Script failed"):
		text := errorOf(r.output)
		s.state, s.failure = scriptFailed, whyNotRun(text)
		// What is thrown right after a call, and by neither the script nor the client, is a hook's objection.
		if s.failure == ended && s.last != nil && !s.Throws && text != "" && !scriptError().MatchString(text) {
			s.last.withheld = true
		}
	default:
		s.failure, s.aborted = unfinished, strings.HasPrefix(head, abortedLead)
		first, _, _ := strings.Cut(head, "\n")
		s.cell = strings.TrimPrefix(first, "Script running with cell ID ")
	}
}

func errorOf(output rawjson.Value) string {
	text := joined(output)
	if i := strings.LastIndex(text, errorLead); i >= 0 {
		return text[i+len(errorLead):]
	}
	return ""
}

// settle works out which of the calls that left no item were surely made.
func (d *deriver) settle(s *scriptRun) {
	var left []*call
	for _, at := range s.sites {
		if !at.claimed {
			left = append(left, at.call)
		}
	}
	if len(left) == 0 && s.failure == denied && len(s.sites) == 1 { // in a later round of a loop
		left = []*call{d.newCall(request{tool: s.sites[0].Name}, s.asked, s)}
	}
	if s.output == none || len(left) == 0 {
		return
	}
	s.reached = map[*call]bool{}
	if !d.hasItems && (s.Branches || s.state != scriptCompleted) {
		d.unhooked = append(d.unhooked, s.output)
	}
	if s.failure == ended {
		if s.state == scriptCompleted && !s.Branches {
			d.settleCompleted(s, left)
		}
		return
	}
	// The error is about the first call that could have left an item. Older clients write none for a command.
	if s.failure == refused && slices.ContainsFunc(left, isPatch) && !d.hasItems {
		left = slices.DeleteFunc(left, func(c *call) bool { return !isPatch(c) })
	}
	c, inOrder := left[0], !s.Branches && !s.Parallel && d.hasItems
	switch {
	case s.failure == unfinished && s.Branches:
		return
	case len(left) == 1 || inOrder || s.failure == unfinished:
	case slices.ContainsFunc(left, func(other *call) bool { return other.Name != c.Name }):
		return
	default:
		c = d.newCall(request{tool: c.Name}, s.asked, s)
	}
	s.follow(c)
	s.reached[c], c.outcome = true, s.failure
}

func isPatch(c *call) bool { return c.Name == applyPatch || c.inner != nil }

// settleCompleted takes the calls of a script that ran straight to its end. Where the client writes items, a command
// that has none is still running.
func (d *deriver) settleCompleted(s *scriptRun, left []*call) {
	for _, c := range left {
		s.reached[c] = true
		if !d.hasItems || c.Name != bash {
			c.outcome, c.end = ended, s.output
		}
	}
}
