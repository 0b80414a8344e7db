package model

import (
	"bytes"
	"encoding/json"

	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func parseCall(_ *engine.Scope, a struct {
	Name  string
	Input json.RawMessage
}) (any, error) {
	c := sessions.ParseCall(a.Name, a.Input)
	return object{"kind": c.Kind, "fields": fieldsOf(c)}, nil
}

// fieldsOf is the attributes of a typed call that its kind requires, or that have several spellings.
func fieldsOf(c *sessions.Call) object {
	switch c.Kind {
	case sessions.KindBash:
		return object{"command": c.Command}
	case sessions.KindEdit:
		return object{"file_path": c.Path, "old": c.Edits[0].Old, "new": c.Edits[0].New, "replace_all": c.Edits[0].All}
	case sessions.KindMultiEdit:
		return object{"file_path": c.Path,
			"edits": each(c.Edits, func(r sessions.Replacement) []any { return []any{r.Old, r.New, r.All} })}
	case sessions.KindWrite:
		return object{"file_path": c.Path, "content": c.Content}
	case sessions.KindNotebookEdit:
		return object{"notebook_path": c.Path, "new_source": c.Content}
	case sessions.KindRead:
		return object{"file_path": c.Path}
	case sessions.KindTask:
		return object{"prompt": c.Prompt, "agent_type": orNone(c.AgentType),
			"agent_name": orNone(c.AgentName), "model": orNone(c.Model)}
	case sessions.KindWorkflow:
		return object{"script": c.Script, "script_path": orNone(c.ScriptPath)}
	case sessions.KindSkill:
		return object{"skill": c.Skill}
	case sessions.KindTaskCreate:
		return object{"subject": c.Subject}
	case sessions.KindTaskUpdate:
		return object{"task_id": readTaskInput(c).id()}
	}
	return object{}
}

// inputOf is a call's input as an object that Python can decode.
func inputOf(c *sessions.Call) json.RawMessage {
	input := bytes.ToValidUTF8(bytes.TrimSpace(c.Input), []byte("\uFFFD"))
	if !bytes.HasPrefix(input, []byte("{")) || !json.Valid(input) {
		return json.RawMessage("{}")
	}
	return input
}

func describeCall(c *sessions.Call) object {
	return object{"name": c.Name, "kind": c.Kind, "fields": fieldsOf(c), "input": inputOf(c)}
}
