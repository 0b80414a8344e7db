package decision

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// addPrompts adds the exact texts, with the blocks' tags and clip markers picked out.
func (p *page) addPrompts() {
	d := p.subject
	p.copyName = "prompt"
	if d.System == "" && len(d.EarlierPrompts) == 0 {
		p.exact = d.Prompt
	}
	if d.System != "" {
		p.heading("System", chars(d.System))
		p.addPassage(passage{text: d.System, gutter: styled.Space(1)})
	}
	for i, prompt := range d.EarlierPrompts {
		p.heading(outcome.Sent(d, i, fmt.Sprintf("Earlier prompt %d of %d", i+1, len(d.EarlierPrompts))), chars(prompt))
		p.addPassage(passage{text: prompt, gutter: styled.Space(1)})
	}
	text := markedPrompt(d)
	p.heading(outcome.Sent(d, len(d.EarlierPrompts), "What the model would get"), chars(d.Prompt))
	if p.preview {
		p.Paragraph(sentence(themes.Muted, "The replay stops first: "+p.at.Decision.Detail))
	}
	if d.Partial {
		p.Paragraph(styled.Of(themes.Warning, "The live prompt may have had a block that cannot be known here."))
	}
	if len(text.cuts) > 0 && !p.look.reveal {
		p.Paragraph(styled.Join(styled.Of(themes.Clipped, "It is clipped"), hint(revealKey, "reveals what was cut")))
	}
	if p.Len() > p.heads[len(p.heads)-1].item+1 {
		p.Gap()
	}
	p.addPassage(text)
}

func markedPrompt(d *replay.Decision) passage {
	s, from := passage{text: d.Prompt, gutter: styled.Space(1)}, 0
	for _, b := range d.Blocks {
		closing := "</" + b.Tag + ">"
		at := strings.Index(d.Prompt[from:], ">\n"+b.Text+"\n"+closing)
		if b.Status != contexts.BlockRendered || at < 0 {
			continue
		}
		start := from + at + len(">\n")
		opening := from + strings.LastIndexByte(d.Prompt[from:start-1], '\n') + 1
		from = start + len(b.Text) + 1 + len(closing)
		s.marks = append(s.marks, styled.Range{Start: opening, End: start - 1, Role: themes.Key})
		s.mark(b, start)
		s.marks = append(s.marks, styled.Range{Start: from - len(closing), End: from, Role: themes.Key})
	}
	return s
}

func (p *page) addPayload() {
	p.copyName, p.exact = "payload", string(p.at.Event.Payload())
	if d := p.subject; d != nil && d.Stdin != "" {
		p.exact = d.Stdin
	}
	p.heading("What a hook gets on stdin, indented", chars(p.exact))
	p.addJSON(p.exact)
}

// addStdout shows a command's own output, and for any other hook the one reply that the event's hooks share.
func (p *page) addStdout() {
	title, silence := "The reply to the client", "Nothing: no hook replies here."
	p.copyName, p.exact = "stdout", p.at.Result.Stdout
	switch d := p.subject; {
	case d != nil && d.Run != nil:
		title, silence, p.exact = "What its command printed", "Nothing.", d.Run.Stdout
	case d != nil && d.Hook.Standalone:
		title, p.exact = "What this hook printed, as recorded", ""
		silence = "The transcript has no output of it, and the replay has not run it."
		for _, run := range d.Recorded {
			p.exact += run.Stdout
		}
	case slices.ContainsFunc(p.at.Result.Decisions,
		func(d replay.Decision) bool { return d.Outcome == replay.Unknown && !d.Hook.Standalone }):
		title, silence = "The reply, without the hooks that are unknown", "Nothing that can be known."
	}
	p.rule(head{}, styled.Of(themes.Strong, title), chars(p.exact))
	if p.exact == "" {
		p.Paragraph(styled.Of(themes.Muted, silence))
		return
	}
	p.addJSON(p.exact)
	for i := range p.at.Result.Decisions {
		if standIn := outcome.StandIn(&p.at.Result.Decisions[i]); standIn != "" && strings.Contains(p.exact, standIn) {
			p.Gap()
			p.Paragraph(sentence(themes.Muted, "No model was asked, so `"+standIn+"` stands for its reasoning."))
			break
		}
	}
}

// addJSON indents and highlights text if it is JSON, and otherwise adds it as it is.
func (p *page) addJSON(text string) {
	if indented, ok := code.Indent(text); ok {
		p.Add(code.NewListing(indented, "value.json"))
	} else {
		p.Add(code.Prose(themes.Plain, display.Uncoloured(text)))
	}
}
