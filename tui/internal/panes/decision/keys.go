package decision

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// The keys that pages name beside what they act on.
const (
	causeKey   = "w"
	backKey    = "ctrl+o"
	revealKey  = "r"
	previewKey = "P"
	diffKey    = "d"
	windowKey  = "t"
	stepsKey   = "+"
)

const noPrompt = "There is no prompt here: press a for the next one"

// Keys implements pane.Pane.
func (p *Pane) Keys() keymap.Group {
	noun := "block"
	if p.page.view == diffView {
		noun = "hunk"
	}
	hops := len(p.page.heads) > 1
	tagged := func(h head) bool { return h.tag != "" }
	folds := p.page.view == blocksView && slices.ContainsFunc(p.page.heads, tagged)
	return keymap.Group{Title: "Hooks", Bindings: append(p.pager.Bindings(),
		keymap.Bind("Next block, cut or hunk", keymap.Act(func() { p.hop(1) }), "]").HintedIf(hops, noun),
		keymap.Bind("Previous block, cut or hunk", keymap.Act(func() { p.hop(-1) }), "[").HintedIf(hops, noun),
		keymap.Bind("Fold or unfold the block", p.foldAtCursor, " ").HintedIf(folds, "fold"),
	)}
}

// ViewKeys choose what the pane shows, and apply whichever pane has the focus. Each calls show when it changes the
// view, and asks for the focus if the user will want to scroll next.
func (p *Pane) ViewKeys(show func(focus bool)) []keymap.Binding {
	bind := func(help string, do func(), key string) keymap.Binding {
		return keymap.Bind(help, func() tea.Cmd {
			do()
			show(key == revealKey && p.look.reveal)
			return nil
		}, key)
	}
	next := [...]string{"blocks", "prompt", "payload", "stdout"}[p.nextView()]
	return []keymap.Binding{
		keymap.Bind("Come back from the event that caused a step", p.goBack, backKey,
			"backspace").HintedIf(len(p.trail.jumps) > 0, "back"),
		bind("Show the blocks, the exact prompt, the payload or stdout", p.cycle, "p").Hinted(next),
		keymap.Bind("Go to the event that caused a step", p.followCause, causeKey),
		bind("Reveal or hide what the clips cut", p.toggleReveal, revealKey).Unless(p.whyNoReveal),
		bind("Preview the prompt of a skipped hook", p.togglePreview, previewKey).Unless(p.whyNoPreview),
		bind("Diff the prompt with the hook's previous one",
			p.toggleDiff, diffKey).HintedIf(p.page.view == promptView, "diff").Unless(p.whyNoDiff),
		bind("Fold or unfold the transcript block", p.toggleWindow, windowKey).Unless(p.whyNoWindow),
		bind("Open or close the steps that passed, and the middle of a long text", p.toggleSteps, stepsKey),
	}
}

// subject is the decision whose prompt shows, or will once the page is built.
func (p *Pane) subject() *replay.Decision {
	if p.look.preview && p.page.preview && p.page.at.Decision == p.at.Decision {
		return p.page.subject
	}
	return p.at.Decision
}

func (p *Pane) hasPrompt() bool { return p.subject() != nil && p.subject().Prompt != "" }

// refusal says why there is no prompt to act on, or is "".
func (p *Pane) refusal() string {
	switch {
	case p.hasPrompt():
		return ""
	case canPreview(p.at.Decision):
		return "This hook sent no prompt here: press " + previewKey + " to preview one, or a for the next"
	}
	return noPrompt
}

func (p *Pane) nextView() view {
	switch v := p.look.view; {
	case v == payloadView:
		return stdoutView
	case v == stdoutView:
		return blocksView
	case v == promptView || !p.hasPrompt():
		return payloadView
	}
	return promptView
}

func (p *Pane) setView(v view) {
	p.look.view = v
	p.rebuild(atTop)
}

func (p *Pane) cycle() { p.setView(p.nextView()) }

func (p *Pane) toggleSteps() {
	p.look.steps = !p.look.steps || p.look.view != blocksView
	p.setView(blocksView)
}

