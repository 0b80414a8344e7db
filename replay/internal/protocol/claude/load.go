package claude

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// loader walks one file: events, their groups, and the groups' handlers.
type loader struct {
	protocol.Declared
	protocol.Setting
	path   string
	plugin plugin
	off    switchedOff
	// guarding means that the entries being read are those of PreToolUse.
	guarding bool
}

func (l *loader) source(n *jsontree.Node) protocol.Source {
	return protocol.Source{File: l.path, Line: n.Line}
}

// reject notes an entry that becomes no hook.
func (l *loader) reject(n *jsontree.Node, fix, cause string, args ...any) {
	if l.guarding {
		cause += " For such a fault under PreToolUse, client 2.1.358 drops every hook of the file."
	}
	l.Problems = append(l.Problems, l.source(n).Dead(fix, cause, args...))
}

func (l *loader) file(root *jsontree.Node) {
	hooks := root.Get("hooks")
	for _, member := range root.Members() {
		switch {
		case member.Key == "hooks" && member != hooks:
			l.repeated(member, hooks)
		case member != hooks && strings.EqualFold(member.Key, "hooks"):
			l.reject(member, "Write `hooks`.", "The client reads no key `%s`: case counts.", member.Key)
		case slices.Contains((Client{}).Events(), member.Key):
			l.reject(member, `Put it inside "hooks": {…}.`,
				"`%s` stands outside `hooks`, where the client does not look for it.", member.Key)
		}
	}
	switch {
	case hooks == nil || hooks.Is(jsontree.Null) && l.Owner.Kind != "":
	case filepath.Base(l.path) == manifestName:
		l.manifestHooks(hooks)
	case hooks.Is(jsontree.Object):
		l.events(hooks)
	default:
		l.reject(hooks, `Write "hooks": {"PreToolUse": […]}.`,
			"`hooks` is %s, not an object with a key for each event.", hooks.Kind)
	}
}

func (l *loader) repeated(lost, last *jsontree.Node) {
	l.reject(lost, "Merge the two.",
		"`%s` is given again at line %d, and only the last one counts.", lost.Key, last.Line)
}

func (l *loader) events(hooks *jsontree.Node) {
	known, last := Client{}.Events(), map[string]*jsontree.Node{}
	for _, event := range hooks.Members() {
		last[event.Key] = event
	}
	for _, event := range hooks.Members() {
		switch {
		case event != last[event.Key]:
			l.repeated(event, last[event.Key])
		case !slices.Contains(known, event.Key):
			why := ""
			if strings.EqualFold(display.NearestName(event.Key, known), event.Key) {
				why = " (case counts)"
			}
			l.reject(event, protocol.Respell(event.Key, known),
				"The client has no event `%s`%s, so these hooks never run.", event.Key, why)
		case !event.Is(jsontree.Array):
			l.reject(event, `Write [{"hooks": […]}].`, "`%s` is %s, not a list of groups.", event.Key, event.Kind)
		default:
			l.guarding = event.Key == sessions.PreToolUse && l.IsPlain()
			for _, group := range event.Elements() {
				l.group(event.Key, group)
			}
			l.guarding = false
		}
	}
}

func (l *loader) group(event string, group *jsontree.Node) {
	if event == sessions.Stop && l.Owner.Kind == protocol.OwnerAgent {
		event = sessions.SubagentStop
	}
	pattern, handlers := group.Get("matcher"), group.Get("hooks")
	switch {
	case !handlers.Is(jsontree.Array):
		l.reject(group, `Write {"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}.`,
			"This entry of `%s` has no `hooks` list, so nothing in it runs.", event)
		return
	case pattern != nil && !pattern.Is(jsontree.String):
		l.reject(pattern, `Write a string, such as "Edit|Write", and test a call's input with "if" on the handler.`,
			"The matcher is %s, not a string, so the client rejects this group.", pattern.Kind)
		return
	}
	matcher, stray := Client{}.Matcher(pattern.Str()), l.strayKeys(group, "matcher", "hooks", "description")
	for _, n := range handlers.Elements() {
		if e := l.handler(event, n); e != nil {
			e.Matcher, e.MatcherLine = matcher, cmp.Or(pattern, group).Line
			e.Problems = slices.Concat(stray, entryProblems(e), l.strayKeys(n, "if", "timeout", "async"))
			l.Entries = append(l.Entries, e)
		}
	}
}

