package engine

import (
	"encoding/json"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/sessions"
)

// Options says what a replay takes for granted. The zero value replays a session as it was recorded, with no project.
type Options struct {
	Verdicts Verdicts
	Machine  Machine
	Prior    Prior
	// Upstream names a release of captain-hook whose [Rules] all hooks follow: Upstream1251 or Upstream1252. With
	// UpstreamAuto, the default, each hook follows its own.
	Upstream string
	// Blocks is the command-line layer of every LLM hook, and Toggles the live one: false for off, true for on.
	Blocks  []blocks.Entry
	Toggles map[Toggle]bool
}

// Verdicts says what the model is taken to answer, since a transcript does not hold that. For one hook at one event,
// Chosen wins over Answers, and Answers over Default.
type Verdicts struct {
	// Default is VerdictsRecorded (also when empty), VerdictsPass, VerdictsFire or VerdictsAsk.
	Default string
	// Chosen sets single verdicts: true to fire, false to pass.
	Chosen map[Choice]bool
	// Answers are what a judge has said already. See [Engine.Answers].
	Answers map[Choice][]Answer
	// Judge is called where a verdict is asked for, and never by [Engine.Explain]. Without one, a prompt that has no
	// answer is unknown.
	Judge Judge
	// AskOnly, if set, asks the judge for that hook, that event or both, and nowhere else. Default settles the rest,
	// where VerdictsAsk then counts as VerdictsRecorded.
	AskOnly Choice
	// AskWhere, if set, narrows VerdictsAsk to some hooks and events. The rest count as VerdictsRecorded.
	AskWhere func(*Hook, *sessions.Event) bool
	// Stub overrides fields of an assumed verdict, as the `llm` key of an inline test does.
	Stub map[string]any
}

// Machine is what hooks may read apart from the session.
type Machine struct {
	// Project is the folder whose files may be read. Without one, the trace says what went unchecked.
	Project *Project
	// Host describes the machine that the client runs on. It is known to the live hook and to inline tests.
	Host *Host
	// Commands runs the commands of hooks. Without it they are only shown.
	Commands Commands
}

// Commands runs the commands of hooks, and keeps what they did for their handlers.
type Commands interface {
	// Prepare is called before each decision of an event. No lock is held, so it may be slow.
	Prepare(ev *sessions.Event, listeners []*Hook)
}

// Host is what hooks read from the live machine.
type Host struct {
	SkipPermissions, Headless bool
	// Scratch lists the folders for temporary files.
	Scratch []string
	// FiresLost says why fires are not kept from one event to the next, or is nil. A hook with MaxFires is then
	// unknown.
	FiresLost error
}

// Prior is what happened before an engine's first event, for one that starts in the middle of a session, as the live
// hook and a bundle do.
type Prior struct {
	Fires []Fire
	// BlockedBy names a hook that is not among the engine's, and that has already blocked the first event.
	BlockedBy string
	// Lacks says what every hook would need that is not here, such as a bundle's grammar, or is "".
	Lacks string
	// PlainWindow turns [Rules.ExactWindow] off, for a bundle whose prompt was built without it.
	PlainWindow bool
	// Facts stand in for what expressions would read from the whole session. See [Decision.Facts].
	Facts map[string]json.RawMessage
	// Focus stands in for what focus hooks would measure.
	Focus *KeptFocus
}
