package picker

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A match is a row that the filter lets through, with the bytes at which its letters were found.
type match struct {
	*row
	title, folder, id []int
	scattered         int // how many words were found only as loose letters
}

// filter keeps the rows in which every word is found: in the title, in the folder if those show, or as the start of the
// id. Rows with the words in one piece come first, and otherwise the order stays.
func filter(rows []row, query string, folders bool) []match {
	words := strings.Fields(query)
	var matches []match
	for i := range rows {
		m := match{row: &rows[i]}
		if !slices.ContainsFunc(words, func(word string) bool { return !m.find(word, folders) }) {
			matches = append(matches, m)
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return a.scattered - b.scattered })
	return matches
}

func (m *match) find(word string, folders bool) bool {
	folder := ""
	if folders {
		folder = m.Folder
	}
	take := func(into *[]int, found []int) bool {
		*into = append(*into, found...)
		return found != nil
	}
	if take(&m.title, within(m.Title, word)) || take(&m.id, opening(m.entry.ID, 0, word)) ||
		take(&m.folder, within(folder, word)) {
		return true
	}
	m.scattered++
	return take(&m.title, loosely(m.Title, word)) || take(&m.folder, loosely(folder, word))
}

func within(text, word string) []int {
	for at := range text {
		if found := opening(text, at, word); found != nil {
			return found
		}
	}
	return nil
}

func opening(text string, at int, word string) (found []int) {
	if end := at + len(word); end <= len(text) && strings.EqualFold(text[at:end], word) {
		for i := range text[at:end] {
			found = append(found, at+i)
		}
	}
	return found
}

func loosely(text, word string) []int {
	if found := fuzzy.Find(word, []string{text}); len(found) > 0 {
		return found[0].MatchedIndexes
	}
	return nil
}

// marked is text in a role, with the letters at those bytes standing out.
func marked(role themes.Role, text string, at []int) styled.Line {
	var letters []styled.Range
	for i, r := range text {
		if slices.Contains(at, i) {
			letters = append(letters, styled.Range{Start: i, End: i + utf8.RuneLen(r), Role: matchRole})
		}
	}
	return styled.Paint(text, 0, len(text), []styled.Range{{End: len(text), Role: role}}, letters)
}
