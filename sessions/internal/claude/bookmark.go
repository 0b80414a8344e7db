package claude

import (
	"hash/crc32"
	"io"
	"slices"
	"sort"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
)

const (
	// pageBytes is about how much of a file is parsed to get at one of its lines.
	pageBytes = 256 << 10
	// sumBytes is how much of what a bookmark sums up is compared with the file. It holds ids, which no rewrite would
	// leave in the same place.
	sumBytes = 8 << 10
)

// A bookmark divides a file into pages, and sums up all of them but the last, which is still growing. It holds none
// of the file's text.
type bookmark struct {
	// Offsets and Lines are how many bytes and how many lines lie before each page.
	Offsets []int64
	Lines   []int
	// Sum is the checksum of the bytes just before the last page.
	Sum     uint32
	Rule    promptRule
	Prompts []int
	// Idle means that the session was waiting for nothing. Watched is the ids of the calls whose results could change
	// that.
	Idle    bool
	Watched []string
}

// last is where the last page starts.
func (b *bookmark) last() (off int64, line int) {
	return b.Offsets[len(b.Offsets)-1], b.Lines[len(b.Lines)-1]
}

// fits reports whether the file still starts with what the bookmark sums up.
func (b *bookmark) fits(file io.ReaderAt, size int64) bool {
	if len(b.Offsets) < 2 || len(b.Offsets) != len(b.Lines) || b.Offsets[0] != 0 || b.Lines[0] != 0 {
		return false
	}
	off, _ := b.last()
	sorted := slices.IsSorted(b.Offsets) && slices.IsSorted(b.Lines) && slices.IsSorted(b.Prompts)
	return sorted && off <= size && b.Sum == sumBefore(file, off)
}

func sumBefore(file io.ReaderAt, off int64) uint32 {
	data := make([]byte, min(off, sumBytes))
	n, _ := file.ReadAt(data, off-int64(len(data)))
	return crc32.ChecksumIEEE(data[:n])
}

// bookmarkOf sums up a whole file. It is nil if what is appended could still change which lines are prompts.
func bookmarkOf(ix *index, pageSize int64) *bookmark {
	b := bookmark{Offsets: []int64{0}, Lines: []int{0}, Rule: ix.rule}.advanced(ix, ix.file, pageSize)
	_, cut := b.last()
	if cut == 0 || !ix.ruleSettled(cut) {
		return nil
	}
	b.Idle = ix.Waiting(cut) == "" && !ix.mayStartWait(cut-1, b.Watched)
	return b
}

// advanced is the bookmark with the full pages of rest, which is the file from the bookmark's last page on.
func (b bookmark) advanced(rest *index, file io.ReaderAt, pageSize int64) *bookmark {
	base, first := b.last()
	prompts := b.promptsWith(rest)
	b.Offsets, b.Lines = slices.Clone(b.Offsets), slices.Clone(b.Lines)
	off, cut := base, 0
	for i, line := range rest.lines {
		if base+line.Off-off >= pageSize {
			off, cut = base+line.Off, i
			b.Offsets, b.Lines = append(b.Offsets, off), append(b.Lines, first+cut)
		}
	}
	b.Prompts, b.Sum = prompts[:sort.SearchInts(prompts, first+cut)], sumBefore(file, off)
	b.Idle = b.Idle && !rest.mayStartWait(0, b.Watched)
	b.Watched = slices.Clone(b.Watched)
	for _, c := range rest.calls {
		if int(c.line) < cut && mattersToWaits(c) {
			b.Watched = append(b.Watched, c.ID)
		}
	}
	return &b
}

// promptsWith lists the prompts of the whole file, given the index of its last page and what follows.
func (b *bookmark) promptsWith(rest *index) []int {
	_, first := b.last()
	return b.Rule.appendPrompts(slices.Clone(b.Prompts), rest.lines, first)
}

// ruleSettled reports whether the first n lines hold all that the rule for prompts is picked by.
func (ix *index) ruleSettled(n int) bool {
	own := slices.IndexFunc(ix.lines[:n], isOwnUserLine)
	return inSubagents(ix.path) || n >= conductorLines && own >= 0 && ix.lines[own].Read(ix.file).Get("cwd").Str() != ""
}

// mayStartWait reports whether the lines from one on could make an idle session wait. watched is the ids of the
// earlier calls that matter to waits.
func (ix *index) mayStartWait(from int, watched []string) bool {
	for _, c := range ix.calls {
		if int(c.line) >= from && mattersToWaits(c) {
			return true
		}
	}
	isWatched := func(id string) bool { return slices.Contains(watched, id) }
	for _, a := range ix.Answers() {
		if a.Line >= from && len(watched) > 0 && (isWatched(a.ID) || a.ID == "" && ix.answersAny(a.Line, isWatched)) {
			return true
		}
	}
	return slices.ContainsFunc(ix.lines[from:], func(l indexLine) bool {
		return l.role == record.Queue && isNotification(queuedText(l.Read(ix.file)))
	})
}

// answersAny reports whether a line has the result of a call whose id is wanted.
func (ix *index) answersAny(line int, wanted func(id string) bool) bool {
	for _, block := range ix.Line(line).Blocks {
		if wanted(block.ToolUseID) {
			return true
		}
	}
	return false
}
