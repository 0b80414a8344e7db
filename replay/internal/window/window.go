// Package window renders the last lines of a transcript as the model reads them before its task.
package window

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

const queued = "queued_command"

// Window is the last lines of a transcript.
type Window struct {
	Transcript sessions.Transcript
	// Lines is how many. Lines of every type count, though only prompts and the assistant's text and calls render.
	Lines int
	Style
}

// Style is how a window counts and shows its lines.
type Style struct {
	// MessagesOnly means that bookkeeping does not count, and that a prompt sent in the middle of a turn renders too.
	MessagesOnly bool
	// Exact shows a call as Read({"file_path":"a.py"}) in place of Read(a.py), and of the prompts sent in the middle of
	// a turn only those that a person is known to have typed.
	Exact bool
}

// Render shows the window. The block's detail says how many of its lines rendered.
func (win Window) Render() contexts.Block {
	t, messagesOnly := win.Transcript, win.MessagesOnly
	first, counted := start(t, win.Lines, messagesOnly)
	noun := "lines"
	if messagesOnly {
		noun = "messages"
	}
	w := writer{Style: win.Style, text: new(strings.Builder)}
	rendered := 0
	for i := first; i < t.Len(); i++ {
		before := w.text.Len()
		w.line(t, i)
		if w.text.Len() > before {
			rendered++
		}
	}
	text := w.text.String()
	return contexts.Block{
		Status: contexts.BlockRendered, Text: text, Chars: w.chars, Origin: sessions.Recorded, Clips: w.clips,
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
