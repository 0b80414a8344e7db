package decision

import (
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// addLayered adds the prefix blocks or the suffix blocks. Well-known keys that no layer mentions stay out.
func (p *page) addLayered(prefix bool) {
	place := "suffix"
	if prefix {
		place = "prefix"
	}
	spaced := true
	for _, b := range p.subject.Layered {
		if b.Prefix != prefix || b.Layer == blocks.Defaults {
			continue
		}
		h, name, size := head{}, styled.Of(themes.Muted, "  <"+b.Key+">"), signs.Status(b.Status)
		tag := place + " " + b.Key // no context's tag has a space
		open := b.InPrompt() && !p.look.folded(tag)
		if b.InPrompt() {
			h.tag, name = tag, styled.Of(themes.Key, map[bool]string{true: "▾", false: "▸"}[open]+" <"+b.Key+">")
		}
		if b.Status == blocks.Rendered {
			size = styled.Of(themes.Muted, display.Thousands(b.Chars)+" chars")
		}
		name = styled.List(name, styled.Of(themes.Muted, place), styled.Of(themes.Faint, b.Layer.String()))
		if spaced || open {
			p.gap()
		}
		spaced = open
		p.rule(h, name, size)
		p.lines = append(p.lines, "<"+b.Key+"> · "+b.Status+" · "+place+" · "+b.Layer.String())
		if open {
			p.quote(b.Text, "")
		}
	}
}
