package condition

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// NamesOf reads a condition's list of names, each split at vertical bars.
func NamesOf(f node.Fields) []string {
	var names []string
	for _, spec := range f.Need("names").Strings() {
		names = append(names, strings.Split(spec, "|")...)
	}
	return names
}

func tool(args *node.Node) check {
	names := NamesOf(args.Args("*names"))
	tools, wanted := sessions.NewToolNames(names...), fmt.Stringer(quoted(names))
	return func(s *engine.Scope) (engine.Finding, error) {
		switch name := s.Event.Tool; {
		case !s.Explains():
			return engine.Finding{Holds: name != "" && tools.Match(name)}, nil
		case name == "":
			return no("%s has no tool", s.Event.Name)
		case tools.Match(name):
			return yes("the tool is `%s`", name)
		default:
			return no("the tool is `%s`, not %s", name, wanted)
		}
	}
}

// keyedRegex is a regex for the value of one key.
type keyedRegex struct {
	key string
	re  *pyregex.Regexp
}

func keyedRegexes(args *node.Node, flags pyregex.Flags) []keyedRegex {
	var all []keyedRegex
	for i, key := range args.Keys {
		all = append(all, keyedRegex{key.Text, args.Items[i].Regex(flags)})
	}
	return all
}

func toolInput(args *node.Node) check {
	wanted := keyedRegexes(args, pyregex.Multiline)
	if args.Kind != node.Map || len(args.Keys) == 2 && args.Lookup("field").Set() && args.Lookup("regex").Set() {
		f := args.Args("field", "regex")
		wanted = []keyedRegex{{f.Need("field").Str(""), f.Need("regex").Regex(pyregex.Multiline)}}
	}
	return func(s *engine.Scope) (engine.Finding, error) {
		fields := pyjson.Fields(s.Call().Input)
		var details []lazy.Text
		for _, w := range wanted {
			i := slices.IndexFunc(fields, func(f pyjson.Field) bool { return f.Key == w.key })
			if i < 0 {
				return no("the input has no `%s`", w.key)
			}
			raw := fields[i].Value
			value := pyjson.Str(raw)
			switch raw[0] {
			case 'n', '[', '{':
				return no("`%s` is %s, which is no scalar", w.key, brief(raw))
			case 't', 'f':
				value = string(raw)
			}
			f, err := search(s, w.re, value, lazy.Sprintf("%s %s", w.key, brief(value)))
			if err != nil || !f.Holds {
				return f, err
			}
			details = append(details, f.Detail)
		}
		return engine.Finding{Holds: true, Detail: lazy.Join(details, "; ")}, nil
	}
}

// search looks for re in text, which the trace calls what.
func search(s *engine.Scope, re *pyregex.Regexp, text string, what any) (engine.Finding, error) {
	match, err := Search(s, re, text)
	switch {
	case err != nil:
		return engine.Finding{}, err
	case match == nil:
		return no("`%s` is not found in %s", re, what)
	}
	return yes("`%s` finds %s in %s", re, brief(match.Text), what)
}

func workflowScript(args *node.Node) check {
	wanted := keyedRegexes(args, pyregex.Multiline)
	if args.Kind != node.Map {
		if n := args.Args("pattern").Get("pattern"); n.Set() {
			wanted = []keyedRegex{{"pattern", n.Regex(pyregex.Multiline)}}
		}
	}
	return func(s *engine.Scope) (engine.Finding, error) {
		script, ok := s.Script()
		if !ok {
			return no("%s", script.Note)
		}
		if !script.Known() {
			return unknown(script.Note)
		}
		f, err := yes("the call has a script")
		for _, w := range wanted {
			if w.key == "pattern" {
				f, err = search(s, w.re, script.Text, "the script")
			} else {
				f, err = pinned(s, script.Text, w)
			}
			if err != nil || !f.Holds {
				break
			}
		}
		return f, err
	}
}

func pinned(s *engine.Scope, script string, w keyedRegex) (engine.Finding, error) {
	pins, err := contexts.Pins(script, w.key)
	if err != nil {
		return engine.Finding{}, err
	}
	var values []string
	for _, pin := range pins {
		f, err := search(s, w.re, pin.Value, lazy.Sprintf("the pin `%s: %s`", w.key, pin.Value))
		if err != nil || f.Holds {
			return f, err
		}
		values = append(values, pin.Value)
	}
	if len(values) == 0 {
		return no("the script has no `%s` pin", w.key)
	}
	return no("`%s` is in no `%s` pin: %s", w.re, w.key, brief(strings.Join(values, ", ")))
}

func agent(args *node.Node) check {
	names := NamesOf(args.Args("*names"))
	return func(s *engine.Scope) (engine.Finding, error) {
		switch kind := s.AgentType(); {
		case kind == "":
			return no("this event names no agent type")
		case slices.Contains(names, kind):
			return yes("the agent type is `%s`", kind)
		default:
			return no("the agent type is `%s`, not %s", kind, quoted(names))
		}
	}
}

func fromSubagent(args *node.Node) check {
	args.Args()
	return func(s *engine.Scope) (engine.Finding, error) {
		if s.Event.AgentID == "" {
			return no("this is the main agent")
		}
		return yes("this is subagent %s", s.Event.AgentID)
	}
}

func freshSession(args *node.Node) check {
	args.Args()
	return func(s *engine.Scope) (engine.Finding, error) {
		if s.Event.Name != sessions.SessionStart {
			return no("%s is no SessionStart", s.Event.Name)
		}
		source := s.Event.Field("source")
		fresh := source == "startup" || source == "clear"
		return engine.Finding{Holds: fresh, Detail: lazy.Sprintf("the source is `%s`", source)}, nil
	}
}

func waiting(args *node.Node) check {
	args.Args()
	return func(s *engine.Scope) (engine.Finding, error) {
		if err := s.Unread("waiting_tools"); err != nil {
			return engine.Finding{}, err
		}
		holds, why := s.Event.Waiting()
		if !holds && s.Event.NoHistory() {
			return unknown("a payload does not hold the transcript, which may show background work")
		}
		if why == "" {
			why = "the agent waits for nothing"
		}
		return engine.Finding{Holds: holds, Detail: lazy.Plain(why)}, nil
	}
}

func skipPermissions(args *node.Node) check {
	args.Args()
	return func(s *engine.Scope) (engine.Finding, error) {
		switch host := s.Host(); {
		case host == nil:
			return unknown("a transcript does not hold the flags that the client was started with")
		case host.SkipPermissions:
			return yes("the client skips permissions")
		}
		return no("the client asks for permissions")
	}
}

func headless(args *node.Node) check {
	args.Args()
	return func(s *engine.Scope) (engine.Finding, error) {
		if host := s.Host(); host != nil {
			return engine.Finding{Holds: host.Headless, Detail: lazy.Sprintf("headless: %t", host.Headless)}, nil
		}
		t := s.Event.Transcript()
		for i := t.Len() - 1; i >= 0; i-- {
			if kind := t.Type(i); kind != "user" && kind != "assistant" {
				continue
			}
			var record struct{ Entrypoint string }
			if json.Unmarshal(t.Raw(i), &record) != nil || record.Entrypoint == "" {
				break
			}
			return engine.Finding{
				Holds:  strings.HasPrefix(record.Entrypoint, "sdk-"),
				Detail: lazy.Sprintf("the entry point is `%s`", record.Entrypoint),
			}, nil
		}
		return unknown("the transcript does not say how the client was started")
	}
}
