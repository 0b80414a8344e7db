package decision

import (
	"strings"

	"github.com/hooktui/hooktui/contexts"
)

// Text is what the pane shows, without gutters, and a noun for it, such as "prompt". With nothing to show, text is "".
func (p *Pane) Text() (label, text string) {
	d := p.at.Decision
	if d == nil {
		return "decision", ""
	}
	if p.view == promptView && d.Prompt != "" {
		return "prompt", d.Prompt
	}
	lines := []string{d.Hook.Name + ": " + summary(d).String()}
	for _, step := range d.Trace {
		lines = append(lines, stepName(step).String()+": "+step.Detail)
	}
	for _, b := range d.Blocks {
		if b.Status == contexts.BlockRendered {
			lines = append(lines, "", "<"+b.Tag+">", b.Text)
		}
	}
	return "decision", strings.Join(lines, "\n")
}
