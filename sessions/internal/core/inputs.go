package core

// Origin says where an input came from.
type Origin string

// The origins.
const (
	Recorded Origin = "recorded" // the transcript or the file history holds it
	Rebuilt  Origin = "rebuilt"  // it was worked out from recorded edits
	Disk     Origin = "disk"     // it was read from today's disk
	Unknown  Origin = "unknown"  // there is no text
)

// An Input is a text that a hook would have read from outside its payload.
type Input struct {
	Text   string
	Origin Origin
	Note   string // where it came from, or why it is unknown
}

// NotKnown is an input that has no text, with the reason.
func NotKnown(why string) Input { return Input{Origin: Unknown, Note: why} }

// Known reports whether there is a text.
func (in Input) Known() bool { return in.Origin != Unknown && in.Origin != "" }

// A Diff is the output of plain git diff, whole.
type Diff struct {
	Input
	Files     []FileDiff
	Uncertain []string // files, relative to the root, that it may have wrong or lacks
	Clean     bool     // it is empty, and the transcript shows that it really was
	Omitted   int      // characters that [Event.DiffHead] left off the text
	Compact   bool     // ccx wrote it, within a budget of its own, so it is not truncated again
}

// A FileDiff is one file of a Diff.
type FileDiff struct {
	Path             string // relative to the root
	Before, After    string
	Created, Deleted bool
}

// Inputs are what an event built by NewEvent has besides its payload. A nil function means an unknown input,
// or an empty transcript.
type Inputs struct {
	Number     int
	Client     string // "" leaves it to the payload
	Root       string
	Transcript func() Transcript
	Before     func() Input
	Diff       func(source string) Diff
	Script     func() Input
	Recorded   []HookRun
	Delivered  []Delivery
	KeepsRuns  bool
	Doubts     map[string]string
	// FileBefore is Before for each file of a patch.
	FileBefore func(path string) Input
	// NoHistory says that the transcript is unknown, and not empty, as it is for a payload that came alone.
	NoHistory bool
	// Verdicts has the model's answer by the name of the hook that asked, for [Event.Verdict].
	Verdicts map[string]map[string]any
	// Waiting, if set, answers [Event.Waiting] in place of the payload and the transcript.
	Waiting func() (bool, string)
}
