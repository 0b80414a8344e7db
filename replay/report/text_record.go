package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// briefChars is how much of a recorded text is shown, unless every trace is wanted.
const briefChars = 200

// recorded writes one run of the transcript. whose names its hook, or is "".
func (t *textWriter) recorded(indent int, run sessions.HookRun, whose string) {
	var status, took string
	if run.ExitCode != nil {
		status = fmt.Sprintf("exit %d", *run.ExitCode)
	}
	if run.Duration > 0 {
		took = run.Duration.Round(time.Millisecond).String()
	}
	said := run.Message
	if note, cut := hookreply.ReadNote(said); cut {
		said, _, _ = strings.Cut(note.Preview, "\n")
	}
	if run.Outcome != sessions.RunRewrote {
		said = cmp.Or(said, run.Stdout, run.Stderr)
	}
	t.line(indent, "recorded: %s", words(run.Words(), whose, t.brief(said), status, took))
	t.extras(indent+2, engine.ExtrasOf(run), run.Message)
}

// brief is the start of a text, unless every trace is wanted. Exports want it whole, since a cut secret is not masked.
func (t *textWriter) brief(text string) string {
	if t.everyTrace {
		return py.Squash(text)
	}
	return display.Brief(text, briefChars)
}

// extras writes what a reply carried beside its message.
func (t *textWriter) extras(indent int, e replay.Extras, message string) {
	for _, part := range [][2]string{
		{"new input", e.UpdatedInput}, {"new output", e.UpdatedOutput}, {"context", e.Context},
		{"for the person", e.ForPerson},
	} {
		if title, text := part[0], part[1]; text != "" && text != message {
			t.excerpt(indent, title, text)
		}
	}
}

// excerpt writes a text whole if every trace is wanted, and otherwise its start.
func (t *textWriter) excerpt(indent int, title, text string) {
	if t.everyTrace {
		t.line(indent, "%s:", title)
		t.quote(indent, text)
	} else {
		t.line(indent, "%s: %s", title, display.Brief(hookreply.Kept(text), briefChars))
	}
}

func (t *textWriter) doubts(ev *sessions.Event) {
	doubts := ev.Doubts()
	for _, key := range slices.Sorted(maps.Keys(doubts)) {
		t.line(2, "%s is uncertain: %s", key, doubts[key])
	}
}

// effect writes what the replies come to, unless stdout says it or there is nothing to say.
func (t *textWriter) effect(r *replay.Result) {
	effect, origin := effect(r)
	standalone := slices.ContainsFunc(r.Decisions, func(d replay.Decision) bool { return d.Hook.Standalone })
	if effect != "" && effect != replay.EffectNone && (standalone || origin == "recorded") {
		t.line(2, "effect: %s (%s)", effect, origin)
	}
}

func (t *textWriter) delivered(ev *sessions.Event) {
	copies := map[string]int{}
	for _, d := range ev.Delivered() {
		copies[d.Text]++
		if copies[d.Text] > 1 { // as a stop's block by JSON, which comes as feedback and as an error
			t.line(2, "in the recorded session, the model got the same %s %s", size(d), nthTime(copies[d.Text]))
			continue
		}
		t.excerpt(2, "in the recorded session, the model got "+size(d), d.Text)
		if t.everyTrace && d.Whole != "" {
			lost := strings.TrimPrefix(strings.TrimSpace(d.Whole), d.Preview)
			t.excerpt(2, "in the recorded session, it did not get", lost)
		}
	}
}

func nthTime(n int) string {
	if n == 2 {
		return "a second time"
	}
	return fmt.Sprintf("again (%d times so far)", n)
}

// size says how much of a text the model got, such as "1,987 of 12,800 characters (10,813 cut)".
func size(d sessions.Delivery) string {
	if d.Clipped == 0 {
		return display.Count(d.Chars, "character")
	}
	about := ""
	if d.Estimated {
		about = "about "
	}
	return fmt.Sprintf("%s of %s%s characters (%s cut)",
		display.Thousands(d.Chars-d.Clipped), about, display.Thousands(d.Chars), display.Thousands(d.Clipped))
}
