package replay

import (
	"math"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/sessions"
)

const (
	diffChars  = 16000
	diffMarker = "... [diff truncated to ~4000 tokens] ..."
)

// appendDiff adds the <diff> block, which has a budget of its own, and skips the hook when there is no change.
func appendDiff(s *Scope, prompt contexts.Prompt, source string) (contexts.Prompt, error) {
	diff := s.Event.Diff(source)
	d := s.decision
	d.Diff = &diff
	content := contexts.Content{Text: diff.Text, Origin: diff.Origin, Detail: diff.Note}
	if head := pytext.Head(diff.Text, diffChars); len(head) < len(diff.Text) {
		kept := pytext.RStrip(head)
		content.Text, content.Clips = kept+"\n"+diffMarker, []contexts.Clip{{Marker: diffMarker, Cut: diff.Text[len(kept):]}}
	}
	applied := contexts.ApplyContexts(prompt, s.Subject, []contexts.Context{contexts.Fixed{Slot: contexts.Slot{Tag: "diff"}, Value: content}}, math.MaxInt)
	block := applied.Blocks[0]
	block.Required, block.Chars, block.Limit = true, pytext.Len(diff.Text), diffChars
	if len(block.Clips) > 0 {
		block.Clipped = pytext.Len(block.Clips[0].Cut)
	}

	f := Finding{Holds: block.Status == contexts.BlockRendered, Detail: s.Sayf("%s is empty", gitCommand(source))}
	var err error
	switch {
	case f.Holds && len(diff.Files) > 0:
		f.Detail = s.Sayf("%s changes %s", gitCommand(source), fileList(diff.Files))
	case f.Holds:
		f.Detail = diff.Note
	case !diff.Known():
		err = &contexts.UnknownError{Reason: contexts.MissingInput, Why: gitCommand(source) + " cannot be rebuilt: " + diff.Note}
	case !diff.Clean:
		err = &contexts.UnknownError{Reason: contexts.MissingInput, Why: "the session's own edits leave " + gitCommand(source) +
			" empty, but nothing shows that the tree was clean"}
	}
	if err != nil {
		block.Status, block.Origin, block.Detail, d.Partial = contexts.BlockUnknown, sessions.Unknown, err.Error(), true
	}
	d.Blocks = append(d.Blocks, block)
	return applied.Prompt, s.Require("empty_diff", "<diff>", f, err)
}

func gitCommand(source string) string {
	switch source {
	case "uncommitted":
		return "`git diff`"
	case "staged":
		return "`git diff --staged`"
	}
	return "`git diff " + source + "`"
}

func fileList(files []sessions.FileDiff) string {
	const shown = 3
	var names []string
	for _, f := range files[:min(len(files), shown)] {
		names = append(names, f.Path)
	}
	if len(files) > shown {
		names[shown-1] += " and " + pytext.Thousands(len(files)-shown) + " more"
	}
	return strings.Join(names, ", ")
}
