package core

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// A lineage works out at which commits of the repository HEAD stood during a session.
type lineage struct {
	*Worktree
	events []*Event
	steps  []worktree.Step
	reflog []gitstore.Commit // nil unless it reaches back to the session
	held   *heldFiles
	heads  []worktree.Head
}

// findHeads needs w's tree, as the transcript alone gives it.
func findHeads(w *Worktree) []worktree.Head {
	if w.repo == nil {
		return nil
	}
	numbered := slices.DeleteFunc(slices.Clone(w.session.Events()), func(e *Event) bool { return e.Sub > 0 })
	if len(numbered) == 0 {
		return nil
	}
	l := &lineage{Worktree: w, events: numbered, steps: w.tree.Steps(), held: newHeldFiles(w.repo)}
	if log := w.repo.Reflog(); len(log) > 0 && !log[0].Time.After(l.events[0].Time) {
		l.reflog = log
	}
	base := l.base()
	if base.Hash == "" {
		return nil
	}
	l.add(base, "")
	moves := l.moves()
	for _, step := range l.steps {
		began := l.callBegan(step.Event).Truncate(time.Second)
		for ; len(moves) > 0 && moves[0].Time.Before(began); moves = moves[1:] {
			l.untraced(moves[0], step.Event)
		}
		l.traced(step)
		ended := l.event(step.Event).Time
		moves = slices.DeleteFunc(moves, func(c gitstore.Commit) bool { return !c.Time.After(ended) })
	}
	for _, move := range moves {
		l.untraced(move, len(l.events)+1)
	}
	return l.heads
}

func (l *lineage) event(number int) *Event { return l.events[min(max(number, 1), len(l.events))-1] }
func (l *lineage) last() worktree.Head     { return l.heads[len(l.heads)-1] }

// callBegan is when the call that ends at an event was made, or else the time of the event before.
func (l *lineage) callBegan(number int) time.Time {
	id := l.event(number).ToolUseID
	for n := number - 1; id != "" && n > 0; n-- {
		if e := l.event(n); e.ToolUseID == id && e.Name == PreToolUse {
			return e.Time
		}
	}
	return l.event(number - 1).Time
}

// tips names the refs on which to look for the commits of an event, the likeliest first.
func (l *lineage) tips(e *Event) []string {
	if branch := l.branchAt(e); branch != "" && branch != "HEAD" {
		return []string{"refs/heads/" + branch, "refs/remotes/origin/" + branch, "HEAD"}
	}
	return []string{"HEAD"}
}

// logged is where the reflog has HEAD at an event, or "".
func (l *lineage) logged(e *Event) string {
	n := sort.Search(len(l.reflog), func(i int) bool { return l.reflog[i].Time.After(e.Time) })
	if n == 0 {
		return ""
	}
	return l.reflog[n-1].Hash
}

// byTime lists up to n commits that were the newest on the event's branch by then.
func (l *lineage) byTime(e *Event, n int) []gitstore.Commit {
	for _, tip := range l.tips(e) {
		if found := l.repo.Before(tip, e.Time, n); len(found) > 0 {
			return found
		}
	}
	return nil
}

// base finds the commit at which the session began.
func (l *lineage) base() worktree.Head {
	first, recorded := l.events[0], l.tree.Base()
	if c := l.repo.Find(recorded); c.Hash != "" {
		return worktree.Head{Hash: c.Hash, Note: "the transcript names it"}
	}
	head := l.inferBase(first)
	if head.Hash != "" && recorded != "" {
		head.Guess, head.Note = true, "it stands in for commit "+recorded+", which the repository no longer has"
	}
	return head
}

func (l *lineage) inferBase(first *Event) worktree.Head {
	const tried = 8
	if len(l.steps) > 0 && l.steps[0].Made {
		// The session's first commit leads back to the base, past any that the person made in between.
		if made := l.repo.Find(l.steps[0].Hash); made.Parent != "" && l.logged(first) == "" {
			for _, c := range l.repo.Before(made.Parent, first.Time, 1) {
				return worktree.Head{Hash: c.Hash, Note: "the session's first commit builds on it"}
			}
		}
	}
	if hash := l.logged(first); hash != "" {
		return worktree.Head{Hash: hash, Note: "the reflog has it at the session's start"}
	}
	if candidates := l.byTime(first, tried); len(candidates) > 0 {
		return worktree.Head{Hash: l.bestFit(candidates), Note: "its time and its files fit the session's start"}
	}
	for _, c := range l.repo.Ancestry("HEAD", "--max-parents=0") {
		return worktree.Head{Hash: c.Hash, Guess: true, Note: "it stands in, since no commit is as old as the session"}
	}
	return worktree.Head{}
}

