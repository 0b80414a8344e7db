package engine

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

// messages is the event's recorded runs that have a message, read once for all its hooks. The slice is shared.
func (s *Scope) messages() []sessions.HookRun {
	if !s.readMessages {
		s.recorded, s.readMessages = s.whole.Event.Messages(), true
	}
	return s.recorded
}

// recordedMessage finds this hook's message among those that the transcript shows at the event. The model's
// reasoning is not known, so the message is worded with a hole in its place, and the text around the hole must fit.
func (h *LLM) recordedMessage(s *Scope) string {
	const hole = "\x00"
	runs := slices.DeleteFunc(slices.Clone(s.messages()), func(run sessions.HookRun) bool {
		adds := run.Outcome == sessions.RunContext || run.Context != ""
		return run.Outcome != sessions.RunBlocked && (h.Blocks || !adds)
	})
	if len(runs) == 0 {
		return ""
	}
	template, err := h.Message(s, h.fields(true, hole))
	if err != nil {
		return ""
	}
	pieces := strings.Split(py.Strip(template), hole)
	for _, run := range runs {
		if py.Blank(strings.Join(pieces, "")) {
			// A message that is all reasoning fits anything, so only the command can tell whose it is.
			if strings.Contains(run.Command, "capt-hook") || strings.Contains(run.Command, "hooktui") {
				return run.Message
			}
		} else if message := findMessage(py.Strip(run.Message), pieces); message != "" {
			return message
		}
	}
	return ""
}

// findMessage returns the part of text that holds pieces in order, with anything between them. Text may be several
// hooks' messages joined by blank lines, so a message starts and ends at a line's edge.
func findMessage(text string, pieces []string) string {
	for start := 0; start < len(text); {
		if end, ok := matchPieces(text[start:], pieces); ok {
			return text[start : start+end]
		}
		next := strings.IndexByte(text[start:], '\n')
		if next < 0 || pieces[0] == "" {
			break
		}
		start += next + 1
	}
	return ""
}

func matchPieces(text string, pieces []string) (end int, ok bool) {
	if !strings.HasPrefix(text, pieces[0]) {
		return 0, false
	}
	end = len(pieces[0])
	for i, piece := range pieces[1:] {
		if i == len(pieces)-2 {
			// The last piece ends a paragraph.
			at := strings.Index(text[end:]+"\n\n", piece+"\n\n")
			return end + at + len(piece), at >= 0
		}
		at := strings.Index(text[end:], piece)
		if at < 0 {
			return 0, false
		}
		end += at + len(piece)
	}
	return end, end == len(text) || text[end] == '\n'
}
