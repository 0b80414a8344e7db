package claude

import (
	"encoding/json"
	"io"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// ResumeTranscript implements [core.Resumer].
func (Reader) ResumeTranscript(file core.Opened, saved []byte) (core.Transcript, func() []byte, error) {
	return resume(file, saved, pageBytes)
}

func resume(file core.Opened, saved []byte, pageSize int64) (core.Transcript, func() []byte, error) {
	p := &paged{file: file, pageSize: pageSize}
	if json.Unmarshal(saved, &p.mark) != nil || !p.mark.fits(file, file.Size) {
		ix, err := readIndex(file)
		if err != nil {
			return core.Transcript{}, nil, err
		}
		return ix.whole(), func() []byte { return bookmarkOf(ix, pageSize).encode() }, nil
	}
	off, _ := p.mark.last()
	rest, err := indexPart(file, off, file.Size)
	if err != nil {
		return core.Transcript{}, nil, err
	}
	p.rest, p.prompts, p.whole = rest, p.mark.promptsWith(rest), sync.OnceValue(p.readWhole)
	return core.Cut(p, p.Len(), 0), func() []byte { return p.next().encode() }, nil
}

func (b *bookmark) encode() []byte {
	if b == nil {
		return nil
	}
	data, _ := json.Marshal(b) // numbers and strings always encode
	return data
}

// indexPart indexes a stretch of a file as if it were a file of its own.
func indexPart(file io.ReaderAt, from, to int64) (*index, error) {
	part := io.NewSectionReader(file, from, to-from)
	found, err := record.Scan(part, part.Size(), nil)
	if err != nil {
		return nil, err
	}
	ix := &index{file: part, size: part.Size()}
	ix.fill(found)
	return ix, nil
}

// paged is a [core.TranscriptFile] that parses a page when one of its lines is asked for, and the whole file only for
// what neither a page nor the bookmark can tell, such as all the calls.
type paged struct {
	file     core.Opened
	mark     bookmark
	pageSize int64
	prompts  []int

	rest     *index   // from the bookmark's last page on
	pages    sync.Map // the *index of each earlier page that has been read, by its number
	whole    func() *index
	hasWhole atomic.Bool
}

func (p *paged) readWhole() *index {
	ix, err := readIndex(p.file)
	if err != nil {
		panic(err) // as core.Resumer says
	}
	p.hasWhole.Store(true)
	return ix
}

// next is the bookmark for the file as it is now.
func (p *paged) next() *bookmark {
	if p.hasWhole.Load() {
		return bookmarkOf(p.whole(), p.pageSize)
	}
	return p.mark.advanced(p.rest, p.file, p.pageSize)
}

// pageOf gives an index that holds line i, and how many lines and bytes lie before that index.
func (p *paged) pageOf(i int) (ix *index, first int, off int64) {
	lines, offsets := p.mark.Lines, p.mark.Offsets
	n := sort.SearchInts(lines, i+1) - 1
	if n == len(lines)-1 {
		return p.rest, lines[n], offsets[n]
	}
	if known, ok := p.pages.Load(n); ok {
		return known.(*index), lines[n], offsets[n]
	}
	if !p.hasWhole.Load() {
		ix, err := indexPart(p.file, offsets[n], offsets[n+1])
		if err == nil && ix.Len() == lines[n+1]-lines[n] {
			p.pages.Store(n, ix)
			return ix, lines[n], offsets[n]
		}
	}
	return p.whole(), 0, 0
}

// onLine puts a question about one line to that line's page.
func onLine[T any](p *paged, i int, ask func(*index, int) T) T {
	ix, first, _ := p.pageOf(i)
	return ask(ix, i-first)
}

func (p *paged) Path() string           { return p.file.Path }
func (p *paged) Prompts() []int         { return p.prompts }
func (p *paged) Type(i int) string      { return onLine(p, i, (*index).Type) }
func (p *paged) ToolsOnly(i int) bool   { return onLine(p, i, (*index).ToolsOnly) }
func (p *paged) Raw(i int) []byte       { return onLine(p, i, (*index).Raw) }
func (p *paged) Line(i int) core.Line   { return onLine(p, i, (*index).Line) }
func (p *paged) Usage(i int) core.Usage { return onLine(p, i, (*index).Usage) }

func (p *paged) Len() int {
	_, first := p.mark.last()
	return first + p.rest.Len()
}

func (p *paged) Offset(n int) int64 {
	ix, first, off := p.pageOf(n)
	return off + ix.Offset(n-first)
}

func (p *paged) UsesOn(i int) []core.Use {
	ix, first, _ := p.pageOf(i)
	uses := slices.Clone(ix.whole().UsesOn(i - first))
	for n := range uses {
		uses[n].Line = i
	}
	return uses
}

func (p *paged) Waiting(n int) string {
	if n == p.Len() && p.mark.Idle && !p.rest.mayStartWait(0, p.mark.Watched) {
		return ""
	}
	return p.whole().Waiting(n)
}

func (p *paged) Uses() []core.Use                 { return p.whole().Uses() }
func (p *paged) Answers() []core.Answer           { return p.whole().Answers() }
func (p *paged) Call(use int) *core.Call          { return p.whole().Call(use) }
func (p *paged) Result(use, n int) (bool, bool)   { return p.whole().Result(use, n) }
func (p *paged) ContextTokens(n int) int64        { return p.whole().ContextTokens(n) }
func (p *paged) Subagents() []core.TranscriptFile { return p.whole().Subagents() }
func (p *paged) LenAt(moment int) (int, bool)     { return p.whole().LenAt(moment) }

func (p *paged) Submission(n int, e *core.Event) (core.Submission, bool) {
	return p.whole().Submission(n, e)
}
