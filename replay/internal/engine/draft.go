package engine

import (
	"slices"
	"sync"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/internal/window"
	"github.com/hooktui/hooktui/sessions"
)

// draft is a prompt whose text has not been put together. Its size can be had without that, which is all that a scan
// needs. The text has this form, where each part may be absent:
//
//	<transcript path="…">   the window   </transcript>
//	<task>   the task   </task>
//	the envelope of context blocks
type draft struct {
	task     contexts.Prompt
	window   *draftWindow
	envelope string
	// lead stands before all the rest.
	lead string
	// verbatim, if set, is a prompt that the client builds itself. It stands before the task, which is empty at first.
	verbatim func() string
	// replaced means that the hook went on to build another prompt.
	replaced bool
}

// draftWindow is the last lines of a transcript, not yet rendered.
type draftWindow struct {
	window.Window
	sizes   *windowSizes
	missing error // why the transcript is not known, or nil
	block   *contexts.Block
}

// frame returns the fixed text that stands before the window, between it and the task, and after the task.
func (p *draft) frame() (before, between, after string) {
	switch {
	case p.verbatim != nil && p.task.Len() > 0:
		before = p.verbatim() + "\n\n"
	case p.verbatim != nil:
		before = p.verbatim()
	case p.window != nil:
		before, between, after = "<transcript>\n", "\n</transcript>\n\n<task>\n", "\n</task>"
		if path := p.window.Transcript.Path(); path != "" {
			before = `<transcript path="` + path + "\">\n"
		}
	}
	if p.envelope != "" {
		after += "\n\n" + p.envelope
	}
	return p.lead + before, between, after
}

func (p *draft) String() string {
	before, between, after := p.frame()
	if p.window != nil {
		before += p.window.render().Text
	}
	return before + between + p.task.String() + after
}

// Len is the number of characters in the text.
func (p *draft) Len() int {
	before, between, after := p.frame()
	n := py.Len(before) + py.Len(between) + p.task.Len() + py.Len(after)
	if p.window != nil {
		n += p.window.sizes.chars(p.window.Window)
	}
	return n
}

func (w *draftWindow) render() *contexts.Block {
	if w.block == nil {
		w.block = new(w.Render())
		w.block.Tag = WindowTag
		if w.missing != nil {
			w.block.Status, w.block.Origin = contexts.BlockUnknown, sessions.Unknown
			w.block.Detail, w.block.Err = w.missing.Error(), w.missing
		}
	}
	return w.block
}

// windowSizes measures the windows of one session, rendering each line once however many windows hold it.
type windowSizes struct {
	mu    sync.Mutex
	files map[[2]any]*window.Sizes // by transcript and by style
}

func (ws *windowSizes) chars(w window.Window) int {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	key := [2]any{w.Transcript.Key(), w.Style}
	if ws.files[key] == nil {
		ws.files[key] = new(window.Sizes)
	}
	return ws.files[key].Chars(w)
}

// send makes task the running hook's prompt, behind a window of that many lines of the transcript.
func (s *Scope) send(task contexts.Prompt, lines int) *draft {
	p := &draft{task: task}
	if lines > 0 {
		style := window.Style{MessagesOnly: s.rules.WindowOfMessages, Exact: s.rules.ExactWindow}
		w := window.Window{Transcript: s.Event.Transcript(), Lines: lines, Style: style}
		p.window = &draftWindow{Window: w, sizes: s.engine.sizes, missing: s.MissingTranscript()}
		s.decision.Partial = s.decision.Partial || p.window.missing != nil
	}
	s.drafts = append(s.drafts, p)
	s.decision.draft = p
	return p
}

// explainPrompts puts the text of the running hook's prompts into its decision.
func (s *Scope) explainPrompts() {
	d := s.decision
	if d.draft == nil {
		return
	}
	for _, earlier := range s.drafts[:len(s.drafts)-1] {
		d.EarlierPrompts = append(d.EarlierPrompts, earlier.String())
	}
	d.Prompt = d.draft.String()
	if d.draft.window != nil && !d.draft.replaced {
		d.Blocks = slices.Insert(d.Blocks, 0, *d.draft.window.render())
	}
}
