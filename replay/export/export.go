// Package export turns one hook's decision at one event into something to share: a bug report, the exact prompt or
// payload, an inline test, or a bundle.
package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/respell"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// The formats.
const (
	Markdown = "markdown"
	Prompt   = "prompt"
	Payload  = "payload"
	Test     = "test"
	Bundle   = "bundle"
)

// Formats lists the formats, the default first.
func Formats() []string { return []string{Markdown, Prompt, Payload, Test, Bundle} }

// Exact reports whether a format is never masked.
func Exact(format string) bool { return format == Prompt || format == Payload }

// Setup is how the replay was started.
type Setup struct {
	// Version is hooktui's own.
	Version string
	// Demo has the words that open a built-in session, and Scratch is the passing folder of that session's project.
	Demo    []string
	Scratch string
	// Bundle is the path of a session that is a bundle.
	Bundle string
	// Hooks are the paths that were given to --hooks, and Project and Python the values of those flags.
	Hooks           []string
	Project, Python string
	// Today is the project's folder, in which `hooktui test` would run.
	Today string
	// Text gives a hook's file as it was loaded.
	Text func(file string) (string, error)
	// Marked are texts that the user wants masked too.
	Marked []string
}

// Subject is what to export.
type Subject struct {
	Setup
	Session *sessions.Session
	// Engine has replayed or advanced through Event.
	Engine *replay.Engine
	Event  *sessions.Event
	// Decision may be nil for the payload, and for a report of what the transcript recorded.
	Decision *replay.Decision
	// Escaped are spellings of the event's command that got past the hook. The test format adds a test for each.
	Escaped []respell.Attempt
	// Placed means that the user has already said where the export goes, so it needs no advice on that.
	Placed bool
	// Runnable asks for a test as a whole file of tests, even where the hook could hold it inline.
	Runnable bool
}

// Document is an export, and what its maker should know.
type Document struct {
	Text string
	// Name is a file name to suggest for the export.
	Name string
	// TestFile means that it is a whole file of tests, which may also be appended to another.
	TestFile bool
	// TestNeeds are the paths that --hooks needs beside that file, for its hook to be found.
	TestNeeds []string
	// Notes say what it holds, and Warnings what may be wrong with it.
	Notes, Warnings []string
	// Masked lists what was masked. It is for the maker's eyes alone.
	Masked []redact.Secret
}

// Make exports a subject. It may replay the event several times.
func Make(s Subject, format string, mask bool) (*Document, error) {
	recordOnly := format == Markdown && len(s.Event.Recorded()) > 0
	if s.Decision == nil && format != Payload && !recordOnly {
		return nil, fmt.Errorf("no hook listens to event %s, a %s, so there is only its payload to export",
			s.Event.ID(), s.Event.Name)
	}
	j := &job{Subject: s, masker: s.Masker(), mask: mask && !Exact(format)}
	s.teachSession(j.masker)
	write := map[string]func() (extension string, err error){
		Markdown: j.markdown, Prompt: j.prompt, Payload: j.payload, Test: j.test, Bundle: j.bundle,
	}[format]
	if write == nil {
		return nil, fmt.Errorf("there is no format %q", format)
	}
	extension, err := write()
	if err != nil {
		return nil, err
	}
	j.Name = s.stem(format) + extension
	if j.mask {
		j.Notes = slices.Insert(j.Notes, 0, j.masker.Summary())
		j.Masked = j.masker.Masked()
		j.noteIdleMarks()
	} else if j.masker.Secrets() > 0 {
		j.warn("this is not masked, and seems to hold %s", j.masker.DescribeSecrets())
	}
	return &j.Document, nil
}

// A job is one export under way.
type job struct {
	Subject
	Document
	masker *redact.Masker
	mask   bool
}

// masked counts the secrets of a text, and hides them if that is wanted.
func (j *job) masked(text string) string {
	masked := j.masker.Mask(text)
	if j.mask {
		return masked
	}
	return text
}

func (j *job) maskedJSON(raw []byte) []byte {
	masked := j.masker.MaskJSON(raw)
	if j.mask {
		return masked
	}
	return raw
}

func (j *job) warn(format string, args ...any) {
	j.Warnings = append(j.Warnings, fmt.Sprintf(format, args...))
}

// stem is a file name without its extension, safe on any system.
func (s Subject) stem(format string) string {
	const longest = 60
	name := "event"
	if format != Payload && s.Decision != nil {
		name = strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
				return r
			}
			return '_'
		}, strings.ToLower(s.Decision.Hook.Name))
	}
	return fmt.Sprintf("%s-%s", name[:min(len(name), longest)], s.Event.ID())
}

func (j *job) prompt() (string, error) {
	d := j.Decision
	if !d.Asked() {
		why := d.Detail
		if !d.Hook.AsksModel() && d.Outcome != replay.Unknown {
			why = "a " + d.Hook.Kind + " asks no model"
		}
		return "", fmt.Errorf("%s sends no prompt at event %s (%s): %s", d.Hook.Name, j.Event.ID(), d.Outcome,
			cmp.Or(why, "it decided without the model"))
	}
	if d.Partial {
		j.warn("the live prompt may have had a block that this transcript does not hold")
	}
	j.Document.Text = j.masked(d.Prompt)
	return ".prompt.txt", nil
}

func (j *job) payload() (string, error) {
	j.Document.Text = string(j.maskedJSON(j.Event.Payload()))
	return ".payload.json", nil
}

// client is the agent whose session this is.
func (j *job) client() settings.Client {
	return append(settings.Clients(j.Session.Client()), settings.Clients()...)[0]
}
