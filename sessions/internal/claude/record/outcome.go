package record

import (
	"strings"

	"github.com/hooktui/hooktui/internal/py"
)

// Outcome is how a tool call ended.
type Outcome uint8

// The outcomes.
const (
	Unanswered  Outcome = iota // the transcript has no result
	Succeeded                  // it ran
	Failed                     // it ran and failed
	Unexplained                // an error in words that are not the client's: a failure, or a hook's bare reason
	Denied                     // a hook denied it
	Forbidden                  // a permission rule denied it, or nobody was there to approve it
	Rejected                   // the person said no
	Interrupted                // the person stopped it while it ran
	Refused                    // its input did not pass validation, so no hook saw it
)

// errorOutcome tells apart the things that is_error can mean: by the record's own fields, and else by the text.
func (f *fields) errorOutcome(text string) Outcome {
	text = py.LStrip(text)
	_, byHook := DenialReason(text)
	rejected := f.decision.Get("decision").Str() == "reject"
	switch {
	case rejected && f.decision.Get("source").Str() == "hook", byHook:
		return Denied
	case f.callEnded.Truthy(), hasPrefix(text, interruptLead, "Interrupted by user"):
		return Interrupted
	case f.denialKind.Str() == "user-rejected", hasPrefix(text, "The user doesn't want to"),
		f.response.Head(32) == "User rejected tool use":
		return Rejected
	case rejected, f.denialKind.Truthy(),
		hasPrefix(text, "Claude requested permissions", "This command requires approval", "Permission to use ",
			"Permission for this "):
		return Forbidden
	case hasPrefix(text, "<tool_use_error>", "InputValidationError", "File has not been read yet",
		"String to replace not found", "No changes to make"):
		return Refused
	case f.decision != nil, isErrno(text),
		hasPrefix(text, "Exit code ", "Command timed out", "Command was aborted", "Command failed", "File has been "):
		return Failed
	}
	return Unexplained
}

// isErrno reports whether text starts like "EACCES: permission denied".
func isErrno(text string) bool {
	code, _, found := strings.Cut(text, ":")
	return found && len(code) > 2 && len(code) < 16 && code[0] == 'E' &&
		strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

// DenialReason is what follows the lead-in with which a client reports a PreToolUse hook's denial.
func DenialReason(text string) (reason string, ok bool) {
	word, rest, _ := strings.Cut(text, " ")
	switch {
	case strings.HasPrefix(word, "PreToolUse:"):
		reason, ok = strings.CutPrefix(rest, "hook error:")
		if !ok {
			reason, ok = strings.CutPrefix(rest, "hook blocking error from command:")
		}
	case word == "Hook" && strings.HasPrefix(rest, "PreToolUse:"):
		reason, ok = text, true
	default:
		reason, ok = strings.CutPrefix(rest, "operation blocked by hook:")
	}
	return py.LStrip(reason), ok
}
