package focus

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/sessions"
)

const warnAt, criticalAt = 4194304, 10485760

func equal[T comparable](t *testing.T, what any, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%+v: got %v, want %v", what, got, want)
	}
}

func TestClass(t *testing.T) {
	for _, c := range []struct {
		m                Moment
		document, script string
	}{
		{Moment{Bytes: warnAt - 1, Tokens: 99_999}, OK, OK},
		{Moment{Bytes: warnAt}, Warn, Warn},
		{Moment{Bytes: criticalAt - 1}, Warn, Warn},
		{Moment{Bytes: criticalAt}, Critical, Critical},
		{Moment{Tokens: 100_000}, Warn, OK},
		{Moment{Tokens: 199_999}, Warn, OK},
		{Moment{Bytes: warnAt, Tokens: 200_000}, Critical, Warn},
		{Moment{Earlier: 1, EarlierTokens: 200_000}, Critical, OK},
		{Moment{Spend: Spend{Tokens: 900_000}}, OK, OK},
		{Moment{Bytes: criticalAt, Anonymous: true}, OK, OK},
	} {
		equal(t, c.m, NewConfig(Document).Decide(c.m).Class, c.document)
		equal(t, c.m, NewConfig(Script).Decide(c.m).Class, c.script)
	}
}

func TestEscalation(t *testing.T) {
	labels := map[string]string{"knowledge": "KNOWLEDGE-FORWARD", "balanced": "BALANCED", "local-first": "LOCAL-FIRST",
		"strict-local": "STRICT LOCAL"}
	for base, want := range map[string][3]string{
		"knowledge":    {"knowledge", "balanced", "strict-local"},
		"balanced":     {"balanced", "local-first", "strict-local"},
		"local-first":  {"local-first", "strict-local", "strict-local"},
		"strict-local": {"strict-local", "strict-local", "strict-local"},
		"Knowledge":    {"balanced", "balanced", "strict-local"},
	} {
		for i, size := range []int64{0, warnAt, criticalAt} {
			c, m := NewConfig(Document), Moment{Bytes: size, Earlier: 5, EarlierBytes: size}
			c.Grounding.Level = base
			equal(t, base, c.Decide(m).Level, want[i])
			equal(t, base, Headings(c.Decide(m).Message)[0], "Context focus: "+labels[want[i]])
			c.Grounding.AutoEscalateOnSessionSize = false
			equal(t, base, c.Decide(m).Level, want[0])
			equal(t, base, strings.Contains(c.Decide(m).Message, "trust the file"), size > 0)
		}
	}
}

func TestWhenSectionsAreInjected(t *testing.T) {
	large := Moment{Bytes: warnAt + 1, Earlier: 1, EarlierBytes: warnAt}
	for _, c := range []struct {
		rules     string
		on, every bool
		m         Moment
		want      string
	}{
		{Document, true, true, Moment{Earlier: 3}, "-size-ok +every-prompt +every-prompt"},
		{Document, false, true, Moment{}, "-size-ok -disabled -disabled"},
		{Document, false, true, Moment{Bytes: warnAt}, "+class-rose -disabled -disabled"},
		{Document, false, true, Moment{Bytes: criticalAt, Earlier: 1, EarlierBytes: warnAt},
			"+class-rose -disabled -disabled"},
		{Document, true, false, Moment{}, "-size-ok +first-prompt +first-prompt"},
		{Document, true, false, Moment{Earlier: 1}, "-size-ok -already-injected -already-injected"},
		{Script, true, false, Moment{Earlier: 1, Anonymous: true}, "-size-ok +first-prompt +first-prompt"},
		{Document, true, false, large, "-already-warned +large-session +large-session"},
		{Script, true, false, large, "-already-warned +large-session -already-injected"},
		{Script, true, false, Moment{Bytes: warnAt}, "+class-rose +large-session +first-prompt"},
	} {
		config := NewConfig(c.rules)
		config.Grounding.Enabled, config.Practical.Enabled = c.on, c.on
		config.Grounding.InjectEveryPrompt, config.Practical.InjectEveryPrompt = c.every, c.every
		r := config.Decide(c.m)
		var got, texts []string
		for _, s := range r.Sections {
			got = append(got, map[bool]string{true: "+", false: "-"}[s.Injected]+s.Why)
			if s.Injected {
				texts = append(texts, s.Text)
			}
		}
		equal(t, c, strings.Join(got, " "), c.want)
		equal(t, c, r.Message, strings.Join(texts, "\n\n"))
		equal(t, c, len(Headings(r.Message)), len(texts))
	}
}

