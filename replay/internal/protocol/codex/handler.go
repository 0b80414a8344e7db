package codex

import (
	"cmp"
	"math"
	"os"
	"strings"
	"time"

	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// handler reads one handler, or drops the file and returns nil.
func (l *loader) handler(event string, n *jsontree.Node) *protocol.Entry {
	if !l.wellFormed(n) {
		return nil
	}
	shell := cmp.Or(os.Getenv("SHELL"), "bash")
	e := &protocol.Entry{
		Setting: protocol.Setting{Label: l.label}, Source: l.at(n), Event: event, Kind: n.Get("type").Str(),
		Text: n.Get("command").Str(), Status: n.Get("statusMessage").Str(), Timeout: timeout(event, n),
		Shell: "bash", Launcher: []string{shell, "-c"},
	}
	e.Async = n.Get("async").True() && event != sessions.SessionEnd
	e.FailsClosed = n.Get("onFailure").Str() == "block"
	if limit, ok := n.Get("additionalContextLimit").Whole(); ok {
		e.ContextLimit = int(min(cmp.Or(limit, math.MaxInt32), math.MaxInt32)) // 0 is no limit
	}
	if e.Kind == protocol.KindMCP {
		e.Text = n.Get("server").Str() + "/" + n.Get("tool").Str()
	} else if e.Kind != protocol.KindCommand {
		e.Text = n.Get("prompt").Str()
	}
	if why, fix := skipped(e); why != "" {
		turnOff(e, why, fix)
	}
	l.ignored(e, n)
	return e
}

// wellFormed checks the type of a handler, and of each of its keys.
func (l *loader) wellFormed(n *jsontree.Node) bool {
	faults, kind := len(l.Problems), n.Get("type").Str()
	required, known := map[string][]string{
		protocol.KindCommand: {"command"}, protocol.KindMCP: {"server", "tool"},
		protocol.KindPrompt: nil, protocol.KindAgent: nil,
	}[kind]
	if kind == "" {
		l.drop(n, `Write {"type": "command", "command": "…"}.`, "This handler has no `type`")
	} else if !known {
		l.drop(n, "Use a `command` handler.", "`%s` is no type of handler", kind)
	}
	for _, key := range required {
		if !n.Get(key).Is(jsontree.String) {
			l.drop(n, "Give it `"+key+"`, a string.", "This %s handler has no `%s`", kind, key)
		}
	}
	for _, member := range n.Members() {
		switch _, whole := member.Whole(); {
		case required == nil || !given(member):
		case (member.Key == "timeout" || member.Key == "additionalContextLimit") && !whole:
			l.drop(member, "Write digits alone, such as 30.", "`%s` is not a whole number", member.Key)
		case member.Key == "onFailure" && member.Str() != "block" && member.Str() != "continue":
			l.drop(member, "Write one of those.", "`onFailure` is neither `block` nor `continue`")
		case member.Key == "async":
			l.is(member, jsontree.Bool)
		case member.Key == "statusMessage":
			l.is(member, jsontree.String)
		}
	}
	return len(l.Problems) == faults
}

func timeout(event string, handler *jsontree.Node) time.Duration {
	seconds, most := uint64(600), uint64(1e9)
	if longest, brief := traits.LongestWait[event]; brief {
		seconds, most = 1, uint64(longest)
	}
	if own, ok := handler.Get("timeout").Whole(); ok {
		seconds = min(max(own, 1), most)
	}
	return time.Duration(seconds) * time.Second
}

// skipped says why the client passes over a handler that it has read, and what to do. Both are "" if it does not.
func skipped(e *protocol.Entry) (why, fix string) {
	switch {
	case e.Kind == protocol.KindPrompt || e.Kind == protocol.KindAgent:
		return "Codex skips " + e.Kind + " handlers", "Use a command hook, such as an llm_gate under `hooktui run`."
	case e.Kind == protocol.KindMCP && e.Event == sessions.SessionEnd:
		return "Codex skips mcp_tool handlers at SessionEnd", "Use a command hook."
	case strings.TrimSpace(e.Text) == "":
		return "The command is empty", "Give it one, or remove the handler."
	case e.FailsClosed && (e.Async || e.Event == sessions.SessionEnd):
		return "`onFailure` is `block` where nothing can be blocked", "Remove `onFailure`."
	}
	return "", ""
}

func turnOff(e *protocol.Entry, why, fix string) {
	e.Off = why
	e.Problems = append(e.Problems, e.Source.Dead(fix, "%s, so this hook does not run.", why))
}

// ignored finds the keys that count in Claude Code, and that the client passes over.
func (l *loader) ignored(e *protocol.Entry, n *jsontree.Node) {
	for _, member := range n.Members() {
		var effect, fix string
		switch member.Key {
		case "if":
			effect, fix = "the hook runs wherever its matcher fits", "Test the payload in the hook."
		case "args":
			effect, fix = "the command runs without them", "Write them in `command`."
		case "once":
			effect, fix = "the hook runs every time", "Keep count in the hook."
		case "asyncRewake":
			effect, fix = "the agent waits for the hook", "Write `async`."
		case "matcher":
			effect, fix = "only the group's matcher counts", "Move it to the group, beside `hooks`."
		default:
			continue
		}
		e.Problems = append(e.Problems, l.at(member).Doubtful(fix,
			"Codex ignores `%s` here, so %s.", member.Key, effect))
	}
	if seconds, _ := n.Get("timeout").Whole(); float64(seconds) > e.Timeout.Seconds() {
		e.Problems = append(e.Problems, l.at(n.Get("timeout")).Doubtful("Keep the hook quick, and lower `timeout`.",
			"At %s Codex waits for %s at most.", e.Event, e.Timeout))
	}
}
