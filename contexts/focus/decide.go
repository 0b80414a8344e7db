package focus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/sessions"
)

// classes are the size classes by rank.
var classes = [...]string{OK, Warn, Critical}

func (c *Config) rankOf(bytes, tokens int64) int {
	switch t, both := c.Thresholds, c.Rules != Script; {
	case bytes >= t.CriticalBytes || both && tokens >= t.CriticalTokens:
		return 2
	case bytes >= t.WarnBytes || both && tokens >= t.WarnTokens:
		return 1
	}
	return 0
}

// earlierRank is the rank of the highest size class that any earlier prompt of the session had.
func (c *Config) earlierRank(m Moment) int {
	if m.Anonymous || m.Earlier == 0 {
		return 0
	}
	return c.rankOf(m.EarlierBytes, m.EarlierTokens)
}

func (c *Config) rank(m Moment) int {
	if m.Anonymous {
		return 0
	}
	return max(c.rankOf(m.Bytes, m.Tokens), c.earlierRank(m))
}

// Decide composes the message for one prompt.
func (c *Config) Decide(m Moment) *Report {
	rank := c.rank(m)
	r := &Report{
		Rules: c.Rules, Bytes: m.Bytes, Class: classes[rank], Crossed: rank > c.earlierRank(m),
		Thresholds: c.Thresholds, Inputs: c.inputs(m), Notices: slices.Clip(c.Notices),
	}
	r.Tokens, _, _ = c.shown(m)
	r.Base, r.Level = c.Grounding.levels(r.Class)
	if c.Practical.Enabled {
		r.Practical = c.Practical.Level
		if !slices.Contains(PracticalLevels(), r.Practical) {
			r.Practical = balanced
		}
	}
	size := c.size(m, r)
	grounding := timing(groundingSection, c.Grounding.Enabled, c.Grounding.InjectEveryPrompt, r.Class, m)
	practicalClass := r.Class
	if c.Rules == Script {
		practicalClass = OK
	}
	practical := timing(practicalSection, c.Practical.Enabled, c.Practical.InjectEveryPrompt, practicalClass, m)
	if grounding.Injected {
		grounding.Text = c.groundingText(m, r)
	}
	if practical.Injected {
		practical.Text = c.practicalText(m, r.Practical)
	}
	r.Sections = []Section{size, grounding, practical}
	var texts []string
	for _, s := range r.Sections {
		if s.Injected {
			texts = append(texts, s.Text)
		}
	}
	r.Message = strings.Join(texts, "\n\n")
	return r
}

// levels returns the configured grounding level, and the one in effect for a size class: with auto-escalation, one step
// stricter at warn and the strictest at critical. An unknown level reads as balanced, and does not tighten at warn.
func (g Grounding) levels(class string) (base, effective string) {
	all := GroundingLevels()
	at := slices.Index(all, g.Level)
	base = g.Level
	if at < 0 {
		base = balanced
	}
	switch {
	case g.AutoEscalateOnSessionSize && class == Critical:
		return base, strictLocal
	case g.AutoEscalateOnSessionSize && class == Warn && at >= 0:
		return base, all[min(at+1, len(all)-1)]
	}
	return base, base
}

func (c *Config) size(m Moment, r *Report) Section {
	t := c.Thresholds
	bytes, tokens := t.WarnBytes, t.WarnTokens
	if r.Class == Critical {
		bytes, tokens = t.CriticalBytes, t.CriticalTokens
	}
	against := func(n, limit int64, unit string) string {
		verb := "reach"
		if n < limit {
			verb = "are under"
		}
		return fmt.Sprintf("%s %s %s %s", thousands(n), unit, verb, thousands(limit))
	}
	detail := against(m.Bytes, bytes, "bytes")
	if c.Rules != Script {
		detail += ", " + against(m.Tokens, tokens, "tokens")
	}
	switch {
	case m.Anonymous:
		return Section{Name: sizeSection, Why: "size-ok",
			Detail: "a prompt with no session id counts as ok at any size"}
	case r.Class == OK:
		return Section{Name: sizeSection, Why: "size-ok", Detail: detail}
	case !r.Crossed:
		return Section{Name: sizeSection, Why: "already-warned",
			Detail: "an earlier prompt was " + r.Class + " already; now " + detail}
	}
	shown, cost, _ := c.shown(m)
	return Section{sizeSection, true, "class-rose",
		fmt.Sprintf("%s → %s: %s", classes[c.earlierRank(m)], r.Class, detail), sizeText(r.Class, shown, cost)}
}

