package history

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
)

const contextLines = 2

func (j *comparer) describe(ev *sessions.Event, row *HookTally, p outcome.Pair, ways []string) Difference {
	label, mask := ev.Label(), func(text string) string { return text }
	files := p.Files()
	if j.Mask {
		mask = j.masker(ev, p, files).Mask
		p, label = reworded(p, mask), mask(label)
	}
	was, now := p.Sides()
	return Difference{
		Session: j.Path, Event: ev.Number, Sub: ev.Sub, Name: ev.Name, Tool: ev.Tool, ToolUseID: ev.ToolUseID,
		Label: label, Hook: row.Name, Status: row.Status, Differs: ways, Old: ending(p.Was), New: ending(p.Now),
		Change:      changeOf(was, now),
		SystemDiff:  diff(was.System, now.System),
		EarlierDiff: diff(strings.Join(was.EarlierPrompts, "\n\n"), strings.Join(now.EarlierPrompts, "\n\n")),
		PromptDiff:  diff(was.Prompt, now.Prompt),
		Files:       fileDifferences(files, mask),
	}
}

// changeOf says whether an event is newly blocked or newly allowed by a hook, where both sides are known.
func changeOf(was, now *replay.Decision) string {
	switch blocked, blocks := was.Action == replay.Block, now.Action == replay.Block; {
	case was.Outcome == replay.Unknown || now.Outcome == replay.Unknown || blocked == blocks:
		return ""
	case blocks:
		return NewlyBlocked
	}
	return NewlyAllowed
}

func ending(d *replay.Decision) *Ending {
	if d == nil {
		return nil
	}
	return &Ending{string(d.Outcome), d.Asked(), string(d.Reason), d.Detail, d.Action, d.Message, extrasOf(d)}
}

// extrasOf has a line for each part of a reply that is not its message.
func extrasOf(d *replay.Decision) (lines string) {
	for _, part := range [][2]string{
		{"input", d.UpdatedInput}, {"output", d.UpdatedOutput}, {"context", d.Context}, {"for the person", d.ForPerson},
	} {
		if part[1] != "" && part[1] != d.Message {
			lines += "\n" + part[0] + ": " + part[1]
		}
	}
	if d.EndsTurn {
		lines += "\nends the turn"
	}
	if d.Late {
		lines += "\nin the background"
	}
	return strings.TrimPrefix(lines, "\n")
}

// masker knows all that an export of either decision would, and masks the same secret alike on both sides.
func (j *comparer) masker(ev *sessions.Event, p outcome.Pair, files []outcome.FilePair) *redact.Masker {
	m := export.Subject{Setup: export.Setup{Text: j.New.Text}, Session: j.Session, Event: ev, Decision: p.Now}.Masker()
	export.Subject{Setup: export.Setup{Text: j.Old.Text}, Decision: p.Was}.Teach(m)
	was, now := p.Sides()
	for _, text := range []string{was.System, was.Prompt, now.System, now.Prompt} {
		m.Learn(text)
	}
	for _, f := range files {
		left, leaves := f.Texts()
		m.Learn(left)
		m.Learn(leaves)
	}
	return m
}

// maskAnyHome hides every home folder in a text. A masked bundle no longer says which was its author's.
func maskAnyHome(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"'`=()<>[],", r)
	})
	return redact.New(redact.Homes(words...)...).Mask(text)
}

func reworded(p outcome.Pair, change func(string) string) outcome.Pair {
	return outcome.Pair{Was: rewordedOne(p.Was, change), Now: rewordedOne(p.Now, change)}
}

// rewordedOne is a copy of a decision, which may be nil, with the texts that are compared or shown put through change.
func rewordedOne(d *replay.Decision, change func(string) string) *replay.Decision {
	if d == nil {
		return nil
	}
	c := *d
	c.System, c.Prompt, c.Message, c.Detail = change(d.System), change(d.Prompt), change(d.Message), change(d.Detail)
	c.UpdatedInput, c.UpdatedOutput = change(d.UpdatedInput), change(d.UpdatedOutput)
	c.Context, c.ForPerson = change(d.Context), change(d.ForPerson)
	c.EarlierPrompts = slices.Clone(d.EarlierPrompts)
	for i, prompt := range c.EarlierPrompts {
		c.EarlierPrompts[i] = change(prompt)
	}
	return &c
}

// diff is the hunks of a unified diff. A prompt has no final newline, so each gets one.
func diff(before, after string) string {
	ended := func(text string) string {
		if text == "" {
			return ""
		}
		return text + "\n"
	}
	return hunks(ended(before), ended(after))
}
