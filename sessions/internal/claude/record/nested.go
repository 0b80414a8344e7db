package record

import (
	"io"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// A Nester reads the copies of a subagent's records that AgentProgress records nest.
type Nester struct {
	p     *parser
	ahead map[*Record]*Record
}

// ReadAhead reads the copies among records now, for [Nester.Nested] to give later.
func (n *Nester) ReadAhead(records []*Record, file io.ReaderAt) {
	n.ahead = map[*Record]*Record{}
	for _, r := range records {
		if r.Role == AgentProgress {
			n.ahead[r] = n.Nested(r, file)
		}
	}
}

// Nested is the record within outer, or nil.
func (n *Nester) Nested(outer *Record, file io.ReaderAt) *Record {
	if inner, ok := n.ahead[outer]; ok {
		return inner
	}
	if n.p == nil {
		n.p = newParser()
	}
	whole, _ := outer.Append(n.p.buf[:0], file)
	inner := rawjson.Value(whole).Get("data", "message")
	if !inner.IsObject() {
		return nil
	}
	n.p.buf, n.p.base = whole, outer.Off
	start := cap(whole) - cap(inner)
	rec, _, err := n.p.read(start, start+len(inner))
	if err != nil {
		return nil
	}
	rec.Line, rec.Env = outer.Line, outer.Env
	if rec.Time == 0 {
		rec.Time = outer.Time
	}
	return &rec
}
