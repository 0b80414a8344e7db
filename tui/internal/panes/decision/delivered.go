package decision

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	gotTitle      = "What the model got"
	gotThenTitle  = "What the model got then"
	wouldGetTitle = "What the model would get"
	edgeLines     = 3  // how many lines at each end of a preview show until it is unfolded
	lineChars     = 90 // how much of a very long line counts as one of those
	rulerMax      = 40 // the most cells that a ruler takes
)

var deliveryNouns = map[string]string{
	sessions.DeliveredContext: "context", sessions.DeliveredReason: "reason",
	sessions.DeliveredOutput: "replaced result", sessions.DeliveredNote: "the client's note",
}

// A delivery is a text that the model got, with the tag that folds it and the number of times that it came.
type delivery struct {
	sessions.Delivery
	tag   string
	times int
}

// delivered lists what the model got at an event. The texts of the hook that shows come first.
func delivered(ev *sessions.Event, d *replay.Decision) []delivery {
	var own, others []delivery
	all := ev.Delivered()
	for i, text := range all {
		if slices.Index(all, text) < i {
			continue
		}
		one := delivery{text, fmt.Sprint("got ", i), 0} // no context's tag has a space
		for _, other := range all[i:] {
			if other == text {
				one.times++
			}
		}
		if d != nil && len(d.Recorded) > 0 && d.Recorded[0].Command == text.Command {
			own = append(own, one)
		} else {
			others = append(others, one)
		}
	}
	return append(own, others...)
}

// foreseen is the context that the model would get from a command that has just run, if it added any.
func foreseen(ev *sessions.Event, d *replay.Decision) []delivery {
	if d == nil || d.Run == nil || d.Context == "" {
		return nil
	}
	text := sessions.Delivery{Kind: sessions.DeliveredContext, Text: d.Context, Chars: py.Len(d.Context)}
	if note, cut := hookreply.ReadNote(d.Context); cut {
		reply, _ := hookreply.Parse(ev.Name, d.Run.Stdout) // plain output is the context itself
		text.Preview, text.Whole = note.Preview, cmp.Or(reply.Context, strings.TrimSpace(d.Run.Stdout))
		text.Chars = py.Len(text.Whole)
		text.Clipped = text.Chars - note.Kept
	}
	return []delivery{{text, "would get", 1}}
}

// addGotten adds what the model got by the record, and says so if it got nothing of what the hook printed. Below a
// decision that was made now, the title says that this is the past.
func (p *page) addGotten(ev *sessions.Event, d *replay.Decision) {
	title := gotTitle
	if outcome.StandingOf(d).Basis == outcome.Now {
		title = gotThenTitle
	}
	if slices.ContainsFunc(d.Recorded, func(run sessions.HookRun) bool { return run.Unseen }) {
		p.heading(title, styled.Of(themes.Warning, "nothing from "+shortName(d.Hook)))
		p.paragraph(styled.Of(themes.Plain, "Its output was not JSON with hookSpecificOutput.additionalContext."))
	}
	p.addDeliveries(title, delivered(ev, d))
}

// addDeliveries adds each text under its size. The first heading has the title.
func (p *page) addDeliveries(title string, texts []delivery) {
	for i, text := range texts {
		name := styled.Of(themes.Key, deliveryNouns[text.Kind])
		if text.Command != "" {
			maker := settings.TitleOf(sessions.HookRun{Command: text.Command})
			name = styled.Join(name, styled.Of(themes.Muted, " from "+maker))
		}
		if text.times > 1 {
			name = styled.List(name, styled.Of(themes.Warning, fmt.Sprint(text.times, " times")))
		}
		if i == 0 {
			name = styled.List(styled.Of(themes.Strong, title), name)
		} else {
			name = styled.Join(styled.Of(themes.Strong, "and "), name)
		}
		p.gap()
		p.lines = append(p.lines, name.String())
		if text.Clipped > 0 {
			p.addCutDelivery(name, text)
		} else {
			p.rule(head{}, name, chars(text.Text))
			p.addGot(text.Text)
		}
	}
}

func gotBar() styled.Line { return styled.Of(themes.Accent, " ┃ ") }

