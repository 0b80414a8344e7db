package contexts

import (
	"cmp"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

// Subject is one event as contexts and conditions read it. It decodes the call and parses the edit at most once, so
// all hooks of an event share one. It is not safe for concurrent use.
type Subject struct {
	Event *sessions.Event
	// Around is what the hook can reach besides the event. It may be nil.
	Around Surroundings

	call     *sessions.Call
	replaced *sessions.Input
	edit     *astdiff.Edit

	files []*Subject // of a patch
	// ofPatch marks one of those, and amongOthers that the patch has more.
	ofPatch, amongOthers bool
}

// Surroundings is what the engine that runs a hook lends to its contexts.
type Surroundings interface {
	// ReadScript reads a workflow script that the event names but does not hold.
	ReadScript(path string) sessions.Input
	// SkipsLongScripts reports whether a script past the size limit counts as no script, and not as an unknown one.
	SkipsLongScripts() bool
}

// Call is the event's tool call. At an event that has none, such as Stop, it is empty and never nil.
func (s *Subject) Call() *sessions.Call {
	if s.call == nil {
		s.call = cmp.Or(s.Event.Call(), &sessions.Call{})
	}
	return s.call
}

// File is the tidied path that the call reads or edits, or "".
func (s *Subject) File() string {
	if path := s.Event.Path(); path != "" {
		return py.TidyPath(path)
	}
	return ""
}

// AgentType is the type that a Task call names or, where an agent starts, stops or asks permission, that agent's.
func (s *Subject) AgentType() string {
	switch s.Event.Name {
	case sessions.PermissionRequest, sessions.SubagentStart, sessions.SubagentStop:
		return s.Event.Field("agent_type")
	}
	return s.Call().AgentType
}

// NewText is the text that an edit is about to land, if the event is an edit.
func (s *Subject) NewText() (string, bool) {
	if s.isPatch() {
		return s.joinFiles((*Subject).NewText), true
	}
	return s.editCall().NewText()
}

// editCall is the event's call if that is an edit. Otherwise it is an empty call, so that nothing is decoded.
func (s *Subject) editCall() *sessions.Call {
	switch s.Event.Kind() {
	case sessions.KindEdit, sessions.KindMultiEdit, sessions.KindWrite, sessions.KindNotebookEdit:
		return s.Call()
	}
	return &noCall
}

var noCall sessions.Call

// Replaced is the text that an edit replaces: an Edit's old strings, or at PreToolUse the file that a Write
// overwrites. Where a hook has none, ok is false and the input's Note says why.
func (s *Subject) Replaced() (in sessions.Input, ok bool) {
	call := s.editCall()
	if text, ok := call.OldText(); ok {
		return sessions.Input{Text: text, Origin: sessions.Recorded}, true
	}
	switch {
	case call.Kind == sessions.KindNotebookEdit:
		return sessions.Input{Note: "a NotebookEdit has no replaced text"}, false
	case call.Kind != sessions.KindWrite:
		return sessions.Input{Note: "this event is no edit"}, false
	case s.Event.Name != sessions.PreToolUse:
		return sessions.Input{Note: "what a Write replaces is known only at PreToolUse, not at " + s.Event.Name}, false
	}
	if s.replaced == nil {
		s.replaced = new(s.Event.Before())
	}
	return *s.replaced, true
}

// Edit is the pending edit's two texts for structural queries, or nil when there is no edit or the file has no
// language. The error is an [*UnknownError] when the replaced text cannot be known.
func (s *Subject) Edit() (*astdiff.Edit, error) {
	if s.edit != nil {
		return s.edit, nil
	}
	lang := astdiff.LangOf(s.File())
	if lang == "" {
		return nil, nil
	}
	old, ok := s.Replaced()
	if !ok {
		return nil, nil
	}
	if !old.Known() {
		return nil, missing("the file before this Write", old)
	}
	text, _ := s.NewText()
	s.edit = astdiff.NewEdit(old.Text, text, lang)
	return s.edit, nil
}

// Script is a Workflow call's source. Where a hook has none, ok is false and the input's Note says why.
func (s *Subject) Script() (in sessions.Input, ok bool) {
	call := s.Call()
	switch {
	case call.Kind != sessions.KindWorkflow:
		return sessions.Input{Note: "this event is no Workflow call"}, false
	case call.Script != nil:
		return sessions.Input{Text: *call.Script, Origin: sessions.Recorded}, true
	case call.ScriptPath == "":
		return sessions.Input{Note: "the call has neither script nor scriptPath"}, false
	}
	in = s.Event.Script()
	if !in.Known() && s.Around != nil {
		in = s.Around.ReadScript(call.ScriptPath)
	}
	if len(in.Text) > maxScriptBytes {
		skips := s.Around == nil || s.Around.SkipsLongScripts()
		return sessions.Input{Origin: sessions.Unknown, Note: "the script file has more than 1,000,000 bytes"}, !skips
	}
	in.Text = universalNewlines(in.Text)
	return in, true
}

const maxScriptBytes = 1_000_000

func missing(what string, in sessions.Input) error {
	why := what + " is not known"
	if in.Note != "" {
		why += ": " + in.Note
	}
	return &UnknownError{Reason: MissingInput, Why: why}
}
