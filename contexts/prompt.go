package contexts

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
)

// Prompt is an immutable system text, list of tagged blocks and closing question. The zero value is empty.
type Prompt struct {
	system, ask string
	sections    []section
}

type section struct {
	tag           string
	content, text string // before and after escaping
}

// System replaces the system text with text, dedented and stripped.
func (p Prompt) System(text string) Prompt {
	p.system = py.Normalise(text)
	return p
}

// Verbatim replaces the system text with text as it is.
func (p Prompt) Verbatim(text string) Prompt {
	p.system = text
	return p
}

// Ask replaces the closing question with text, dedented and stripped.
func (p Prompt) Ask(text string) Prompt {
	p.ask = py.Normalise(text)
	return p
}

// Context appends a block with content dedented and stripped. Blank content adds nothing.
func (p Prompt) Context(tag, content string) Prompt {
	return p.with(newSection(tag, content))
}

func newSection(tag, content string) section {
	content = py.Normalise(content)
	return section{tag, content, escape(tag, content)}
}

func (p Prompt) with(s section) Prompt {
	if s.content != "" {
		p.sections = append(slices.Clip(p.sections), s)
	}
	return p
}

// Blocks describes the prompt's blocks, which no budget has clipped.
func (p Prompt) Blocks() []Block {
	blocks := make([]Block, len(p.sections))
	for i, s := range p.sections {
		blocks[i] = Block{Tag: s.tag, Status: BlockRendered, Text: s.text, Chars: py.Len(s.content)}
	}
	return blocks
}

// String renders the prompt: its parts joined by blank lines, with no final newline.
func (p Prompt) String() string {
	return strings.Join(p.pieces(), "")
}

// Len is the number of code points in [Prompt.String].
func (p Prompt) Len() (n int) {
	for _, piece := range p.pieces() {
		n += py.Len(piece)
	}
	return n
}

func (p Prompt) pieces() []string {
	pieces := make([]string, 0, 8*len(p.sections)+3)
	part := func(texts ...string) {
		if len(pieces) > 0 {
			pieces = append(pieces, "\n\n")
		}
		pieces = append(pieces, texts...)
	}
	if p.system != "" {
		part(p.system)
	}
	for _, s := range p.sections {
		part("<", s.tag, ">\n", s.text, "\n</", s.tag, ">")
	}
	if p.ask != "" {
		part(p.ask)
	}
	return pieces
}

// escape keeps content from opening or closing its own block: inside <diff>, "</diff>" becomes "&lt;/diff&gt;". Other
// tags stay as they are.
func escape(tag, content string) string {
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		open := strings.IndexByte(content[at:], '<')
		if open < 0 {
			break
		}
		open += at
		at = open + 1
		slash, rest, ok := cutTag(content[at:], tag)
		if !ok {
			continue
		}
		out.WriteString(content[copied:open] + "&lt;" + slash + tag + "&gt;")
		at = len(content) - len(rest)
		copied = at
	}
	if copied == 0 {
		return content
	}
	return out.String() + content[copied:]
}

// cutTag matches `\s*(/?)\s*tag\s*>` at the start of text, ignoring case.
func cutTag(text, tag string) (slash, rest string, ok bool) {
	text = py.LStrip(text)
	if after, closing := strings.CutPrefix(text, "/"); closing {
		slash, text = "/", py.LStrip(after)
	}
	name := py.Head(text, py.Len(tag))
	if !strings.EqualFold(foldDotted(name), foldDotted(tag)) {
		return "", "", false
	}
	rest, ok = strings.CutPrefix(py.LStrip(text[len(name):]), ">")
	return slash, rest, ok
}

// foldDotted maps İ and ı to i. Python's re matches both to i when it ignores case, and strings.EqualFold does not.
func foldDotted(s string) string {
	return strings.Map(func(r rune) rune {
		if r == 'İ' || r == 'ı' {
			return 'i'
		}
		return r
	}, s)
}
