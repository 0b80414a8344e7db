package claude

import (
	"testing"
)

func FuzzFrontMatter(f *testing.F) {
	f.Add("---\nname: a\nhooks: &h\n  Stop: [*h, {hooks: [{type: prompt, prompt: p, timeout: 0x1, once: True}]}]\n---\n")
	f.Add("---\nhooks:\n  Stop:\n    - hooks:\n      - {type: prompt, prompt: p, timeout: .inf}\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		root, err := parseFrontMatter(text)
		if err != nil {
			return
		}
		l := &loader{path: skillFile}
		l.Owner = ownerOf(skillFile, root, plugin{})
		l.file(root)
		for _, hook := range l.Entries {
			if hook.Text == "" || hook.Source.Line < 2 {
				t.Errorf("%+v", hook)
			}
		}
	})
}
