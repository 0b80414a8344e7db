package engine

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/sessions"
)

// Layers are the context blocks that an LLM hook's file gives it.
type Layers struct {
	// Stack has the config and gate layers.
	Stack blocks.Stack
	// ByEvent has the event layer, for event names and then for tool names.
	ByEvent []EventBlocks
	// Vars is a JSON object of the file's variables.
	Vars []byte
	// Budget is the most tokens that the blocks may have together, or 0.
	Budget int
}

// EventBlocks are blocks for the events of one name, or for the calls of one tool.
type EventBlocks struct {
	Name    string
	Entries []blocks.Entry
}

// Toggle names a block, or the tag of a prompt context, of one hook.
type Toggle struct{ Hook, Key string }

// stack is every layer of the running hook at this event.
func (l *Layers) stack(s *Scope) blocks.Stack {
	stack, o := l.Stack, s.engine.options
	for _, e := range l.ByEvent {
		if e.Name == s.Event.Name || s.Event.Tool != "" && sessions.NewToolNames(e.Name).Match(s.Event.Tool) {
			stack = stack.With(blocks.Event, e.Entries...)
		}
	}
	return stack.With(blocks.CommandLine, o.Blocks...).With(blocks.Live, o.Toggled(s.Hook())...)
}

// Toggled is the live layer of one hook.
func (o Options) Toggled(h *Hook) []blocks.Entry {
	var entries []blocks.Entry
	byKey := func(a, b Toggle) int { return strings.Compare(a.Key, b.Key) }
	for _, t := range slices.SortedFunc(maps.Keys(o.Toggles), byKey) {
		if t.Hook == h.Name && o.Toggles[t] {
			entries = append(entries, blocks.Entry{Key: t.Key, Value: blocks.On()})
		} else if t.Hook == h.Name {
			entries = append(entries, blocks.Entry{Key: t.Key, Value: blocks.Off()})
		}
	}
	return entries
}

// suppress puts an empty context in the place of each that a layer switches off.
func suppress(stack blocks.Stack, list []contexts.Context) []contexts.Context {
	for i, c := range list {
		if layer, off := stack.Suppresses(c.Describe().Tag); off {
			list[i] = contexts.Fixed{Slot: c.Describe(), Value: suppressed(layer)}
		}
	}
	return list
}

func suppressed(layer blocks.Layer) contexts.Content {
	return contexts.Content{Suppressed: true, Detail: "the " + layer.String() + " layer switches it off"}
}

// keeps reports whether no layer switches off the tag, which is "diff" or the window's. The block is what to show in
// its place if one does.
func keeps(stack blocks.Stack, tag string) (contexts.Block, bool) {
	layer, off := stack.Suppresses(tag)
	return contexts.Block{Tag: tag, Status: contexts.BlockSuppressed, Detail: suppressed(layer).Detail}, !off
}

// render puts the blocks into the decision, and returns the envelope that follows the prompt.
func (l *Layers) render(s *Scope, h *LLM, stack blocks.Stack) string {
	d := s.decision
	if stack.Empty() { // nothing renders, but the well-known blocks are still listed
		s.WhenExplained(func() { d.Layered = h.listed(stack.Render(h.env(s), l.Budget)) })
		return ""
	}
	if s.depth >= skimmed && !s.judged() {
		d.Layered = stack.Prefix(h.env(s))
		return ""
	}
	all := stack.Render(h.env(s), l.Budget)
	d.System, d.Layered = blocks.System(all), all
	s.WhenExplained(func() { d.Layered = h.listed(all) })
	for _, b := range all {
		if b.Status == blocks.Error {
			s.NoteOn("block", "<"+b.Key+">", lazy.Plain(b.Text))
		}
	}
	return blocks.Envelope(all)
}

// listed arranges blocks as they are shown: those that a layer mentions come first. A key that only switches a prompt
// context is left out, since it is shown with that context.
func (h *LLM) listed(all []blocks.Block) []blocks.Block {
	tags := []string{WindowTag, "diff", "context"}
	for _, c := range contexts.WithDefaults(h.Contexts) {
		tags = append(tags, c.Describe().Tag)
	}
	listed := slices.DeleteFunc(slices.Clone(all), func(b blocks.Block) bool {
		return !b.InPrompt() && b.Expr == "" && slices.Contains(tags, b.Key)
	})
	unmentioned := func(b blocks.Block) int { return 1 - min(int(b.Layer), 1) }
	slices.SortStableFunc(listed, func(a, b blocks.Block) int { return unmentioned(a) - unmentioned(b) })
	return listed
}

func marshal(value any) json.RawMessage {
	data, _ := json.Marshal(value) // the callers pass text, numbers and lists of those
	return data
}
