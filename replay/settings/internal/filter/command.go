package filter

import (
	"errors"
	"strings"

	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay"
)

func (r Rule) checkCommand(text string) (replay.Finding, error) {
	line := shell.Parse(text)
	var tested []string
	for _, c := range line.Commands {
		command := plain(c)
		if fits(r.Content, command) {
			return found(true, "`%s` matches `%s`", r.Text, brief(command))
		}
		tested = append(tested, command)
	}
	if line.Err != nil {
		return replay.Finding{}, errors.New("the command cannot be read in full, so the client's answer is not known")
	}
	return found(false, "`%s` matches no command of the line: `%s`", r.Text, brief(strings.Join(tested, "`, `")))
}

// plain is a command's words, without quotes, assignments and redirects.
func plain(c shell.Command) string {
	words := make([]string, len(c.Words))
	for i, w := range c.Words {
		if words[i] = w.Text; w.Literal {
			words[i] = w.Value
		}
	}
	return strings.Join(words, " ")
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
