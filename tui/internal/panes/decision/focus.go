package decision

import (
	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// addFocus adds how large the session is, and what followed from that.
func (p *page) addFocus(f *focus.Report) {
	p.heading("Focus", styled.Join(styled.Of(themes.Muted, f.Rules+" rules"), hint(keymap.PlotKey, "plots")))
	for _, notice := range f.Notices {
		p.paragraph(styled.Join(styled.Of(themes.Warning, "! "), sentence(themes.Warning, notice)))
	}
	const column = 12
	number := func(n int64) string { return display.Thousands(int(n)) }
	measure := func(name string, n, warn, critical int64) {
		limits := "warn from " + number(warn) + ", critical from " + number(critical)
		if name == "tokens" && f.Rules == focus.Script {
			limits = "shown only: bytes set the class"
		}
		p.field(styled.Of(themes.Muted, name), column,
			styled.List(styled.Of(themes.Strong, number(n)), styled.Of(themes.Faint, limits)))
	}
	measure("bytes", f.Bytes, f.Thresholds.WarnBytes, f.Thresholds.CriticalBytes)
	measure("tokens", f.Tokens, f.Thresholds.WarnTokens, f.Thresholds.CriticalTokens)
	class := outcome.ClassOf(f.Class)
	state := signs.ClassWord(class)
	if f.Crossed {
		state = styled.Join(signs.Crossing(class), styled.Of(themes.Muted, "from this prompt on"))
	}
	p.field(styled.Of(themes.Muted, "class"), column, state)
	p.field(styled.Of(themes.Muted, "level"), column, signs.Level(f.Base, f.Level))
	if f.Practical != "" {
		p.field(styled.Of(themes.Muted, "practical"), column, styled.Brief(themes.Plain, f.Practical))
	}
	p.heading("Sections", nil)
	for _, s := range f.Sections {
		sign, fate := styled.Of(themes.Skipped, "· "), styled.Of(themes.Muted, "skipped")
		if s.Injected {
			sign, fate = styled.Of(themes.Passed, "✓ "), styled.Of(themes.Passed, "injected")
		}
		p.field(styled.Join(sign, styled.Of(themes.Strong, s.Name)), column+2,
			styled.List(fate, styled.Of(themes.Plain, s.Why), sentence(themes.Faint, s.Detail)))
	}
}

func (p *page) addInputs(f *focus.Report) {
	p.heading("Inputs", nil)
	column := 0
	for _, in := range f.Inputs {
		column = max(column, len(in.Name)+2)
	}
	for _, in := range f.Inputs {
		p.field(styled.Of(themes.Muted, in.Name), column,
			styled.List(sentence(themes.Plain, in.Value), styled.Brief(themes.Faint, string(in.Origin))))
	}
}

// field adds a value that wraps in a column beside its name.
func (p *page) field(name styled.Line, column int, value styled.Line) {
	lead := styled.Join(styled.Space(1), name.Fit(max(column, name.Width()+1)))
	p.Add(pager.Hanging(lead, value))
	p.lines = append(p.lines, name.String()+": "+value.String())
}
