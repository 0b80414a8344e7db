package bundle

// Mask replaces the bundle with what mask makes of its JSON text.
func (b *Bundle) Mask(mask func(json []byte) []byte) error {
	err := b.decode(mask(b.Encode()))
	if err != nil || len(b.file.Answers) == 0 {
		return err
	}
	// The prompts may have changed with the mask, and the answers are to stay theirs.
	for i := range b.file.Answers {
		b.file.Answers[i].Digest = ""
	}
	d, err := b.Decide()
	if err == nil {
		b.file.Answers = d.Answers
	}
	return err
}
