package focus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// read loads a config from a scratch home that has these files, as name and text.
func read(t *testing.T, rules string, files ...string) *Config {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_SKILLS_CONTEXT_FOCUS_CONFIG", "")
	t.Setenv("CLAUDE_SKILLS_PRACTICAL_FOCUS_CONFIG", "")
	dir := filepath.Join(home, ".claude", "learning")
	os.MkdirAll(dir, 0o755)
	for i := 0; i < len(files); i += 2 {
		os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o644)
	}
	c := NewConfig(rules)
	c.Read()
	c.Grounding.Source, c.Practical.Source = Source{}, Source{}
	return c
}

func TestDefaultsAndEveryKey(t *testing.T) {
	c := read(t, Document)
	equal(t, "grounding", c.Grounding, Grounding{Source{}, true, "balanced", true, true, true, 12})
	equal(t, "practical", c.Practical, Practical{Source{}, false, "architecture-first", true, true, true})
	equal(t, "notices", len(c.Notices), 0)
	c = read(t, Script, "context-focus.json", `{"enabled":false,"level":"knowledge","autoEscalateOnSessionSize":false,
		"injectEveryPrompt":false,"limitSkillCatalogHints":false,"manySkillsThreshold":3}`, "practical-focus.json",
		`{"enabled":true,"level":"exploratory","injectEveryPrompt":false,`+
			`"recommendDeploymentSkill":false,"requireValidationSteps":false}`)
	equal(t, "grounding", c.Grounding, Grounding{Level: "knowledge", ManySkillsThreshold: 3})
	equal(t, "practical", c.Practical, Practical{Enabled: true, Level: "exploratory"})
	equal(t, "notices", len(c.Notices), 0)
}

func TestOddFiles(t *testing.T) {
	for _, c := range []struct {
		rules, text string
		enabled     bool
		notice      string
	}{
		{Document, "\uFEFF{\r\n\"enabled\": false\r\n}\r\n", false, ""},
		{Script, "{\r\n\"enabled\": false\r\n}\r\n", false, ""},
		{Script, "\uFEFF{\"enabled\": false}", true, "byte order mark"},
		{Document, "{\n\"enabled\": false,\n}", true, "line 3 is not valid JSON"},
		{Document, "", true, "not valid JSON"},
		{Document, "[]", true, "not a JSON object"},
		{Document, "null", true, "not a JSON object"},
		{Document, `{"enabled": "false"}`, true, `"enabled" is "false", which counts as true`},
		{Document, `{"enabled": []}`, true, "counts as true"},
		{Document, `{"enabled": 0}`, false, "counts as false"},
		{Document, `{"enabled": ""}`, false, "counts as false"},
		{Document, `{"enabled": null}`, false, "counts as false"},
		{Document, `{"Enabled": false}`, true, `the nearest key is "enabled"`},
		{Document, `{"level": "Local-First"}`, true, `case counts; write "local-first"`},
		{Document, `{"level": "off"}`, true, `set "enabled" to false`},
		{Document, `{"manySkillsThreshold": null}`, true, ""},
		{Document, `{"manySkillsThreshold": "12"}`, true, "counts as 12"},
	} {
		config := read(t, c.rules, "context-focus.json", c.text)
		equal(t, c, config.Grounding.Enabled, c.enabled)
		equal(t, c, config.Grounding.ManySkillsThreshold, 12)
		got := strings.Join(config.Notices, "\n")
		if !strings.Contains(got, c.notice) || strings.Contains(got, "context-focus.json: ") != (c.notice != "") {
			t.Errorf("%q: the notices are %q", c.text, got)
		}
	}
}

func TestSessionOverride(t *testing.T) {
	for rules, want := range map[string]bool{Document: false, Script: true} {
		equal(t, rules, read(t, rules, "context-focus-state.json",
			`{"injectEveryPrompt": false}`).Grounding.InjectEveryPrompt, want)
	}
}

func TestVariablesNameOtherFiles(t *testing.T) {
	dir := t.TempDir()
	grounding, practical := filepath.Join(dir, "g.json"), filepath.Join(dir, "absent.json")
	os.WriteFile(grounding, []byte(`{"level": "knowledge"}`), 0o644)
	t.Setenv("CLAUDE_SKILLS_CONTEXT_FOCUS_CONFIG", grounding)
	t.Setenv("CLAUDE_SKILLS_PRACTICAL_FOCUS_CONFIG", practical)
	c := NewConfig(Script)
	equal(t, "files", strings.Join(c.Read(), " "), grounding+" "+practical)
	equal(t, "level", c.Grounding.Level, "knowledge")
	equal(t, c.Notices, len(c.Notices), 1)
}
