package claude

import (
	"sort"
	"sync"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func (ix *index) Usage(i int) core.Usage {
	if !ix.lines[i].flags.Has(record.Metered) {
		return core.Usage{}
	}
	return record.Extract(ix.lines[i].Span, ix.file, usageOf)
}

func usageOf(reply rawjson.Value) (u core.Usage) {
	for key, v := range reply.Get("message").Members() {
		switch string(key) {
		case "id":
			u.MessageID = v.Str()
		case "model":
			u.Model = v.Str()
		case "usage":
			u.Input, u.Output = record.Tokens(v.Get("input_tokens")), record.Tokens(v.Get("output_tokens"))
			u.CacheWrite = record.Tokens(v.Get("cache_creation_input_tokens"))
			u.CacheRead = record.Tokens(v.Get("cache_read_input_tokens"))
		}
	}
	return u
}

func (ix *index) ContextTokens(n int) int64 {
	changes := ix.growth.changes
	if i := sort.Search(len(changes), func(i int) bool { return int(changes[i]) >= n }); i > 0 {
		return ix.Usage(int(changes[i-1])).Total()
	}
	return 0
}

func (ix *index) Submission(n int, e *core.Event) (core.Submission, bool) {
	asks, all := ix.growth.asks, ix.growth.submissions()
	last := len(asks) - 1
	at := sort.Search(last, func(i int) bool { return asks[i].cut >= n })
	switch {
	case e.Name == core.UserPromptSubmit && (core.IsGiven(e) || at < last && (asks[at].cut == n || e.Captured())):
		for at < last && asks[at].number < e.Line { // a damaged line can hold a prompt, and yet not count as a line
			at++
		}
		s := all[at]
		s.Prompt = e.Field("prompt")
		return s, true
	case at == 0:
		return core.Submission{}, false
	}
	s, ask := all[at-1], asks[at-1]
	s.Prompt = record.Submitted(ask.role, ask.Read(ix.file))
	return s, true
}

// growth is where a file's main thread was prompted, and where its context changed.
type growth struct {
	// changes are the lines that set the context tokens: metered replies, and those that empty the context.
	changes  []int32
	listings []int
	// asks end with one for the prompt that would follow the file.
	asks        []ask
	submissions func() []core.Submission
}

// A position is a point in a file: how many lines, and how many bytes, lie before it.
type position struct {
	cut int
	off int64
}

type ask struct {
	record.Span
	cut, number int
	role        record.Role
	start       position
}

func (ix *index) noteGrowth(found *record.File) {
	g, prompts := &ix.growth, found.Count(record.Prompt)
	g.asks = make([]ask, 0, prompts+1)
	agentFile := inSubagents(ix.path)
	asked := make(map[record.Key]bool, prompts)
	var start, run position // run is where the latest session id first showed
	session, latest, lines := "", "", 0
	for _, r := range found.Records {
		here, plain := position{lines, r.Off}, r.Flags.Has(record.Plain)
		if plain {
			lines++
		}
		if r.Flags.Has(record.Sidechain) && !agentFile {
			continue
		}
		id, empties := r.Env.Session, r.Role == record.Boundary
		if id != "" && id != latest {
			latest, run = id, here
		}
		if id != "" && id != session && r.Type != record.Other { // bookkeeping may be about another session
			if session != "" {
				start, empties = run, true
			}
			session = id
		}
		switch {
		case isCommand(r, "/clear"):
			start, empties = here, true
		case record.Prompt <= r.Role && r.Role <= record.BlockedPrompt && !asked[r.UUID]:
			asked[r.UUID] = r.UUID != 0
			g.asks = append(g.asks, ask{r.Span, here.cut, int(r.Line), r.Role, start})
		case plain && r.Flags.Has(record.SkillListing):
			g.listings = append(g.listings, here.cut)
		}
		if plain && (empties || r.Flags.Has(record.Metered)) {
			g.changes = append(g.changes, int32(here.cut))
		}
	}
	g.asks = append(g.asks, ask{Span: record.Span{Off: ix.size}, cut: lines, start: start})
	g.submissions = sync.OnceValue(ix.listSubmissions)
}

// listSubmissions folds over the prompts once, and reads one line for each.
func (ix *index) listSubmissions() []core.Submission {
	g := &ix.growth
	all := make([]core.Submission, len(g.asks))
	skills, listed, reply := skillSet{count: -1}, 0, 0
	for i, a := range g.asks {
		s := core.Submission{Before: ix.cut(a.cut, 0), Start: a.start.cut, Bytes: a.Off - a.start.off}
		n := sort.Search(len(g.changes), func(i int) bool { return int(g.changes[i]) >= a.cut })
		if n > 0 && int(g.changes[n-1]) >= s.Start {
			s.Tokens = s.Before.ContextTokens()
		}
		if i > 0 && g.asks[i-1].start == a.start {
			last := all[i-1]
			s.Earlier, s.EarlierBytes = last.Earlier+1, last.Bytes
			s.EarlierTokens = max(last.Tokens, last.EarlierTokens)
		}
		for reply < len(ix.lines) && (reply < a.cut || ix.lines[reply].typ != record.Assistant) {
			reply++
		}
		for ; listed < len(g.listings); listed++ {
			first := listed == 0 || g.listings[listed-1] < s.Start
			if line := g.listings[listed]; line >= a.cut && (!first || line > reply) {
				break
			}
			skills.add(ix, g.listings[listed])
		}
		s.Skills = skills.count
		all[i] = s
	}
	return all
}

type skillSet struct {
	names map[string]bool
	count int
}

// add takes in the listing on a line. One that names no skills may still count them.
func (s *skillSet) add(ix *index, line int) {
	listing := ix.lines[line].Read(ix.file).Get("attachment")
	if listing.Get("isInitial").Truthy() || s.names == nil {
		s.names, s.count = map[string]bool{}, 0
	}
	if !listing.Get("names").IsArray() {
		s.count += int(record.Tokens(listing.Get("skillCount")))
	}
	for name := range listing.Get("names").Elements() {
		if !s.names[name.Str()] {
			s.names[name.Str()] = true
			s.count++
		}
	}
}