func TestSkillsLine(t *testing.T) {
	has := func(c *Config, skills int, bytes int64) bool {
		return strings.Contains(c.Decide(Moment{Bytes: bytes, Skills: skills, SkillsOrigin: sessions.Recorded}).Message,
			"Skills installed")
	}
	for skills, want := range map[int][2]bool{11: {false, false}, 12: {false, true}, 13: {true, true}} {
		equal(t, skills, [2]bool{has(NewConfig(Document), skills, warnAt), has(NewConfig(Script), skills, warnAt)},
			want)
	}
	c := NewConfig(Script)
	equal(t, "balanced", has(c, 99, 0), false)
	c.Grounding.ManySkillsThreshold = 0
	equal(t, "unknown count", strings.Contains(c.Decide(Moment{Bytes: warnAt}).Message, "Skills installed"), false)
	c.Grounding.ManySkillsThreshold, c.SkillCount = 12, new(20)
	equal(t, "skill_count", has(c, 0, warnAt), true)
	c.Grounding.LimitSkillCatalogHints = false
	equal(t, "switched off", has(c, 99, warnAt), false)
}

func TestPracticalLines(t *testing.T) {
	for _, c := range []struct {
		rules, level      string
		production, extra bool
		want              string // the label, and the infra, skill and validation lines
	}{
		{Document, "exploratory", false, true, "EXPLORATORY false false false"},
		{Document, "exploratory", true, true, "EXPLORATORY false true false"},
		{Script, "exploratory", true, true, "EXPLORATORY false false false"},
		{Script, "balanced", false, true, "BALANCED false false false"},
		{Script, "off", false, true, "BALANCED false false false"},
		{Script, "architecture-first", false, true, "ARCHITECTURE-FIRST true true false"},
		{Script, "deploy-ready", false, true, "DEPLOY-READY true true true"},
		{Document, "deploy-ready", true, false, "DEPLOY-READY true false false"},
	} {
		config := NewConfig(c.rules)
		config.Practical = Practical{Enabled: true, Level: c.level, RecommendDeploymentSkill: c.extra,
			RequireValidationSteps: c.extra}
		text := config.Decide(Moment{Bytes: criticalAt, Production: c.production,
			Infra: []string{"bicep", "Docker"}}).Sections[2].Text
		got := fmt.Sprintln(Headings(text)[0], strings.Contains(text, "bicep, Docker"),
			strings.Contains(text, "deployment-practical"), strings.Contains(text, "not done until"))
		equal(t, c, got, "Practical focus: "+c.want+"\n")
	}
	for prompt, want := range map[string]bool{"ship to PROD.": true, "pre-production": true, "a product": false,
		"reproduction": false} {
		equal(t, prompt, mentionsProduction(prompt), want)
	}
}

func TestSizeNotice(t *testing.T) {
	for n, want := range map[int64]string{999: "999", 1000: "1.0k", 102_000: "102.0k", 1_000_000: "1.0M",
		2_600_000: "2.6M"} {
		equal(t, n, formatTokens(n), want)
	}
	for cost, want := range map[float64]string{0: "$0.00", 0.009: "<$0.01", 0.01: "$0.01", 0.25: "$0.25"} {
		equal(t, cost, formatCost(cost), want)
	}
	equal(t, "saving", strings.Contains(sizeText(Warn, 1, 0.25), "save about $1.55"), true)
	equal(t, "no saving", strings.Contains(sizeText(Warn, 1, 1.795), "save"), false)
	equal(t, "MCP", [2]bool{strings.Contains(sizeText(Warn, 1, 1), "MCP"),
		strings.Contains(sizeText(Critical, 1, 1), "MCP")}, [2]bool{false, true})
	equal(t, "no usage", strings.Contains(NewConfig(Script).Decide(Moment{Bytes: warnAt}).Message,
		"1.0M tokens, and about $9.44"), true)
}
