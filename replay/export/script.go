package export

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/settings"
)

// A report carries at most so many of a hook's files, and so many lines and bytes of each text.
const (
	mostScripts = 5
	mostLines   = 400
	mostBytes   = 32 << 10
)

// A script is a file that a command runs. Its text is "" if it cannot be shown.
type script struct{ name, text string }

// scripts reads the files of the decision's command. A bundle's hook has none, and a link out of the hook's own folders
// is not followed, since a project may be someone else's.
func (s Subject) scripts() (scripts []script) {
	const largest = 1 << 20
	h := s.Decision.Hook
	folders := []string{s.Today, filepath.Dir(disk.Absolute(h.Source.File)), settings.PluginFolder(h)}
	for _, path := range settings.Uses(h) {
		found := script{name: path}
		if name, inside := disk.Below(s.Today, path); inside {
			found.name = name
		}
		real := disk.Resolve(path)
		holds := func(folder string) bool { return folder != "" && disk.Holds(disk.Resolve(folder), real) }
		if slices.ContainsFunc(folders, holds) {
			found.text, _ = disk.ReadText(path, largest) // the report says that it is not shown
		}
		if !settings.HasScriptExtension(path) && !strings.HasPrefix(found.text, "#!") {
			found.text = "" // such as a .env that the command sources
		}
		scripts = append(scripts, found)
	}
	return scripts[:min(len(scripts), mostScripts)]
}

var languages = map[string]string{".sh": "sh", ".bash": "sh", ".py": "python", ".js": "js", ".mjs": "js", ".ts": "ts"}

func (j *job) scriptSections(p *page) {
	for _, s := range j.scripts() {
		p.say("## Script %s", p.code(s.name))
		if s.text == "" || strings.Contains(s.text, "\x00") {
			p.say("It is not shown: only scripts of at most 1 MiB in the project or beside the settings are.")
			continue
		}
		p.start(languages[filepath.Ext(s.name)], s.text)
	}
}

// start writes a code block with the start of a text. It cuts after masking, so that no half of a secret is left.
func (p *page) start(language, text string) {
	text = p.masked(text)
	lines := slices.Collect(strings.Lines(text))
	shown := strings.Join(lines[:min(len(lines), mostLines)], "")
	shown = strings.ToValidUTF8(shown[:min(len(shown), mostBytes)], "")
	p.fence(cmp.Or(language, "text"), shown)
	if len(text) > mostBytes || len(lines) > mostLines {
		p.say("That is its start. It has %s and %s.",
			display.Count(len(lines), "line"), display.Count(len(text), "byte"))
	}
}

// replySection says what the command printed when it was run again.
func (j *job) replySection(p *page) {
	run := j.Decision.Run
	if run == nil {
		if j.runsAgain() {
			p.say("## Reply\n\nThe command was not run for this report. The trace has what the session recorded.")
		}
		return
	}
	p.say("## Reply")
	items := []string{fmt.Sprintf("- Exit status: %d", run.ExitCode), "- Effect: " + p.code(run.Effect)}
	for _, note := range outcome.RunNotes(run) {
		items = append(items, "- "+p.code(note))
	}
	p.say("%s", strings.Join(items, "\n"))
	for _, stream := range [][2]string{{"Stdout", run.Stdout}, {"Stderr", run.Stderr}} {
		if stream[1] != "" {
			p.say("%s:", stream[0])
			p.start("text", stream[1])
		}
	}
}

// runsAgain reports whether the hook is a command that the client starts at this event.
func (s Subject) runsAgain() bool {
	return slices.Contains(settings.Runnable(s.Engine.Hooks(), s.Event), s.Decision.Hook)
}
