package condition

import (
	"path"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// IsEdit reports whether the call changes a file.
func IsEdit(u sessions.Use) bool {
	switch u.Kind {
	case sessions.KindEdit, sessions.KindMultiEdit, sessions.KindWrite, sessions.KindNotebookEdit:
		return u.Path != ""
	}
	return false
}

func isRead(u sessions.Use) bool { return u.Kind == sessions.KindRead }

func named(spec ...string) *scanner {
	tools := sessions.NewToolNames(spec...)
	return where(func(u sessions.Use) bool { return tools.Match(u.Name) })
}

func thisTurn(f node.Fields) bool {
	return !f.Get("scope").Set() || f.Get("scope").Choice("scope", "turn", "session") == "turn"
}

func touchedFile(args *node.Node) check { return pathHistory(args, IsEdit, "edited", false) }

func readFile(args *node.Node) check { return pathHistory(args, isRead, "read", true) }

func pathHistory(args *node.Node, kind func(sessions.Use) bool, verb string, subagents bool) check {
	f := args.Args("*globs", "subagents")
	g := compileGlobs(f.Need("globs").Strings()...)
	match := func(s *engine.Scope, file string) *py.Glob { return g.match(s.Spellings(file)...) }
	all := where(kind)
	matching := &scanner{test: func(s *engine.Scope, t sessions.Transcript, use int) (bool, error) {
		u := t.Uses()[use]
		return kind(u) && match(s, u.Path) != nil, nil
	}}
	// A subagent's match is sought even where it does not count, so that the trace can point to it.
	all.subagents, matching.subagents = f.Get("subagents").Bool(subagents), true
	return func(s *engine.Scope) (engine.Finding, error) {
		if h, ok, _ := matching.latest(s); ok {
			switch counts := all.subagents || !h.bySubagent; {
			case !s.Explains():
				return engine.Finding{Holds: counts}, nil
			case counts:
				return h.found(s, true, "`%s` matches `%s`, %s", match(s, h.Path), h.Path, verb)
			}
			return h.found(s, false, "subagents are not searched, and only a subagent %s `%s`", verb, h.Path)
		}
		if h, ok, _ := all.latest(s); ok {
			return h.found(s, false, "no file %s %s matches %s; the latest was `%s`", verb, all.scope(), g, h.Path)
		}
		return no("no file was %s %s", verb, all.scope())
	}
}

func ranCommand(args *node.Node) check {
	f := args.Args("*argv", "regex", "subagents")
	var wanted any
	var test func(s *engine.Scope, command string) (bool, error)
	if n := f.Get("regex"); n.Set() {
		re := n.Regex(0)
		wanted, test = "matches `"+re.String()+"`", func(s *engine.Scope, command string) (bool, error) {
			match, err := Search(s, re, command)
			return match != nil, err
		}
	} else {
		argv := f.Need("argv").Strings()
		wanted, test = "starts with "+quoted(argv).String(), func(_ *engine.Scope, command string) (bool, error) {
			return startsWith(command, argv)
		}
	}
	calls := &scanner{subagents: f.Get("subagents").Bool(true),
		test: func(s *engine.Scope, t sessions.Transcript, use int) (bool, error) {
			if t.Uses()[use].Kind != sessions.KindBash {
				return false, nil
			}
			return test(s, t.Call(use).Command)
		}}
	return func(s *engine.Scope) (engine.Finding, error) {
		h, ok, err := calls.latest(s)
		switch {
		case ok:
			return h.found(s, true, "%s ran", commandOf(h))
		case err != nil:
			return engine.Finding{}, err
		}
		return no("no command that succeeded %s %s", calls.scope()+",", wanted)
	}
}

// commandOf decodes a call's command only when it is printed.
type commandOf hit

func (c commandOf) String() string { return brief(c.t.Call(c.use).Command).String() }

func startsWith(command string, argv []string) (bool, error) {
	if len(argv) == 0 || !strings.Contains(command, argv[0]) {
		return false, nil
	}
	line := shell.Parse(command)
	found := slices.ContainsFunc(line.Commands, func(c shell.Command) bool {
		words := shell.Unwrap(c.Argv)
		return len(words) >= len(argv) && slices.Equal(words[:len(argv)], argv)
	})
	if found {
		return true, nil
	}
	return false, Unread(line)
}

func usedSkill(args *node.Node) check {
	f := args.Args("*names", "subagents", "scope")
	names := NamesOf(f)
	calls := &scanner{thisTurn: thisTurn(f), subagents: f.Get("subagents").Bool(true)}
	calls.test = func(_ *engine.Scope, t sessions.Transcript, use int) (bool, error) {
		if t.Uses()[use].Kind != sessions.KindSkill {
			return false, nil
		}
		skill := t.Call(use).Skill
		_, short, prefixed := strings.Cut(skill, ":")
		return slices.Contains(names, skill) || prefixed && slices.Contains(names, short), nil
	}
	return func(s *engine.Scope) (engine.Finding, error) {
		if h, ok, _ := calls.latest(s); ok {
			return h.found(s, true, "the skill `%s` was used", h.t.Call(h.use).Skill)
		}
		return no("no use of the skill %s %s", quoted(names), calls.scope())
	}
}

func usedTool(args *node.Node) check {
	f := args.Args("*names", "subagents", "scope")
	names := NamesOf(f)
	calls := named(names...)
	calls.thisTurn, calls.subagents = thisTurn(f), f.Get("subagents").Bool(false)
	return func(s *engine.Scope) (engine.Finding, error) {
		if h, ok, _ := calls.latest(s); ok {
			return h.found(s, true, "`%s` was called", h.Name)
		}
		return no("no call of %s %s", quoted(names), calls.scope())
	}
}

func userSaid(args *node.Node) check {
	f := args.Args("*regexes", "scope")
	var regexes []*pyregex.Regexp
	for _, n := range f.Need("regexes").List() {
		regexes = append(regexes, n.Regex(pyregex.IgnoreCase))
	}
	turnOnly, patterns := thisTurn(f), quoted(f.Get("regexes").Strings())
	find := func(s *engine.Scope, text string) (f engine.Finding, err error) {
		for _, re := range regexes {
			f, err = search(s, re, text, lazy.Sprintf("the prompt %s", brief(text)))
			if err != nil || f.Holds {
				break
			}
		}
		return f, err
	}
	return func(s *engine.Scope) (engine.Finding, error) {
		t := s.Event.Transcript()
		prompts := t.Prompts()
		hits, err := engine.Memo[progress](s, memoKey{args, t.Key()}).advance(len(prompts), func(i int) (bool, error) {
			f, err := find(s, t.Line(prompts[i]).Text)
			return f.Holds, err
		})
		switch {
		case len(hits) > 0 && (!turnOnly || hits[len(hits)-1] == len(prompts)-1):
			return find(s, t.Line(prompts[hits[len(hits)-1]]).Text)
		case err != nil:
			return engine.Finding{}, err
		case turnOnly:
			return no("%s is not found in this turn's prompt", patterns)
		}
		return no("%s is found in none of %d prompts", patterns, len(prompts))
	}
}

func inPlanMode(args *node.Node) check {
	args.Args()
	enters, exits := named("EnterPlanMode"), named("ExitPlanMode")
	count := func(s *engine.Scope, c *scanner) (n int) {
		for range c.hits(s, s.Event.Transcript()) {
			n++
		}
		return n
	}
	return func(s *engine.Scope) (engine.Finding, error) {
		if s.Event.Field("permission_mode") == "plan" {
			return yes("the permission mode is `plan`")
		}
		in, out := count(s, enters), count(s, exits)
		return engine.Finding{
			Holds: in > out, Detail: lazy.Sprintf("%d EnterPlanMode and %d ExitPlanMode calls", in, out),
		}, nil
	}
}

func under(file string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return py.Under(file, prefix) })
}

