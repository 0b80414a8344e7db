package codex

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/codex/script"
	"github.com/hooktui/hooktui/sessions/internal/patch"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// lookBack is how many scripts before an item are searched for the one that made its call.
const lookBack = 64

const errorLead = "Script error:\n"

// A scriptRun is a script that the model had the client run. Only their place in the file ties items to it.
type scriptRun struct {
	script.Script        // without its sites
	id, cell      string // the second is what a wait names it by
	turn          *turn
	env           *env
	asked, output int
	sites         []site
	last          *call // the latest of its calls to leave an item

	state   scriptState
	aborted bool           // by the person
	failure outcome        // of the call that its error is about; ended if the error is not the client's
	reached map[*call]bool // the calls that left no item, and were surely made
}

type scriptState uint8

const (
	scriptOpen scriptState = iota // it has no output yet, or has yielded
	scriptCompleted
	scriptFailed
)

// A site is a place in a script that calls a tool. Its call is the first that is made there.
type site struct {
	*call
	key     uint32 // of the command, or of the paths that the patch changes
	claimed bool
}

func (d *deriver) takeScript(r *record) {
	s := &scriptRun{
		Script: script.Read(r.input.Str()), id: r.callID.Str(), turn: d.turn, env: d.env, asked: d.at, output: none,
	}
	for i, found := range s.Sites {
		if firesNothing(found.Tool) {
			continue
		}
		q := requestAt(found)
		c := d.newCall(q, d.at, s)
		c.site = i
		s.sites = append(s.sites, site{call: c, key: requestKey(c, q)})
	}
	s.Sites, d.scripts = nil, append(d.scripts, s)
}

func requestAt(s script.Site) request {
	q := newRequest(s.Tool, s.Argument)
	if s.Partial && q.tool != bash {
		q.input = nil
	}
	return q
}

func (t *thread) siteRequest(c *call) request {
	sites := script.Read(t.record(c.asked).input.Str()).Sites
	if c.site >= len(sites) { // the file has changed
		return request{tool: c.Name}
	}
	return requestAt(sites[c.site])
}

// requestKey and itemKey are the same for a call and for its item.
func requestKey(c *call, q request) uint32 {
	if c.inner != nil {
		c = c.inner
	}
	if c.Name != applyPatch {
		return checksum(append([]byte(q.tool), q.input...))
	}
	var paths []string
	for _, f := range patch.Parse(q.command()) {
		paths = append(paths, toolcall.Resolve(c.dir, f.Path))
	}
	return pathsKey(paths)
}

func itemKey(r *record, q request) uint32 {
	if r.role != patchItem {
		return checksum(append([]byte(q.tool), q.input...))
	}
	var paths []string
	for path := range r.changes.Members() {
		paths = append(paths, string(path))
	}
	return pathsKey(paths)
}

func pathsKey(paths []string) uint32 {
	slices.Sort(paths)
	return checksum([]byte(strings.Join(slices.Compact(paths), "\n")))
}

// claim finds the call of a script that an item is about. If no source shows the call, it makes one from the item.
func (d *deriver) claim(r *record) *call {
	q := itemRequest(r)
	key := itemKey(r, q)
	var recent []*scriptRun // those that may have made it, the likeliest first
	for _, s := range slices.Backward(d.scripts[max(len(d.scripts)-lookBack, 0):]) {
		if r.turn == nil || is(r.turn, s.turn.id) {
			recent = append(recent, s)
		}
	}
	same := func(s *site) bool { return s.known && s.key == key }
	computed := func(s *site) bool { return !s.known && s.Name == q.tool }
	for i, s := range recent {
		// A command can outlive a script that completed. One that the script at hand may have made is taken for that.
		outlived := s.state == scriptCompleted && r.role == commandItem
		if i > 0 && s.state != scriptOpen && (!outlived || recent[0].state == scriptOpen && recent[0].has(computed)) {
			continue
		}
		if c := s.take(same); c != nil {
			c.polled = outlived
			return c
		}
	}
	var s *scriptRun
	if i := slices.IndexFunc(recent, func(s *scriptRun) bool { return s.state == scriptOpen }); i >= 0 {
		s = recent[i]
	}
	return d.claimUnseen(s, r, q, same, computed)
}

// claimUnseen is claim for an item that repeats no unused literal. The script s is nil if none is running.
func (d *deriver) claimUnseen(s *scriptRun, r *record, q request, same, computed func(*site) bool) *call {
	if s == nil {
		c := d.newCall(q, d.at-min(d.at, 1), nil)
		c.known = false
		return c.summed(r, q)
	}
	if c := s.take(computed); c != nil {
		return c.summed(r, q)
	}
	if !s.has(computed) && !s.has(same) && r.role != patchItem {
		if c := s.take(func(s *site) bool { return s.Name == q.tool }); c != nil {
			c.rewritten = r.role == commandItem
			return c
		}
	}
	c := d.newCall(q, s.asked, s) // a loop came to a site again
	c.known = false
	for i := range s.sites {
		if again := &s.sites[i]; same(again) && again.inner == nil || computed(again) {
			c.site, c.known, c.escalated = again.site, again.known, again.escalated
		}
	}
	s.follow(c)
	return c.summed(r, q)
}

// summed sums a call up by its item.
func (c *call) summed(r *record, q request) *call {
	if r.role == patchItem {
		q.input = rebuiltPatch(r.changes)
	}
	c.Summary = toolcall.Summarize("", q.tool, q.input)
	return c
}

func (s *scriptRun) has(fits func(*site) bool) bool {
	return slices.ContainsFunc(s.sites, func(at site) bool { return fits(&at) })
}

// take claims the first site that fits and has no item yet.
func (s *scriptRun) take(fits func(*site) bool) *call {
	for i := range s.sites {
		if at := &s.sites[i]; !at.claimed && fits(at) {
			at.claimed = true
			s.follow(at.call)
			return at.call
		}
	}
	return nil
}

// follow puts a call behind the one that the script finished last.
func (s *scriptRun) follow(c *call) {
	if s.last != nil && !s.Parallel {
		c.after = s.last.item
	}
	s.last = c
	if c.inner != nil {
		s.last = c.inner
	}
}
