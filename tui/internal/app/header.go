package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// nameRoom is the width that the program's and the session's names keep, before facts give way.
const nameRoom = 24

// header names the session on the left, and on the right has as many facts about the replay as fit.
func (m *model) header(width int) styled.Line {
	name := styled.Of(themes.Badge, " hooktui ")
	if m.session == nil {
		return name
	}
	if m.live.broken != nil {
		return brokenHeader(m.live.broken, width)
	}
	project := styled.Brief(themes.Strong, py.Base(m.session.Root()))
	name = styled.Join(name, styled.Space(1), styled.List(project, styled.Brief(themes.Muted, m.session.Title())))
	all := m.facts(m.config.HooksLabel)
	if styled.List(all...).Width()+nameRoom > width {
		all = m.facts("")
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
	if broken, ok := errors.AsType[*BrokenError](err); ok {
		p := broken.Problems[0]
		p.Source.File = filepath.Base(p.Source.File)
		mistake = styled.Join(styled.Brief(themes.Failed, p.Source.String()+":"), styled.Space(1), styled.Brief(themes.Plain, p.Cause))
	}
	hint := styled.Join(styled.Of(themes.Key, " "+noticesKey), styled.Of(themes.Muted, " more"))
	line := styled.Join(styled.Of(themes.Failed, " ✗ "), mistake)
	if kept := styled.Join(styled.Of(themes.Warning, " showing the last good save"), hint); line.Width()+kept.Width() < width {
		hint = kept
	}
	return styled.Spread(line, hint, width-1)
}

// facts come in order of importance. The label, which says where the hooks are from, may be empty.
func (m *model) facts(label string) []styled.Line {
	if m.run == nil {
		return []styled.Line{styled.Of(themes.Accent, "loading hooks…")}
	}
	var progress, changes, flips, answers, switches, notices styled.Line
	if m.judging.busy() {
		progress = styled.Of(themes.Accent, "asking the model… @ cancels")
	} else if m.running {
		progress = styled.Of(themes.Accent, "running commands…")
	} else if !m.run.Finished() {
		progress = styled.Of(themes.Accent, fmt.Sprintf("replaying %d%%", 100*m.run.Done()/len(m.session.Events())))
	} else if m.live.loading {
		progress = styled.Of(themes.Accent, "loading hooks…")
	} else if m.baseline.comparison != nil {
		progress = styled.Of(themes.Accent, "comparing…")
	}
	if n := len(m.run.Changes()); n > 0 {
		changes = styled.Of(themes.Accent, playback.ChangedSign+" "+display.Thousands(n)+" changed")
	}
	if n := len(m.run.Engine.Options().Verdicts.Chosen); n > 0 {
		flips = styled.Of(themes.Warning, display.Count(n, "flip"))
	}
	if n := len(m.run.Engine.Options().Verdicts.Answers); n > 0 {
		answers = styled.Of(themes.Asked, display.Count(n, "answer"))
	}
	if n := len(m.run.Engine.Options().Toggles); n > 0 {
		switches = styled.Of(themes.Warning, display.Count(n, "block")+" switched")
	}
	if n := len(m.transcriptNotices()) + len(m.aboutHooks); n > 0 {
		notices = styled.Join(styled.Of(themes.Key, noticesKey), styled.Of(themes.Warning, " "+display.Count(n, "notice")))
	}
	n := len(m.run.Engine.Hooks())
	hooks := styled.Of(themes.Muted, display.Count(n, "hook"))
	if m.config.Examples {
		hooks = styled.Of(themes.Warning, display.Count(n, "example hook"))
	} else if label != "" {
		hooks = slices.Concat(hooks, styled.Of(themes.Muted, " from "), styled.Brief(themes.Plain, label).TruncateLeft(nameRoom))
	}
	var release styled.Line
	if name := replay.Release(m.run.Engine.Hooks(), m.run.Engine.Options().Upstream); name != "" {
		release = styled.Of(themes.Muted, "upstream "+name)
	}
	return []styled.Line{m.tail.fact(), progress, flips, answers, switches, changes, hooks, notices, release, styled.Of(themes.Muted, "verdicts: "+cmp.Or(m.config.Verdicts, replay.VerdictsRecorded))}
}