func (p *page) addGot(text string) {
	l := code.Prose(themes.Plain, text)
	l.Gutter = gotBar()
	p.Add(l)
	p.lines = append(p.lines, text)
}

// addCutDelivery adds a text that passed the client's cap: a ruler of what arrived, that part, and the marker.
// Folded, the part is only its two ends, so that the marker is in sight. Unfolded, it is the client's exact note.
func (p *page) addCutDelivery(name styled.Line, text delivery) {
	p.cutTags = append(p.cutTags, text.tag)
	p.rule(head{tag: text.tag}, name, styled.Join(styled.Of(themes.Clipped, display.Thousands(text.Chars-text.Clipped)),
		styled.Of(themes.Faint, " of "+roughly(text.Delivery, text.Chars)+" chars")))
	rule := cutRules[p.at.Event.Client()]
	p.Add(pager.Item(func(width int) []styled.Line { return []styled.Line{ruler(text.Delivery, rule, width)} }))
	lines := edgeLines
	if p.look.tight {
		lines = 1
	}
	start, hidden, end := ends(text.Preview, lines)
	if p.look.flipped[text.tag] != p.look.steps || hidden == 0 {
		p.addGot(text.Text)
	} else {
		p.addGot(start)
		p.Add(pager.Item(func(int) []styled.Line {
			more := styled.Of(themes.Muted, "··· "+display.Thousands(hidden)+" more chars that it got")
			return []styled.Line{styled.Join(gotBar(), more, hint(stepsKey, "opens"))}
		}))
		p.addGot(end)
	}
	p.addLoss(text)
}

// addLoss adds the marker at which the model's text ends and, if that is revealed, the rest.
func (p *page) addLoss(text delivery) {
	marker := styled.Join(styled.Of(themes.ClipMarker, fmt.Sprintf("…(+%dch)", text.Clipped)),
		styled.Of(themes.Clipped, " never reached the model"))
	if text.Whole == "" {
		marker = styled.List(marker, styled.Of(themes.Muted, "the session no longer has that text"))
	} else if !p.look.reveal {
		marker = styled.Join(marker, hint(revealKey, "reveals"))
	}
	p.Add(pager.Hanging(styled.Of(themes.Clipped, " ✂ "), marker))
	if p.look.reveal && text.Whole != "" {
		lost := strings.TrimPrefix(text.Whole, text.Preview)
		p.addCut(cut{tag: text.tag, text: strings.TrimPrefix(lost, "\n"), chars: text.Clipped})
	}
}

// cutRules say how each client cuts a text that is too long.
var cutRules = map[string]string{
	sessions.Claude: "past 10,000 only a preview is kept", sessions.Codex: "the middle of a long text is dropped",
}

// ruler draws a text to scale: the share that arrived, and the share that the client cut.
func ruler(text sessions.Delivery, rule string, width int) styled.Line {
	kept := text.Chars - text.Clipped
	percent := 100 * kept / text.Chars
	label := styled.Of(themes.Muted, fmt.Sprintf(" %d%% arrived: %s", percent, rule))
	room := min(max(width-label.Width()-3, gaugeCells), rulerMax)
	return styled.Join(styled.Space(1), share(kept, text.Chars, room), label)
}

// roughly marks a size that rests on the rounded one in the client's note.
func roughly(text sessions.Delivery, n int) string {
	if text.Estimated {
		return "about " + display.Thousands(n)
	}
	return display.Thousands(n)
}

// ends is the first and last few lines of a text, and the number of characters between them.
func ends(text string, lines int) (start string, hidden int, end string) {
	all := strings.Split(text, "\n")
	start = py.Head(strings.Join(all[:min(lines, len(all))], "\n"), lines*lineChars)
	last := []rune(strings.Join(all[max(len(all)-lines, 0):], "\n"))
	end = string(last[max(len(last)-lines*lineChars, 0):])
	if _, whole, ok := strings.Cut(end, "\n"); ok && len(last) > lines*lineChars {
		end = whole // so that it does not start in the middle of a word
	}
	return start, max(py.Len(text)-py.Len(start)-py.Len(end), 0), end
}
