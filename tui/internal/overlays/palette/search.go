package palette

import (
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A match is an action that fits the query.
type match struct {
	keymap.Binding
	group   string
	letters []styled.Range // of its help
	score   int
}

// What a word of the query scores, by how it fits. Scattered letters score less the further apart they are.
const (
	scattered = 100 * (iota + 1)
	withinWord
	startsWord
	namesIt // it is the action's key, or starts its help or its word in the footer
)

// search lists the actions that every word of the query fits, the best first. Among equals, those that can act now
// come first, and then the table's order holds.
func search(groups []keymap.Group, query string) (found []match) {
	for _, group := range groups {
		for _, b := range group.Bindings {
			m := match{Binding: b, group: group.Title}
			if !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !m.fit(word) }) {
				if b.Refusal() == "" {
					m.score++
				}
				found = append(found, m)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b match) int { return b.score - a.score })
	return found
}

// fit adds a word's score and letters, and reports whether it fits at all.
func (m *match) fit(word string) bool {
	help, lower := strings.ToLower(m.Help), strings.ToLower(word)
	score, at := startsWord, strings.Index(" "+help, " "+lower)
	if at < 0 {
		score, at = withinWord, strings.Index(help, lower)
	}
	if at >= 0 {
		m.mark(at, len(lower))
	}
	switch {
	case slices.Contains(m.Keys, word) || len(word) > 1 && (at == 0 || strings.HasPrefix(m.Hint, lower)):
		score = namesIt
	case at >= 0:
	case strings.HasPrefix(strings.ToLower(m.group), lower):
		score = scattered
	default:
		loose := fuzzy.Find(lower, []string{help})
		if len(loose) == 0 {
			return false
		}
		letters := loose[0].MatchedIndexes
		score = scattered - (letters[len(letters)-1] - letters[0])
		for _, i := range letters {
			m.mark(i, 1)
		}
	}
	m.score += score
	return true
}

func (m *match) mark(at, length int) {
	m.letters = append(m.letters, styled.Range{Start: at, End: at + length, Role: themes.Accent})
}
