package record

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// TaskNotification opens the message that reports the end of background work.
const TaskNotification = "<task-notification>"

// Texts is the text of a message's or a result's content: the string itself, or each text block.
func Texts(content rawjson.Value) []string {
	if content.IsString() {
		return []string{content.Str()}
	}
	var texts []string
	for block := range content.Elements() {
		if block.Get("type").Str() == "text" {
			texts = append(texts, block.Get("text").Str())
		}
	}
	return texts
}

// Tagged is what stands between <tag> and </tag>, the first time that they occur.
func Tagged(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	if inner, _, closed := strings.Cut(rest, "</"+tag+">"); closed {
		return inner
	}
	return ""
}

// Submitted is the prompt that a record stands for, as the client hands it to hooks.
func Submitted(role Role, rec rawjson.Value) string {
	switch role {
	case Queued:
		return typed(role, Texts(rec.Get("attachment", "prompt")))
	case BlockedPrompt:
		return blockedPrompt(rec.Get("content").Str(), rec.Get("promptHookNotice", "promptAt"))
	case Builtin:
		if content := rec.Get("content"); content != nil {
			return typed(role, Texts(content))
		}
	}
	return typed(role, Texts(rec.Get("message", "content")))
}

// typed undoes the client's wrapping of what the person typed.
func typed(role Role, texts []string) string {
	var own []string
	for _, text := range texts {
		if !hasPrefix(text, "<ide_opened_file>", "<ide_selection>") {
			own = append(own, text)
		}
	}
	text := strings.Join(own, "\n")
	switch role {
	case Shell:
		return "!" + Tagged(text, "bash-input")
	case Command, Builtin:
		if name := Tagged(text, "command-name"); name != "" {
			return strings.TrimSuffix(name+" "+Tagged(text, "command-args"), " ")
		}
	}
	return text
}

// blockedPrompt takes the prompt out of the notice that replaced it. The offset counts UTF-16 units.
func blockedPrompt(notice string, offset rawjson.Value) string {
	units := utf16.Encode([]rune(notice))
	if at, ok := offset.Number(); ok && at >= 0 && at <= float64(len(units)) {
		return string(utf16.Decode(units[int(at):]))
	}
	_, prompt, _ := strings.Cut(notice, "\nOriginal prompt: ")
	return prompt
}

func hasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// opensWith reports whether text starts with the word in any letter case, and then ends or goes on with
// white space or one of the given bytes.
func opensWith(text, word, then string) bool {
	if !hasPrefixFold(text, word) {
		return false
	}
	next, size := utf8.DecodeRuneInString(text[len(word):])
	return size == 0 || py.IsSpace(next) || strings.ContainsRune(then, next)
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// IsInjected is captain-hook's test for a user text that no person wrote.
func IsInjected(text string) bool {
	text = py.LStrip(text)
	for _, tag := range [...]string{
		"<teammate-message", "<scheduled-task", "<agent-message", "<cross-session-message",
	} {
		if opensWith(text, tag, "/>") {
			return true
		}
	}
	return hasPrefixFold(text, "Another Claude session sent a message:") ||
		opensWith(text, "# Augment Agent", "") || opensWith(text, "[Role Reminder", ":]")
}

const interruptLead = "[Request interrupted by user"

// turnFlags is how captain-hook's classifiers see a user record with this text.
func turnFlags(text string, hidden, sidechain bool) (f Flags) {
	lead := py.LStrip(text)
	if strings.Contains(text, TaskNotification) {
		f |= Notification
	}
	if strings.HasPrefix(lead, "<system_instruction>") {
		f |= Conductor | Wrapped
	}
	if hasPrefix(lead, TaskNotification, "<local-command-caveat>", "<command-name>") {
		f |= Wrapped
	}
	if lead == "" || hidden || hasPrefixFold(lead, interruptLead) {
		return f
	}
	if !sidechain && !IsInjected(lead) {
		f |= OpensNative
	}
	return f | OpensLane
}

// markedRole is the role that the client's own marker at the start of a text gives it, or None.
func markedRole(lead string) Role {
	switch {
	case hasPrefix(lead, "Stop hook feedback:", "SubagentStop hook feedback:"):
		return StopFeedback
	case hasPrefix(lead, interruptLead):
		return Interrupt
	case hasPrefix(lead, "Operation stopped by hook:"):
		return PromptStopped
	case hasPrefix(lead, "<local-command-stdout>", "<local-command-stderr>", "<bash-stdout>", "<bash-stderr>"):
		return LocalOutput
	case hasPrefix(lead, "<bash-input>"):
		return Shell
	case hasPrefix(lead, "<command-name>"):
		return Builtin
	case hasPrefix(lead, "<command-message>"):
		return Command
	case hasPrefix(lead, TaskNotification) || IsInjected(lead) || headed(lead):
		return Injected
	}
	return None
}

// headed reports whether text is one plain line and then nothing but a notification or another agent's message.
func headed(text string) bool {
	_, rest, _ := strings.Cut(text, "\n")
	rest, tagged := strings.CutPrefix(py.Strip(rest), "<")
	for _, tag := range [...]string{"task-notification", "teammate-message", "agent-message", "cross-session-message"} {
		if tagged && strings.HasPrefix(rest, tag) && strings.HasSuffix(rest, "</"+tag+">") {
			return true
		}
	}
	return false
}

// PromptLabel is the label of a prompt. That of a notification is its summary, since its first line is only a tag.
func PromptLabel(prompt string) string {
	if summary := Tagged(prompt, "summary"); summary != "" && hasPrefix(prompt, TaskNotification) {
		return toolcall.Label(summary)
	}
	return toolcall.Label(prompt)
}

// Unlogged stands in for a prompt in a transcript that was made from a stream-json log, which holds no prompts.
const Unlogged = "(the log leaves out this prompt)"
