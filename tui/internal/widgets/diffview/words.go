package diffview

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/linediff"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	pairedLines = 40   // in a longer change, lines are paired by position
	pairedBytes = 2000 // a longer line is not paired
	alikeFrom   = 0.45 // the share of their words that two lines need in common to be versions of each other
)

// A change is a run of removed lines and the added lines that replace them.
type change struct {
	old, new side
	paired   bool
	pairs    [][2]int
}

// A side is a run of lines, and the changed words of those that have been compared.
type side struct {
	text         *code.Text
	first, count int
	words        map[int][]styled.Range
}

func (s *side) add(line int) {
	if s.count == 0 {
		s.first = line
	}
	s.count++
}

// split is the words of the side's ith line, or none if it is too long to pair.
func (s *side) split(i int) []string {
	if line := s.text.Line(s.first + i); len(line) <= pairedBytes {
		return splitWords(line)
	}
	return nil
}

// crlf reports whether the side's first line ends in CRLF.
func (s *side) crlf() bool {
	return s.text.Start(s.first+1)-s.text.Start(s.first)-len(s.text.Line(s.first)) == 2
}

// endsDiffer reports whether the change swaps one kind of line end for the other, which would otherwise be invisible.
func (c *change) endsDiffer() bool {
	return c.old.count > 0 && c.new.count > 0 && c.old.crlf() != c.new.crlf()
}

// words is what to emphasise in a line. Lines are compared when one of them is first drawn.
func (c *change) words(op byte, line int) []styled.Range {
	if c == nil || c.old.count == 0 || c.new.count == 0 {
		return nil
	}
	own := &c.new
	if op == '-' {
		own = &c.old
	}
	c.likes()
	if i := line - own.first; max(c.old.count, c.new.count) > pairedLines && i < min(c.old.count, c.new.count) {
		if likeness(weigh(c.old.split(i)), weigh(c.new.split(i))) >= alikeFrom {
			c.compare(i, i)
		}
	}
	return own.words[line]
}

// likes is the removed and added lines that are versions of each other, counted within the change. A long one has none.
func (c *change) likes() [][2]int {
	if !c.paired {
		c.paired, c.old.words, c.new.words = true, map[int][]styled.Range{}, map[int][]styled.Range{}
		if max(c.old.count, c.new.count) <= pairedLines {
			c.pair()
		}
	}
	return c.pairs
}

// pair matches removed lines with added ones, in order, for the greatest likeness in all.
func (c *change) pair() {
	added := make([]map[string]int, c.new.count)
	for j := range added {
		added[j] = weigh(c.new.split(j))
	}
	best := make([][pairedLines + 1]float64, c.old.count+1) // from old line i and new line j onwards
	for i := c.old.count - 1; i >= 0; i-- {
		removed := weigh(c.old.split(i))
		for j := c.new.count - 1; j >= 0; j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1])
			if score := likeness(removed, added[j]); score >= alikeFrom {
				best[i][j] = max(best[i][j], score+best[i+1][j+1])
			}
		}
	}
	for i, j := 0, 0; i < c.old.count && j < c.new.count; {
		switch best[i][j] {
		case best[i+1][j]:
			i++
		case best[i][j+1]:
			j++
		default:
			c.compare(i, j)
			c.pairs = append(c.pairs, [2]int{i, j})
			i, j = i+1, j+1
		}
	}
}

// compare diffs two lines by writing each word on a line of its own.
func (c *change) compare(i, j int) {
	before, after := c.old.split(i), c.new.split(j)
	var removed, added []int
	for _, hunk := range linediff.Hunks(strings.Join(before, "\n")+"\n", strings.Join(after, "\n")+"\n", 0) {
		for _, word := range hunk.Lines {
			if word.Op == '-' {
				removed = append(removed, word.Old-1)
			} else {
				added = append(added, word.New-1)
			}
		}
	}
	c.old.emphasise(i, before, removed, themes.RemovedWord)
	c.new.emphasise(j, after, added, themes.AddedWord)
}

// emphasise records the changed words of a line. Those with only a space between them are joined.
func (s *side) emphasise(i int, words []string, changed []int, role themes.Role) {
	var ranges []styled.Range
	offset, next := s.text.Start(s.first+i), 0
	for _, w := range changed {
		joined := len(ranges) > 0 && (w == next || w == next+1 && words[next] == " ")
		for ; next <= w; next++ {
			offset += len(words[next])
		}
		if joined {
			ranges[len(ranges)-1].End = offset
		} else {
			ranges = append(ranges, styled.Range{Start: offset - len(words[w]), End: offset, Role: role})
		}
	}
	s.words[s.first+i] = ranges
}

// splitWords cuts a line into identifiers, runs of blanks, and single other characters.
func splitWords(line string) (words []string) {
	inName := func(r rune) bool { return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		rest := line[size:]
		if inName(r) {
			rest = strings.TrimLeftFunc(rest, inName)
		} else if unicode.IsSpace(r) {
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		}
		words, line = append(words, line[:len(line)-len(rest)]), rest
	}
	return words
}

// weigh is how many bytes of a line each of its words takes, blanks apart.
func weigh(words []string) map[string]int {
	weights := make(map[string]int, len(words))
	for _, word := range words {
		if strings.TrimSpace(word) != "" {
			weights[word] += len(word)
		}
	}
	return weights
}

// likeness is the share of two lines that they have in common, from 0 to 1.
func likeness(a, b map[string]int) float64 {
	common, total := 0, 0
	for word, weight := range a {
		common, total = common+min(weight, b[word]), total+weight
	}
	for _, weight := range b {
		total += weight
	}
	return 2 * float64(common) / float64(max(total, 1))
}