func (p *Pane) whyNoDiff() string {
	switch {
	case p.look.view == diffView:
		return ""
	case !p.hasPrompt():
		return p.refusal()
	case p.previous() == nil:
		return "This hook sent no prompt before this one"
	}
	return ""
}

func (p *Pane) toggleDiff() {
	if p.look.view == diffView {
		p.setView(blocksView)
	} else {
		p.setView(diffView)
	}
}

func (p *Pane) togglePreview() {
	p.look.preview = !p.look.preview || p.look.view == payloadView || p.look.view == stdoutView
	if p.look.preview {
		p.setView(promptView)
	} else {
		p.setView(blocksView)
	}
}

func (p *Pane) whyNoPreview() string {
	switch d := p.at.Decision; {
	case canPreview(d):
		return ""
	case d == nil:
		return "There is no hook here to preview"
	case d.Prompt != "":
		return "This hook did send a prompt here: p shows it"
	case d.Hook.AsksModel():
		return "This hook was not skipped here, and sent no prompt"
	default:
		return "This hook asks no model, so it has no prompt to preview"
	}
}

func (p *Pane) whyNoReveal() string {
	switch {
	case len(clippedTags(p.subject()))+len(p.cutTags()) > 0:
		return ""
	case p.hasPrompt():
		return "Nothing was clipped from this prompt"
	case !canPreview(p.at.Decision):
		return "Nothing was cut here: press c for the next cut"
	}
	return p.refusal()
}

func (p *Pane) toggleReveal() {
	tags := append(clippedTags(p.subject()), p.cutTags()...)
	switch {
	case p.look.view > promptView || p.look.view == promptView && len(clippedTags(p.subject())) == 0:
		p.look.view, p.look.reveal = blocksView, true
	default:
		unfolded := func(tag string) bool { return !p.look.folded(tag) || slices.Contains(p.cutTags(), tag) }
		folded := p.page.view == blocksView && !slices.ContainsFunc(tags, unfolded)
		p.look.reveal = !p.look.reveal || folded
	}
	for _, tag := range clippedTags(p.subject()) {
		p.look.fold(tag, !p.look.reveal && tag == replay.WindowTag)
	}
	p.rebuild(atClip)
}

// cutTags are those of the texts at this event that the client cut.
func (p *Pane) cutTags() (tags []string) {
	if p.at.Event == nil {
		return nil
	}
	for _, text := range append(foreseen(p.at.Event, p.at.Decision), delivered(p.at.Event, nil)...) {
		if text.Clipped > 0 {
			tags = append(tags, text.tag)
		}
	}
	return tags
}

func (p *Pane) whyNoWindow() string {
	d := p.subject()
	switch {
	case !p.hasPrompt():
		return p.refusal()
	case len(d.Blocks) == 0 || d.Blocks[0].Tag != replay.WindowTag || d.Blocks[0].Status != contexts.BlockRendered:
		return "This hook sends no transcript"
	}
	return ""
}

func (p *Pane) toggleWindow() {
	if p.look.view != blocksView {
		p.look.fold(replay.WindowTag, true)
		p.setView(blocksView)
	}
	p.look.fold(replay.WindowTag, !p.look.folded(replay.WindowTag))
	p.cursor = max(slices.IndexFunc(p.page.heads, func(h head) bool { return h.tag == replay.WindowTag }), 0)
	p.rebuild(atCursor)
}

func (p *Pane) foldAtCursor() tea.Cmd {
	heads := p.page.heads
	switch {
	case p.page.view != blocksView:
		return pane.Toast("Only blocks fold: p goes on to them")
	case !slices.ContainsFunc(heads, func(h head) bool { return h.tag != "" }):
		return pane.Toast("There is no block with text here")
	case !p.settle() || heads[p.cursor].tag == "":
		return pane.Toast("Nothing folds here: ] and [ go from block to block")
	}
	for heads[p.cursor].cut {
		p.cursor--
	}
	tag := heads[p.cursor].tag
	p.look.fold(tag, !p.look.folded(tag))
	p.rebuild(atCursor)
	return nil
}
