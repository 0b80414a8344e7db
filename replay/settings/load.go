package settings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/settings/internal/filter"
	"github.com/hooktui/hooktui/sessions"
)

// loader walks one file: events, their groups, and the groups' handlers.
type loader struct {
	*File
	path  string
	place *place
	// guarding means that the entries being read are those of PreToolUse.
	guarding bool
}

func (l *loader) source(n *jsontree.Node) replay.Source {
	return replay.Source{File: l.path, Line: n.Line}
}

// reject notes an entry that becomes no hook.
func (l *loader) reject(n *jsontree.Node, fix, cause string, args ...any) {
	if l.guarding {
		cause += " For such a fault under PreToolUse, client 2.1.358 drops every hook of the file."
	}
	l.Problems = append(l.Problems,
		replay.Problem{Dead: true, Source: l.source(n), Cause: fmt.Sprintf(cause, args...), Fix: fix})
}

func (l *loader) file(root *jsontree.Node) {
	hooks := root.Get("hooks")
	for _, member := range root.Members() {
		switch {
		case member.Key == "hooks" && member != hooks:
			l.repeated(member, hooks)
		case member != hooks && strings.EqualFold(member.Key, "hooks"):
			l.reject(member, "Write `hooks`.", "The client reads no key `%s`: case counts.", member.Key)
		case slices.Contains(client.Events(), member.Key):
			l.reject(member, `Put it inside "hooks": {…}.`,
				"`%s` stands outside `hooks`, where the client does not look for it.", member.Key)
		}
	}
	switch {
	case hooks == nil || hooks.Is(jsontree.Null) && l.place.owner.kind != "":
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
	last := map[string]*jsontree.Node{}
	for _, event := range hooks.Members() {
		last[event.Key] = event
	}
	for _, event := range hooks.Members() {
		switch {
		case event != last[event.Key]:
			l.repeated(event, last[event.Key])
		case !slices.Contains(client.Events(), event.Key):
			why := ""
			if strings.EqualFold(display.NearestName(event.Key, client.Events()), event.Key) {
				why = " (case counts)"
			}
			l.reject(event, respell(event.Key, client.Events()),
				"The client has no event `%s`%s, so these hooks never run.", event.Key, why)
		case !event.Is(jsontree.Array):
			l.reject(event, `Write [{"hooks": […]}].`, "`%s` is %s, not a list of groups.", event.Key, event.Kind)
		default:
			l.guarding = event.Key == sessions.PreToolUse && l.place.isSettings()
			for _, group := range event.Elements() {
				l.group(event.Key, group)
			}
			l.guarding = false
		}
	}
}

func (l *loader) group(event string, group *jsontree.Node) {
	if event == sessions.Stop && l.place.owner.kind == ownerAgent {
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
	matcher := filter.NewMatcher(pattern.Str())
	shared := at(l.source(cmp.Or(pattern, group)), matcherProblems(event, matcher))
	shared = append(shared, l.strayKeys(group, "matcher", "hooks", "description")...)
	for _, n := range handlers.Elements() {
		if h := l.handler(event, n); h != nil {
			h.matcher = matcher
			l.add(h, n, shared)
		}
	}
}

// strayKeys finds keys that the client passes over, though they look as if they were meant to count.
func (l *loader) strayKeys(n *jsontree.Node, known ...string) (problems []replay.Problem) {
	for _, member := range n.Members() {
		p := replay.Problem{Source: l.source(member), Cause: fmt.Sprintf("The client ignores `%s` here.", member.Key)}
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

// handler reads one handler, or rejects it and returns nil.
func (l *loader) handler(event string, n *jsontree.Node) *handler {
	kind := n.Get("type").Str()
	required, ok := map[string][]string{
		kindCommand: {"command"}, kindPrompt: {"prompt"}, kindAgent: {"prompt"}, kindHTTP: {"url"},
		kindMCP: {"server", "tool"},
	}[kind]
	if !ok {
		kinds := []string{kindCommand, kindPrompt, kindAgent, kindHTTP, kindMCP}
		if kind == "" {
			l.reject(n, `Write {"type": "command", "command": "…"}.`, "This handler has no `type`.")
		} else {
			l.reject(n.Get("type"), respell(kind, kinds), "`%s` is no type of handler.", kind)
		}
		return nil
	}
	var texts []string
	for _, key := range required {
		texts = append(texts, n.Get(key).Str())
		if n.Get(key).Str() == "" {
			l.reject(n, fmt.Sprintf("Give it %q, a string.", key), "This %s handler has no `%s`.", kind, key)
			return nil
		}
	}
	if !l.wellTyped(n) {
		return nil
	}
	h := &handler{
		place: l.place, event: event, kind: kind, text: strings.Join(texts, "/"), model: n.Get("model").Str(),
		status: n.Get("statusMessage").Str(), once: n.Get("once").True(), rewakes: n.Get("asyncRewake").True(),
		rule: filter.ParseRule(n.Get("if").Str()), shell: n.Get("shell").Str(), timeout: defaultTimeout(event),
		async: n.Get("async").True() || n.Get("asyncRewake").True(), failClosed: n.Get("onFailure").Str() == "block",
	}
	if seconds := n.Get("timeout").Float(); seconds > 0 {
		h.timeout = time.Duration(min(seconds, 1e9) * float64(time.Second))
	}
	if args := n.Get("args"); args != nil && kind == kindCommand {
		h.args = []string{}
		for _, arg := range args.Elements() {
			h.args = append(h.args, arg.Str())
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

func (l *loader) add(h *handler, n *jsontree.Node, ofGroup []replay.Problem) {
	source := l.source(n)
	problems := slices.Concat(ofGroup, at(source, h.problems()), l.strayKeys(n, "if", "timeout", "async"))
	if rule := n.Get("if"); rule != nil {
		problems = append(problems, at(l.source(rule), ruleProblems(h.event, h.matcher, h.rule))...)
	}
	if d, ok := h.dispatcher(source); ok {
		l.Dispatchers, l.Problems = append(l.Dispatchers, d), append(l.Problems, problems...)
		return
	}
	l.Hooks = append(l.Hooks, &replay.Hook{
		Kind: h.kind, Source: source, Summary: display.Brief(h.shown(), 200), Events: []string{h.event},
		Async: h.async, Standalone: true, Handler: h, Problems: problems, Focus: h.focusConfig(),
	})
}

// at gives each of the problems that source, and returns them.
func at(source replay.Source, problems []replay.Problem) []replay.Problem {
	for i := range problems {
		problems[i].Source = source
	}
	return problems
}

// respell is the fix for a name that is not among known.
func respell(name string, known []string) string {
	if meant := display.LikelyName(name, known); meant != "" {
		return "Write `" + meant + "`."
	}
	return "Write one of " + strings.Join(known, ", ") + "."
}
