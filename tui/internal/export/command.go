package export

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay"
)

// command is the shell command that shows this decision again.
func (j *job) command() string {
	words := []string{"hooktui", "demo"}
	if !j.Demo {
		words = []string{"hooktui", "replay", j.word(cmp.Or(j.Bundle, j.Session.Path(), "-"))}
	}
	flag := func(name, value string) {
		if value != "" {
			words = append(words, name, j.word(value))
		}
	}
	for _, path := range j.Hooks {
		flag("--hooks", path)
	}
	o := j.Engine.Options()
	flag("--event", strconv.Itoa(j.Event.Number))
	flag("--hook", j.Decision.Hook.Name)
	for _, c := range slices.SortedFunc(maps.Keys(o.Chosen), func(a, b replay.Choice) int {
		return cmp.Or(a.Event-b.Event, strings.Compare(a.Hook, b.Hook))
	}) {
		flag(map[bool]string{true: "--fire", false: "--pass"}[o.Chosen[c]], fmt.Sprintf("%s@%d", c.Hook, c.Event))
	}
	for _, e := range slices.Concat(o.Blocks, o.Toggled(j.Decision.Hook)) {
		arg, on := e.Switch()
		flag(map[bool]string{true: "--block", false: "--no-block"}[on], arg)
	}
	flag("--verdict", cmp.Or(o.Verdicts, replay.VerdictsRecorded))
	flag("--upstream", j.Engine.Upstream())
	if o.Project != nil {
		flag("--project", o.Project.Dir())
	} else {
		flag("--project", j.Project)
	}
	flag("--python", j.Python)
	return strings.Join(words, " ")
}

// word quotes an argument. A masked path still works where it was made: the home folder becomes ~, and its name
// within a project's folder becomes *.
func (j *job) word(value string) string {
	masked := j.masked(value)
	if masked == value {
		return shell.Quote(value)
	}
	parts := strings.Split(masked, "/")
	for i, part := range parts {
		if rest, ok := strings.CutPrefix(part, redact.DashedHome); ok {
			if parts[i] = "*"; rest != "" {
				parts[i] += shell.Quote(rest)
			}
		} else if part != "" {
			parts[i] = shell.Quote(part)
		}
	}
	word := strings.Join(parts, "/")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(value+"/", strings.TrimSuffix(home, "/")+"/") {
		if rest, ok := strings.CutPrefix(word, redact.Home); ok {
			return "~" + rest
		}
	}
	return word
}
