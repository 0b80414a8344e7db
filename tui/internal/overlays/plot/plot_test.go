package plot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
)

// growing has a session that gains a byte and a token at each prompt, and is warned halfway.
func growing(prompts int) *Plot {
	n := int64(prompts)
	g := playback.Growth{Hook: &replay.Hook{Name: "focus"}, Rules: focus.Document,
		Thresholds: focus.Thresholds{WarnBytes: n/2 + 1, CriticalBytes: 2 * n, WarnTokens: n, CriticalTokens: 2 * n}}
	for i := range prompts {
		g.Sizes = append(g.Sizes,
			playback.Size{Event: i + 1, Bytes: int64(i), Tokens: int64(i), Class: focus.Warn, Crossed: i == prompts/2})
	}
	return New(func() playback.Growth { return g }, prompts)
}

func text(p *Plot, width, height int) string {
	p.Resize(width, height)
	var rows []string
	for _, line := range p.View(true).Lines {
		rows = append(rows, line.String())
	}
	return strings.Join(rows, "\n")
}

func TestAnyNumberOfPromptsFitsWithItsMarks(t *testing.T) {
	for _, prompts := range []int{1, 2, 54, 55, 56, 5000} {
		p := growing(prompts)
		for size := range 30 {
			text(p, size, size/2)
		}
		got := text(p, 78, 20)
		if strings.Count(got, "\n") != 19 || strings.Count(got, "↑") != 1 || strings.Count(got, "△") < 1 ||
			strings.Count(got, " critical") != 2 {
			t.Errorf("%d prompts:\n%s", prompts, got)
		}
		for _, line := range p.View(true).Lines {
			if line.Width() > 78 {
				t.Errorf("%d prompts: too wide: %s", prompts, line)
			}
		}
	}
}

func TestBarsStandAsHighAsTheirValues(t *testing.T) {
	c := chart{x: newAxis(4, 4), peaks: []int64{0, 1, 12, 32}, warn: 16, critical: 32, format: count}
	var got []string
	for _, line := range c.draw(4) {
		got = append(got, strings.TrimSpace(line.String()))
	}
	if want := "32 ┤═══█ critical|│   █|16 ┤╌╌▄█ warn|│ ▁██"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkView(b *testing.B) {
	for _, prompts := range []int{1000, 100_000} {
		p := growing(prompts)
		p.Resize(130, 34)
		b.Run(fmt.Sprint(prompts), func(b *testing.B) {
			for b.Loop() {
				p.View(true)
			}
		})
	}
}
