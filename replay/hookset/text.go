package hookset

import (
	"fmt"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/bundle"
)

const maxTextBytes = 4 << 20

// Text is a hook's file as it was when the set was loaded.
func (s *Set) Text(file string) (string, error) {
	text, ok := s.texts[file]
	if !ok {
		return "", fmt.Errorf("the text of %s is not at hand", file)
	}
	return text, nil
}

// keepTexts reads the files now, so that an export shows what was replayed and not a later, broken save.
func (s *Set) keepTexts() {
	for _, h := range s.Hooks {
		if _, kept := s.texts[h.Source.File]; kept {
			continue
		}
		if text, err := disk.ReadText(h.Source.File, maxTextBytes); err == nil {
			s.texts[h.Source.File] = text
		}
	}
}

func ofBundle(b *bundle.Bundle) (*Set, error) {
	h, err := b.LoadAsSent()
	if err != nil {
		return nil, err
	}
	file, text := b.Source()
	return &Set{Hooks: []*replay.Hook{h}, Label: "the bundle", texts: map[string]string{file: text}}, nil
}
