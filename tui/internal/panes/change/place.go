package change

import (
	"sort"
	"strings"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
)

// byEdit shares out marks in a call's new text, which is its replacements joined by "\n", to the replacements.
func byEdit(marks []diffview.Mark, edits []sessions.Replacement) [][]diffview.Mark {
	shares := make([][]diffview.Mark, len(edits))
	start := 0
	for i, edit := range edits {
		for _, m := range marks {
			m.Start, m.End = max(m.Start-start, 0), min(m.End-start, len(edit.New))
			if m.Start < m.End {
				shares[i] = append(shares[i], m)
			}
		}
		start += len(edit.New) + 1
	}
	return shares
}

// place moves marks from a call's new text into the whole file after it, by making the replacements again.
// The client matches them whatever the file's line ends, so this works with LF alone and converts at the end.
func place(marks []diffview.Mark, edits []sessions.Replacement, before, after string) []diffview.Mark {
	if len(marks) == 0 {
		return nil
	}
	shares := byEdit(marks, edits)
	text := withoutCR(before)
	var placed []diffview.Mark
	for i, edit := range edits {
		old, replacement := withoutCR(edit.Old), withoutCR(edit.New)
		sites := occurrences(text, old, edit.All)
		growth := len(replacement) - len(old)
		placed = shift(placed, sites, len(old), growth)
		for n, site := range sites {
			placed = append(placed, moved(shares[i], edit.New, site+n*growth)...)
		}
		text = strings.Replace(text, old, replacement, len(sites))
	}
	if want := withoutCR(after); text != want {
		// The client matched loosely, as it does with curly quotes. Mark only what can stand in one place.
		placed = nil
		for i, edit := range edits {
			if sites := occurrences(want, withoutCR(edit.New), true); len(sites) == 1 {
				placed = append(placed, moved(shares[i], edit.New, sites[0])...)
			}
		}
	}
	ends := occurrences(after, "\r\n", true)
	withCR := func(offset int) int {
		return offset + sort.Search(len(ends), func(n int) bool { return ends[n]-n >= offset })
	}
	for i, m := range placed {
		placed[i].Start, placed[i].End = withCR(m.Start), withCR(m.End)
	}
	return placed
}

func withoutCR(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// occurrences is where part first stands in text, or everywhere. An empty part stands only in an empty text.
func occurrences(text, part string, all bool) (sites []int) {
	if part == "" && text == "" {
		return []int{0}
	}
	for from := 0; part != ""; {
		at := strings.Index(text[from:], part)
		if at < 0 {
			break
		}
		sites, from = append(sites, from+at), from+at+len(part)
		if !all {
			break
		}
	}
	return sites
}

// moved is a replacement's marks once it stands at site, with LF line ends.
func moved(marks []diffview.Mark, replacement string, site int) (placed []diffview.Mark) {
	ends := occurrences(replacement, "\r\n", true)
	for _, m := range marks {
		m.Start += site - sort.SearchInts(ends, m.Start)
		m.End += site - sort.SearchInts(ends, m.End)
		placed = append(placed, m)
	}
	return placed
}

// shift follows marks through replacements of size bytes at sites. A mark grows with a replacement inside it, and is
// gone when either of its ends is replaced.
func shift(marks []diffview.Mark, sites []int, size, growth int) (kept []diffview.Mark) {
	for _, m := range marks {
		first, last := sort.SearchInts(sites, m.Start-size+1), sort.SearchInts(sites, m.End-size+1)
		if first < len(sites) && sites[first] <= m.Start || last < len(sites) && sites[last] < m.End {
			continue
		}
		m.Start, m.End = m.Start+first*growth, m.End+last*growth
		kept = append(kept, m)
	}
	return kept
}
