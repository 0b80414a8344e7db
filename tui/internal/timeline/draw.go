package timeline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/outcome"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

func (p *Pane) heading(r row) styled.Line {
	turn := p.list.turns[p.list.events[r.event].Turn]
	role, note := themes.Strong, ""
	switch {
	case turn.Rewound:
		role, note = themes.Muted, "rewound "
	case turn.Injected:
		role, note = themes.Muted, "injected "
	}
	title := styled.Join(styled.Of(themes.Accent, " ❯ "), styled.Brief(role, turn.Title))
	return styled.Spread(title, styled.Of(themes.Faint, note), p.width-1)
}

func (p *Pane) event(r row, selected bool) styled.Line {
	ev := p.list.events[r.event]
	cursor := styled.Space(1)
	if selected {
		cursor = styled.Of(themes.Accent, "▌")
	}
	digits := max(len(strconv.Itoa(len(p.list.events))), 2)
	left := styled.Join(cursor, styled.Of(themes.Faint, fmt.Sprintf(" %*d ", digits, ev.Number)), lanes(r), name(ev))
	var marks styled.Line
	if p.run != nil {
		marks = styled.Join(signs(p.run.Marks(ev), max(p.width/5, 2)), styled.Space(1))
		if p.run.Changed(ev) {
			marks = styled.Join(styled.Of(themes.Accent, playback.ChangedSign+" "), marks)
		}
	}
	role := themes.Muted
	if ev.Rewound {
		role = themes.Faint
	}
	label, room := styled.Brief(role, ev.Label()), p.width-left.Width()-marks.Width()-2
	if ev.Path() != "" {
		label = label.TruncateLeft(room)
	}
	return styled.Spread(styled.Join(left, styled.Space(1), label), marks, p.width)
}

// name says what kind of event it is, in few cells. Events that can still be refused stand out from those after the fact.
func name(ev *sessions.Event) styled.Line {
	tool := ev.Tool
	if strings.HasPrefix(tool, "mcp__") {
		tool = tool[strings.LastIndex(tool, "__")+2:]
	}
	tool = display.Brief(tool, 24)
	switch ev.Name {
	case sessions.PreToolUse:
		return styled.Join(styled.Of(themes.Muted, "pre  "), styled.Of(themes.Plain, tool))
	case sessions.PostToolUse:
		return styled.Join(styled.Of(themes.Faint, "post "), styled.Of(themes.Muted, tool))
	case sessions.PostToolUseFailure:
		return styled.Join(styled.Of(themes.Removed, "fail "), styled.Of(themes.Muted, tool))
	case sessions.PermissionRequest:
		return styled.Join(styled.Of(themes.Warning, "ask  "), styled.Of(themes.Plain, tool))
	case sessions.UserPromptSubmit:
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

// signs has a cell for each hook, in order. When they need more than room, the most notable ones stand for all.
func signs(marks []playback.Mark, room int) styled.Line {
	var line, more styled.Line
	if len(marks) > room {
		marks = slices.SortedFunc(slices.Values(marks), func(a, b playback.Mark) int { return int(b.Kind) - int(a.Kind) })
		marks, more = marks[:room-1], styled.Of(themes.Faint, "+")
	}
	for _, mark := range marks {
		if mark.Disagrees {
			line = append(line, styled.Of(themes.Warning, outcome.Disagrees)...)
		} else {
			line = append(line, mark.Kind.Sign()...)
		}
	}
	return styled.Join(line, more)
}
