package decision

import (
	"cmp"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A view is one way to look at a decision.
type view int

const (
	blocksView view = iota // the trace, and the prompt block by block
	promptView
	payloadView
	stdoutView
	diffView // the prompt against the hook's previous one
)

// A look is what the user has chosen to see. The view, the preview and the folds last from event to event.
type look struct {
	view            view
	preview, reveal bool
	steps           bool            // the steps that passed are open, and so is the middle of a text that was cut
	tight           bool            // the pane is too short to spare rows for gaps
	flipped         map[string]bool // the tags that are folded or unfolded against their default
	cause           int             // which of the trace's causes the key follows
}

// folded is by default true of the transcript window alone, which is long.
func (l look) folded(tag string) bool { return (tag == replay.WindowTag) != l.flipped[tag] }

func (l *look) fold(tag string, folded bool) {
	if l.flipped == nil {
		l.flipped = map[string]bool{}
	}
	l.flipped[tag] = (tag == replay.WindowTag) != folded
}

// A request is all that it takes to build a page off the UI goroutine.
type request struct {
	at       pane.Moment
	look     look
	engine   *replay.Engine
	scouted  bool                    // the replay has yet to come to the events before this one
	previous *sessions.Event         // where the hook last asked the model, or nil
	findings func() []replay.Problem // of the decision's hook; may be nil
}

// A page is a document, with what the keys need to know of it.
type page struct {
	pager.Doc
	at       pane.Moment
	look     look
	view     view             // the look's, or blocksView where that does not apply
	preview  bool             // subject is a preview
	subject  *replay.Decision // whose prompt shows
	heads    []head
	cutTags  []string        // of the delivered texts that the client cut
	marks    []playback.Mark // of the event's decisions
	effect   replay.Effect   // of their replies, or ""
	lines    []string        // the document as plain text
	exact    string          // the one text that the document shows, if that is all it is
	copyName string
}

// A head is a heading that the cursor can stand on.
type head struct {
	item int
	tag  string // of the block that it opens or is within
	cut  bool   // it opens what a clip cut
}

func canPreview(d *replay.Decision) bool {
	return d != nil && d.Prompt == "" && d.Hook.AsksModel() &&
		(d.Outcome == replay.Skipped || d.Outcome == replay.Unknown)
}

func (r request) build() page {
	d := r.at.Decision
	if r.at.Aside != nil {
		d = r.at.Aside.Decision
	}
	p := page{at: r.at, look: r.look, view: r.look.view, subject: d}
	if r.at.Result != nil {
		p.effect = effectOf(r.at.Result)
		for i := range r.at.Result.Decisions {
			p.marks = append(p.marks, playback.MarkOf(&r.at.Result.Decisions[i]))
		}
	}
	var noPreview styled.Line
	if r.look.preview && canPreview(d) && r.engine != nil && p.view != payloadView && p.view != stdoutView {
		if preview := r.engine.Preview(r.at.Event, d.Hook); preview.Prompt != "" {
			p.subject, p.preview = preview, true
		} else {
			noPreview = sentence(themes.Warning,
				"No preview: "+cmp.Or(preview.Detail, "it builds no prompt here, even with its conditions set aside"))
		}
	}
	switch hasPrompt := d != nil && p.subject.Prompt != ""; {
	case p.view == payloadView:
		p.addPayload()
	case r.at.Result == nil:
		p.view = blocksView
		p.paragraph(styled.Of(themes.Muted, "The replay has not come this far yet…"))
	case p.view == stdoutView:
		p.addStdout()
	case p.view == promptView && hasPrompt:
		p.addPrompts()
	case p.view == diffView && hasPrompt:
		p.addDiff(r)
	case d != nil && d.Run != nil && d.Focus == nil:
		p.view = blocksView
		p.addRun(r, d)
	default:
		p.view = blocksView
		p.addDecision(r, noPreview)
	}
	p.Warm()
	return p
}

func (p *page) addDecision(r request, noPreview styled.Line) {
	ev, d := p.at.Event, p.at.Decision
	if d == nil {
		p.paragraph(styled.Of(themes.Plain, "No hook listens to "+ev.Name+"."))
		p.Paragraph(styled.List(keyHint("n", "goes to where one acted"), keyHint("p", "shows the payload")))
		p.addDeliveries(gotTitle, delivered(ev, nil))
		return
	}
	p.addTrace(d)
	if len(noPreview) > 0 {
		p.paragraph(noPreview)
	} else if canPreview(d) && !p.preview {
		p.Paragraph(styled.Join(styled.Space(1), keyHint(previewKey, "previews the prompt that it would have sent")))
	}
	p.addReply(d)
	if r.findings != nil {
		p.addFindings(r.findings())
	}
	p.addLayered(true)
	p.addBlocks()
	p.addLayered(false)
	p.addDeliveries(wouldGetTitle, foreseen(ev, d))
	p.addGotten(ev, d)
	if d.Hook.Standalone {
		p.addStandalone(d)
	}
	p.addStdin(d)
}

// Text is what the pane shows, without gutters, and a noun for it, such as "prompt". With nothing to show, text is "".
// A prompt, a payload or a reply that fills the view is exact.
func (p *Pane) Text() (label, text string) {
	label = cmp.Or(p.page.copyName, "decision")
	if p.page.preview {
		label = "previewed " + label
	}
	return label, cmp.Or(p.page.exact, strings.Join(p.page.lines, "\n"))
}

func (p *page) paragraph(l styled.Line) {
	p.Paragraph(l)
	p.lines = append(p.lines, l.String())
}

func (p *page) gap() {
	if p.Len() > 0 && !p.look.tight {
		p.paragraph(nil)
	}
}

// rule adds a heading that the cursor can stand on.
func (p *page) rule(h head, left, right styled.Line) {
	h.item = p.Len()
	p.heads = append(p.heads, h)
	p.Add(pager.Heading(left, right))
}

func (p *page) heading(title string, right styled.Line) {
	p.gap()
	p.rule(head{}, styled.Of(themes.Strong, title), right)
	p.lines = append(p.lines, title)
}

// quote adds a text behind a bar.
func (p *page) quote(text, filename string) {
	l := code.NewListing(text, filename)
	l.Gutter = bar()
	p.Add(l)
	p.lines = append(p.lines, text)
}

func bar() styled.Line { return styled.Of(themes.Border, " │ ") }

func chars(text string) styled.Line {
	return styled.Of(themes.Muted, display.Thousands(py.Len(text))+" chars")
}

// keyHint names a key beside the thing that it acts on.
func keyHint(key, does string) styled.Line {
	return styled.Join(styled.Of(themes.Key, key), styled.Of(themes.Faint, " "+does))
}

// hint is a [keyHint] that follows other text.
func hint(key, does string) styled.Line {
	return styled.Join(styled.Of(themes.Faint, " · "), keyHint(key, does))
}