// strayKeys finds keys that the client passes over, though they look as if they were meant to count.
func (l *loader) strayKeys(n *jsontree.Node, known ...string) (problems []protocol.Problem) {
	for _, member := range n.Members() {
		p := protocol.Problem{Source: l.source(member), Cause: fmt.Sprintf("The client ignores `%s` here.", member.Key)}
		switch key := strings.TrimSuffix(strings.ToLower(member.Key), "s"); {
		case slices.Contains(known, member.Key):
			continue
		case slices.Contains(known, key):
			p.Fix = "Write `" + key + "`."
		case key == "matcher":
			p.Fix = "Move it to the group, beside `hooks`."
		case key == "if" || key == "timeout" || key == "async":
			p.Fix = "Move it to the handler, beside `type`."
		default:
			continue
		}
		problems = append(problems, p)
	}
	return problems
}

// requiredKeys has, for each type of handler, the keys that make its text.
var requiredKeys = map[string][]string{
	protocol.KindCommand: {"command"}, protocol.KindPrompt: {"prompt"}, protocol.KindAgent: {"prompt"},
	protocol.KindHTTP: {"url"}, protocol.KindMCP: {"server", "tool"},
}

// handler reads one handler, or rejects it and returns nil.
func (l *loader) handler(event string, n *jsontree.Node) *protocol.Entry {
	kind := n.Get("type").Str()
	if kind == "" {
		l.reject(n, `Write {"type": "command", "command": "…"}.`, "This handler has no `type`.")
		return nil
	}
	if requiredKeys[kind] == nil {
		kinds := slices.Sorted(maps.Keys(requiredKeys))
		l.reject(n.Get("type"), protocol.Respell(kind, kinds), "`%s` is no type of handler.", kind)
		return nil
	}
	var texts []string
	for _, key := range requiredKeys[kind] {
		texts = append(texts, n.Get(key).Str())
		if n.Get(key).Str() == "" {
			l.reject(n, fmt.Sprintf("Give it %q, a string.", key), "This %s handler has no `%s`.", kind, key)
			return nil
		}
	}
	if !l.wellTyped(n) {
		return nil
	}
	h := &protocol.Entry{
		Setting: l.Setting, Source: l.source(n), Event: event, Kind: kind, Text: strings.Join(texts, "/"),
		Model: n.Get("model").Str(), Status: n.Get("statusMessage").Str(), Once: n.Get("once").True(),
		Shell: n.Get("shell").Str(), Launcher: []string{process.Shell, "-c"}, Timeout: defaultTimeout(event),
		Off: l.off.String(), Refusal: refusal(event, kind),
	}
	h.Rewakes, h.FailsClosed = n.Get("asyncRewake").True(), n.Get("onFailure").Str() == "block"
	h.Async = n.Get("async").True() || h.Rewakes
	if rule := n.Get("if"); rule != nil {
		h.If, h.IfLine = rule.Str(), rule.Line
	}
	if h.Shell == "powershell" {
		h.Launcher = []string{"pwsh", "-NoProfile", "-NonInteractive", "-Command"}
	}
	if seconds := n.Get("timeout").Float(); seconds > 0 {
		h.Timeout = time.Duration(min(seconds, 1e9) * float64(time.Second))
	}
	if args := n.Get("args"); args != nil && kind == protocol.KindCommand {
		h.Args = []string{}
		for _, arg := range args.Elements() {
			h.Args = append(h.Args, arg.Str())
		}
	}
	return h
}

func (l *loader) wellTyped(n *jsontree.Node) bool {
	kinds := map[string]jsontree.Kind{"if": jsontree.String,
		"timeout": jsontree.Number, "async": jsontree.Bool, "args": jsontree.Array}
	for _, member := range n.Members() {
		if want, ok := kinds[member.Key]; ok && !member.Is(want) {
			l.reject(member, fmt.Sprintf("Make it %s.", want),
				"`%s` is %s, so the client rejects this handler.", member.Key, member.Kind)
			return false
		}
	}
	if timeout := n.Get("timeout"); timeout != nil && timeout.Float() <= 0 {
		l.reject(timeout, "Give a number of seconds, or leave it out.",
			"`timeout` is not above 0, so the client rejects this handler.")
		return false
	}
	return true
}