func allEditsUnder(args *node.Node) check {
	prefixes := args.Args("*prefixes").Need("prefixes").Strings()
	edits, outside := where(IsEdit), where(func(u sessions.Use) bool { return IsEdit(u) && !under(u.Path, prefixes) })
	return func(s *engine.Scope) (engine.Finding, error) {
		if h, ok, _ := outside.latest(s); ok {
			return h.found(s, false, "`%s` is not under %s, and was edited", h.Path, quoted(prefixes))
		}
		if _, ok, _ := edits.latest(s); !ok {
			return no("no file was edited so far")
		}
		return yes("every edit is under %s", quoted(prefixes))
	}
}

func editedSource(args *node.Node) check {
	args.Args()
	folders := []string{"docs", ".claude", ".github"}
	suffixes := strings.Fields(".md .mdx .rst .txt .json .toml .yaml .yml .ini .cfg .lock")
	edits := &scanner{subagents: true, test: func(s *engine.Scope, t sessions.Transcript, use int) (bool, error) {
		u := t.Uses()[use]
		return (u.Kind == sessions.KindEdit || u.Kind == sessions.KindWrite) && u.Path != "" && inProject(s, u.Path) &&
			!under(u.Path, folders) && !IsPythonTest(u.Path) && !slices.Contains(suffixes, path.Ext(u.Path)), nil
	}}
	return func(s *engine.Scope) (engine.Finding, error) {
		if h, ok, _ := edits.latest(s); ok {
			return h.found(s, true, "`%s` was edited", h.Path)
		}
		return no("no source file was edited %s", edits.scope())
	}
}

func fromTeammate(args *node.Node) check {
	args.Args()
	calls := &scanner{thisTurn: true, test: func(_ *engine.Scope, t sessions.Transcript, use int) (bool, error) {
		return t.Uses()[use].Kind == sessions.KindTask && t.Call(use).AgentName != "", nil
	}}
	return func(s *engine.Scope) (engine.Finding, error) {
		for h := range calls.hits(s, s.Event.Transcript()) {
			if answered, _ := h.t.Result(h.use); !answered {
				return h.found(s, true,
					"the teammate `%s` is still running, and was started", h.t.Call(h.use).AgentName)
			}
		}
		return no("this turn has no named agent that is still running")
	}
}

func isPlan(file string) bool {
	return strings.HasSuffix(file, ".md") && under(file, []string{"plans/", "specs/"})
}

func rewritingExistingPlan(args *node.Node) check {
	args.Args()
	plans, enters := where(func(u sessions.Use) bool { return IsEdit(u) && isPlan(u.Path) }), named("EnterPlanMode")
	return func(s *engine.Scope) (engine.Finding, error) {
		file, t := s.File(), s.Event.Transcript()
		if !isPlan(file) {
			return no("`%s` is no Markdown file under plans/ or specs/", file)
		}
		if why := s.MissingTranscript(); why != nil {
			return engine.Finding{}, why
		}
		last := t.Len() - 1
		for last > 0 && t.Type(last) != "user" && t.Type(last) != "assistant" {
			last--
		}
		var edited, written *hit
		for h := range plans.hits(s, t) {
			if h.Path != file || h.Line >= last {
				continue
			}
			if edited == nil {
				edited = &h
			}
			if h.Kind == sessions.KindWrite {
				written = &h
				break
			}
		}
		if edited == nil {
			return no("`%s` was not edited before", file)
		}
		if h, ok, _ := enters.latest(s); ok && written != nil && h.use > written.use {
			return h.found(s, false, "since `%s` was written, plan mode was entered", file)
		}
		return edited.found(s, true, "`%s` was already edited", file)
	}
}
