package contexts

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

// DefaultMaxLen is the budget of one block unless a hook sets another.
const DefaultMaxLen = 2000

// Block is what became of one context.
type Block struct {
	Tag      string
	Status   string
	Required bool
	// Text is the content as it stands in the prompt: clipped, then dedented and stripped, then escaped.
	Text string
	// Chars is the size before the clip, Clipped what the clip cut, and Limit the budget, or 0 for none.
	Chars, Clipped, Limit int
	Origin                sessions.Origin
	// Detail says in a sentence what was found, or why the block is absent.
	Detail string
	// Clips has each marker in Text, in order.
	Clips []Clip
	// Err is why the status is BlockUnknown or BlockError.
	Err error

	constructs []Construct
	why        func() (string, []Construct)
}

// Explain fills in the Detail of a block from [ApplyUnexplained].
func (b *Block) Explain() {
	if b.why != nil {
		b.Detail, b.constructs = b.why()
		b.why = nil
	}
}

// The statuses of a [Block].
const (
	BlockRendered = "rendered"
	BlockEmpty    = "empty"
	BlockUnknown  = "unknown"
	BlockError    = "error"
	// BlockSuppressed is a context that a layer of blocks switched off.
	BlockSuppressed = "suppressed"
)

// Applied is the result of [ApplyContexts].
type Applied struct {
	Prompt     Prompt
	Blocks     []Block
	Constructs []Construct
	// Stopped means that the last block was required and empty, or failed: the model must not be asked.
	Stopped bool
}

// ApplyContexts appends each context's block to prompt, clipped to maxLen characters. It stops at a required context
// that is blank and at one that fails. A context that cannot be known is reported and left out, and the rest go on.
func ApplyContexts(prompt Prompt, s *Subject, contexts []Context, maxLen int) Applied {
	a := ApplyUnexplained(prompt, s, contexts, maxLen)
	a.Explain()
	return a
}

// Explain fills in what [ApplyUnexplained] left out.
func (a *Applied) Explain() {
	a.Constructs = nil
	for i := range a.Blocks {
		a.Blocks[i].Explain()
		a.Constructs = append(a.Constructs, a.Blocks[i].constructs...)
	}
}

// ApplyUnexplained is [ApplyContexts] without the constructs, and without the details that are costly to work out.
func ApplyUnexplained(prompt Prompt, s *Subject, contexts []Context, maxLen int) Applied {
	a := Applied{Prompt: prompt}
	for i, c := range contexts {
		slot := c.Describe()
		find := c.Content
		if introduced, ok := c.(Introduced); ok {
			find = introduced.Find
		}
		content, err := find(s)
		block := Block{
			Tag: slot.Tag, Required: slot.Required, Limit: maxLen, Origin: content.Origin, Detail: content.Detail,
			constructs: content.Constructs, why: content.why,
		}
		switch {
		case AsUnknown(err) != nil:
			block.Status, block.Origin, block.Detail, block.Err = BlockUnknown, sessions.Unknown, err.Error(), err
		case err != nil:
			block.Status, block.Detail, block.Err, a.Stopped = BlockError, err.Error(), err, true
		case content.Suppressed:
			block.Status, a.Stopped = BlockSuppressed, slot.Required
		case slot.Required && py.Blank(content.Text):
			block.Status, a.Stopped = BlockEmpty, true
		default:
			a.Prompt = a.Prompt.with(block.fill(content, maxLen))
		}
		if !a.Stopped {
			a.Blocks = slices.Grow(a.Blocks, len(contexts)-i)
		}
		a.Blocks = append(a.Blocks, block)
		if a.Stopped {
			break
		}
	}
	return a
}

// fill sets the block's text and sizes, and returns its part of the prompt.
func (b *Block) fill(content Content, maxLen int) section {
	cut := excerpt.Cut(content.Text, maxLen)
	clipped := cut.String()
	part := newSection(b.Tag, clipped)
	b.Chars, b.Clipped = py.Len(cut.Kept)+cut.Lost, cut.Lost
	b.Status, b.Text = BlockRendered, part.text
	if b.Text == "" {
		b.Status = BlockEmpty
	}
	rest := cut.Kept
	for _, clip := range content.Clips {
		_, after, found := strings.Cut(rest, clip.Marker)
		if !found {
			break
		}
		b.Clips, rest = append(b.Clips, clip), after
	}
	if cut.Lost > 0 {
		b.Clips = append(b.Clips, Clip{Marker: clipped[len(cut.Kept):], Cut: cut.Cut})
	}
	return part
}

var defaults = []Context{NewBeforeEdit(), NewAfterEdit()}

// WithDefaults appends [BeforeEdit] and [AfterEdit], as every LLM hook does, unless one of contexts replaces them.
func WithDefaults(contexts []Context) []Context {
	all := append(make([]Context, 0, len(contexts)+len(defaults)+1), contexts...) // an engine may add one more
	for _, fallback := range defaults {
		replaces := func(c Context) bool { return c.Describe().Replaces == fallback.Describe().Replaces }
		if !slices.ContainsFunc(contexts, replaces) {
			all = append(all, fallback)
		}
	}
	return all
}

// Fixed is a context whose content is already computed.
type Fixed struct {
	Slot
	Value Content
}

// Content returns the value.
func (f Fixed) Content(*Subject) (Content, error) { return f.Value, nil }
