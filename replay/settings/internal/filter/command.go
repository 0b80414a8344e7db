package filter

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

func (r Rule) checkCommand(text string) (engine.Finding, error) {
	line := shell.Parse(text)
	// The client cannot tell what a substitution gives, so then it goes by the program alone.
	program, more, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(r.Content, ":*"), " *"), " ")
	var tested []string
	var substitutes, expands, named bool
	inScript := -1 // the nesting of the sh -c whose text is being passed over
	for _, c := range line.Commands {
		if inScript >= 0 && c.Nesting > inScript {
			continue
		}
		inScript = -1
		words := make([]string, len(c.Words))
		for i, w := range c.Words {
			words[i] = w.Text
			if w.Literal {
				words[i] = w.Value
			}
			expands = expands || !w.Literal && strings.Count(w.Text, "$") > strings.Count(w.Text, "$HOME")
		}
		if !slices.ContainsFunc(c.Words, func(w shell.Word) bool { return !w.Literal }) {
			inScript = c.Nesting
		}
		substitutes = substitutes || c.Nesting > 0
		tested = append(tested, strings.Join(words, " "))
		for ; len(words) > 0; words = unwrap(words) {
			if command := strings.Join(words, " "); fits(r.Content, command) {
				return found(true, "`%s` matches `%s`", r.Text, brief(command))
			}
			named = named || fits(program, words[0])
		}
	}
	switch {
	case line.Err != nil:
		return engine.Finding{}, errors.New("the command cannot be read in full, so the client's answer is not known")
	case more != "" && substitutes && named:
		return found(true, "the line has a substitution, so the client tests only the program of `%s`", r.Text)
	case more != "" && (substitutes || expands && named):
		return engine.Finding{}, fmt.Errorf("`%s` matches no command as written, "+
			"but the client may run the hook for a line that it cannot expand", r.Text)
	}
	return found(false, "`%s` matches no command of the line: `%s`", r.Text, brief(strings.Join(tested, "`, `")))
}

// unwrap is the command that a wrapper such as timeout or xargs runs, or nil.
func unwrap(words []string) []string {
	if !slices.Contains([]string{"timeout", "time", "nice", "nohup", "stdbuf", "env", "xargs"}, words[0]) {
		return nil
	}
	start := slices.IndexFunc(words[1:], func(w string) bool {
		return strings.IndexAny(w, "-0123456789") != 0 && !strings.Contains(w, "=")
	})
	if start < 0 {
		return nil
	}
	return words[1+start:]
}

// fits tests one command. A final ":*" or " *" also takes in the command with no more words.
func fits(pattern, command string) bool {
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		return strings.HasPrefix(command+" ", prefix+" ")
	}
	pieces := strings.Split(pattern, "*")
	if len(pieces) == 1 {
		return pattern == command
	}
	if len(pieces) == 2 && pattern == command+" *" {
		return true
	}
	rest, ok := strings.CutPrefix(command, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, piece)
		}
	}
	return ok && strings.HasSuffix(rest, pieces[len(pieces)-1])
}
