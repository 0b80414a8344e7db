package styled

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/hooktui/hooktui/themes"
)

// Painter turns lines into a terminal's text. It is not safe for concurrent use.
type Painter struct {
	theme    *themes.Theme
	renderer *lipgloss.Renderer
	// A frame has thousands of spans in a few dozen styles, so lipgloss renders each style once.
	codes map[roles][2]string
}

// NewPainter paints in a theme, with as many colours as the profile has.
func NewPainter(theme *themes.Theme, profile termenv.Profile) *Painter {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	return &Painter{theme, renderer, map[roles][2]string{}}
}

// Paint joins lines with line ends. Each span closes its own style, so colour cannot bleed.
func (p *Painter) Paint(lines []Line) string {
	var b strings.Builder
	for i, l := range lines {
		if i > 0 {
			b.WriteByte('\n')
		}
		for _, s := range l {
			codes := p.around(s.roles)
			b.WriteString(codes[0])
			b.WriteString(s.text)
			b.WriteString(codes[1])
		}
	}
	return b.String()
}

func (p *Painter) around(r roles) [2]string {
	codes, ok := p.codes[r]
	if !ok {
		s := p.theme.Style(r[:]...)
		sample := p.renderer.NewStyle().Foreground(color(s.Foreground)).Background(color(s.Background)).
			Bold(s.Bold).Faint(s.Faint).Italic(s.Italic).Underline(s.Underline).Reverse(s.Reverse).Render("x")
		codes[0], codes[1], _ = strings.Cut(sample, "x")
		p.codes[r] = codes
	}
	return codes
}

func color(c themes.Color) lipgloss.TerminalColor {
	return lipgloss.CompleteColor{TrueColor: c.RGB, ANSI256: c.Indexed, ANSI: c.Basic}
}
