// Package window renders the last lines of a transcript as the model reads them before its task.
package window

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/sessions"
)

const (
	proseChars = 700
	callChars  = 1500

	queued = "queued_command"
)

// Render shows the last n lines of t. Lines of every type count, though only prompts and the assistant's text and
// calls render, so the block's detail says how many did. With messagesOnly, bookkeeping does not count, and a prompt
// typed in the middle of a turn renders too.
func Render(t sessions.Transcript, n int, messagesOnly bool) contexts.Block {
	first, counted := start(t, n, messagesOnly)
	noun := "lines"
	if messagesOnly {
		noun = "messages"
	}
	var w writer
	rendered := 0
	for i := first; i < t.Len(); i++ {
		before := w.text.Len()
		w.line(t, i, messagesOnly)
		if w.text.Len() > before {
			rendered++
		}
	}
	text := w.text.String()
	return contexts.Block{
		Status: contexts.BlockRendered, Text: text, Chars: pytext.Len(text), Origin: sessions.Recorded, Clips: w.clips,
		Detail: fmt.Sprintf("%d of %d %s render", rendered, counted, noun),
	}
}

// start finds the first line of a window, and says how many of its lines count.
func start(t sessions.Transcript, n int, messagesOnly bool) (first, counted int) {
	for first = t.Len(); first > 0 && counted < n; first-- {
		if kind := t.Type(first - 1); !messagesOnly || kind == "user" || kind == "assistant" || kind == queued {
			counted++
		}
	}
	return first, counted
}

type writer struct {
	text   strings.Builder
	clips  []contexts.Clip
	spared int // line breaks that were left out because no text came before them
}

func (w *writer) line(t sessions.Transcript, i int, messagesOnly bool) {
	if _, opensTurn := slices.BinarySearch(t.Prompts(), i); opensTurn {
		w.turn()
		w.part("user: " + w.clip(t.Line(i).Text, proseChars))
	} else if t.Type(i) == "assistant" {
		w.assistant(t.Line(i))
	} else if messagesOnly && t.Type(i) == queued {
		w.queued(t.Line(i).Text)
	}
}

func (w *writer) turn() {
	if w.text.Len() > 0 {
		w.text.WriteByte('\n')
	} else {
		w.spared++
	}
}

func (w *writer) part(text string) {
	w.turn()
	w.text.WriteString(text)
}

func (w *writer) clip(text string, limit int) string {
	cut := excerpt.Cut(text, limit)
	clipped := cut.String()
	if cut.Lost > 0 {
		w.clips = append(w.clips, contexts.Clip{Marker: clipped[len(cut.Kept):], Cut: cut.Cut})
	}
	return clipped
}

// queued leaves out the notifications that reach the agent by the same queue.
func (w *writer) queued(text string) {
	if start := pytext.LStrip(text); start != "" && !strings.HasPrefix(start, "<task-notification>") {
		w.part("user: " + w.clip(text, proseChars))
	}
}

func (w *writer) assistant(line sessions.Line) {
	for _, block := range line.Blocks {
		switch {
		case block.Type == "text" && !pytext.Blank(block.Text):
			w.part("assistant: " + w.clip(block.Text, proseChars))
		case block.Call != nil:
			w.call(block.Call)
		}
	}
}

func (w *writer) call(c *sessions.Call) {
	switch c.Kind {
	case sessions.KindBash:
		w.part(w.clip(c.Command, callChars))
	case sessions.KindEdit:
		w.part("Edit " + c.Path)
		w.hunk(c.Edits[0])
	case sessions.KindMultiEdit:
		w.part("MultiEdit " + c.Path)
		for i, edit := range c.Edits {
			w.part(fmt.Sprintf("edit %d/%d", i+1, len(c.Edits)))
			w.hunk(edit)
		}
	case sessions.KindWrite:
		w.part("Write " + c.Path + "\n" + w.clip(c.Content, callChars))
	default:
		w.part(c.Name + "(" + w.clip(primaryArgument(c.Input), callChars) + ")")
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
	for _, line := range pytext.SplitLines(w.clip(text, callChars)) {
		w.part(sign + " " + line)
	}
}

func primaryArgument(input []byte) string {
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
