package contexts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

// Introduced lists the constructs of the pending edit's new text that its replaced text lacks, one after another.
// Two constructs are the same when their texts differ only in the length of whitespace runs.
type Introduced struct {
	Slot
	Query *astdiff.Query
	// Keep, if set, chooses which new constructs belong in the block.
	Keep func(s *Subject, text string) (bool, error)
	// MayKeep, if set, is false only for a text of which Keep would refuse every part.
	MayKeep func(text string) bool
}

// NewIntroduced is the required block <introduced>.
func NewIntroduced(query *astdiff.Query) Introduced {
	return Introduced{Slot: Slot{Tag: "introduced", Required: true}, Query: query}
}

// Content implements [Context].
func (c Introduced) Content(s *Subject) (Content, error) {
	content, err := c.Find(s)
	return content.explained(), err
}

// Find is [Introduced.Content] without the explanation of an empty block, which would take further parses.
func (c Introduced) Find(s *Subject) (Content, error) { return eachFile(s, c.inFile) }

func (c Introduced) inFile(s *Subject) (Content, error) {
	file := s.File()
	if file == "" {
		return Content{Detail: "this event is no edit"}, nil
	}
	lang := astdiff.LangOf(file)
	if lang == "" {
		return Content{Detail: fmt.Sprintf("`%s` has no language that can be parsed", py.Base(file))}, nil
	}
	old, ok := s.Replaced()
	if !ok {
		return Content{Detail: old.Note}, nil
	}
	text, _ := s.NewText()
	edit, unknownOld := s.Edit()
	if unknownOld != nil {
		// New text with nothing to keep introduces nothing, whatever it replaced.
		edit, old.Origin = astdiff.NewEdit("", text, lang), sessions.Recorded
	}
	if c.keepsNothing(text, lang) { // which spares the parse
		return Content{Origin: old.Origin, why: func() (string, []Construct) {
			content, err := c.search(s, edit)
			if err != nil {
				return "keep matches nowhere in the new text", nil
			}
			if content.why != nil {
				return content.why()
			}
			return content.Detail, content.Constructs
		}}, nil
	}
	content, err := c.search(s, edit)
	if err != nil {
		return Content{}, err
	}
	if unknownOld != nil && content.Text != "" {
		return Content{}, unknownOld
	}
	content.Origin = old.Origin
	return content, nil
}

// search parses the edit, and sorts the query's matches into new, dropped and existing ones.
func (c Introduced) search(s *Subject, edit *astdiff.Edit) (Content, error) {
	found, err := edit.Compare(c.Query)
	if err != nil {
		return Content{}, err
	}
	content, err := c.collect(s, found)
	if len(content.Constructs) == 0 {
		content.why = func() (string, []Construct) { return edit.Miss(c.Query), nil }
	}
	return content, err
}

// keepsNothing reports whether the block is surely empty, whatever a parse would find.
func (c Introduced) keepsNothing(text string, lang astdiff.Lang) bool {
	return c.Keep != nil && c.MayKeep != nil && !c.MayKeep(text) && c.Query.Check(lang) == nil
}

func (c Introduced) collect(s *Subject, found astdiff.Comparison) (Content, error) {
	var content Content
	var kept []string
	for _, m := range found.Introduced {
		status := ConstructIntroduced
		if c.Keep != nil {
			keep, err := c.Keep(s, m.Text)
			if err != nil {
				return Content{}, err
			}
			if !keep {
				status = ConstructDropped
			}
		}
		if status == ConstructIntroduced {
			kept = append(kept, m.Text)
		}
		content.Constructs = append(content.Constructs, Construct{Tag: c.Tag, Match: m, Status: status})
	}
	for _, m := range found.Existing {
		content.Constructs = append(content.Constructs, Construct{Tag: c.Tag, Match: m, Status: ConstructExisting})
	}
	slices.SortStableFunc(content.Constructs, func(a, b Construct) int { return a.Start - b.Start })
	content.Text = strings.Join(kept, "\n")
	content.Detail = c.tally(len(kept), len(found.Introduced)-len(kept), len(found.Existing))
	return content, nil
}

func (c Introduced) tally(kept, dropped, existing int) string {
	total := kept + dropped + existing
	switch {
	case total == 0:
		return ""
	case total == 1 && existing == 1:
		return fmt.Sprintf("1 match of `%s`, which was there before", c.Query)
	case total == existing:
		return fmt.Sprintf("%d matches of `%s`, all there before", total, c.Query)
	}
	detail := fmt.Sprintf("`%s`: %d new, %d already there", c.Query, kept, existing)
	if dropped > 0 {
		detail += fmt.Sprintf(", %d dropped by keep", dropped)
	}
	return detail
}
