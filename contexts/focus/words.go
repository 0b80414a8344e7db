package focus

import (
	"fmt"
	"strings"
)

// The markers by which a recorded message is recognised.
const (
	sizeMarker      = "[Claude Skills]"
	groundingMarker = "Context focus: "
	practicalMarker = "Practical focus: "
)

// savingBaseline is a cost in dollars. The size notice names the difference between it and the session's cost as a
// saving.
const savingBaseline = 1.80

func sizeText(class string, tokens int64, cost float64) string {
	state := "growing"
	if class == Critical {
		state = "very big"
	}
	text := fmt.Sprintf("%s This session is %s: %s tokens, and about %s so far. Suggest /compact to carry on, "+
		"or /clear before a new task.",
		sizeMarker, state, formatTokens(tokens), formatCost(cost))
	if saving := savingBaseline - cost; saving >= 0.01 {
		text += " That could save about " + formatCost(saving) + "."
	}
	if class == Critical {
		text += " Slimming the MCP tool schemas would free more room."
	}
	return text
}

func (c *Config) groundingText(m Moment, r *Report) string {
	lines := []string{groundingMarker + groundingWords(r.Level)}
	count, known := c.skills(m)
	threshold := c.Grounding.ManySkillsThreshold
	many := float64(count) > threshold || c.Rules == Script && float64(count) == threshold
	if c.Grounding.LimitSkillCatalogHints && known && many && (r.Level == localFirst || r.Level == strictLocal) {
		lines = append(lines, fmt.Sprintf("Skills installed: %d. Load only those that this task needs.", count))
	}
	if r.Class != OK {
		lines = append(lines, "The session is long: where a file and your memory of earlier turns differ, "+
			"trust the file.")
	}
	return strings.Join(lines, "\n")
}

func groundingWords(level string) string {
	switch level {
	case knowledge:
		return "KNOWLEDGE-FORWARD.\nWhat you already know is enough to explain concepts. " +
			"Open the project's files before you edit them, or answer a question on particular code."
	case localFirst:
		return "LOCAL-FIRST (read, then explain).\nRead the files before you explain them, and name their paths. " +
			"Make up no file contents, variables, flags or APIs. Use only skills that bear on the task."
	case strictLocal:
		return "STRICT LOCAL (evidence only).\nState only what the user, or this session's files and tool output, " +
			"have established. When in doubt, say so and look. " +
			"A narrow answer that you checked beats a broad one. Use as few skills as you can."
	}
	return "BALANCED.\nCheck what you say about this project against its files, " +
		"and do not guess at undocumented behaviour. " +
		"Late in a session, read a file again before you rely on it."
}

func (c *Config) practicalText(m Moment, level string) string {
	lines := []string{practicalMarker + practicalWords(level)}
	tight := level == architectureFirst || level == deployReady
	if tight && len(m.Infra) > 0 {
		lines = append(lines, "Infrastructure in this project: "+strings.Join(m.Infra, ", ")+".")
	}
	if c.Practical.RecommendDeploymentSkill && (tight || c.Rules != Script && m.Production) {
		lines = append(lines, "For deployment work, load the skill deployment-practical.")
	}
	if c.Practical.RequireValidationSteps && level == deployReady {
		lines = append(lines, "The work is not done until its checks have run (such as terraform validate and plan, "+
			"or the tests), or the user says that it is.")
	}
	return strings.Join(lines, "\n")
}

func practicalWords(level string) string {
	switch level {
	case exploratory:
		return "EXPLORATORY.\nTheory and weighing up options are welcome. " +
			"Point out the risks of deployment once the user speaks of production or of deploying."
	case architectureFirst:
		return "ARCHITECTURE-FIRST (study, then advise).\nStudy the infrastructure code, " +
			"pipelines and deployment docs before you advise. " +
			"Name real resources, choose one option and say why, and provision it instead of describing it. " +
			"List what could block it: roles, quotas, regions, secrets, state, identity."
	case deployReady:
		return "DEPLOY-READY (runnable as given).\nGive exact commands, paths and checks, " +
			"with the permissions that they need and a way to undo them. " +
			"Look up earlier failures, keep to proven patterns, and validate before you report success."
	}
	return "BALANCED.\nFollow each explanation with next steps for this project. " +
		"Look at its infrastructure and CI before you propose a new pattern."
}

// Headings lists the sections that a message has, ours or the script's, in order and without their wording:
// "[Claude Skills]", "Context focus: LOCAL-FIRST", "Practical focus: BALANCED".
func Headings(message string) (headings []string) {
	for line := range strings.Lines(message) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, sizeMarker) {
			headings = append(headings, sizeMarker)
		} else if strings.HasPrefix(line, groundingMarker) || strings.HasPrefix(line, practicalMarker) {
			if end := strings.IndexAny(line, ".(["); end >= 0 {
				line = line[:end]
			}
			headings = append(headings, strings.TrimSpace(line))
		}
	}
	return headings
}

// Doubled returns a sentence if one prompt's messages repeat a heading, as when two focus hooks are registered.
// Otherwise it returns "".
func Doubled(messages ...string) string {
	headings := "\n" + strings.Join(Headings(strings.Join(messages, "\n")), "\n")
	for _, marker := range []string{groundingMarker, practicalMarker} {
		if n := strings.Count(headings, "\n"+marker); n > 1 {
			return fmt.Sprintf("the transcript has %d `%s` headings at this prompt, so the message was doubled, "+
				"as by a legacy hook that is still registered",
				n, strings.TrimSpace(marker))
		}
	}
	return ""
}
