package core

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// Kind says which typed call a Call is. It is "" for an untyped one: an unknown tool, or input that lacks a required
// string.
type Kind string

// The kinds of typed call.
const (
	KindBash         Kind = "Bash"
	KindEdit         Kind = "Edit"
	KindMultiEdit    Kind = "MultiEdit"
	KindWrite        Kind = "Write"
	KindNotebookEdit Kind = "NotebookEdit"
	KindRead         Kind = "Read"
	KindTask         Kind = "Task"
	KindWorkflow     Kind = "Workflow"
	KindSkill        Kind = "Skill"
	KindTaskCreate   Kind = "TaskCreate"
	KindTaskUpdate   Kind = "TaskUpdate"
	KindPatch        Kind = "Patch" // it changes any number of files: see [Call.Files]
)

// A Replacement is one edit of an Edit or a MultiEdit.
type Replacement struct {
	Old, New string
	All      bool
}

// A Call is a tool call. Only the fields of its Kind are set.
type Call struct {
	Name, ID string
	Kind     Kind
	Input    []byte // raw JSON

	Path       string        // Edit, MultiEdit, Write, NotebookEdit, Read: exactly as given
	Edits      []Replacement // Edit (one), MultiEdit
	Content    string        // Write, NotebookEdit
	Command    string        // Bash
	Background bool          // Bash, Task
	Section    *Section      // an Edit or a Write that is one file of a patch

	Prompt, AgentType, AgentName, Model string // Task

	Skill                string
	Subject, Description string  // TaskCreate, TaskUpdate
	ScriptPath           string  // Workflow
	Script               *string // Workflow; nil if the call has none
}

// ParseCall reads a call to the named tool from its JSON input.
func ParseCall(name string, input []byte) *Call {
	c := &Call{Name: name, Input: slices.Clip(input)}
	in := toolcall.ReadInput(bytes.TrimSpace(input))
	kind := in.Kind(name)
	c.Kind, c.Path = Kind(kind.String()), in.Path(kind).Str()
	switch kind {
	case toolcall.Bash:
		c.Command, c.Background = in.Command.Str(), in.Background.True()
	case toolcall.Edit:
		c.Edits = []Replacement{replacement(in)}
	case toolcall.MultiEdit:
		for edit := range in.Edits.Elements() {
			c.Edits = append(c.Edits, replacement(toolcall.ReadInput(edit)))
		}
	case toolcall.Write:
		c.Content = in.Content.Str()
	case toolcall.NotebookEdit:
		c.Content = in.NewSource.Str()
	case toolcall.Task:
		c.Prompt, c.AgentType, c.AgentName, c.Model = in.Prompt.Str(), in.AgentType.Str(), in.Name.Str(), in.Model.Str()
		c.Background = in.Background.True()
	case toolcall.Workflow:
		c.ScriptPath = in.ScriptPath.Str()
		if in.Script.IsString() {
			c.Script = new(in.Script.Str())
		}
	case toolcall.Skill:
		c.Skill = in.Skill.Str()
	case toolcall.TaskCreate, toolcall.TaskUpdate:
		c.Subject, c.Description = in.Subject.Str(), in.Description.Str()
	}
	if name == toolcall.PatchTool && kind.IsEdit() {
		c.readSection()
	}
	return c
}

// DecodeCall is the whole call for a summary and its JSON input.
func DecodeCall(summary *toolcall.Summary, input []byte) *Call {
	c := ParseCall(summary.Name, input)
	c.ID = summary.ID
	return c
}

func replacement(in toolcall.Input) Replacement {
	return Replacement{Old: in.Old.Str(), New: in.New.Str(), All: in.All.Truthy()}
}

// NewText is the text that the call writes: fragments for an Edit or a MultiEdit, not the whole file. It is false
// for a call that writes none, and for nil.
func (c *Call) NewText() (string, bool) {
	if c != nil && (c.Kind == KindWrite || c.Kind == KindNotebookEdit) {
		return c.Content, true
	}
	return c.fragments(func(r Replacement) string { return r.New })
}

// OldText is the fragments that an Edit or a MultiEdit replaces. It is false for any other call, and for nil.
func (c *Call) OldText() (string, bool) {
	return c.fragments(func(r Replacement) string { return r.Old })
}

func (c *Call) fragments(side func(Replacement) string) (string, bool) {
	if c == nil || c.Kind != KindEdit && c.Kind != KindMultiEdit {
		return "", false
	}
	parts := make([]string, len(c.Edits))
	for i, edit := range c.Edits {
		parts[i] = side(edit)
	}
	return strings.Join(parts, "\n"), true
}

// ToolNames is a set of tool names, widened by the names that other clients use for the same tools.
type ToolNames struct{ names []string }

// NewToolNames makes the set. Each spec is a name, or several with | between them.
func NewToolNames(specs ...string) ToolNames {
	var names []string
	for _, spec := range specs {
		for name := range strings.SplitSeq(spec, "|") {
			names = append(append(names, name), aliases(name)...)
		}
	}
	return ToolNames{names}
}

func aliases(name string) (others []string) {
	if name == "Edit" || name == "Write" {
		others = []string{toolcall.PatchTool}
	}
	for _, pair := range [...][2]string{
		{"Bash", "Execute"}, {"Bash", "exec_command"}, {"Write", "Create"},
		{"Agent", "Task"}, {"WebFetch", "FetchUrl"}, {"ExitPlanMode", "ExitSpecMode"},
	} {
		if i := slices.Index(pair[:], name); i >= 0 {
			others = append(others, pair[1-i])
		}
	}
	return others
}

// Match reports whether the tool is in the set, or is an MCP server's tool whose own name is.
func (n ToolNames) Match(tool string) bool {
	if slices.Contains(n.names, tool) {
		return true
	}
	rest, mcp := strings.CutPrefix(tool, "mcp__")
	_, own, named := strings.Cut(rest, "__")
	return mcp && named && slices.Contains(n.names, own)
}
