package contexts

import (
	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/sessions"
)

// Context computes one block of a prompt from an event.
type Context interface {
	// Describe says which block this is.
	Describe() Slot
	// Content computes the block's text. An [*UnknownError] means that the event does not hold what it takes.
	Content(s *Subject) (Content, error)
}

// Slot names a block and says whether the model is asked without it. Contexts embed it.
type Slot struct {
	Tag      string
	Required bool
	// Replaces is the tag of the default context that this one stands in for, if any. See [WithDefaults].
	Replaces string
}

// Describe returns the slot itself.
func (s Slot) Describe() Slot { return s }

// Content is what a context found. An empty Text omits the block.
type Content struct {
	Text   string
	Origin sessions.Origin
	// Detail says in a sentence what was found, or why nothing was.
	Detail string
	// Suppressed means that Text is empty because the context was switched off.
	Suppressed bool
	// Clips are the cuts that the context itself made in Text, in order.
	Clips      []Clip
	Constructs []Construct

	// why, if set, gives the Detail and Constructs that were put off. See [Introduced.Find].
	why func() (detail string, constructs []Construct)
}

// Clip is a marker in a block's text, and the text that it stands for.
type Clip struct{ Marker, Cut string }

// Construct is a match in an edit's new text. Its lines and offsets count from the start of that text.
type Construct struct {
	Tag string
	astdiff.Match
	Status string
	// File says in which file of a patch it is. It is "" for any other edit.
	File string
}

// The statuses of a [Construct].
const (
	ConstructIntroduced = "introduced" // new, and in the block
	ConstructExisting   = "existing"   // the replaced text had it too
	ConstructDropped    = "dropped"    // new, but Keep refused it
)

// UnknownError says that a result cannot be known, which is neither a yes nor a no.
type UnknownError struct {
	// Reason is a code: MissingInput, NotRun, Unsupported or SideEffect.
	Reason string
	// Why is a sentence that names what is missing.
	Why string
}

func (e *UnknownError) Error() string { return e.Why }

// The reasons of an [UnknownError].
const (
	MissingInput = "missing_input"
	NotRun       = "not_run"
	Unsupported  = "unsupported"
	SideEffect   = "side_effect"
)
