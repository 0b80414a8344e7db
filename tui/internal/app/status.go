package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// status says how the workspace stands, in the header and in the notices.
type status struct {
	ws        *workspace.Workspace
	following bool
	mark      string // of the selected decision, in words
}

// nameRoom is the width that the program's and the session's names keep, before facts give way.
const nameRoom = 24

// header names the session on the left, and on the right has as many facts about the replay as fit.
func (s status) header(width int) styled.Line {
	name := styled.Of(themes.Badge, " hooktui ")
	if s.ws.Session() == nil {
		return name
	}
	if s.ws.Broken() != nil {
		return brokenHeader(s.ws.Broken(), width)
	}
	project := styled.Brief(themes.Strong, py.Base(s.ws.Session().Root()))
	name = styled.Join(name, styled.Space(1), styled.List(project, styled.Brief(themes.Muted, s.ws.Session().Title())))
	all := s.facts(s.ws.HookSet().Label)
	if styled.List(all...).Width()+nameRoom > width {
		all = s.facts("")
	}
	var facts styled.Line
	for _, fact := range all {
		if more := styled.List(facts, fact); more.Width()+nameRoom <= width {
			facts = more
		}
	}
	return styled.Spread(name, styled.Join(styled.Space(1), facts), width-1)
}

// brokenHeader gives the whole line to the first mistake of a save that did not load.
func brokenHeader(err error, width int) styled.Line {
	first, _, _ := strings.Cut(err.Error(), "\n")
	mistake := styled.Brief(themes.Failed, first)
	if broken, ok := errors.AsType[*workspace.BrokenError](err); ok {
		p := broken.Problems[0]
		p.Source.File = filepath.Base(p.Source.File)
		place := styled.Brief(themes.Failed, p.Source.String()+":")
		mistake = styled.Join(place, styled.Space(1), styled.Brief(themes.Plain, p.Cause))
	}
	hint := styled.Join(styled.Of(themes.Key, " "+noticesKey), styled.Of(themes.Muted, " more"))
	line := styled.Join(styled.Of(themes.Failed, " ✗ "), mistake)
	kept := styled.Join(styled.Of(themes.Warning, " showing the last good save"), hint)
	if line.Width()+kept.Width() < width {
		hint = kept
	}
	return styled.Spread(line, hint, width-1)
}

// facts lists what the header says about the replay, the most important first. The label says where the hooks are
// from, and may be empty.
func (s status) facts(label string) []styled.Line {
	run := s.ws.Run()
	if run == nil {
		return []styled.Line{styled.Of(themes.Accent, "loading hooks…")}
	}
	var facts []styled.Line
	add := func(holds bool, role themes.Role, text string) {
		if holds {
			facts = append(facts, styled.Of(role, text))
		}
	}
	o, activity := run.Engine.Options(), s.activity()
	flips, answers, changes := len(o.Verdicts.Chosen), len(o.Verdicts.Answers), len(run.Changes())
	add(s.mark != "", themes.Accent, "marked: "+s.mark)
	add(s.following, themes.Added, "● following")
	add(activity != "", themes.Accent, activity)
	add(flips > 0, themes.Warning, display.Count(flips, "flip"))
	add(answers > 0, themes.Asked, display.Count(answers, "answer"))
	add(len(o.Toggles) > 0, themes.Warning, display.Count(len(o.Toggles), "block")+" switched")
	add(changes > 0, themes.Accent, signs.Changed+" "+display.Thousands(changes)+" changed")
	facts = append(facts, s.hooks(label))
	if n := len(s.transcriptNotices()) + len(s.ws.Notices()); n > 0 {
		count := styled.Of(themes.Warning, " "+display.Count(n, "notice"))
		facts = append(facts, styled.Join(styled.Of(themes.Key, noticesKey), count))
	}
	release := replay.Release(run.Engine.Hooks(), o.Upstream)
	real := slices.ContainsFunc(run.Engine.Hooks(), func(h *replay.Hook) bool { return h.Decider != nil })
	add(real, themes.Muted, "captain-hook "+release)
	add(release != "" && !real, themes.Muted, "modelled on "+release)
	asks := slices.ContainsFunc(run.Engine.Hooks(), (*replay.Hook).AsksModel)
	add(asks, themes.Muted, "verdicts: "+cmp.Or(o.Verdicts.Default, replay.VerdictsRecorded))
	return facts
}

// activity names the work that is under way, or is "".
func (s status) activity() string {
	switch run, job := s.ws.Run(), s.ws.Job(); {
	case s.ws.Asking():
		return "asking the model… @ cancels"
	case job != nil && job.Event == nil:
		return fmt.Sprintf("running %d of %d · esc cancels", job.Done, job.Total)
	case job != nil:
		return fmt.Sprintf("running %.0f s · esc cancels", time.Since(job.Began).Seconds())
	case s.ws.Cancellable():
		return fmt.Sprintf("replaying %d%% · esc cancels", 100*run.Done()/len(run.Events()))
	case !run.Finished():
		return fmt.Sprintf("replaying %d%%", 100*run.Done()/len(run.Events()))
	case s.ws.Reloading():
		return "loading hooks…"
	case s.ws.Comparing():
		return "comparing…"
	}
	return ""
}

// hooks counts the hooks, as in "3 hooks from gates.yaml".
func (s status) hooks(label string) styled.Line {
	set := s.ws.HookSet()
	count := styled.Of(themes.Muted, display.Count(len(set.Hooks), "hook"))
	switch {
	case set.Examples:
		return styled.Of(themes.Warning, display.Count(len(set.Hooks), "example hook"))
	case len(set.Hooks) == 0:
		return styled.Of(themes.Muted, "no hooks loaded")
	case label == "":
		return count
	}
	first, rest, several := strings.Cut(label, ", ")
	source := styled.Brief(themes.Plain, first).TruncateLeft(nameRoom)
	if several {
		source = styled.Join(source, styled.Of(themes.Muted, fmt.Sprintf(" +%d", 1+strings.Count(rest, ", "))))
	}
	return slices.Concat(count, styled.Of(themes.Muted, " from "), source)
}

func (s status) transcriptNotices() []sessions.Notice {
	if s.following {
		return follow.Notices(s.ws.Session())
	}
	return s.ws.Session().Notices()
}

// showNotices opens the sheet of notices. The mistakes of a broken save come first.
func (s status) showNotices(w *window) {
	aboutHooks, aboutTranscript := s.ws.Notices(), s.transcriptNotices()
	if err := s.ws.Broken(); err != nil {
		const lead = "The last save did not load, so the screen shows the hooks as they were:\n"
		aboutHooks = append([]string{lead + err.Error()}, aboutHooks...)
	}
	if len(aboutHooks)+len(aboutTranscript) == 0 {
		w.toast = "The hooks and the transcript were read without a fault"
	} else {
		w.open(sheet.Notices(noticesKey, aboutHooks, aboutTranscript))
	}
}
