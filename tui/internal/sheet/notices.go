package sheet

import (
	"fmt"
	"path/filepath"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/pager"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

// Notices lists what was wrong with the transcript.
func Notices(opener string, notices []sessions.Notice) *Sheet {
	var doc pager.Doc
	doc.Add(noticeList(notices))
	return New("Notices about the transcript", opener, doc)
}

type noticeList []sessions.Notice

func (l noticeList) Len() int { return len(l) }

func (l noticeList) Rows(item, width int) []styled.Line {
	n := l[item]
	var rows []styled.Line
	if n.File != "" && (item == 0 || l[item-1].File != n.File) {
		rows = append(rows, styled.Of(themes.Muted, " "+filepath.Base(n.File)).TruncateLeft(width))
	}
	place := "  "
	if n.Line > 0 {
		place = fmt.Sprintf("  line %d  ", n.Line)
	}
	return append(rows, styled.Hang(styled.Of(themes.Warning, place), styled.Brief(themes.Plain, n.Text), width-1)...)
}
