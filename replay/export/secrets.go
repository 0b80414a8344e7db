package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/sessions"
)

// CheckMark says why a text cannot be among [Setup.Marked], if it cannot.
func CheckMark(text string) error {
	if len(strings.TrimSpace(text)) < redact.Shortest {
		return fmt.Errorf("a text to mask needs at least %d characters", redact.Shortest)
	}
	return nil
}

// Masker knows the secrets of the recent history and of the decision's inputs, from before any clip.
func (s Subject) Masker() *redact.Masker {
	homes := redact.Homes(s.Session.Root(), s.Event.Field("cwd"), s.Event.Field("transcript_path"), s.Event.Path())
	m := redact.New(homes...)
	for _, text := range s.Marked {
		m.Mark(text)
	}
	m.LearnJSON(s.Event.Payload())
	const recentLines = 200
	for t, i := s.Event.Transcript(), 1; i <= min(t.Len(), recentLines); i++ {
		m.LearnJSON(t.Raw(t.Len() - i))
	}
	for _, run := range s.Event.Recorded() {
		m.Learn(run.Message)
		m.Learn(run.Stdout)
		m.Learn(run.Stderr)
	}
	for _, delivered := range s.Event.Delivered() {
		m.Learn(delivered.Whole)
	}
	for _, file := range s.Event.PerFile() {
		m.Learn(file.Before().Text)
		m.Learn(file.After().Text)
	}
	s.Teach(m)
	return m
}

// Teach tells a masker the secrets of the decision's hook and inputs.
func (s Subject) Teach(m *redact.Masker) {
	if d := s.Decision; d != nil {
		source, _ := s.Setup.Text(d.Hook.Source.File) // a format that needs it says that it is missing
		m.Learn(source)
		for _, script := range s.scripts() {
			m.Learn(script.Text)
		}
		if d.Run != nil {
			m.Learn(d.Run.Stdout)
			m.Learn(d.Run.Stderr)
		}
		for _, b := range d.Blocks {
			rest := b.Text
			var whole strings.Builder
			for _, clip := range b.Clips {
				kept, after, _ := strings.Cut(rest, clip.Marker)
				whole.WriteString(kept + clip.Cut)
				rest = after
			}
			m.Learn(whole.String() + rest)
		}
		if d.Diff != nil {
			m.Learn(d.Diff.Text)
			for _, file := range d.Diff.Files { // a hunk may show the middle of a key alone
				m.Learn(file.Before)
				m.Learn(file.After)
			}
		}
	}
}

// teachSession tells a masker the secrets of the whole session, since a value may be named long before an event, or
// only after it. Of a huge session it reads what lies nearest to the event.
func (s Subject) teachSession(m *redact.Masker) {
	const mostBytes = 8 << 20 // on each side of the event, and of subagents
	budget := mostBytes
	read := func(t sessions.Transcript, from, step int) {
		for i := from; 0 <= i && i < t.Len() && budget > 0; i += step {
			raw := t.Raw(i)
			budget -= len(raw)
			m.LearnJSON(raw)
		}
	}
	own, main := s.Event.Transcript(), s.Event.SessionTranscript()
	read(own, own.Len()-1, -1)
	if own.Path() != main.Path() {
		read(main, main.Len()-1, -1)
	}
	events := s.Session.Events()
	last := events[len(events)-1]
	m.LearnJSON(last.Payload())
	budget = mostBytes
	read(last.SessionTranscript(), main.Len(), 1)
	budget = mostBytes
	for _, lane := range last.SessionTranscript().Subagents() {
		read(lane, 0, 1)
	}
}

// noteIdleMarks tells of marks that masked nothing, which may be mistyped.
func (j *job) noteIdleMarks() {
	for _, text := range j.Marked {
		if !slices.ContainsFunc(j.Masked, func(s redact.Secret) bool { return strings.Contains(s.Text, text) }) {
			j.Notes = append(j.Notes, fmt.Sprintf("the marked text %q is not in this export", text))
		}
	}
}
