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

// scripts reads the files of the decision's command. A bundle's hook has only those in the bundle. A link out of the
// hook's own folders is not followed, since a project may be someone else's.
func (s Subject) scripts() []settings.ScriptText {
	const largest = 1 << 20
	h := s.Decision.Hook
	scripts := slices.Clone(settings.Received(h).Scripts)
	folders := []string{s.Today, filepath.Dir(disk.Absolute(h.Source.File)), settings.PluginFolder(h)}
	for _, path := range settings.Uses(h) {
		found := settings.ScriptText{Name: path}
		if name, inside := disk.Below(s.Today, path); inside {
			found.Name = name
		}
		real := disk.Resolve(path)
		holds := func(folder string) bool { return folder != "" && disk.Holds(disk.Resolve(folder), real) }
		if slices.ContainsFunc(folders, holds) {
			found.Text, _ = disk.ReadText(path, largest) // the report says that it is not shown
		}
		isScript := settings.HasScriptExtension(path) || strings.HasPrefix(found.Text, "#!")
		if !isScript || strings.Contains(found.Text, "\x00") {
			found.Text = "" // such as a .env that the command sources
		}
		scripts = append(scripts, found)
	}
	return scripts[:min(len(scripts), mostScripts)]
}

var languages = map[string]string{".sh": "sh", ".bash": "sh", ".py": "python", ".js": "js", ".mjs": "js", ".ts": "ts"}

func (j *job) scriptSections(p *page) {
	for _, s := range j.scripts() {
		p.say("## Script %s", p.code(s.Name))
		if s.Text == "" {
			p.say("It is not shown: only scripts of at most 1 MiB in the project or beside the settings are.")
			continue
		}
		p.start(languages[filepath.Ext(s.Name)], s.Text)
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
	if j.Decision.Hook.RanElsewhere {
		p.say("%s", outcome.SentWords)
	}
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

// readsTranscript reports whether the hook's command or one of its scripts names the payload's path to a transcript.
func (s Subject) readsTranscript() bool {
	const key = "transcript_path"
	return strings.Contains(s.Decision.Hook.Summary, key) ||
		slices.ContainsFunc(s.scripts(), func(f settings.ScriptText) bool { return strings.Contains(f.Text, key) })
}
