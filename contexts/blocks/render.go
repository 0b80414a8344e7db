package blocks

import (
	"math"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts/blocks/internal/expr"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
)

// Env is what expressions see. Each function gives a JSON object, and is called only if an expression names it.
type Env struct {
	Event, Session, Gate, Focus func() []byte
	// Field, if set, returns the JSON of one field, such as session.bytes, without building the whole object. Where it
	// returns nil, the whole object is read.
	// What it returns must not be changed afterwards.
	Field func(object, name string) []byte
	// Vars is a JSON object of the configuration's own variables, which are attributes of self.
	Vars []byte
}

// Block is what became of one key at one event.
type Block struct {
	Key    string
	Prefix bool
	// Layer is the layer that won. Shadowed is what the lower layers said, lowest first.
	Layer    Layer
	Shadowed []Mention
	// Expr is the source, if the block is an expression.
	Expr string
	// Text is the content as it stands in the prompt. For an evicted block, Chars and Tokens give its size before
	// eviction.
	Text          string
	Chars, Tokens int
	Status        string
	Protected     bool
}

// Mention is what one layer said of a key.
type Mention struct {
	Layer Layer
	Shown string
}

// The statuses of a [Block].
const (
	Rendered   = "rendered"
	Suppressed = "suppressed"
	Empty      = "empty"   // the expression gave None or only whitespace, or nothing defines the key
	Error      = "error"   // the expression failed, and its message stands in the prompt
	Evicted    = "evicted" // over the budget, and a marker stands in the prompt
)

// Tokens estimates a text's size, at four characters a token.
func Tokens(text string) int { return tokensIn(py.Len(text)) }

func tokensIn(chars int) int { return int(math.RoundToEven(float64(chars) / 4)) }

// Render computes every key's block, in order. While their tokens exceed a budget that is not 0, suffix blocks are
// evicted from the last to the first.
func (s Stack) Render(env Env, budget int) []Block {
	keys := s.resolve()
	all, total := make([]Block, 0, len(keys)), 0
	for _, r := range keys {
		b := r.render(env)
		all, total = append(all, b), total+b.Tokens
	}
	for i := len(all) - 1; i >= 0 && budget > 0 && total > budget; i-- {
		if b := &all[i]; !b.Prefix && b.InPrompt() {
			b.Status, b.Text = Evicted, "EVICTED: over context budget (block_tokens="+display.Thousands(b.Tokens)+")"
			total -= b.Tokens
		}
	}
	return all
}

// Prefix is [Stack.Render] for only the blocks of the prefix that are switched on. No budget evicts those.
func (s Stack) Prefix(env Env) (prefix []Block) {
	for _, r := range s.resolve() {
		if r.enabled && r.definition.prefix {
			prefix = append(prefix, r.render(env))
		}
	}
	return prefix
}

// outline is the part of the key's block that is the same at every event: all but the result of an expression.
func (r *resolved) outline() Block {
	v, last := r.definition, len(r.history)-1
	b := Block{Key: r.key, Prefix: v.prefix, Layer: r.history[last].layer, Protected: protected(r.key)}
	for _, m := range r.history[:last] {
		b.Shadowed = slices.Clip(append(b.Shadowed, Mention{m.layer, m.Value.String()}))
	}
	if v.kind == expression {
		b.Expr = v.text
	}
	switch {
	case !r.enabled:
		b.Status = Suppressed
	case !v.defines():
		b.Status = Empty
	case v.kind != expression:
		b.fill(v.text, Rendered)
	}
	return b
}

func (r *resolved) render(env Env) Block {
	b := r.outlined
	if r.enabled && r.definition.kind == expression {
		b.fill(r.definition.evaluate(env))
	}
	return b
}

func (b *Block) fill(text, status string) {
	b.Text, b.Status, b.Chars = text, status, py.Len(text)
	b.Tokens = tokensIn(b.Chars)
}

func (v Value) evaluate(env Env) (text, status string) {
	program, err := v.program()
	none := false
	if err == nil {
		text, none, err = program.Eval(expr.Env(env))
	}
	switch {
	case err != nil:
		return "EvalError: " + err.Error(), Error
	case none || py.Blank(text):
		return "", Empty
	}
	return text, Rendered
}

// InPrompt reports whether the block's tags and Text are part of what the model gets.
func (b Block) InPrompt() bool { return b.Status != Suppressed && b.Status != Empty }

// tagged joins the prefix's or the suffix's blocks, each in its tags. It is "" if there are none.
func tagged(all []Block, prefix bool, opening, between, closing string) string {
	parts := make([]string, 0, 64)
	for i := range all {
		if b := &all[i]; b.Prefix == prefix && b.InPrompt() {
			parts = append(parts, between, "<", b.Key, ">\n", b.Text, "\n</", b.Key, ">")
		}
	}
	if len(parts) == 0 {
		return ""
	}
	parts[0] = opening
	return strings.Join(append(parts, closing), "")
}

// System joins the prefix blocks into the system part of a prompt. It is "" if there are none.
func System(all []Block) string { return tagged(all, true, "", "\n\n", "") }

// Envelope wraps the suffix blocks in the <context> that follows a prompt. It is "" if there are none.
func Envelope(all []Block) string { return tagged(all, false, "<context>\n", "\n", "\n</context>") }
