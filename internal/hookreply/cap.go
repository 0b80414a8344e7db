package hookreply

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/hooktui/hooktui/internal/py"
)

// Claude Code passes on context of up to maxContext UTF-16 units. Of a longer one it keeps about previewLen.
const (
	maxContext = 10_000
	previewLen = 2_000
)

// The parts of the note that the model gets in place of a long text.
const (
	noteStart   = "<persisted-output>\nOutput too large ("
	notePath    = "). Full output saved to: "
	notePreview = "\n\nPreview (first 2KB):\n"
	noteMore    = "\n..."
	noteEnd     = "\n</persisted-output>"
)

// Cap is context as the model gets it: whole, or past 10,000 characters a note with a preview.
func Cap(context string) string {
	if len(context) <= maxContext {
		return context
	}
	units := utf16.Encode([]rune(context))
	if len(units) <= maxContext {
		return context
	}
	preview := string(utf16.Decode(units[:previewLen]))
	if end := strings.LastIndexByte(preview, '\n'); end > len(preview)/2 {
		preview = preview[:end]
	}
	size, unit := float64(len(units))/1024, "KB"
	if size >= 1024 {
		size, unit = size/1024, "MB"
	}
	shown := strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + unit
	return noteStart + shown + notePath + "(a file in tool-results)" + notePreview + preview + noteMore + noteEnd
}

// A Note is what the model gets in place of context that was too long.
type Note struct {
	// Preview is the part of the text that was kept: its start, or under Codex CLI its two ends with "…" between them.
	// Path is the file in which Claude Code kept all of it.
	Preview, Path string
	// Size is the text's length as the note rounds it, and Kept how many of its characters Preview has.
	Size, Kept int
}

// ReadNote takes either client's note apart. It is false for any other text.
func ReadNote(text string) (Note, bool) {
	if strings.HasPrefix(text, middleCutStart) {
		return readMiddleCut(text)
	}
	rest, ok := strings.CutPrefix(text, noteStart)
	size, rest, _ := strings.Cut(rest, notePath)
	path, rest, _ := strings.Cut(rest, "\n")
	_, preview, hasPreview := strings.Cut(rest, "):\n")
	if !ok || !hasPreview {
		return Note{}, false
	}
	n, _ := strconv.ParseFloat(strings.TrimRight(size, "KMB "), 64)
	if strings.HasSuffix(size, "MB") {
		n *= 1024
	}
	preview = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(preview), noteEnd), noteMore)
	return Note{preview, path, int(min(max(n, 0), 1<<20) * 1024), py.Len(preview)}, true
}

// BytesPerToken is how Codex CLI estimates the size of a text.
const BytesPerToken = 4

const middleCutStart = "Warning: truncated output (original token count: "

var middleCut = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^` + regexp.QuoteMeta(middleCutStart) + `\d+\)\nTotal output lines: \d+\n\n` +
		`(.*)…(\d{1,8}) tokens truncated…(.*?)(?:\n\nFull hook output saved to: [^\n]*)?$`)
})

func readMiddleCut(text string) (Note, bool) {
	parts := middleCut().FindStringSubmatch(text)
	if parts == nil {
		return Note{}, false
	}
	tokens, _ := strconv.Atoi(parts[2])
	kept := py.Len(parts[1]) + py.Len(parts[3])
	return Note{Preview: parts[1] + "…" + parts[3], Size: kept + tokens*BytesPerToken, Kept: kept}, true
}

// Kept is the part of a hook's own text that is in context: the preview if context is a note, and else all of it.
func Kept(context string) string {
	if note, ok := ReadNote(context); ok {
		return note.Preview
	}
	return context
}
