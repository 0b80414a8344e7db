package settings_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/hooktui/hooktui/replay/settings"
)

const savedJSON = `{"hooks": {"PreToolUse": [{
  "matcher": "Bash",
  "hooks": [{"type": "command", "command": "echo café"}]
}]}}
`

// savedFiles has one hook in each kind of file.
var savedFiles = map[string]string{
	".claude/settings.json":        savedJSON,
	"p/.claude-plugin/plugin.json": savedJSON,
	".codex/hooks.json":            savedJSON,
	".codex/config.toml": "[[hooks.PreToolUse]]\nmatcher = \"Bash\"\n" +
		"hooks = [{type = \"command\", command = \"echo café\"}]\n",
	".claude/agents/a.md": "---\nhooks:\n  PreToolUse:\n    - matcher: Bash\n" +
		"      hooks: [{type: command, command: echo café}]\n---\nText.\n",
}

// loadSaved gives the commands of a file's hooks, or else all that is said against it.
func loadSaved(t *testing.T, name, text string) string {
	file, err := settings.Load(write(t, filepath.Join(t.TempDir(), name), text, 0o644), settings.Options{})
	if err != nil {
		return err.Error()
	}
	if len(file.Hooks) != 1 || file.Problems != nil || file.Hooks[0].Problems != nil {
		return fmt.Sprint(file.Hooks, file.Problems)
	}
	return file.Hooks[0].Summary
}

func TestAFileAsPeopleSaveItLoadsAlike(t *testing.T) {
	for name, text := range savedFiles {
		utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		for form, saved := range map[string]string{
			"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "blank lines": strings.ReplaceAll(text, "\n", " \n\n"),
			"no last line end": strings.TrimSpace(text), "BOM": "\ufeff" + text, "BOM of UTF-16": utf16,
		} {
			want := "echo café"
			if name == ".codex/hooks.json" && strings.HasPrefix(form, "BOM") {
				want = "byte order mark"
			}
			if got := loadSaved(t, name, saved); !strings.Contains(got, want) {
				t.Errorf("%s with %s: %s", name, form, got)
			}
		}
	}
}

func TestABrokenFileNamesItsCause(t *testing.T) {
	for _, c := range []struct{ name, old, new, says string }{
		{".claude/settings.json", `{"hooks"`, "```json\n{\"hooks\"",
			":1: not valid JSON: this is a Markdown code fence"},
		{".claude/settings.json", `  "matcher"`, "\u00a0 \"matcher\"", ":2: not valid JSON: the line has a no-break"},
		{".codex/hooks.json", `"Bash"`, "“Bash”", ":2: not valid JSON: the line has a curly quote"},
		{".codex/config.toml", "matcher = ", "matcher =\u00a0", ":2: not valid TOML: the line has a no-break space"},
		{".codex/config.toml", "[[", "```toml\n[[", ":1: not valid TOML: this is a Markdown code fence"},
		{".claude/agents/a.md", "  Pre", "\tPre",
			":3: not valid YAML: found character that cannot start any token; indent"},
		{".claude/agents/a.md", "matcher: ", "matcher:\u00a0", ":4: not valid YAML: the line has a no-break space"},
		{".claude/agents/a.md", "\n", "\r", ":1: the front matter must stand between"},
		{".claude/agents/a.md", "---\nText", "Text", ":1: the front matter must stand between"},
	} {
		text := strings.ReplaceAll(savedFiles[c.name], c.old, c.new)
		if got := loadSaved(t, c.name, text); !strings.Contains(got, c.says) {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestBrokenFilesAreFound(t *testing.T) {
	config := t.TempDir()
	write(t, config+"/settings.json", `{"enabledPlugins": {"a@m": true}}`, 0o644)
	record := write(t, config+"/plugins/installed_plugins.json", "{\n\"version\": 2,\n}", 0o644)
	agent := write(t, config+"/agents/a.md", "---\nhooks: {}\n", 0o644)
	found := discover("", config)
	if p := found.Problems[0]; !p.Dead || p.Source.String() != record+":3" || found.Files[1] != agent {
		t.Errorf("%+v", found)
	}
}

// YAML reads 0x1E as 30, and lets a key of the map itself win over a merged one.
func TestFrontMatterIsReadAsYAML(t *testing.T) {
	const text = `---
hooks:
  PreToolUse:
    - hooks:
        - &base {type: command, command: pwd, timeout: 0x1E}
        - {command: date, <<: *base, timeout: 3_000}
---
`
	file := must(settings.Load(write(t, t.TempDir()+"/SKILL.md", text, 0o644), settings.Options{}))
	if len(file.Hooks) != 2 || file.Hooks[0].Problems != nil || file.Hooks[1].Summary != "date" ||
		!strings.Contains(fmt.Sprint(file.Hooks[1].Problems), (3000*time.Second).String()) {
		t.Errorf("%+v", file)
	}
}
