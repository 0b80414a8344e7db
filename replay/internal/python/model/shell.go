package model

import (
	"strings"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

func parseShell(_ *engine.Scope, a struct{ Text string }) (any, error) {
	line := shell.Parse(a.Text)
	if err := condition.Unread(line); err != nil {
		return nil, err
	}
	commands, primary, last := each(line.Commands, describeCommand), any(nil), line.Primary()
	for i := range line.Commands {
		if &line.Commands[i] == last {
			primary = i
		}
	}
	return object{"commands": commands, "primary": primary}, nil
}

func describeCommand(c shell.Command) object {
	skip := len(c.Argv) - len(shell.Unwrap(c.Argv))
	wrappers, name := []string{}, ""
	for _, word := range c.Argv[:skip] {
		if len(shell.Unwrap([]string{word})) == 0 {
			wrappers = append(wrappers, py.Base(word))
		}
	}
	if skip < len(c.Words) {
		name = nameOf(c.Words[skip])
	}
	var span any
	if c.Start >= 0 {
		span = [2]int{c.Start, c.End}
	}
	return object{
		"raw": c.Raw, "span": span, "skip": skip, "wrappers": wrappers, "name": name,
		"nesting": c.Nesting, "next_op": orNone(c.NextOp), "piped": c.Piped,
		"argv": append([]string{}, c.Argv...), "env": append([][2]string{}, c.Env...),
		"words": each(c.Words, func(w shell.Word) []any {
			if !w.Literal {
				return []any{w.Text, nil}
			}
			return []any{w.Text, w.Value}
		}),
		"redirects": each(c.Redirects, func(r shell.Redirect) []any {
			if r.FD < 0 {
				return []any{r.Op, r.Target, nil}
			}
			return []any{r.Op, r.Target, r.FD}
		}),
	}
}

// nameOf is the program that a word names: without quotes or folder, in lower case.
func nameOf(w shell.Word) string {
	if !w.Literal {
		w.Value = w.Text
	}
	return strings.ToLower(py.Base(w.Value))
}

func executableName(_ *engine.Scope, a struct{ Word string }) (any, error) {
	commands := shell.Parse(a.Word).Commands
	if len(commands) == 1 && len(commands[0].Words) == 1 && commands[0].Words[0].Text == a.Word {
		return nameOf(commands[0].Words[0]), nil
	}
	return nameOf(shell.Word{Text: a.Word}), nil
}
