package codex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

var (
	// objectStart matches the start of an object as JSON, Python, JavaScript or jq writes it.
	objectStart = regexp.MustCompile(`\{\s*["']?\w+["']?\s*:`)
	// objectPart matches a key with the word that is its value, a string, or a bracket.
	objectPart = regexp.MustCompile(
		`([{,])\s*["']?(\w+)["']?\s*:\s*(?:["'](\w+)["']|(\w+))?|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[{}\[\]()]`)
	// assignsInput matches where updatedInput is added to an object later, as in out["updatedInput"] = changed.
	assignsInput = regexp.MustCompile(`updatedInput["'\]]*\s*=`)
	comment      = regexp.MustCompile(`(?m)^[ \t]*(#|//).*$`)
)

// literal is the keys of an object in a script, each with its value if that is one word.
type literal struct {
	keys   []string
	values map[string]string
}

// literalAt reads the object with which code starts. It has no keys if it does not end soon.
func literalAt(code string) literal {
	const longest = 2_000
	l, depth := literal{values: map[string]string{}}, 0
	for _, part := range objectPart.FindAllStringSubmatch(code[:min(len(code), longest)], -1) {
		switch part[0][0] {
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			depth--
		}
		if depth == 0 {
			return l
		}
		if key := part[2]; key != "" && depth == 1 {
			l.keys, l.values[key] = append(l.keys, key), part[3]+strings.ToLower(part[4])
		}
	}
	return literal{}
}

func (l literal) has(key string) bool { return slices.Contains(l.keys, key) }

// ReplyFaults implements [protocol.Client]. It reads the objects that the code writes out, so it misses a reply that is
// put together key by key.
func (Client) ReplyFaults(event, code string) (faults []protocol.Fault) {
	const mostObjects = 500
	code = comment.ReplaceAllString(strings.ReplaceAll(code, `\"`, `"`), "")
	assigned := assignsInput.MatchString(code)
	for _, at := range objectStart.FindAllStringIndex(code, mostObjects) {
		fault := literalAt(code[at[0]:]).fault(event, assigned)
		known := slices.ContainsFunc(faults, func(f protocol.Fault) bool { return f.What == fault.What })
		if fault.What != "" && !known {
			fault.Line = 1 + strings.Count(code[:at[0]], "\n")
			faults = append(faults, fault)
		}
	}
	return faults
}

// fault is why the client would fail the object as a reply, or as its hookSpecificOutput. One script may serve several
// events, so an object that does not name its event may have the keys of any.
func (l literal) fault(event string, assigned bool) protocol.Fault {
	const fails = ", for which the client fails the hook and runs the call"
	permission, before := l.values["permissionDecision"], event == sessions.PreToolUse
	switch {
	case before && permission == "allow" && !l.has("updatedInput") && !assigned:
		return protocol.Fault{
			What: "`allow` with no `updatedInput`, for which the client fails the hook and drops its context",
			Fix:  "Leave the decision out, or approve at PermissionRequest.",
		}
	case before && permission == "ask":
		return protocol.Fault{What: "`ask`" + fails, Fix: "Deny with a reason."}
	case before && l.values["decision"] == "approve":
		return protocol.Fault{What: "`approve`" + fails, Fix: "Print nothing to let a call pass."}
	case before && l.values["continue"] == "false":
		return protocol.Fault{What: "`continue: false`" + fails, Fix: "Deny with a reason."}
	}
	var known map[string]shape
	switch {
	case l.values["hookEventName"] == event:
		known = replyShape(event).keys[specific].keys
	case l.has(specific) || l.values["decision"] == "block" && l.has("reason"):
		known = replyShape(sessions.PreToolUse).keys
	}
	for _, key := range l.keys {
		if _, ok := known[key]; !ok && known != nil {
			return protocol.Fault{
				What: fmt.Sprintf("the key `%s`, which the client does not know there. One unknown key voids "+
					"the whole reply, even a denial", key),
				Fix: "Remove the key.",
			}
		}
	}
	return protocol.Fault{}
}
