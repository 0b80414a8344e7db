package engine

import (
	"math"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

const (
	diffChars  = 16000
	diffMarker = "... [diff truncated to ~4000 tokens] ..."
)

// Diff is the diff as a hook gets it, cut to its budget, for a handler that asks for it itself.
func (s *Scope) Diff(source string) (string, error) {
	_, err := s.WholeDiff(source)
	return truncated(*s.decision.Diff).Text, err
}

// WholeDiff is all that git would print, for a hook that cuts it itself.
func (s *Scope) WholeDiff(source string) (string, error) {
	diff := s.Event.Diff(source)
	s.decision.Diff, s.decision.DiffSource = &diff, source
	return diff.Text, s.unknownDiff(diff, source)
}

func truncated(diff sessions.Diff) contexts.Content {
	content := contexts.Content{Text: diff.Text, Origin: diff.Origin, Detail: diff.Note}
	if head := py.Head(diff.Text, diffChars); len(head) < len(diff.Text) && !diff.Compact {
		kept := py.RStrip(head)
		content.Text, content.Clips = kept+"\n"+diffMarker, []contexts.Clip{{
			Marker: diffMarker, Cut: diff.Text[len(kept):],
		}}
	}
	return content
}

// unknownDiff says why a diff without text may not have been empty.
func (s *Scope) unknownDiff(diff sessions.Diff, source string) error {
	switch {
	case !diff.Known() && s.Host() != nil:
		return &contexts.UnknownError{Reason: contexts.MissingInput, Why: diff.Note}
	case !diff.Known():
		return &contexts.UnknownError{
			Reason: contexts.MissingInput, Why: gitCommand(source) + " cannot be rebuilt: " + diff.Note,
		}
	case py.Blank(diff.Text) && !diff.Clean:
		return &contexts.UnknownError{Reason: contexts.MissingInput,
			Why: "the session's own edits leave " + gitCommand(source) +
				" empty, but nothing shows that the tree was clean"}
	}
	return nil
}

// appendDiff adds the <diff> block, which has a budget of its own, and skips the hook when there is no change.
func appendDiff(s *Scope, prompt contexts.Prompt, source string) (contexts.Prompt, error) {
	diff := s.Event.DiffHead(source, diffChars)
	d := s.decision
	d.Diff, d.DiffSource = &diff, source
	applied := applyDiff(s, prompt, diff)
	block := applied.Blocks[0]
	block.Required, block.Chars, block.Limit = true, py.Len(diff.Text)+diff.Omitted, diffChars
	if len(block.Clips) > 0 {
		block.Clipped = py.Len(block.Clips[0].Cut) + diff.Omitted
	}
	// The prompt needs only the head, and a scan that built the whole diff at each stop would not be linear.
	whole := sync.OnceValue(func() sessions.Diff { return s.Event.Diff(source) })
	s.WhenExplained(func() {
		if diff.Omitted > 0 {
			copy(block.Clips, applyDiff(s, contexts.Prompt{}, whole()).Blocks[0].Clips)
		}
		diff = whole()
	})

	f := Finding{Holds: block.Status == contexts.BlockRendered}
	f.Detail = lazy.Func(func() string {
		switch files := whole().Files; {
		case len(files) > 0:
			return gitCommand(source) + " changes " + fileList(files)
		case f.Holds:
			return diff.Note
		}
		return gitCommand(source) + " is empty"
	})
	err := s.unknownDiff(diff, source)
	if err != nil {
		block.Status, block.Origin, block.Detail, d.Partial = contexts.BlockUnknown, sessions.Unknown, err.Error(), true
	}
	d.Blocks = append(d.Blocks, block)
	return applied.Prompt, s.Require(ReasonEmptyDiff, "<diff>", f, err)
}

func applyDiff(s *Scope, prompt contexts.Prompt, diff sessions.Diff) contexts.Applied {
	fixed := contexts.Fixed{Slot: contexts.Slot{Tag: "diff"}, Value: truncated(diff)}
	return contexts.ApplyContexts(prompt, s.Subject, []contexts.Context{fixed}, math.MaxInt)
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
		names[shown-1] += " and " + display.Thousands(len(files)-shown) + " more"
	}
	return strings.Join(names, ", ")
}
