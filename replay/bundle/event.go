package bundle

import (
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// These types repeat those of sessions so that the stored form cannot change with them.

type event struct {
	Number    int               `json:"number"`
	Sub       int               `json:"sub,omitempty"`
	Root      string            `json:"root,omitempty"`
	Payload   json.RawMessage   `json:"payload"`
	Before    *input            `json:"before,omitempty"`
	Files     []fileBefore      `json:"files_before,omitempty"`
	Client    string            `json:"client,omitempty"`
	Script    *input            `json:"script,omitempty"`
	Diffs     map[string]diff   `json:"diffs,omitempty"`
	Recorded  []run             `json:"recorded,omitempty"`
	Delivered []delivery        `json:"delivered,omitempty"`
	KeepsRuns bool              `json:"keeps_runs,omitempty"`
	Doubts    map[string]string `json:"doubts,omitempty"`
	// Captured is the verdict that the live hook got.
	Captured map[string]any `json:"captured_verdict,omitempty"`
	// Waiting is why the session was waiting for background work, or "".
	Waiting string `json:"waiting,omitempty"`
	// NoHistory says that the transcript is unknown, and not empty.
	NoHistory bool `json:"no_history,omitempty"`
}

func (e *event) id() sessions.EventID { return sessions.EventID{Number: e.Number, Sub: e.Sub} }

type input struct {
	Text   string          `json:"text,omitempty"`
	Origin sessions.Origin `json:"origin"`
	Note   string          `json:"note,omitempty"`
}

// fileBefore is one file of a patch, as it was.
type fileBefore struct {
	Path string `json:"path"`
	input
}

type diff struct {
	input
	Files     []fileDiff `json:"files,omitempty"`
	Uncertain []string   `json:"uncertain,omitempty"`
	Clean     bool       `json:"clean,omitempty"`
	Compact   bool       `json:"compact,omitempty"`
}

type fileDiff struct {
	Path    string `json:"path"`
	Before  string `json:"before"`
	After   string `json:"after"`
	Created bool   `json:"created,omitempty"`
	Deleted bool   `json:"deleted,omitempty"`
}

type run struct {
	Command  string        `json:"command,omitempty"`
	Outcome  string        `json:"outcome"`
	Message  string        `json:"message,omitempty"`
	Stdout   string        `json:"stdout,omitempty"`
	Stderr   string        `json:"stderr,omitempty"`
	ExitCode *int          `json:"exit_code,omitempty"`
	Duration time.Duration `json:"nanoseconds,omitempty"`
	Prompt   bool          `json:"prompt,omitempty"`

	Context       string `json:"context,omitempty"`
	ForPerson     string `json:"for_person,omitempty"`
	UpdatedInput  string `json:"updated_input,omitempty"`
	UpdatedOutput string `json:"updated_output,omitempty"`
	TimedOut      bool   `json:"timed_out,omitempty"`
	Unseen        bool   `json:"unseen,omitempty"`
	Async         bool   `json:"async,omitempty"`
}

type delivery struct {
	Kind      string `json:"kind"`
	Command   string `json:"command,omitempty"`
	Text      string `json:"text"`
	Preview   string `json:"preview,omitempty"`
	Whole     string `json:"whole,omitempty"`
	Chars     int    `json:"chars"`
	Clipped   int    `json:"clipped,omitempty"`
	Estimated bool   `json:"estimated,omitempty"`
}

const uncommitted = "uncommitted"

// packEvent keeps the inputs that the decision used, and those that a mended hook is likely to.
func packEvent(ev *sessions.Event, d *replay.Decision, project *replay.Project) event {
	e := event{
		Number: ev.Number, Sub: ev.Sub, Root: ev.Root(), Payload: ev.Payload(), Diffs: map[string]diff{},
		Captured: ev.Verdict(d.Hook.Name), KeepsRuns: ev.KeepsRuns(), Doubts: ev.Doubts(), NoHistory: ev.NoHistory(),
	}
	e.Client = ev.Client()
	if waiting, why := ev.Waiting(); waiting {
		e.Waiting = why
	}
	for _, r := range ev.Recorded() {
		e.Recorded = append(e.Recorded, run(r))
	}
	for _, text := range ev.Delivered() {
		e.Delivered = append(e.Delivered, delivery(text))
	}
	if call := ev.Call(); call != nil && call.Kind == sessions.KindWorkflow && call.Script == nil {
		script := ev.Script()
		if !script.Known() {
			script = project.Script(ev, call.ScriptPath)
		}
		e.Script = new(input(script))
	} else if ev.Name == sessions.PreToolUse && ev.Kind() == sessions.KindPatch {
		for _, file := range ev.PerFile() {
			e.Files = append(e.Files, fileBefore{file.Path(), input(file.Before())})
		}
	} else if ev.Name == sessions.PreToolUse && ev.Path() != "" && ev.Tool != "Read" {
		e.Before = new(input(ev.Before()))
	}
	if ev.Name == sessions.Stop || ev.Name == sessions.SubagentStop {
		e.Diffs[uncommitted] = packDiff(ev.Diff(uncommitted))
	}
	if llm := d.Hook.LLM(); llm != nil && llm.Diff != "" {
		e.Diffs[llm.Diff] = packDiff(ev.Diff(llm.Diff))
	} else if d.Diff != nil {
		e.Diffs[d.DiffSource] = packDiff(*d.Diff)
	}
	return e
}

func packDiff(d sessions.Diff) diff {
	packed := diff{input: input(d.Input), Uncertain: d.Uncertain, Clean: d.Clean, Compact: d.Compact}
	for _, f := range d.Files {
		packed.Files = append(packed.Files, fileDiff(f))
	}
	return packed
}

func (in *input) unpack() sessions.Input {
	if in == nil {
		return sessions.Input{Origin: sessions.Unknown, Note: "the bundle does not hold it"}
	}
	return sessions.Input(*in)
}

func (e *event) fileBefore(path string) sessions.Input {
	var kept *input
	if i := slices.IndexFunc(e.Files, func(f fileBefore) bool { return f.Path == path }); i >= 0 {
		kept = &e.Files[i].input
	}
	return kept.unpack()
}

func (e *event) diff(source string) sessions.Diff {
	d, ok := e.Diffs[source]
	if !ok {
		return sessions.Diff{Input: (*input)(nil).unpack()}
	}
	unpacked := sessions.Diff{Input: d.unpack(), Uncertain: d.Uncertain, Clean: d.Clean, Compact: d.Compact}
	for _, f := range d.Files {
		unpacked.Files = append(unpacked.Files, sessions.FileDiff(f))
	}
	return unpacked
}

func (b *Bundle) event() (*sessions.Event, error) {
	e := b.file.Event
	in := sessions.Inputs{
		Number: 1, Root: e.Root, Before: e.Before.unpack, Script: e.Script.unpack, Diff: e.diff,
		Client: e.Client, FileBefore: e.fileBefore,
		KeepsRuns: e.KeepsRuns, Doubts: e.Doubts, NoHistory: e.NoHistory,
		Verdicts: map[string]map[string]any{b.file.Hook.Name: e.Captured},
		Waiting:  func() (bool, string) { return e.Waiting != "", e.Waiting },
		Transcript: sync.OnceValue(func() sessions.Transcript {
			var subagents [][]byte
			for _, h := range b.file.Subagents {
				subagents = append(subagents, h.unpack())
			}
			return sessions.ParseTranscript(b.file.Transcript.Path, b.file.Transcript.unpack(), subagents...)
		}),
	}
	for _, r := range e.Recorded {
		in.Recorded = append(in.Recorded, sessions.HookRun(r))
	}
	for _, text := range e.Delivered {
		in.Delivered = append(in.Delivered, sessions.Delivery(text))
	}
	return sessions.NewEvent(e.Payload, in)
}
