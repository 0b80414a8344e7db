package claude

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// replyLine adds the MessageDisplay of a text that the model wrote, or the StopFailure of an API error.
func (x *extraDeriver) replyLine(r *record.Record) {
	x.lastBatch = nil
	if x.agent != "" || r.Text == "" {
		return
	}
	span, file := r.Span, x.ix.file
	text := func() string { return strings.Join(record.Texts(span.Read(file).Get("message", "content")), "\n") }
	if !r.Flags.Has(record.Synthetic) {
		x.emit(core.MessageDisplay, r, r.Text, func() object {
			return object(`"index":0,"final":true,`).text("delta", text())
		})
	} else if reply := span.Read(file); reply.Get("isApiErrorMessage").True() {
		members := object{}.text("error", reply.Get("error").Str()).text("last_assistant_message", text())
		x.emit(core.StopFailure, r, r.Text, known(members)).extra().sends = sent{model: true}
	}
}

// expansion adds the UserPromptExpansion of a custom command that the person typed.
func (x *extraDeriver) expansion(r *record.Record) *event {
	span, role, file := r.Span, r.Role, x.ix.file
	e := x.emit(core.UserPromptExpansion, r, r.Text, func() object {
		prompt := record.Submitted(role, span.Read(file))
		name, args, _ := strings.Cut(strings.TrimPrefix(prompt, "/"), " ")
		return object{}.text("expansion_type", "slash_command").text("command_name", name).
			raw("command_args", rawjson.AppendQuote(nil, args)).text("prompt", prompt)
	})
	e.extra().sends = sent{mode: true}
	return e
}

// refusedExpansion adds the UserPromptExpansion of a command that a hook kept from the model, if record i tells of one.
func (x *extraDeriver) refusedExpansion(i int, r *record.Record) {
	switch {
	case x.blocksExpansion(r):
		e := x.expansion(r)
		e.env = e.extra().after.env // that of its UserPromptSubmit, since the notice has no prompt's id
		e.extra().record(r)
	case x.stopsExpansion(i):
		e := x.emit(core.UserPromptExpansion, r, "", known(nil))
		e.Inferred = true
		e.extra().record(r)
	}
}

// blocksExpansion reports whether r is the notice of a prompt that a UserPromptExpansion hook blocked. The hooks of
// UserPromptSubmit have then let the prompt through.
func (t *deriver) blocksExpansion(r *record.Record) bool {
	return r.Role == record.BlockedPrompt &&
		strings.HasPrefix(r.Read(t.ix.file).Get("content").Str(), core.UserPromptExpansion+" ")
}

// stopsExpansion reports whether record i is that of a UserPromptExpansion hook's `continue: false`. Unlike one at
// UserPromptSubmit, it follows no prompt: what was typed is lost.
func (t *deriver) stopsExpansion(i int) bool {
	if t.records[i].Role != record.PromptStopped {
		return false
	}
	for _, r := range slices.Backward(t.records[:i]) {
		if record.Prompt <= r.Role && r.Role <= record.Boundary {
			return r.Role > record.Queued
		}
	}
	return true
}

// interrupt adds the Interrupt of an Escape, or of a call that the person rejected.
func (x *extraDeriver) interrupt(r *record.Record) {
	if x.agent != "" {
		return
	}
	reason, cutAt := "stop", r
	if b := x.lastBatch; b != nil && b.has(record.Rejected, record.Interrupted) {
		cutAt = b.last
		if !b.has(record.Interrupted) {
			reason = "permission_denied"
		}
	}
	via := stringIf(r.Read(x.ix.file).Get("entrypoint").Str() == "cli", "terminal")
	members := object{}.text("source", "user").text("reason", reason).text("via", via)
	e := x.emit(core.Interrupt, r, reason, known(members))
	e.cut, e.extra().sends = x.ix.cutAt(cutAt), sent{mode: true, model: true}
	x.lastBatch = nil
}

// builtin adds the events of /add-dir and /model. What the command printed says whether it took effect.
func (x *extraDeriver) builtin(i int, r *record.Record) {
	next := x.nextSpoken(i)
	if !isCommand(r, "/add-dir") && !isCommand(r, "/model") || next == len(x.records) ||
		x.records[next].Role != record.LocalOutput {
		return
	}
	typed := record.Submitted(record.Builtin, r.Read(x.ix.file))
	output := record.Submitted(record.Builtin, x.records[next].Read(x.ix.file))
	output = record.Unstyled(record.Tagged(output, "local-command-stdout"))
	if added, _, ok := strings.Cut(output, " as a working directory"); ok && strings.HasPrefix(added, "Added ") {
		dir := strings.TrimPrefix(added, "Added ")
		members := object{}.text("directory", dir).text("source", "slash_command")
		x.emit(core.DirectoryAdded, r, x.pathLabel(dir), known(members))
	} else if strings.HasPrefix(output, "Set model to ") {
		_, requested, _ := strings.Cut(typed, " ")
		chosen := x.nextModel(next)
		members := object{}.text("from_model", x.env.Model).text("to_model", chosen).
			text("requested_model", requested).text("source", stringIf(requested != "", "command"))
		x.emit(core.PreModelSwitch, r, r.Text, known(members))
		x.emit(core.PostModelSwitch, r, r.Text, known(members))
		x.env = new(*x.env)
		x.env.Model = chosen
	}
}

// nextModel is the model that the switch at record i chose, as the next reply shows it, or "". A session that was
// resumed in between may have gone back to the old model.
func (x *extraDeriver) nextModel(i int) string {
	for _, r := range x.records[i:] {
		if isCommand(r, "/model") {
			break
		}
		if r.Role == record.Reply && !r.Flags.Has(record.Synthetic) {
			return stringIf(r.Env.Model != x.env.Model, r.Env.Model)
		}
	}
	return ""
}
