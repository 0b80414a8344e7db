package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
	"github.com/hooktui/hooktui/sessions/internal/worktree/effects"
)

// dir is the folder in which a call ran.
func (c *toolCall) dir() string {
	return effects.Path("", cmp.Or(c.pre.env.Cwd, c.thread.session.root))
}

// absolute is a path that the call names, in the form that a worktree uses.
func (c *toolCall) absolute(name string) string {
	// A transcript with its home folder blanked out has a root that is not absolute.
	if root := c.thread.session.root; strings.HasPrefix(name, "/") || strings.HasPrefix(name, root) {
		return effects.Path("", name)
	}
	return effects.Path(c.dir(), name)
}

// reached is the file that the call worked on. It is not the one that the model named if a hook rewrote the path.
func (c *toolCall) reached() string {
	if c.rewrittenInput() == nil && !c.rewrittenUnseen() {
		return c.absolute(c.Path())
	}
	result, input := c.trueResponse().Read(c.thread.ix.file), c.input()
	return c.absolute(cmp.Or(result.Get("filePath").Str(), result.Get("file", "filePath").Str(),
		input.Get("file_path").Str(), input.Get("notebook_path").Str(), c.Path()))
}

// input is the input with which the call ran.
func (c *toolCall) input() rawjson.Value {
	if rewritten := c.rewrittenInput(); rewritten != nil {
		return rewritten
	}
	return c.Input.Read(c.thread.ix.file)
}

// trueResponse is where the tool's own structured result lies. It is empty if there is none, or a hook replaced it.
func (c *toolCall) trueResponse() record.Span {
	if c.resultReplaced() {
		return record.Span{}
	}
	return c.response
}

// observe is what that result shows of a file. The observation must not hold on to the result.
func (c *toolCall) observe(look func(result rawjson.Value) worktree.Observation) worktree.Observation {
	return record.Extract(c.trueResponse(), c.thread.ix.file, look)
}

// creates reports whether an edit that was made found no file.
func (c *toolCall) creates() bool {
	switch {
	case c.Kind == toolcall.Write && c.response.Len > 0:
		return c.response.StringAt(c.thread.ix.file, "type") == "create"
	case c.Kind == toolcall.Write:
		return strings.HasPrefix(c.resultText(), "File created successfully")
	case c.Kind == toolcall.MultiEdit:
		edits := c.decode().Edits
		return len(edits) > 0 && edits[0].Old == ""
	}
	return c.FromNothing
}

// madeEdits is the replacements as the client made them, after it matched quotes or the person amended them.
func (c *toolCall) madeEdits() []core.Replacement {
	return record.Extract(c.trueResponse(), c.thread.ix.file, c.editsIn)
}

func (c *toolCall) editsIn(result rawjson.Value) []core.Replacement {
	var old, text, all rawjson.Value
	var several []core.Replacement
	for key, v := range result.Members() {
		switch string(key) {
		case "oldString":
			old = v
		case "newString":
			text = v
		case "replaceAll":
			all = v
		case "edits":
			several = core.ParseCall("MultiEdit",
				slices.Concat([]byte(`{"file_path":"","edits":`), v, []byte("}"))).Edits
		}
	}
	switch {
	case len(several) > 0:
		return several
	case !old.IsString() || !text.IsString():
		return core.ParseCall(c.Name, c.input()).Edits
	case all == nil:
		all = c.input().Get("replace_all")
	}
	return []core.Replacement{{Old: old.Str(), New: text.Str(), All: all.True()}}
}

// writtenObservation is the file after a Write or NotebookEdit.
func (c *toolCall) writtenObservation() worktree.Observation {
	key := "content"
	if c.Kind == toolcall.NotebookEdit {
		key = "updated_file"
	}
	made := c.observe(func(result rawjson.Value) worktree.Observation { return observeText(result.Get(key)) })
	if made.Whole || c.Kind == toolcall.NotebookEdit {
		return made
	}
	return observeText(c.input().Get("content"))
}

func (c *toolCall) readObservation() worktree.Observation {
	if c.resultReplaced() {
		return worktree.Observation{}
	}
	if c.response.Len > 0 {
		return c.observe(observeRead)
	}
	return observeListing(c.resultText(), c.readsAll())
}

func (c *toolCall) readsAll() bool {
	input := c.input()
	return input.Get("offset").IsNull() && input.Get("limit").IsNull()
}

// reformatted reports whether the client noted that a PostToolUse hook changed the file after the edit.
func (c *toolCall) reformatted() bool {
	runs := c.post.AppendRecorded(nil)
	return slices.ContainsFunc(runs, func(r core.HookRun) bool { return r.Outcome == core.RunChanged })
}
