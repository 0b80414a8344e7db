package window

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/sessions"
)

const (
	proseChars = 700
	callChars  = 1500
)

// A writer joins the parts of a turn by a line break, and the turns that are not empty by two.
type writer struct {
	Style
	text   *strings.Builder // nil if the characters are only counted
	chars  int
	clips  []contexts.Clip
	inTurn bool // the current turn has a part
}

func (w *writer) line(t sessions.Transcript, i int) {
	switch kind := t.Type(i); {
	case kind == "assistant":
		w.assistant(t.Line(i))
	case opensTurn(t, i):
		w.inTurn = false
		if w.chars > 0 {
			w.write("\n\n")
		}
		w.part("user: ", w.clip(t.Line(i).Text, proseChars))
	case kind == queued && w.MessagesOnly:
		w.queued(t.Line(i))
	}
}

func opensTurn(t sessions.Transcript, line int) bool {
	if t.Type(line) != "user" {
		return false
	}
	_, found := slices.BinarySearch(t.Prompts(), line)
	return found
}

func (w *writer) part(texts ...string) {
	if w.inTurn {
		w.write("\n")
	}
	w.inTurn = true
	for _, text := range texts {
		w.write(text)
	}
}

func (w *writer) write(text string) {
	w.chars += py.Len(text)
	if w.text != nil {
		w.text.WriteString(text)
	}
}

func (w *writer) clip(text string, limit int) string {
	cut := excerpt.Cut(text, limit)
	clipped := cut.String()
	if cut.Lost > 0 {
		w.clips = append(w.clips, contexts.Clip{Marker: clipped[len(cut.Kept):], Cut: cut.Cut})
	}
	return clipped
}

// queued writes a prompt that was typed in the middle of a turn. Task notifications use the same queue, and are left
// out.
func (w *writer) queued(line sessions.Line) {
	start := py.LStrip(line.Text)
	if start != "" && !strings.HasPrefix(start, "<task-notification>") && !(w.Exact && line.Injected) {
		w.part("user: ", w.clip(line.Text, proseChars))
	}
}

func (w *writer) assistant(line sessions.Line) {
	for _, block := range line.Blocks {
		switch {
		case block.Type == "text" && !py.Blank(block.Text):
			w.part("assistant: ", w.clip(block.Text, proseChars))
		case block.Call != nil:
			w.call(block.Call)
		}
	}
}

func (w *writer) call(c *sessions.Call) {
	if c.Section != nil && c.Section.Deletes {
		w.part("Delete ", c.Path)
		return
	}
	switch c.Kind {
	case sessions.KindBash:
		w.part(w.clip(c.Command, callChars))
	case sessions.KindEdit:
		w.part("Edit ", c.Path)
		for _, edit := range c.Edits { // a file of a patch can have several
			w.hunk(edit)
		}
	case sessions.KindMultiEdit:
		w.part("MultiEdit ", c.Path)
		for i, edit := range c.Edits {
			w.part(fmt.Sprintf("edit %d/%d", i+1, len(c.Edits)))
			w.hunk(edit)
		}
	case sessions.KindWrite:
		w.part("Write ", c.Path, "\n", w.clip(c.Content, callChars))
	default:
		w.part(c.Name, "(", w.clip(w.arguments(c.Input), callChars), ")")
	}
}

func (w *writer) hunk(edit sessions.Replacement) {
	w.side("-", edit.Old)
	w.side("+", edit.New)
}

func (w *writer) side(sign, text string) {
	if text == "" {
		w.part(sign)
	}
	for line := range py.Lines(w.clip(text, callChars)) {
		w.part(sign, " ", line)
	}
}

// arguments is a call's whole input, or else the one argument that says most.
func (w *writer) arguments(input []byte) string {
	if w.Exact {
		return pyjson.Compact(input)
	}
	fields := pyjson.Fields(input)
	for _, key := range []string{"file_path", "path", "command", "pattern", "url", "prompt", "query", "description"} {
		if i := slices.IndexFunc(fields, func(f pyjson.Field) bool { return f.Key == key }); i >= 0 {
			return pyjson.Str(fields[i].Value)
		}
	}
	if len(fields) == 0 {
		return ""
	}
	return pyjson.Str(fields[0].Value)
}
