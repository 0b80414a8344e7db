package export

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay"
)

// reproduce says how to see the decision again, for the sender and for a reader who lacks the sender's session.
func (j *job) reproduce(p *page) {
	p.say("## Reproduce")
	p.fence("sh", j.command("replay"))
	if len(j.Decision.Answers) > 0 {
		p.say("This calls no model. To ask again, use `--verdict ask` and no `--fire` or `--pass` for this event.")
	}
	if j.Demo != nil || j.Bundle != "" {
		return
	}
	if j.readsTranscript() {
		p.say("**The hook reads the transcript, and this report holds none of it.**")
		j.Notes = append(j.Notes, "the hook reads the transcript, which a report does not hold; "+
			"send a bundle with it (--format bundle)")
	}
	p.say("That command needs the sender's session. For another machine, the sender can make a bundle, " +
		"which holds this event and the end of the transcript, masked:")
	p.fence("sh", j.command("export")+" --format bundle -o bug.json")
	if j.runsAgain() {
		p.say("`hooktui replay bug.json` opens it and runs nothing. To run your own copy of the hook on it, add " +
			"`--run-commands`, and `--hooks` with your settings file.")
	} else {
		p.say("`hooktui replay bug.json` opens it. To try your own copy of the hook on it, name that with `--hooks`.")
	}
}

// command is the shell command that comes to this decision again. verb is "replay" or "export".
func (j *job) command(verb string) string {
	words := append([]string{"hooktui"}, j.Demo...)
	if j.Demo == nil {
		words = []string{"hooktui", verb, j.word(cmp.Or(j.Bundle, j.Session.Path(), "-"))}
	}
	flag := func(name, value string) {
		if value != "" && (j.Scratch == "" || !strings.HasPrefix(value, j.Scratch)) { // the demo makes those anew
			words = append(words, name, j.word(value))
		}
	}
	for _, path := range j.Hooks {
		flag("--hooks", path)
	}
	o := j.Engine.Options()
	flag("--event", j.Event.ID().String())
	flag("--hook", j.Decision.Hook.Name)
	chosen := j.verdicts()
	for _, c := range slices.SortedFunc(maps.Keys(chosen), func(a, b replay.Choice) int {
		return cmp.Or(a.Event-b.Event, strings.Compare(a.Hook, b.Hook))
	}) {
		at := j.Session.Events()[c.Event-1].ID()
		flag(map[bool]string{true: "--fire", false: "--pass"}[chosen[c]], fmt.Sprintf("%s@%s", c.Hook, at))
	}
	for _, e := range slices.Concat(o.Blocks, o.Toggled(j.Decision.Hook)) {
		arg, on := e.Switch()
		flag(map[bool]string{true: "--block", false: "--no-block"}[on], arg)
	}
	if o.Verdicts.Default == replay.VerdictsAsk {
		o.Verdicts.Default = replay.VerdictsRecorded
	}
	flag("--verdict", cmp.Or(o.Verdicts.Default, replay.VerdictsRecorded))
	flag("--upstream", replay.RulesOf(o.Upstream).Release)
	if o.Machine.Project != nil {
		flag("--project", o.Machine.Project.Dir())
	} else {
		flag("--project", j.Project)
	}
	flag("--python", j.Python)
	if j.runsAgain() { // always with the sandbox on, since the reader did not choose otherwise
		words = append(words, "--run-commands")
	}
	return strings.Join(words, " ")
}

// verdicts gives the flags for the verdicts that the user chose or the model gave, so the command calls no model.
func (j *job) verdicts() map[replay.Choice]bool {
	chosen := map[replay.Choice]bool{}
	for c := range j.Engine.Answers() {
		if c.Event > j.Event.Position {
			continue
		}
		for _, d := range j.Engine.Explain(j.Session.Events()[c.Event-1]).Decisions {
			if d.Hook.Name == c.Hook && len(d.Answers) > 0 {
				chosen[c] = d.Verdict != nil && d.Verdict.Fires
			}
		}
	}
	if j.Bundle != "" && len(j.Hooks) == 0 && j.Engine.Options().Verdicts.Default != replay.VerdictsAsk {
		clear(chosen) // the bundle brings its own
	}
	maps.Copy(chosen, j.Engine.Options().Verdicts.Chosen)
	return chosen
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
			parts[i] = "*"
			if rest != "" {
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