// bestFit is the first of the commits that has the most files as the session found them. The newest commit of that
// time may have been pulled only later.
func (l *lineage) bestFit(commits []gitstore.Commit) (best string) {
	const compared = 50
	found := l.tree.Files(l.tree.Moment(1))
	found = slices.DeleteFunc(found, func(f worktree.File) bool { return !f.Known || f.Absent })
	most := -1
	for _, c := range commits {
		fits := 0
		for _, f := range found[:min(len(found), compared)] {
			seen := l.held.in(c.Hash, f.Path).Look()
			if seen.Whole && strings.ReplaceAll(seen.Text, "\r", "") == strings.ReplaceAll(f.Text.Text, "\r", "") {
				fits++
			}
		}
		if fits > most {
			best, most = c.Hash, fits
		}
		if fits == min(len(found), compared) {
			break
		}
	}
	return best
}

// moves lists what may have become HEAD during the session, oldest first: the reflog's entries, or without those the
// commits of the session's branch and the ancestors of its own commits.
func (l *lineage) moves() []gitstore.Commit {
	first, last := l.events[0], l.event(len(l.events))
	moves := slices.Clone(l.reflog)
	if moves == nil && !first.Time.IsZero() {
		tips := l.tips(last)
		for _, step := range l.steps {
			if c := l.repo.Find(step.Hash); c.Hash != "" {
				tips = []string{tips[0], c.Hash}
			}
		}
		for _, tip := range tips {
			moves = append(moves, l.repo.After(tip, first.Time)...)
		}
		slices.Reverse(moves)
		slices.SortStableFunc(moves, func(a, b gitstore.Commit) int { return a.Time.Compare(b.Time) })
	}
	return slices.DeleteFunc(moves, func(c gitstore.Commit) bool {
		own := func(s worktree.Step) bool { return s.Made && s.Hash != "" && strings.HasPrefix(c.Hash, s.Hash) }
		return !c.Time.After(first.Time) || c.Time.After(last.Time) ||
			l.reflog == nil && slices.ContainsFunc(l.steps, own)
	})
}

// traced follows a move that the transcript shows. A commit that the repository lacks is left to be rebuilt.
func (l *lineage) traced(step worktree.Step) {
	e := l.event(step.Event)
	c, note := l.repo.Find(step.Hash), "the transcript names it"
	if step.Hash == "" {
		c, note = l.repo.Find(l.logged(e)), "the reflog has it at that time"
	}
	if step.Hash == "" && c.Hash == "" {
		c, note = cmp.Or(l.byTime(e, 1)...), "it was the newest commit of the branch at that time"
	}
	stale := step.Made && step.Hash == "" && c.Hash == l.last().Hash
	if c.Hash != "" && !stale {
		l.add(worktree.Head{Event: step.Event, Hash: c.Hash, Note: note}, c.Parent)
	}
}

// untraced follows a move that only the repository shows, and that came before the event with the number limit.
func (l *lineage) untraced(c gitstore.Commit, limit int) {
	if c.Hash == l.last().Hash || l.reflog == nil && c.Parent != l.last().Hash {
		return
	}
	next := 1 + slices.IndexFunc(l.events, func(e *Event) bool { return !e.Time.Before(c.Time) })
	at := min(max(next, l.last().Event+1), limit)
	if l.last().Untraced {
		at = min(max(next, l.last().Event), limit)
	}
	note := "HEAD moved to it during the session, with no trace in the transcript"
	l.add(worktree.Head{Event: at, Hash: c.Hash, Note: note, Untraced: true}, c.Parent)
}

func (l *lineage) add(h worktree.Head, parent string) {
	h.Holds = func(name string) worktree.Held { return l.held.in(h.Hash, name) }
	if len(l.heads) > 0 {
		h.Child, h.Changed = parent == l.last().Hash, l.held.changed(l.last().Hash, h.Hash)
	}
	l.heads = append(l.heads, h)
}
