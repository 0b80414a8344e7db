package export

import (
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/export/testcase"
)

func (j *job) bundle() (string, error) {
	b, err := j.pack()
	if err != nil {
		return "", err
	}
	if !j.mask {
		j.maskedJSON(b.Encode())
	} else if err := j.maskBundle(b); err != nil {
		return "", err
	}
	for _, part := range b.Holds() {
		j.Notes = append(j.Notes, "the bundle holds "+part)
	}
	if j.Decision.Run == nil && j.runsAgain() {
		j.Notes = append(j.Notes, "the command was not run, so the bundle has only what the session recorded of it; "+
			"to add a run, pass --run-commands, or press x in the debugger")
	}
	j.Document.Text = string(b.Encode())
	return ".bundle.json", nil
}

// pack makes the decision's bundle, and learns its secrets.
func (j *job) pack() (*bundle.Bundle, error) {
	h := j.Decision.Hook
	source, err := j.Setup.Text(h.Source.File)
	if err != nil {
		return nil, err
	}
	b, err := bundle.Make(bundle.Request{
		Session: j.Session, Engine: j.Engine, Event: j.Event, Hook: h, Source: source, Version: j.Version,
		Scripts: j.scripts(),
	})
	if err == nil {
		j.masker.LearnJSON(b.Encode())
	}
	return b, err
}

// maskBundle warns if the masked bundle decides otherwise.
func (j *job) maskBundle(b *bundle.Bundle) error {
	before, err := b.Decide()
	if err != nil {
		return err
	}
	if err := b.Mask(j.masker.MaskJSON); err != nil {
		return err
	}
	if after, err := b.Decide(); err != nil {
		j.warn("masking changed the decision: the masked hook does not load (%s)", j.masker.Mask(err.Error()))
	} else if was, is := testcase.Describe(before), testcase.Describe(after); was != is {
		j.warn("masking changed the decision: unmasked the hook %s, and masked it %s", was, is)
	}
	return nil
}
