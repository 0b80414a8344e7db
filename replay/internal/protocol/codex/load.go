package codex

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// loader walks one file: events, their groups, and the groups' handlers.
type loader struct {
	protocol.Declared
	path, label string
	// marks are those of the entries, in the same order.
	marks []mark
	// dropped means that the file has a fault for which the client loads none of it.
	dropped bool
}

// Load implements [protocol.Client]. Trust is checked for a file in a home or in a .codex. Any other is a draft, which
// the client has never been asked about.
func (Client) Load(path string, at protocol.Places) (*protocol.Declared, error) {
	read := protocol.ReadJSON
	if isTOML(path) {
		read = readTOML
	}
	root, err := read(path)
	if err != nil {
		return nil, err
	}
	home := homeOf(path, at.Home)
	l := &loader{path: path, label: labelOf(path, home != "")}
	if !isTOML(path) {
		l.checkJSON(root)
	}
	l.events(root.Get("hooks"))
	if len(l.Entries) > 0 && (home != "" || isProjects(path)) {
		at.Home = cmp.Or(home, at.Home)
		l.applyConfig(at, home == "")
	}
	return &l.Declared, nil
}

// Parse implements [protocol.Client].
func (Client) Parse(name string, root *jsontree.Node) *protocol.Declared {
	l := &loader{path: name}
	l.events(root.Get("hooks"))
	return &l.Declared
}

// labelOf is codex for a project's hooks.json, and for example codex/user/config for the home's config.toml.
func labelOf(path string, inHome bool) string {
	label, name := traits.Name, filepath.Base(path)
	if inHome {
		label += "/user"
	}
	if name != hooksFile {
		label += "/" + strings.TrimSuffix(name, filepath.Ext(name))
	}
	return label
}

func (l *loader) at(n *jsontree.Node) protocol.Source {
	return protocol.Source{File: l.path, Line: n.Line}
}

// drop notes a fault for which the client loads no hook of the file.
func (l *loader) drop(n *jsontree.Node, fix, cause string, args ...any) {
	l.dropped = true
	l.Problems = append(l.Problems, l.at(n).Dead(fix, cause+", so Codex loads no hook of this file.", args...))
}

// is reports whether a value is there and of that kind. One of another kind drops the file.
func (l *loader) is(n *jsontree.Node, kind jsontree.Kind) bool {
	if given(n) && !n.Is(kind) {
		l.drop(n, "Make it "+string(kind)+".", "%s is %s", subject(n), n.Kind)
	}
	return n.Is(kind)
}

func subject(n *jsontree.Node) string {
	if n.Key == "" {
		return "This entry"
	}
	return "`" + n.Key + "`"
}

// checkJSON finds what a hooks.json may not have at its top.
func (l *loader) checkJSON(root *jsontree.Node) {
	const byteOrderMark = "\uFEFF"
	if head, _ := disk.ReadHead(l.path, int64(len(byteOrderMark))); string(head) == byteOrderMark {
		l.drop(root, "Save it as UTF-8 without one.", "The file starts with a byte order mark")
	}
	for _, member := range root.Members() {
		if slices.Contains(Client{}.Events(), member.Key) {
			l.drop(member, `Put it inside "hooks": {…}.`, "`%s` stands outside `hooks`", member.Key)
		} else if member.Key != "hooks" && member.Key != "description" {
			l.drop(member, "Keep only `hooks` and `description`.", "`%s` is no key of a hooks.json", member.Key)
		}
	}
}

func (l *loader) events(hooks *jsontree.Node) {
	known := Client{}.Events()
	if !l.is(hooks, jsontree.Object) {
		return
	}
	for _, event := range hooks.Members() {
		switch {
		case event.Key == "state":
		case !slices.Contains(known, event.Key):
			l.Problems = append(l.Problems, l.at(event).Dead(protocol.Respell(event.Key, known),
				"Codex has no event `%s`, so these hooks never run.", event.Key))
		case event != hooks.Get(event.Key):
			l.drop(event, "Merge the two.", "`%s` is given again at line %d", event.Key, hooks.Get(event.Key).Line)
		case event.Is(jsontree.Object) && isTOML(l.path):
			l.drop(event, "Write [[hooks."+event.Key+"]], with double brackets.", "`%s` is no list", event.Key)
		case l.is(event, jsontree.Array):
			for i, group := range event.Elements() {
				l.group(event.Key, i, group)
			}
		}
	}
	if l.dropped {
		l.Entries, l.marks = nil, nil
	}
}

func (l *loader) group(event string, index int, group *jsontree.Node) {
	pattern, handlers := group.Get("matcher"), group.Get("hooks")
	if l.is(group, jsontree.Object) && handlers == nil {
		l.Problems = append(l.Problems, l.at(group).Dead(
			`Write {"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}.`,
			"This entry of `%s` has no `hooks` list, so nothing in it runs.", event))
	}
	l.is(pattern, jsontree.String)
	l.is(handlers, jsontree.Array)
	matcher := Client{}.Matcher(pattern.Str())
	for i, n := range handlers.Elements() {
		if e := l.handler(event, n); e != nil {
			e.Matcher, e.MatcherLine = matcher, cmp.Or(pattern, group).Line
			l.Entries, l.marks = append(l.Entries, e), append(l.marks, markOf(e, index, i, pattern, n))
		}
	}
}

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
		e.Problems = append(e.Problems, l.at(member).Doubtful(fix, "Codex ignores `%s` here, so %s.", member.Key, effect))
	}
	if seconds, _ := n.Get("timeout").Whole(); float64(seconds) > e.Timeout.Seconds() {
		e.Problems = append(e.Problems, l.at(n.Get("timeout")).Doubtful("Keep the hook quick, and lower `timeout`.",
			"At %s Codex waits for %s at most.", e.Event, e.Timeout))
	}
}
