package timeline

import (
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// The timeline's own signs.
const (
	foldedSign   = "▸"
	matchSign    = "»"
	rewoundSign  = "↶"
	unhookedSign = "∅"
)

// Legend explains the signs other than the marks of hooks, for the help.
func Legend() []signs.Entry {
	return []signs.Entry{
		{
			Symbol:  styled.Of(themes.Muted, "pre post fail"),
			Meaning: "before a tool call, after it, and after one that failed",
		},
		{
			Symbol:  styled.Of(themes.Accent, foldedSign),
			Meaning: "a folded turn, with its number of events and its most notable marks",
		},
		{
			Symbol:  styled.Of(themes.Lane1, "╭ │ ╰"),
			Meaning: "a subagent's first, further and last events; ┊ is one that runs beside it",
		},
		{
			Symbol:  styled.Of(themes.Muted, rewoundSign),
			Meaning: "a turn or event that was rewound: its hooks did run",
		},
		{
			Symbol:  styled.Of(themes.Muted, "Injected"),
			Meaning: "a prompt that the person did not type",
		},
		{
			Symbol:  styled.Of(themes.Warning, unhookedSign),
			Meaning: "a tool call that fired no hook, with the reason below it",
		},
		{
			Symbol:  styled.Join(signs.ClassSign(outcome.Warn), styled.Space(1), signs.ClassSign(outcome.Critical)),
			Meaning: "the session's size rose to warn, or to critical",
		},
		{
			Symbol:  styled.Of(themes.Clipped, signs.Unseen),
			Meaning: "a hook printed something that the model never saw",
		},
		{
			Symbol:  styled.Of(themes.Key, matchSign),
			Meaning: "the search matches here",
		},
	}
}

func (p *Pane) draw(r row, selected bool) styled.Line {
	margin := func(sign styled.Line) styled.Line {
		return styled.Join(styled.Space(p.digits()+1), sign.Fit(2), lanes(r))
	}
	switch r.kind {
	case headingRow:
		return p.heading(r, selected)
	case compactionRow:
		label := styled.Join(frame.Rule(themes.Faint, 2), styled.Of(themes.Warning, " context compacted "))
		line := styled.Join(margin(nil), label)
		return styled.Join(line, frame.Rule(themes.Faint, p.width-line.Width()-1))
	case unhookedRow:
		call := p.list.unhooked[r.item]
		left := styled.Join(margin(styled.Of(themes.Warning, unhookedSign)), styled.Of(themes.Warning, "no hook "),
			styled.Of(themes.Plain, toolName(call.Tool)))
		return styled.Join(left, styled.Space(1), styled.Brief(themes.Muted, call.Target))
	case whyRow:
		left, why := margin(nil), p.list.unhooked[r.item].Why
		// Where the sentence does not fit, the client's own words, in its brackets, say the most.
		if _, words, ok := strings.Cut(why, "("); ok && left.Width()+len(why) > p.width {
			why = "refused: " + strings.TrimSuffix(words, ")")
		}
		return styled.Join(left, styled.Brief(themes.Muted, why))
	}
	return p.event(r, selected)
}

func (p *Pane) digits() int { return p.list.digits + p.list.subDigits }

// gutter is two cells: the cursor, and whether the search matches.
func gutter(selected, matches bool) styled.Line {
	cursor, match := styled.Space(1), styled.Space(1)
	if selected {
		cursor = styled.Of(themes.Accent, "▌")
	}
	if matches {
		match = styled.Of(themes.Key, matchSign)
	}
	return styled.Join(cursor, match)
}

func (p *Pane) heading(r row, selected bool) styled.Line {
	s, folded := p.list.sections[r.section], p.folded[r.section]
	role, title := themes.Strong, s.turn.Title
	var notes styled.Line
	switch {
	case s.turn.Rewound:
		role, notes = themes.Muted, styled.Of(themes.Muted, rewoundSign+" rewound")
	case s.turn.Injected:
		role, notes = themes.Muted, styled.Of(themes.Muted, "injected")
	case title == "" && r.section == 0:
		role, title = themes.Muted, "Before the first prompt"
	}
	lead := styled.Of(themes.Accent, " ▾ ")
	if folded {
		lead = styled.Join(gutter(selected, false)[:1], styled.Of(themes.Accent, foldedSign+" "))
		notes = styled.Join(notes, p.summary(s))
		if p.search.Any(s.first+1, s.end) {
			lead = styled.Join(lead, styled.Of(themes.Key, matchSign+" "))
		}
	}
	return styled.Spread(styled.Join(lead, styled.Brief(role, title)), notes, p.width-1)
}

// summary is how many events a folded turn hides, and the two most notable kinds of mark among them.
func (p *Pane) summary(s section) styled.Line {
	var seen [outcome.Fired + 1]styled.Line
	count, changed, crossed := 0, false, outcome.OK
	for i := s.first; i < s.end; i++ {
		if !p.sieve.keeps(i) {
			continue
		}
		count++
		if p.run != nil {
			changed = changed || p.run.Changed(p.list.events[i])
			for _, mark := range p.run.Marks(p.list.events[i]) {
				crossed = max(crossed, mark.Crossed)
				if seen[mark.Kind] == nil {
					seen[mark.Kind] = signs.Mark(playback.Mark{Kind: mark.Kind, Basis: mark.Basis})
				}
			}
		}
	}
	var marks styled.Line
	for kind := outcome.Fired; kind > outcome.Skipped && marks.Width() < 2; kind-- {
		marks = styled.Join(marks, seen[kind])
	}
	line := styled.Join(styled.Of(themes.Faint, " "+display.Thousands(count)+" "), marks.Fit(2))
	if crossed != outcome.OK {
		line = styled.Join(styled.Space(1), signs.ClassSign(crossed), line)
	}
	if changed {
		line = styled.Join(styled.Of(themes.Accent, " "+signs.Changed), line)
	}
	return line
}

func (p *Pane) event(r row, selected bool) styled.Line {
	ev := p.list.events[r.item]
	numberRole, role := themes.Faint, themes.Muted
	_, rank := p.search.At(ev.Position)
	if rank > 0 {
		numberRole = themes.Key
	}
	left := styled.Join(gutter(selected, rank > 0), styled.Of(numberRole, p.list.number(ev)),
		lanes(r), name(ev))
	var marks styled.Line
	if p.run != nil {
		marks = hookSigns(p.run.Marks(ev), max(p.width/5, 2))
		marks = styled.Join(deedWord(p.run.Marks(ev), marks.Width()), marks, styled.Space(1))
		crossed := outcome.OK
		for _, mark := range p.run.Marks(ev) {
			crossed = max(crossed, mark.Crossed)
		}
		marks = styled.Join(signs.Crossing(crossed), marks)
		if p.run.Changed(ev) {
			marks = styled.Join(styled.Of(themes.Accent, signs.Changed+" "), marks)
		}
	}
	if ev.Rewound {
		role, left = themes.Faint, styled.Join(left, styled.Of(themes.Muted, " "+rewoundSign))
	}
	if ev.Inferred {
		left = styled.Join(left, styled.Of(themes.Warning, " inferred"))
	}
	if !p.Keeps(ev) {
		marks = styled.Join(styled.Of(themes.Warning, "filtered out "), marks)
	}
	label, room := styled.Brief(role, ev.Label()), p.width-left.Width()-marks.Width()-2
	if len(ev.Paths()) == 1 {
		label = label.TruncateLeft(room)
	}
	return styled.Spread(styled.Join(left, styled.Space(1), label), marks, p.width)
}

// toolName leaves out the server of an MCP tool.
func toolName(tool string) string {
	if strings.HasPrefix(tool, "mcp__") {
		tool = tool[strings.LastIndex(tool, "__")+2:]
	}
	return display.Brief(tool, 24)
}

// name says what kind of event it is, in few cells. Events that can still be refused stand out from those after the
// fact.
func name(ev *sessions.Event) styled.Line {
	tool := toolName(ev.Tool)
	switch ev.Name {
	case sessions.PreToolUse:
		return styled.Join(styled.Of(themes.Muted, "pre  "), styled.Of(themes.Plain, tool))
	case sessions.PostToolUse:
		return styled.Join(styled.Of(themes.Faint, "post "), styled.Of(themes.Muted, tool))
	case sessions.PostToolUseFailure:
		return styled.Join(styled.Of(themes.Removed, "fail "), styled.Of(themes.Muted, tool))
	case sessions.PermissionRequest:
		return styled.Join(styled.Of(themes.Warning, "ask  "), styled.Of(themes.Plain, tool))
	case sessions.PostToolBatch: // one follows nearly every call
		return styled.Of(themes.Faint, ev.Name)
	case sessions.UserPromptSubmit:
		if ev.Injected {
			return styled.Of(themes.Muted, "Injected")
		}
		return styled.Of(themes.Accent, "Prompt")
	}
	return styled.Of(themes.Accent, ev.Name)
}

// lanes indents a subagent's event to its lane, past the lanes of those that run beside it.
func lanes(r row) styled.Line {
	var line styled.Line
	for lane := range int(r.lane) {
		glyph := "│ "
		switch own := lane == int(r.lane)-1; {
		case !own && r.busy&(1<<lane) == 0:
			glyph = " "
		case !own:
			glyph = "┊"
		case r.opens && r.closes:
			glyph = "╶ "
		case r.opens:
			glyph = "╭ "
		case r.closes:
			glyph = "╰ "
		}
		line = styled.Join(line, styled.Of([]themes.Role{themes.Lane1, themes.Lane2, themes.Lane3}[lane%3], glyph))
	}
	return line
}
