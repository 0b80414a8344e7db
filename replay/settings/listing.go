package settings

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// A TraceStep is one command that a traced shell ran, with its words expanded.
type TraceStep struct {
	// Number is its place among the steps of [Trial.Listings], from 1.
	Number int
	// File is a base name, or "" for the hook's own command. Line is 0 if the shell counts no lines.
	File string
	Line int
	Text string
}

// traceLine matches what [tracePrompt] and [bashStart] print, as in "++ guard.sh:3: grep -q rm". It may follow output
// that did not end its line.
var traceLine = regexp.MustCompile(`\++ (?:([^\s:][^:\n]*):)?(\d*): (.*)\n?`)

// splitTrace parts a traced command's stderr into the trace and the command's own text.
func splitTrace(stderr string) (steps []TraceStep, own string) {
	var rest strings.Builder
	for at := traceLine.FindStringSubmatchIndex(stderr); at != nil; at = traceLine.FindStringSubmatchIndex(stderr) {
		step, end := TraceStep{}, commandEnd(stderr, at[6], at[1])
		if at[2] >= 0 && stderr[at[2]:at[3]] != tracedName {
			step.File = stderr[at[2]:at[3]]
		}
		step.Line, _ = strconv.Atoi(stderr[at[4]:at[5]])
		step.Text = strings.TrimSuffix(stderr[at[6]:end], "\n")
		rest.WriteString(stderr[:at[0]])
		steps, stderr = append(steps, step), stderr[end:]
	}
	return steps, rest.String() + stderr
}

// commandEnd is where a traced command ends: at lineEnd, unless a word in single quotes goes on in later lines.
func commandEnd(text string, start, lineEnd int) int {
	quoted, end := false, start
	for line := range strings.Lines(text[start:]) {
		if end > start && traceLine.MatchString(line) {
			break
		}
		for i := 0; i < len(line); i++ {
			if line[i] == '\\' && !quoted {
				i++
			} else if line[i] == '\'' {
				quoted = !quoted
			}
		}
		end += len(line)
		if !quoted {
			return end
		}
	}
	return lineEnd
}

// A Listing is a shell text with the steps that ran in it.
type Listing struct {
	// Name is "" for the hook's own command. Source is "" for a file that is not among the hook's.
	Name, Source string
	Steps        []TraceStep
}

// Listings sorts a traced run's steps by their files, and reads those. A command that only starts a script
// is left out.
func (t *Trial) Listings() (all []Listing) {
	steps, inCommand := t.Steps, func(s TraceStep) bool { return s.File == "" }
	if len(steps) > 1 && inCommand(steps[0]) && !slices.ContainsFunc(steps[1:], inCommand) {
		steps = steps[1:]
	}
	for n, step := range steps {
		step.Number = n + 1
		i := slices.IndexFunc(all, func(l Listing) bool { return l.Name == step.File })
		if i < 0 {
			i, all = len(all), append(all, Listing{Name: step.File, Source: t.source(step.File)})
		}
		all[i].Steps = append(all[i].Steps, step)
	}
	return all
}

func (t *Trial) source(name string) string {
	if name == "" {
		return handlerOf(t.Hook).shown()
	}
	for _, file := range Uses(t.Hook) {
		if filepath.Base(file) == name {
			text, _ := disk.PeekText(file, shelltext.MaxSize) // the steps then stand alone
			return text
		}
	}
	return ""
}
