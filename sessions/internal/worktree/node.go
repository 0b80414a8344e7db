package worktree

import (
	"cmp"
	"fmt"
)

type kind uint8

const (
	start   kind = iota // the file as the session found it
	seen                // a record shows it, wholly or in part
	edited              // apply turned the text before into this one
	written             // it was given a new text
	removed
	gap    // something may have changed it
	copied // it holds what another node does
)

// A doubt is how far a text may be from the truth.
type doubt uint8

const (
	none     doubt = iota
	unproven       // it was first seen after a program that could have changed it
	possible       // a program that could have changed it has run since
	likely         // something changed it, or probably did
)

// A node stands for a file's content from one operation until the next.
type node struct {
	kind       kind
	doubt      doubt // the doubt that this node casts on the text before it
	since      Moment
	what       string
	prev, next *node
	from       *node // what it is a copy of, or the earlier observation that it repeats
	restored   *node // a later copy of it in the working tree, where it may be seen
	epoch      *node // the last change: nodes that share it are the same text, unless observations say otherwise
	exact      *node // the node that shows the file's true line ends
	look       func() Observation
	apply      func(string) (string, bool)

	past, future view
	print        fingerprint
}

// absent reports whether the file is known not to exist, without looking at any text.
func (n *node) absent() bool { return n.epoch.kind == removed }

// holder is the node that has the text of an observation.
func (n *node) holder() *node { return cmp.Or(n.from, n) }

// same reports whether nothing is known to have changed between two nodes.
func same(a, b *node) bool { return a.epoch == b.epoch || a.absent() && b.absent() }

// A view is the best that can be said of a node's text.
type view struct {
	source *node // holds the text; nil if there is none
	cause  *node // of the doubt, or of there being no text
	doubt  doubt
	done   bool
}

func (v view) doubted(d doubt, cause *node) view {
	if d > v.doubt {
		v.doubt, v.cause = d, cause
	}
	return v
}

// past is the text that follows from the nodes up to n.
func (t *Tree) past(n *node) view {
	if !n.past.done {
		n.past = t.derive(n)
		n.past.done = true
	}
	return n.past
}

func (t *Tree) derive(n *node) view {
	switch n.kind {
	case start:
		return view{}
	case gap:
		return t.past(n.prev).doubted(n.doubt, n)
	case copied:
		return t.resolve(n.from).doubted(n.doubt, n)
	case edited:
		v := t.past(n.prev)
		if v.source == nil {
			return v
		}
		if _, ok := t.load(n); !ok {
			return view{cause: n, doubt: likely}
		}
		v.source = n
		return v
	}
	if t.shows(n.holder()) {
		return view{source: n.holder()}
	}
	if n.kind == written {
		return view{cause: n, doubt: likely}
	}
	v := t.past(n.prev)
	if v.source != nil && v.doubt < likely {
		if fits := n.holder().look().Fits; fits != nil && !fits(plain(t.text(v.source))) {
			return v.doubted(likely, n)
		}
	}
	return v
}

// future is the next whole observation after n, if no edit comes first. Its doubt is that of the gaps on the way.
func (t *Tree) future(n *node) view {
	if !n.future.done {
		switch next := n.next; {
		case next == nil || next.kind != seen && next.kind != gap:
		case next.kind == seen && t.shows(next.holder()):
			n.future = view{source: next.holder()}
		default:
			n.future = t.future(next).doubted(next.doubt, next)
		}
		if n.restored != nil && (n.future.source == nil || n.future.doubt != none) {
			if v := t.future(n.restored); v.source != nil && (n.future.source == nil || v.doubt == none) {
				n.future = v
			}
		}
		n.future.done = true
	}
	return n.future
}

// resolve weighs what came before n against the next observation.
func (t *Tree) resolve(n *node) view {
	past, future := t.past(n), t.future(n)
	switch {
	case future.source == nil:
		return past
	case past.source == nil && future.doubt == possible:
		future.doubt = unproven
		return future
	case past.source == nil:
		return future
	}
	agree := past.source.print.agrees(future.source.print)
	if future.doubt != none {
		if agree && past.doubt <= possible && future.doubt == possible {
			return view{source: past.source}
		}
		return past
	}
	best := view{source: future.source}
	if past.doubt != none {
		return best
	}
	if past.source.kind == seen {
		best.source = past.source
	}
	if agree {
		return best
	}
	// The file changed with no trace, at some time between the two.
	return best.doubted(likely, future.source)
}

// A Text is what a file held at some moment.
type Text struct {
	Text     string // "" if the file did not exist
	Known    bool   // there is a text, or the file is absent
	Certain  bool   // nothing casts doubt on it
	Absent   bool
	Recorded bool   // a record holds it, as opposed to its being worked out from edits
	Note     string // where it came from, or why it is in doubt or not known
}

// Text is the content of a file at a moment.
func (t *Tree) Text(path string, m Moment) Text {
	var v view
	t.mu.Lock()
	defer t.mu.Unlock()
	if f := t.files[path]; f != nil {
		v = t.resolve(f.workAt(m))
	}
	return t.textOf(v)
}

func (t *Tree) textOf(v view) Text {
	text := Text{Note: t.explain(v)}
	if v.source != nil {
		text.Text, text.Known, text.Certain = t.text(v.source), true, v.doubt == none
		text.Absent = v.source.print.absent
		text.Recorded = text.Absent || v.source.kind == seen
	}
	return text
}

// explain says where the text of a view comes from, or why it is in doubt.
func (t *Tree) explain(v view) string {
	switch {
	case v.cause != nil && v.cause.kind == seen && v.cause.doubt == none:
		return "the file changed with no trace in the transcript: what was known of it disagrees with " +
			t.describe(v.cause)
	case v.cause != nil && (v.cause.kind == edited || v.cause.kind == written):
		return "the file could not be followed through " + t.describe(v.cause)
	case v.doubt != none && v.source != nil:
		return "the file may have changed with " + t.describe(v.cause) + ", and no record shows it whole at this point"
	case v.source == nil:
		return "no record shows the whole file at this point"
	case v.source.print.absent:
		return "the file did not exist, going by " + t.describe(v.source)
	case v.source.kind == seen:
		return "recorded in " + t.describe(v.source)
	}
	return "rebuilt from " + t.describe(v.source)
}

func (t *Tree) describe(n *node) string {
	if n.since == 0 || t.events[n.since-1] == 0 {
		return n.what
	}
	event := t.events[n.since-1]
	switch t.timings[n.since-1] {
	case ofNoEvent:
		return fmt.Sprintf("%s (before event %d)", n.what, event)
	case ofLastEvent:
		event--
	}
	return fmt.Sprintf("%s (event %d)", n.what, event)
}
