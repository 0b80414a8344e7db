package sheet

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Notices lists what there is to know about the hooks, and what was wrong with the transcript.
func Notices(opener string, hooks []string, transcript []sessions.Notice) *Sheet {
	var doc pager.Doc
	if len(hooks) > 0 {
		addHeading(&doc, "The hooks")
	}
	for _, text := range hooks {
		doc.Add(bulleted(text))
	}
	if len(transcript) > 0 {
		addHeading(&doc, "The transcript")
		doc.Add(noticeList(transcript))
	}
	return New("Notices", opener, doc)
}

// bulleted shows a text whole, however long it is and however many lines it has.
func bulleted(text string) pager.Section {
	return pager.Item(func(width int) (rows []styled.Line) {
		lead := styled.Of(themes.Warning, " • ")
		for line := range strings.SplitSeq(text, "\n") {
			body := strings.TrimLeft(line, " ")
			lead = styled.Join(lead, styled.Space(min(len(line)-len(body), width/2)))
			rows, lead = append(rows, styled.Hang(lead, styled.Of(themes.Plain, body), width-1)...), styled.Space(3)
		}
		return rows
	})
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
