package core

import (
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// After is the whole file as the call would leave it. Like Before, it is known only at the PreToolUse of an edit.
func (e *Event) After() Input {
	if e.Name != PreToolUse {
		return NotKnown(onlyBeforeEdits)
	}
	e = e.firstFile()
	return e.after(e.Call())
}

// Left is the file that the edit at e names, as the call really left it. That is [Event.After], which is what hooks go
// by, unless the record shows that a hook rewrote the call.
func (e *Event) Left() Input {
	input := RewrittenInput(e.Recorded())
	if input == nil || e.Name != PreToolUse {
		return e.After()
	}
	call := ParseCall(e.Tool, input)
	left, note := e.after(call), "a hook rewrote the call"
	if call.Path != e.Path() {
		left, note = e.Before(), "a hook sent the call to "+call.Path+" instead"
	}
	left.Note = note + "; " + left.Note
	return left
}

// RewrittenInput is the input that the last of the runs to rewrite a call gave it, or nil.
func RewrittenInput(runs []HookRun) (input rawjson.Value) {
	for _, run := range runs {
		if run.UpdatedInput != "" {
			input = rawjson.Value(run.UpdatedInput)
		}
	}
	return input
}

func (e *Event) after(call *Call) Input {
	switch call.Kind {
	case KindWrite:
		return Input{Text: call.Content, Origin: Recorded, Note: "the content that the call writes"}
	case KindEdit, KindMultiEdit:
		before := e.Before()
		if !before.Known() {
			return before
		}
		if text, ok := call.apply(before.Text); ok {
			return Input{Text: text, Origin: Rebuilt, Note: "the file before, with the call applied"}
		}
		return NotKnown("the call does not apply to the file as it was")
	case KindNotebookEdit:
		return NotKnown("the client rewrites the whole notebook in its own way")
	}
	return NotKnown(onlyBeforeEdits)
}

const onlyBeforeEdits = "a file's text is known only at the PreToolUse of an edit"

// ApplyEdits makes the replacements in order, as the client does. It reports false if one finds nothing to replace.
// The client edits a file with its CRLFs turned into LFs, and writes it back with the line ends that most lines had.
func ApplyEdits(text string, edits []Replacement) (string, bool) {
	crlfs := strings.Count(text, "\r\n")
	mostlyCRLF := crlfs > 0 && 2*crlfs > strings.Count(text, "\n")
	toLF := func(s string) string {
		if crlfs == 0 {
			return s
		}
		return strings.ReplaceAll(s, "\r\n", "\n")
	}
	text = toLF(text)
	for _, edit := range edits {
		var ok bool
		text, ok = replace(text, Replacement{toLF(edit.Old), toLF(edit.New), edit.All})
		if !ok {
			return "", false
		}
	}
	if mostlyCRLF {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text, true
}

func replace(text string, edit Replacement) (string, bool) {
	if edit.Old == "" { // creates the file, or fills an empty one
		return edit.New, strings.TrimSpace(text) == ""
	}
	if edit.New == "" && !strings.HasSuffix(edit.Old, "\n") && strings.Contains(text, edit.Old+"\n") {
		edit.Old += "\n" // a deletion takes its line end with it
	}
	if edit.All {
		return strings.ReplaceAll(text, edit.Old, edit.New), strings.Contains(text, edit.Old)
	}
	head, tail, found := strings.Cut(text, edit.Old)
	return head + edit.New + tail, found
}
