package contexts

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/pyregex"
)

// The budgets of [WorkflowScriptSource], in characters.
const (
	PinExcerptCap     = 2000
	WorkflowScriptCap = 14000

	scriptHead = WorkflowScriptCap * 3 / 4
	scriptTail = WorkflowScriptCap - scriptHead
)

// WorkflowScriptSource is a Workflow call's script, headed by an excerpt around each of its model pins.
type WorkflowScriptSource struct{ Slot }

// NewWorkflowScriptSource is the required block <workflow_script>.
func NewWorkflowScriptSource() WorkflowScriptSource {
	return WorkflowScriptSource{Slot{Tag: "workflow_script", Required: true}}
}

// Content implements [Context].
func (WorkflowScriptSource) Content(s *Subject) (Content, error) {
	script, ok := s.Script()
	if !ok {
		return Content{Detail: script.Note}, nil
	}
	if !script.Known() {
		return Content{}, missing("the workflow's script", script)
	}
	pins, err := Pins(script.Text, "model")
	if err != nil {
		return Content{}, err
	}
	spans := make([]excerpt.Span, len(pins))
	for i, pin := range pins {
		spans[i] = pin.Span
	}
	options := excerpt.Defaults()
	options.Budget = PinExcerptCap
	quoted := excerpt.Around(script.Text, spans, options)

	lead := "excerpts around every model pin in this script (a stage not quoted here carries no pin):"
	claim := "every model pin is quoted above"
	if quoted.Capped() {
		lead = fmt.Sprintf("excerpts around the first model pins in this script "+
			"(+%d more noted below; a stage not quoted here is NOT necessarily unpinned):", quoted.Dropped)
		claim = fmt.Sprintf("%d of %d model pins quoted above", quoted.Quoted, quoted.Quoted+quoted.Dropped)
	}
	content := Content{Origin: script.Origin, Detail: fmt.Sprintf("model pins: %d", len(pins))}
	body := script.Text
	if length := py.Len(body); length > WorkflowScriptCap {
		head, tail := py.Head(body, scriptHead), py.Tail(body, scriptTail)
		marker := fmt.Sprintf("… [script truncated: %s chars total; %s] …", display.Thousands(length), claim)
		content.Clips = []Clip{{Marker: marker, Cut: body[len(head) : len(body)-len(tail)]}}
		body = head + "\n" + marker + "\n" + tail
	}
	content.Text = lead + "\n" + quoted.Block("model pins") + "\n\n" + body
	return content, nil
}

// Pin is one `key: value` option in a workflow script.
type Pin struct {
	excerpt.Span
	// Value is without its quotes.
	Value string
}

// PinPattern is the Python regex for an option of that key. Of its four groups, one has the value.
func PinPattern(key string) string {
	return `\b` + pyregex.Escape(key) + `[ \t]*:[ \t]*(?:'([^'\n]*)'|"([^"\n]*)"|` + "`([^`\\n]*)`" + `|([$\w][\w.$]*))`
}

// Pins finds every option of that key in script, comments and strings included.
func Pins(script, key string) ([]Pin, error) {
	re, err := pyregex.Compile(PinPattern(key), 0)
	if err != nil {
		return nil, err
	}
	matches, err := re.FindAll(script)
	pins := make([]Pin, len(matches))
	for i, m := range matches {
		pins[i] = Pin{excerpt.Span{Start: m.Start, End: m.End}, strings.Join(m.Groups, "")}
	}
	return pins, err
}
