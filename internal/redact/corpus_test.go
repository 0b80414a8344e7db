package redact

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// The corpus is published transcripts, so that nearly all that is masked in it is masked needlessly.
func TestLittleOfTheCorpusIsMasked(t *testing.T) {
	secrets, places, words := 0, 0, 0
	err := filepath.WalkDir(fixture.Corpus(t), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".jsonl" {
			return err
		}
		raw, err := os.ReadFile(path)
		m := New()
		m.MaskJSON(raw)
		mapMembers(raw, func(v member) string {
			if !v.isKey && !v.isNumber {
				words += len(strings.Fields(v.text))
			}
			return v.text
		})
		for _, s := range m.Masked() {
			secrets, places = secrets+1, places+s.Count
			t.Logf("%s ×%d %.70q", s.Kind, s.Count, s.Text)
		}
		return err
	})
	t.Logf("%d different texts in %d places, among %d words", secrets, places, words)
	if err != nil || places*10000 > 6*words {
		t.Error("more than six words in 10,000 are masked, or:", err)
	}
}
