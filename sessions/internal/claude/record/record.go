// Package record reads a transcript file into small records: where each one lies, what part it plays, and the few
// fields that events are derived from. Everything else stays in the file, to be read back through a Span.
package record

import (
	"hash/maphash"
	"sync"
	"unique"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A Record is one JSON object of a transcript.
type Record struct {
	Span
	Line   int32
	Type   Type
	Role   Role
	Flags  Flags
	UUID   Key
	Parent Key
	Key    Key    // a Reply's message id, the call that a HookRun or AgentProgress is about, or a Summary's leaf
	Time   int64  // Unix milliseconds; 0 if it has none
	Env    *Env   // never nil
	Text   string // see Role
	Blocks []Block
	// Started is the command of a record that says no more than that a command hook was started, and else zero.
	// Some clients write one for every run, which would be too many to read again.
	Started unique.Handle[string]
}

// Env holds the fields that many records repeat.
type Env struct {
	Session, Cwd, Version, Agent, AgentType, PromptID, Mode string
	// Model and Effort are set only by the clients that also send them to hooks.
	Model, Effort string
}

// Type is a record's type field.
type Type uint8

// The types that matter. QueuedCommand is that kind of attachment.
const (
	Other Type = iota
	User
	Assistant
	System
	Attachment
	QueuedCommand
	Progress
)

func (t Type) String() string {
	return [...]string{"other", "user", "assistant", "system", "attachment", "queued_command", "progress"}[t]
}

// Role is the part that a record plays in the session.
type Role uint8

// The roles. From Prompt to Builtin, Text is the start of what was typed.
const (
	None           Role = iota
	Prompt              // typed by the person, or the task of a subagent
	Command             // a custom slash command
	Injected            // a notification or another agent's message, which starts a turn
	Queued              // a prompt that joined a running turn
	BlockedPrompt       // the notice that stands in for a prompt that a hook blocked
	Shell               // a ! line
	Builtin             // /clear, /compact and the like
	LocalOutput         // what a Shell or Builtin printed
	Reply               // one line of the model's message; Text is the start of its text
	Results             // tool results
	Interrupt           // the person pressed escape
	StopFeedback        // a Stop hook sent the model back to work
	PromptStopped       // a hook stopped the prompt before this record
	Boundary            // a compaction; Text is its trigger
	CompactSummary      // what replaced the compacted messages
	HookRun             // Text is the event's name, perhaps with ":detail"
	StopSummary         // lists the Stop hooks that ran
	AsyncRun            // the late reply of a hook that ran in the background; Text is as for a HookRun
	AgentProgress       // nests a copy of a subagent's record; Text is the agent's id
	Queue               // a queue-operation
	Snapshot            // file-history-snapshot
	Delta               // file-history-delta
	EditedFile          // an edited_text_file attachment
	SessionContext      // a session_context attachment
	Instructions        // an attachment that lists the files of instructions, such as CLAUDE.md
	NestedMemory        // an attachment with one such file from a subfolder
	Summary             // a title in Text; an AITitle wins over it, and a CustomTitle over both
	AITitle
	CustomTitle
)

// Flags is a set of facts about a record, found while it was parsed.
type Flags uint16

// The flags.
const (
	Plain        Flags = 1 << iota // it is alone on its line, so a reader that repairs nothing sees it too
	Known                          // it has the shape of a transcript's record
	Spaced                         // its JSON is not compact
	Sidechain                      // isSidechain
	Synthetic                      // a Reply that the client wrote itself
	HasText                        // a Reply with a text block
	WantsTool                      // a Reply whose stop_reason is tool_use
	OpensLane                      // a user record that opens a turn in a subagent's transcript
	OpensNative                    // a user record that opens a turn in an ordinary transcript
	Wrapped                        // a user record, such as <command-name>, that opens no turn under Conductor
	Conductor                      // a user record that shows that the app Conductor ran the session
	Notification                   // its text holds a task notification
	NotTyped                       // a Queued prompt that the person did not type
	Metered                        // a Reply whose usage is not zero
	SkillListing                   // a skill_listing attachment
	ToolsOnly                      // a message with no text and no thinking
)

// The flags of a HookRun share their bits with those that only a Reply has.
const (
	Rewrites    = HasText   // its output may replace the call's input or result
	AddsContext = WantsTool // it is a hook_additional_context
)

// Has reports whether any of the flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// A Block is a tool call or a tool result.
type Block struct {
	Key       Key  // the call's id
	Use       *Use // nil for a result
	Response  Span // the result's toolUseResult
	Outcome   Outcome
	Errored   bool
	Rewritten bool // the call ran with another input than the model's
	Asked     bool // the person was asked for permission
	ByRequest bool // a PermissionRequest hook decided the call
}

// A Use is a tool call, with the place of its input in the file.
type Use struct {
	toolcall.Summary
	Input Span
	Alone bool // its record says nothing else
}

// NewUse sums up a call. The span of its input is left for the caller to set.
func NewUse(id, tool string, input rawjson.Value) *Use {
	return &Use{Summary: toolcall.Summarize(id, tool, input)}
}

// A Key stands for an id within this process. It is 0 for an absent one.
type Key uint64

var seed = sync.OnceValue(maphash.MakeSeed)

// KeyOf is the key of an id.
func KeyOf(id []byte) Key {
	if len(id) == 0 {
		return 0
	}
	return Key(maphash.Bytes(seed(), id))
}
