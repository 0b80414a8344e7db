package declare

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// focusHook builds a focus hook. It reads no config file: a loader does that with [engine.ReadFocus].
func focusHook(f node.Fields) draft {
	c := focus.NewConfig(choice(f.Get("rules"), "rule set", focus.Document, []string{focus.Document, focus.Script}))
	grounding(&c.Grounding, f.Get("context_focus"))
	practical(&c.Practical, f.Get("practical_focus"))
	thresholds(&c.Thresholds, f.Get("thresholds"))
	if n := f.Get("skill_count"); n.Set() {
		c.SkillCount = new(n.Count(0))
	}
	d := draft{prefix: "focus", hashed: c.Rules}
	d.Handler, d.Focus, d.Events = engine.InjectFocus{}, c, []string{sessions.UserPromptSubmit}
	d.Summary = "Grounds each prompt in the project's files, more tightly as the session grows"
	if n := f.Get("events"); n.Set() && !slices.Equal(events(n), d.Events) {
		n.Failf("a focus hook runs at %s only; leave events out", sessions.UserPromptSubmit)
	}
	return d
}

func choice(n *node.Node, what, fallback string, known []string) string {
	if !n.Set() {
		return fallback
	}
	return n.Choice(what, known...)
}

// focusSource reads a map as inline settings, and text as a path from the hook's file or from ~.
func focusSource(n *node.Node) focus.Source {
	switch {
	case !n.Set() || n.Kind == node.Map:
		return focus.Source{Inline: n.Set()}
	case n.Kind != node.String || n.Text == "":
		n.Failf("expected the path of a JSON file, or a map of settings such as {enabled: false}")
		return focus.Source{}
	}
	if rest, ok := strings.CutPrefix(n.Text, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return focus.Source{Path: filepath.Join(home, rest)}
		}
	}
	if filepath.IsAbs(n.Text) {
		return focus.Source{Path: n.Text}
	}
	return focus.Source{Path: filepath.Join(filepath.Dir(n.Doc.File), n.Text)}
}

func grounding(g *focus.Grounding, n *node.Node) {
	g.Source = focusSource(n)
	if !g.Source.Inline {
		return
	}
	f := n.Fields("enabled", "level", "autoEscalateOnSessionSize",
		"injectEveryPrompt", "limitSkillCatalogHints", "manySkillsThreshold")
	g.Enabled = f.Get("enabled").Bool(g.Enabled)
	g.Level = choice(f.Get("level"), "level", g.Level, focus.GroundingLevels())
	g.AutoEscalateOnSessionSize = f.Get("autoEscalateOnSessionSize").Bool(g.AutoEscalateOnSessionSize)
	g.InjectEveryPrompt = f.Get("injectEveryPrompt").Bool(g.InjectEveryPrompt)
	g.LimitSkillCatalogHints = f.Get("limitSkillCatalogHints").Bool(g.LimitSkillCatalogHints)
	g.ManySkillsThreshold = float64(f.Get("manySkillsThreshold").Count(int(g.ManySkillsThreshold)))
}

func practical(p *focus.Practical, n *node.Node) {
	p.Source = focusSource(n)
	if !p.Source.Inline {
		return
	}
	f := n.Fields("enabled", "level", "injectEveryPrompt", "recommendDeploymentSkill", "requireValidationSteps")
	p.Enabled = f.Get("enabled").Bool(p.Enabled)
	p.Level = choice(f.Get("level"), "level", p.Level, focus.PracticalLevels())
	p.InjectEveryPrompt = f.Get("injectEveryPrompt").Bool(p.InjectEveryPrompt)
	p.RecommendDeploymentSkill = f.Get("recommendDeploymentSkill").Bool(p.RecommendDeploymentSkill)
	p.RequireValidationSteps = f.Get("requireValidationSteps").Bool(p.RequireValidationSteps)
}

func thresholds(t *focus.Thresholds, n *node.Node) {
	f := n.Fields("warn_bytes", "critical_bytes", "warn_tokens", "critical_tokens")
	read := func(unit string, warn, critical *int64) {
		w, c := f.Get("warn_"+unit), f.Get("critical_"+unit)
		*warn, *critical = int64(w.Count(int(*warn))), int64(c.Count(int(*critical)))
		if w.Set() && *warn > *critical {
			w.Failf("warn_%s (%d) is above critical_%[1]s (%[3]d), so the class would never be warn by it",
				unit, *warn, *critical)
		}
	}
	read("bytes", &t.WarnBytes, &t.CriticalBytes)
	read("tokens", &t.WarnTokens, &t.CriticalTokens)
}
