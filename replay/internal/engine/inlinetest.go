package engine

import (
	"github.com/hooktui/hooktui/sessions"
)

// Test is an inline test: one event for its hook alone, and the reply expected.
type Test struct {
	// Input is the input as it was written, for the test's id.
	Input  string
	Source Source
	// Event has its paths as a client would send them from a project's folder. With "" for that, they stay as they were
	// written, which is how captain-hook tests a Python hook.
	Event func(project string) (*sessions.Event, error)
	// Verdict overrides fields of the stubbed verdict.
	Verdict map[string]any
	Host    Host
	// Expect is block, warn, allow or ask. Pattern is a regex to find in the message.
	Expect, Pattern string
	// Explicit makes allow demand an allow reply, where no reply would do.
	Explicit bool
	// Skip says why the test cannot be run, or is "".
	Skip string
	// Run, if set, has the hook's own framework run and judge the test. d says how the hook ended there.
	Run func() (status, reason string, d Decision)
}

// Decide runs a hook alone at the test's event, on the test's host and with a model that fires.
func (t Test) Decide(h *Hook, ev *sessions.Event, upstream string) Decision {
	e := New([]*Hook{h}, Options{
		Verdicts: Verdicts{Default: VerdictsFire, Stub: t.Verdict},
		Machine:  Machine{Host: &t.Host},
		Upstream: upstream,
	})
	defer e.Close()
	return e.Replay(ev).Decisions[0]
}

// FileTest is a test at the top of a gate file, for hooks that may be declared anywhere. It has no Event, since the
// event depends on those hooks and on the project. Beside the expectations of an inline test, it can have [Rewrite],
// [ExpectNone] and [ExpectError].
type FileTest struct {
	Test
	// Hooks are references as [FindHook] takes them. With none, the test is of all hooks together.
	Hooks []string
	// EventName is the event that the input names, or "". Implied is the one that its keys suggest.
	EventName, Implied string
	// After says what the hooks must leave in files, by their paths in the project.
	After map[string]FileState
	// Stage makes the event of that name in a project's folder, and gives the files to lay over the project by their
	// paths in it. The hook's own conditions may choose the tool.
	Stage func(event string, h *Hook, project string) (*sessions.Event, map[string]string, error)
}

// FileState is what a test expects of a file: that it is absent, that it has the pattern, or else that it is the text.
type FileState struct {
	Absent        bool
	Pattern, Text string
}

// AnyText is the pattern of a [FileState] that asks only for the file to exist.
const AnyText = "^"

// What only a [FileTest] can expect.
const (
	ExpectNone  = "none"  // no reply at all
	ExpectError = "error" // a crash or a timeout
)

// ProjectMark stands for the project's folder in the tests of a gate file.
const ProjectMark = "{project}"
