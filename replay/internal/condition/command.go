package condition

import (
	"errors"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// onCommand makes a check that fails for an event without a Bash command.
func onCommand(test func(s *engine.Scope, text string) (engine.Finding, error)) check {
	return func(s *engine.Scope) (engine.Finding, error) {
		text := s.Call().Command
		if text == "" {
			return no("this event has no command")
		}
		return test(s, text)
	}
}

// parsed is the event's command line, parsed once for all hooks.
func parsed(s *engine.Scope) *shell.Line {
	type key struct{}
	line := engine.Shared[*shell.Line](s, key{})
	if *line == nil {
		*line = shell.Parse(s.Call().Command)
	}
	return *line
}

// Unread returns an unknown error for a command line that was too large to parse whole, and otherwise nil. A condition
// that found nothing in such a line cannot answer no.
func Unread(line *shell.Line) error {
	if errors.Is(line.Err, shell.ErrLimit) {
		return &contexts.UnknownError{Reason: contexts.Unsupported, Why: line.Err.Error()}
	}
	return nil
}

func joined(c shell.Command) string { return strings.Join(c.Argv, " ") }

func command(args *node.Node) check {
	re := args.Args("regex").Need("regex").Regex(0)
	return onCommand(func(s *engine.Scope, text string) (engine.Finding, error) {
		raw, err := search(s, re, text, brief(text))
		if err != nil || raw.Holds {
			return raw, err
		}
		for _, c := range parsed(s).Commands {
			if f, err := search(s, re, joined(c), brief(joined(c))); err != nil || f.Holds {
				return f, err
			}
		}
		return raw, Unread(parsed(s))
	})
}

func runs(args *node.Node) check {
	argv := args.Args("*argv").Need("argv").Strings()
	return onCommand(func(s *engine.Scope, text string) (engine.Finding, error) {
		for _, c := range parsed(s).Commands {
			if shell.Runs(c.Argv, argv) {
				return yes("it runs %s", brief(joined(c)))
			}
		}
		if err := Unread(parsed(s)); err != nil {
			return engine.Finding{}, err
		}
		return no("no command of %s starts with %s", brief(text), quoted(argv))
	})
}

func redirects(args *node.Node) check {
	args.Args()
	return onCommand(func(s *engine.Scope, text string) (engine.Finding, error) {
		for _, c := range parsed(s).Commands {
			if len(c.Redirects) > 0 {
				return yes("%s has a redirect", brief(joined(c)))
			}
		}
		if err := Unread(parsed(s)); err != nil {
			return engine.Finding{}, err
		}
		return no("%s has no redirect", brief(text))
	})
}

func commits(args *node.Node) check {
	suffix := args.Args("suffix").Need("suffix").Str("")
	return onCommand(func(s *engine.Scope, text string) (engine.Finding, error) {
		if err := Unread(parsed(s)); err != nil {
			return engine.Finding{}, err
		}
		last := parsed(s).Primary()
		switch {
		case last == nil:
			return no("%s holds no command", brief(text))
		case strings.Contains(joined(*last), suffix):
			return yes("the last command, %s, holds `%s`", brief(joined(*last)), suffix)
		}
		return no("the last command, %s, lacks `%s`", brief(joined(*last)), suffix)
	})
}
