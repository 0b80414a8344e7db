package history

import (
	"strings"

	"github.com/hooktui/hooktui/internal/linediff"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/outcome"
)

// FileDifference is a file of the project that the two versions of a script leave differently.
type FileDifference struct {
	Path string `json:"path"`
	// Old and New are untouched, changed, created or deleted.
	Old string `json:"old"`
	New string `json:"new"`
	// Diff leads from the text that the old side left to that of the new. It is "" for a binary or very large file.
	Diff string `json:"diff,omitempty"`
}

func fileDifferences(pairs []outcome.FilePair, mask func(string) string) (files []FileDifference) {
	tooLarge := func(c *checkout.Change) bool { return c != nil && c.TooLarge }
	for _, f := range pairs {
		d := FileDifference{Path: mask(f.Path), Old: deed(f.Was), New: deed(f.Now)}
		was, now := f.Texts()
		if !tooLarge(f.Was) && !tooLarge(f.Now) && !strings.Contains(was+now, "\x00") {
			d.Diff = hunks(mask(was), mask(now))
		}
		files = append(files, d)
	}
	return files
}

func deed(c *checkout.Change) string {
	switch {
	case c == nil:
		return "untouched"
	case c.Created:
		return "created"
	case c.Deleted:
		return "deleted"
	}
	return "changed"
}

// hunks is a unified diff without its head.
func hunks(before, after string) string {
	var out strings.Builder
	for _, hunk := range linediff.Hunks(before, after, contextLines) {
		hunk.Heading = ""
		hunk.Write(&out)
	}
	return out.String()
}