// timing decides whether a section is injected at this prompt, and why. A size class never falls, so if the session is
// still small, its first prompt has had the section.
func timing(name string, enabled, everyPrompt bool, class string, m Moment) Section {
	switch {
	case !enabled:
		return Section{Name: name, Why: "disabled", Detail: "enabled is false"}
	case everyPrompt:
		return Section{Name: name, Injected: true, Why: "every-prompt", Detail: "injectEveryPrompt is true"}
	case class != OK:
		return Section{Name: name, Injected: true, Why: "large-session",
			Detail: "injectEveryPrompt is false, but the class is " + class}
	case m.Anonymous:
		return Section{Name: name, Injected: true, Why: "first-prompt",
			Detail: "with no session id, every prompt counts as the first"}
	case m.Earlier == 0:
		return Section{Name: name, Injected: true, Why: "first-prompt",
			Detail: "injectEveryPrompt is false, and this is the session's first prompt"}
	}
	return Section{Name: name, Why: "already-injected",
		Detail: "injectEveryPrompt is false, and the session's first prompt had it"}
}

func (c *Config) skills(m Moment) (count int, known bool) {
	if c.SkillCount != nil {
		return *c.SkillCount, true
	}
	return m.Skills, m.SkillsOrigin == sessions.Disk || m.SkillsOrigin == sessions.Recorded
}

func (c *Config) inputs(m Moment) []Input {
	shown, _, guessed := c.shown(m)
	tokens := Input{"tokens", thousands(shown) + " in the context", sessions.Recorded}
	if guessed {
		tokens = Input{"tokens", thousands(shown) + ", the script's guess from the bytes", sessions.Rebuilt}
	} else if c.Rules == Script {
		tokens.Value = fmt.Sprintf("%s summed over all replies (%s in the context); they set no class",
			thousands(shown), thousands(m.Tokens))
	}
	skills := Input{"skills", "no listing, project or skill_count tells", sessions.Unknown}
	switch count, known := c.skills(m); {
	case c.SkillCount != nil:
		skills = Input{"skills", fmt.Sprintf("%d, by skill_count", count), sessions.Disk}
	case known && m.SkillsOrigin == sessions.Disk:
		skills = Input{"skills", fmt.Sprintf("%d in the project's .claude/skills", count), sessions.Disk}
	case known:
		skills = Input{"skills", fmt.Sprintf("%d listed, the user's and built-in ones included", count),
			sessions.Recorded}
	}
	inputs := []Input{
		{"bytes", thousands(m.Bytes) + " before the prompt", sessions.Rebuilt}, tokens, skills,
		c.Grounding.Source.input("context_focus"), c.Practical.Source.input("practical_focus"),
	}
	if c.Practical.Enabled && m.Surveyed {
		inputs = append(inputs, Input{"infra", cmp.Or(strings.Join(m.Infra, ", "), "none in the project"),
			sessions.Disk})
	} else if c.Practical.Enabled {
		inputs = append(inputs, Input{"infra", "not checked: there is no project (--project)", sessions.Unknown})
	}
	return inputs
}

func (s Source) input(name string) Input {
	switch {
	case s.Inline:
		return Input{name, "inline", sessions.Disk}
	case s.Found == "":
		return Input{name, "the defaults, since its file was not read", sessions.Unknown}
	}
	return Input{name, s.Found, sessions.Disk}
}

func thousands(n int64) string { return display.Thousands(int(n)) }
