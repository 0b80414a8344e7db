package redact

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
)

var (
	cell = lazy.Regexp(`'[^']*'|"[^"]*"|[^\s|,;()]+(?: [^\s|,;()]+)*`)
	// heading is names between bars or commas, or in capitals between spaces.
	heading = lazy.Regexp(
		`^(\|[\w *|-]+|"?\w[\w ]*"?(( *\| *|[,;])"?\w[\w ]*"?)+|[A-Z]\w*( \w+)?( {2,}[A-Z]\w*( \w+)?)+) *$`)
	insert = lazy.Regexp(`(?i)(\([\w\s,"` + "`" + `]+\))\s*values\s*`)
	tuple  = lazy.Regexp(`\((?:'[^']*'|\w+\(\)|[^()'])*\)`)
)

// columns finds the cells under a secret heading: in Markdown, CSV, TSV, a program's table, or SQL's INSERT.
func (s *scan) columns(l line) {
	const mostRows, longestHeading = 200, 300
	if at := insert().FindStringSubmatchIndex(l.text); at != nil {
		start, ranks := l.at+at[1], columnRanks(l.text[at[2]:at[3]])
		statement, _, _ := strings.Cut(s.plain[start:min(start+4096, len(s.plain))], ";")
		if another := insert().FindStringIndex(statement); another != nil {
			statement = statement[:another[0]]
		}
		for _, row := range tuple().FindAllStringIndex(statement, mostRows) {
			s.row(ranks, line{statement[row[0]:row[1]], start + row[0]})
		}
		return
	}
	if len(l.text) > longestHeading {
		return
	}
	// Tabs also align code and settings, so they part columns only if one of those has the user.
	isTabbed := slices.ContainsFunc(words(l.text), func(word string) bool { return userWords[word] })
	indent := margin(l.text)
	if isTabbed {
		l = s.barred(l)
	}
	if !heading().MatchString(l.text[indent:]) {
		return
	}
	ranks := columnRanks(l.text)
	for len(ranks) > 1 && slices.Max(ranks) > hint && l.end() < len(s.plain) {
		l = s.lineFrom(l.end() + 1)
		if isTabbed {
			l = s.barred(l)
		}
		isRule := l.text != "" && !strings.ContainsAny(l.text, lowers+uppers+digits)
		if !isRule && !s.row(ranks, l) {
			return
		}
		s.tableEnd = l.end()
	}
}

// barred is the line with a bar for each tab, real or escaped, that follows a cell.
func (s *scan) barred(l line) line {
	text := []byte(l.text)
	for i := len(l.text) - len(strings.TrimLeft(l.text, " ")); i < len(text); i++ {
		if written := s.text[l.at+i:]; written[0] == '\t' || strings.HasPrefix(written, `\t`) {
			text[i] = '|'
		}
	}
	return line{string(text), l.at}
}

// columnRanks ranks each cell of a heading. A cell of four words or more is a sentence, and names nothing.
func columnRanks(heading string) []rank {
	names := cell().FindAllString(heading, -1)
	ranks := make([]rank, len(names))
	for i, name := range names {
		if strings.Count(name, " ") < 3 {
			ranks[i] = rankOf(name)
		}
	}
	return ranks
}

// row finds the secrets of a table's row, and reports whether the row has a cell for each column.
func (s *scan) row(ranks []rank, l line) bool {
	cells := cell().FindAllStringIndex(l.text, -1)
	if len(cells) != len(ranks) {
		return false
	}
	for i, at := range cells {
		whole := l.text[at[0]:at[1]]
		value := strings.Trim(whole, "\"'`")
		if r := ranks[i]; r > hint && r.holds(value) {
			start := l.at + at[0] + strings.Index(whole, value)
			s.add(start, start+len(value), r.kind(), looksChosen(value))
		}
	}
	return true
}
