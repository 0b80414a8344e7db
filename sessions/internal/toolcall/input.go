// Package toolcall reads the input of a tool call into the typed calls that captain-hook knows, such as Bash and Edit.
package toolcall

import "github.com/hooktui/hooktui/internal/rawjson"

// Kind says which typed call a tool call is.
type Kind uint8

// The kinds of call.
const (
	Untyped Kind = iota
	Bash
	Edit
	MultiEdit
	Write
	NotebookEdit
	Read
	Task
	Workflow
	Skill
	TaskCreate
	TaskUpdate
	Patch
)

func (k Kind) String() string {
	return [...]string{
		"", "Bash", "Edit", "MultiEdit", "Write", "NotebookEdit", "Read", "Task", "Workflow", "Skill", "TaskCreate",
		"TaskUpdate", "Patch",
	}[k]
}

// Input holds the members of a call's input that typed calls have, still undecoded.
type Input struct {
	FilePath, NotebookPath, Command, Old, New, All, Edits, Content, NewSource, Background rawjson.Value
	Prompt, SubagentType, AgentType, Name, Model, Skill, Subject, Description, TaskID     rawjson.Value
	Script, ScriptPath                                                                    rawjson.Value

	lookup, firstText rawjson.Value
}

// ReadInput picks the members out of a call's input.
func ReadInput(input rawjson.Value) (in Input) {
	var taskID, scriptPath rawjson.Value
	for key, v := range input.Members() {
		if in.firstText == nil && v.IsString() {
			in.firstText = v
		}
		switch string(key) {
		case "task_id":
			taskID = v
		case "script_path":
			scriptPath = v
		default:
			in.set(key, v)
		}
	}
	in.TaskID, in.ScriptPath = either(in.TaskID, taskID), either(in.ScriptPath, scriptPath)
	in.AgentType = either(in.SubagentType, in.AgentType)
	return in
}

func (in *Input) set(key []byte, v rawjson.Value) {
	switch string(key) {
	case "file_path":
		in.FilePath = v
	case "notebook_path":
		in.NotebookPath = v
	case "command":
		in.Command = v
	case "old_string":
		in.Old = v
	case "new_string":
		in.New = v
	case "replace_all":
		in.All = v
	case "edits":
		in.Edits = v
	case "content":
		in.Content = v
	case "new_source":
		in.NewSource = v
	case "run_in_background":
		in.Background = v
	case "prompt":
		in.Prompt = v
	case "subagent_type":
		in.SubagentType = v
	case "agent_type":
		in.AgentType = v
	case "name":
		in.Name = v
	case "model":
		in.Model = v
	case "skill":
		in.Skill = v
	case "subject":
		in.Subject = v
	case "description":
		in.Description = v
	case "taskId":
		in.TaskID = v
	case "script":
		in.Script = v
	case "scriptPath":
		in.ScriptPath = v
	case "pattern", "url", "query":
		in.lookup = v
	}
}

// either is the first of the values that is a string with something in it.
func either(values ...rawjson.Value) rawjson.Value {
	for _, v := range values {
		if v.IsString() && v.Truthy() {
			return v
		}
	}
	return values[0]
}

// Kind is the kind of a call to the named tool: Untyped unless its required members are there, as strings.
func (in *Input) Kind(tool string) Kind {
	kind, typed := Untyped, false
	switch tool {
	case "Bash", "Execute", "exec_command":
		kind, typed = Bash, in.Command.IsString()
	case "Edit":
		kind, typed = Edit, in.FilePath.IsString() && in.replaces()
	case "MultiEdit":
		kind, typed = MultiEdit, in.FilePath.IsString() && in.Edits.IsArray()
		for edit := range in.Edits.Elements() {
			one := ReadInput(edit)
			typed = typed && one.replaces()
		}
	case "Write", "Create":
		kind, typed = Write, in.FilePath.IsString() && in.Content.IsString()
	case "NotebookEdit":
		kind, typed = NotebookEdit, in.NotebookPath.IsString() && in.NewSource.IsString()
	case PatchTool:
		return in.patchKind()
	case "Read":
		kind, typed = Read, in.FilePath.IsString()
	case "Agent", "Task":
		kind, typed = Task, in.Prompt.IsString()
	case "Workflow":
		kind, typed = Workflow, true
	case "Skill":
		kind, typed = Skill, in.Skill.IsString()
	case "TaskCreate":
		kind, typed = TaskCreate, in.Subject.IsString()
	case "TaskUpdate":
		kind, typed = TaskUpdate, in.TaskID.IsString()
	}
	if !typed {
		return Untyped
	}
	return kind
}

func (in *Input) replaces() bool { return in.Old.IsString() && in.New.IsString() }

// Path is the file that a call of this kind names, or nil.
func (in *Input) Path(kind Kind) rawjson.Value {
	switch kind {
	case Edit, MultiEdit, Write, Read:
		return in.FilePath
	case NotebookEdit:
		return in.NotebookPath
	}
	return nil
}

// IsEdit reports whether calls of this kind change a file.
func (k Kind) IsEdit() bool { return k == Edit || k == MultiEdit || k == Write || k == NotebookEdit }
