package worktree

import (
	"hash/maphash"
	"strings"
)

const bom = "\ufeff"

// A fingerprint is what a node keeps of its text, so that texts can be compared without being fetched again.
type fingerprint struct {
	taken, whole, absent bool
	dressed              bool   // it has a CRLF or a byte order mark
	exact, plain         uint64 // hashes with and without those
}

func (p fingerprint) agrees(q fingerprint) bool { return p.absent == q.absent && p.plain == q.plain }
func (p fingerprint) equals(q fingerprint) bool { return p.absent == q.absent && p.exact == q.exact }

// shows reports whether n itself gives the whole file.
func (t *Tree) shows(n *node) bool {
	if !n.print.taken {
		t.load(n)
	}
	return n.print.whole
}

func (t *Tree) text(n *node) string {
	text, _ := t.load(n)
	return text
}

func (t *Tree) load(n *node) (string, bool) {
	if text, ok := t.texts.get(n); ok {
		return text, true
	}
	s := t.fetch(n)
	if !n.print.taken {
		bare := plain(s.Text)
		n.print = fingerprint{
			taken: true, whole: s.Whole || s.Absent, absent: s.Absent, dressed: len(bare) != len(s.Text),
		}
		n.print.exact = maphash.String(t.seed, s.Text)
		n.print.plain = n.print.exact
		if n.print.dressed {
			n.print.plain = maphash.String(t.seed, bare)
		}
	}
	if n.print.whole {
		t.texts.put(n, s.Text)
	}
	return s.Text, n.print.whole
}

func (t *Tree) fetch(n *node) Observation {
	switch n.kind {
	case removed:
		return Observation{Absent: true}
	case edited:
		before := t.text(t.past(n.prev).source)
		after, ok := n.apply(plain(before))
		return Observation{Text: dressLike(before, after), Whole: ok}
	}
	s := n.look()
	if s.Whole && n.exact != nil && n.exact != n && t.shows(n.exact) && n.exact.print.dressed {
		s.Text = dressLike(t.text(n.exact), s.Text)
	}
	return s
}

// plain is a text as the client's tools work on it.
func plain(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, bom), "\r\n", "\n")
}

// dressLike gives text the byte order mark of model, and the line ends that most of its lines have.
func dressLike(model, text string) string {
	bare := plain(model)
	if len(bare) == len(model) {
		return text
	}
	text = plain(text)
	if text == bare {
		return model
	}
	if 2*strings.Count(model, "\r\n") > strings.Count(model, "\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if strings.HasPrefix(model, bom) {
		return bom + text
	}
	return text
}

// generation is the size in bytes at which a cache drops what it has not been asked for since the last time.
const generation = 4 << 20

type cache[K comparable] struct {
	young, old map[K]string
	size       int
}

func (c *cache[K]) get(key K) (string, bool) {
	text, ok := c.young[key]
	if !ok {
		text, ok = c.old[key]
		if ok {
			c.put(key, text)
		}
	}
	return text, ok
}

func (c *cache[K]) put(key K, text string) {
	if c.young == nil || c.size > generation {
		c.young, c.old, c.size = map[K]string{}, c.young, 0
	}
	c.young[key] = text
	c.size += len(text) + 64
}
