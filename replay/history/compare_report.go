package history

import (
	"cmp"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/replay/outcome"
)

// What can fail a comparison.
const (
	FailOutcome = "outcome" // an outcome, a reply or what a script writes differs
	FailPrompt  = "prompt"  // what the model gets differs
	FailUnknown = "unknown" // a decision is unknown on either side
)

// The values of Status: a hook is on both sides, on the new side only, or on the old side only.
const (
	Paired  = "paired"
	Added   = "added"
	Removed = "removed"
)

// The values of Change.
const (
	NewlyBlocked = "newly_blocked"
	NewlyAllowed = "newly_allowed"
)

// Report is a comparison over any number of sessions. Its JSON is the command's.
type Report struct {
	Old string `json:"old"`
	New string `json:"new"`
	// Sessions includes the Bundles. Unreadable are the files that were left out.
	Sessions   int `json:"sessions"`
	Bundles    int `json:"bundles"`
	Unreadable int `json:"unreadable"`
	Events     int `json:"events"`
	Tally
	Hooks       []*HookTally `json:"hooks"`
	Differences []Difference `json:"differences"`
	Marks       *Grades      `json:"marks,omitempty"`

	unknownAnywhere bool
}

// Grades are how the two sides did against the same marks.
type Grades struct {
	Old *marks.Report `json:"old"`
	New *marks.Report `json:"new"`
}

// Tally counts decisions, each of one hook at one event. Each is in exactly one of Same, Different and Unknown.
type Tally struct {
	Same      int `json:"same"`
	Different int `json:"different"`
	// Unknown are unknown on both sides, and Partial those of Same whose live prompt may have had more blocks.
	Unknown int `json:"unknown"`
	Partial int `json:"partial"`
}

// Decisions is how many were compared.
func (t Tally) Decisions() int { return t.Same + t.Different + t.Unknown }

func (t *Tally) add(other Tally) {
	t.Same += other.Same
	t.Different += other.Different
	t.Unknown += other.Unknown
	t.Partial += other.Partial
}

// HookTally is the two versions of a hook, or its only one.
type HookTally struct {
	identity
	Tally
	// Outdated has the [replay.Run.Outdated] of all runs of the new side.
	Outdated []string `json:"outdated,omitempty"`
}

func (h *HookTally) noteOutdated(files []string) {
	h.Outdated = slices.Compact(slices.Sorted(slices.Values(append(h.Outdated, files...))))
}

type identity struct {
	Name string `json:"name"`
	// OldName is set if it is not Name.
	OldName   string `json:"old_name,omitempty"`
	Status    string `json:"status"`
	Source    string `json:"source,omitempty"`
	OldSource string `json:"old_source,omitempty"`
	// Upstream is who decided the new side of a Python hook.
	Upstream *replay.Upstream `json:"upstream,omitempty"`
}

// Difference is one hook's two decisions at one event.
type Difference struct {
	// Session is the file to replay, and Event the number there.
	Session   string `json:"session"`
	Event     int    `json:"event"`
	Sub       int    `json:"sub,omitempty"`
	Name      string `json:"name"`
	Tool      string `json:"tool,omitempty"`
	ToolUseID string `json:"tool_use_id,omitempty"`
	Label     string `json:"label,omitempty"`

	Hook   string `json:"hook"`
	Status string `json:"status"`
	// Differs has the words of [outcome.Pair.Differences].
	Differs []string `json:"differs"`
	// Change is set where the hook blocks on one side only.
	Change string `json:"change,omitempty"`
	// Old or New is nil where that side has no such hook at this event.
	Old *Ending `json:"old,omitempty"`
	New *Ending `json:"new,omitempty"`

	SystemDiff  string `json:"system_diff,omitempty"`
	EarlierDiff string `json:"earlier_prompts_diff,omitempty"`
	PromptDiff  string `json:"prompt_diff,omitempty"`

	Files []FileDifference `json:"files,omitempty"`
}

// MessageDiff is the hunks of a unified diff between the two sides' messages.
func (d Difference) MessageDiff() string {
	return diff(cmp.Or(d.Old, &Ending{}).Message, cmp.Or(d.New, &Ending{}).Message)
}

// ExtrasDiff is the same for the rest of their replies.
func (d Difference) ExtrasDiff() string {
	return diff(cmp.Or(d.Old, &Ending{}).Extras, cmp.Or(d.New, &Ending{}).Extras)
}

// Ending is how one side's decision ended.
type Ending struct {
	Outcome string `json:"outcome"`
	Asked   bool   `json:"asked,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Detail  string `json:"detail,omitempty"`
	Action  string `json:"action,omitempty"`
	Message string `json:"message,omitempty"`
	// Extras is the rest of the reply in words, such as a rewritten input.
	Extras string `json:"extras,omitempty"`
}

// merge takes in the report of further sessions.
func (r *Report) merge(part *Report) {
	r.Sessions, r.Bundles, r.Events = r.Sessions+part.Sessions, r.Bundles+part.Bundles, r.Events+part.Events
	r.Differences = append(r.Differences, part.Differences...)
	r.unknownAnywhere = r.unknownAnywhere || part.unknownAnywhere
	for _, h := range part.Hooks {
		r.hook(h.identity).add(h.Tally)
		r.hook(h.identity).noteOutdated(h.Outdated)
		r.add(h.Tally)
	}
}

func (r *Report) hook(id identity) *HookTally {
	if i := slices.IndexFunc(r.Hooks, func(h *HookTally) bool { return h.identity == id }); i >= 0 {
		return r.Hooks[i]
	}
	r.Hooks = append(r.Hooks, &HookTally{identity: id})
	return r.Hooks[len(r.Hooks)-1]
}

// Fails reports whether there is anything of those kinds.
func (r *Report) Fails(kinds []string) bool {
	kindOf := map[string]string{
		outcome.InOutcome: FailOutcome, outcome.InReply: FailOutcome, outcome.InFiles: FailOutcome,
		outcome.InPrompt: FailPrompt,
	}
	if r.unknownAnywhere && slices.Contains(kinds, FailUnknown) {
		return true
	}
	return slices.ContainsFunc(r.Differences, func(d Difference) bool {
		return slices.ContainsFunc(d.Differs, func(way string) bool { return slices.Contains(kinds, kindOf[way]) })
	})
}
