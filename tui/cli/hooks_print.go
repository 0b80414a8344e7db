package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
)

// printHooks writes each hook with its problems under it, and then the totals.
func printHooks(w io.Writer, l hookset.Listing) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) {
		fmt.Fprintln(out, strings.TrimRight(display.Line(fmt.Sprintf(format, args...)), " "))
	}
	marks := map[string]string{"ok": "✓", "doubtful": "?", "dead": "✗"}
	problem := func(p replay.Problem, under replay.Source) {
		label := hookset.Health(p)
		if p.Source != under && p.Source.File != "" {
			label += " at " + p.Source.String()
		}
		line("    %s: %s", label, p.Cause)
		if p.Fix != "" {
			line("    fix: %s", p.Fix)
		}
	}
	for _, listed := range l.Hooks {
		h := listed.Hook
		line("%s %s  %s  %s  %s", marks[hookset.Health(listed.Problems...)], h.Name, h.Kind,
			strings.Join(h.Events, "|"), h.Source)
		if h.Summary != "" {
			line("    │ %s", h.Summary)
		}
		for _, p := range listed.Problems {
			problem(p, h.Source)
		}
	}
	for _, p := range l.Problems {
		line("%s %s", marks[hookset.Health(p)], p.Source)
		problem(p, p.Source)
	}
	for _, skipped := range l.NotLoaded {
		line("- %s", skipped.Path)
		line("    not loaded: %s", skipped.Why)
	}
	line("")
	if len(l.Unrecorded) > 0 {
		line("Transcripts record few or none of these events, so a replay has little to show for them: %s.",
			strings.Join(l.Unrecorded, ", "))
	}
	for _, note := range l.Notes {
		line("%s", note)
	}
	line("%s", listingTotals(l))
	return out.Flush()
}

func listingTotals(l hookset.Listing) string {
	text := display.Count(len(l.Hooks), "hook")
	dead, doubtful := l.Tally()
	text += fmt.Sprintf(", %d dead, %d doubtful", dead, doubtful)
	if len(l.NotLoaded) > 0 {
		text += fmt.Sprintf(", %d not loaded", len(l.NotLoaded))
	}
	return text
}

type listedJSON struct {
	Name     string        `json:"name"`
	Kind     string        `json:"kind"`
	Events   []string      `json:"events"`
	Source   string        `json:"source"`
	Summary  string        `json:"summary,omitempty"`
	Status   string        `json:"status"`
	Problems []problemJSON `json:"problems,omitempty"`
}

type problemJSON struct {
	Status string `json:"status"`
	Source string `json:"source"`
	Cause  string `json:"cause"`
	Fix    string `json:"fix,omitempty"`
}

// printHooksJSON writes the listing as one object.
func printHooksJSON(w io.Writer, l hookset.Listing) error {
	problems := func(all []replay.Problem) (out []problemJSON) {
		for _, p := range all {
			out = append(out, problemJSON{hookset.Health(p), p.Source.String(), p.Cause, p.Fix})
		}
		return out
	}
	hooks := []listedJSON{}
	for _, listed := range l.Hooks {
		h := listed.Hook
		hooks = append(hooks, listedJSON{
			h.Name, h.Kind, append([]string{}, h.Events...), h.Source.String(), h.Summary,
			hookset.Health(listed.Problems...), problems(listed.Problems),
		})
	}
	dead, doubtful := l.Tally()
	return printJSON(w, struct {
		Hooks      []listedJSON        `json:"hooks"`
		Problems   []problemJSON       `json:"problems,omitempty"`
		NotLoaded  []hookset.NotLoaded `json:"not_loaded,omitempty"`
		Unrecorded []string            `json:"unrecorded_events,omitempty"`
		Notes      []string            `json:"notes,omitempty"`
		Dead       int                 `json:"dead"`
		Doubtful   int                 `json:"doubtful"`
	}{hooks, problems(l.Problems), l.NotLoaded, l.Unrecorded, l.Notes, dead, doubtful})
}
