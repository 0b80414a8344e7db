package report

import "github.com/hooktui/hooktui/contexts/focus"

// focus writes what the trace leaves out: each section's reason, the inputs and the notices.
func (t *textWriter) focus(r *focus.Report) {
	if r == nil {
		return
	}
	for _, s := range r.Sections {
		status := "skipped"
		if s.Injected {
			status = "injected"
		}
		t.line(4, "%s: %s (%s): %s", s.Name, status, s.Why, s.Detail)
	}
	for _, in := range r.Inputs {
		t.line(4, "%s (%s): %s", in.Name, in.Origin, in.Value)
	}
	for _, notice := range r.Notices {
		t.line(4, "notice: %s", notice)
	}
}
