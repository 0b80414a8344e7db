package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
)

// Listing is a set of hooks, and what is wrong with them.
type Listing struct {
	Hooks []Listed
	// Problems are those of files and entries that became no hook.
	Problems  []replay.Problem
	NotLoaded []NotLoaded
	// Unrecorded are events that the hooks listen to, and that transcripts never or seldom show.
	Unrecorded []string
}

// Listed is a hook with all its problems.
type Listed struct {
	Hook     *replay.Hook
	Problems []replay.Problem
}

// NotLoaded is a file or folder of hooks that was left alone. Why is a sentence that says what would load it.
type NotLoaded struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// Tally counts the dead and the doubtful: each hook once, and each problem that belongs to no hook.
func (l Listing) Tally() (dead, doubtful int) {
	count := map[string]int{}
	for _, h := range l.Hooks {
		count[health(h.Problems...)]++
	}
	for _, p := range l.Problems {
		count[health(p)]++
	}
	return count["dead"], count["doubtful"]
}

func health(problems ...replay.Problem) string {
	switch {
	case slices.ContainsFunc(problems, func(p replay.Problem) bool { return p.Dead }):
		return "dead"
	case len(problems) > 0:
		return "doubtful"
	}
	return "ok"
}

// Hooks writes each hook with its problems under it, and then the totals.
func Hooks(w io.Writer, l Listing) error {
	t := &textWriter{out: bufio.NewWriter(w)}
	marks := map[string]string{"ok": "✓", "doubtful": "?", "dead": "✗"}
	problem := func(p replay.Problem, under replay.Source) {
		label := map[bool]string{true: "dead", false: "warning"}[p.Dead]
		if p.Source != under && p.Source.File != "" {
			label += " at " + p.Source.String()
		}
		t.line(4, "%s: %s", label, p.Cause)
		if p.Fix != "" {
			t.line(4, "fix: %s", p.Fix)
		}
	}
	for _, listed := range l.Hooks {
		h := listed.Hook
		t.line(0, "%s %s", marks[health(listed.Problems...)], words(h.Name, h.Kind, strings.Join(h.Events, "|"), h.Source.String()))
		if h.Summary != "" {
			t.line(4, "│ %s", h.Summary)
		}
		for _, p := range listed.Problems {
			problem(p, h.Source)
		}
	}
	for _, p := range l.Problems {
		t.line(0, "%s %s", marks[health(p)], p.Source)
		problem(p, p.Source)
	}
	for _, skipped := range l.NotLoaded {
		t.line(0, "- %s", skipped.Path)
		t.line(4, "not loaded: %s", skipped.Why)
	}
	t.line(0, "")
	if len(l.Unrecorded) > 0 {
		t.line(0, "Transcripts record few or none of these events, so a replay has little to show for them: %s.", strings.Join(l.Unrecorded, ", "))
	}
	t.line(0, "%s", l.totals())
	return t.Flush()
}

func (l Listing) totals() string {
	text := fmt.Sprintf("%d hooks", len(l.Hooks))
	if len(l.Hooks) == 1 {
		text = "1 hook"
	}
	dead, doubtful := l.Tally()
	if text += fmt.Sprintf(", %d dead, %d doubtful", dead, doubtful); len(l.NotLoaded) > 0 {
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

// HooksJSON writes the listing as one object.
func HooksJSON(w io.Writer, l Listing) error {
	problems := func(all []replay.Problem) (out []problemJSON) {
		for _, p := range all {
			out = append(out, problemJSON{health(p), p.Source.String(), p.Cause, p.Fix})
		}
		return out
	}
	hooks := []listedJSON{}
	for _, listed := range l.Hooks {
		h := listed.Hook
		hooks = append(hooks, listedJSON{
			h.Name, h.Kind, append([]string{}, h.Events...), h.Source.String(), h.Summary, health(listed.Problems...), problems(listed.Problems),
		})
	}
	dead, doubtful := l.Tally()
	return lineEncoder(w).Encode(struct {
		Hooks      []listedJSON  `json:"hooks"`
		Problems   []problemJSON `json:"problems,omitempty"`
		NotLoaded  []NotLoaded   `json:"not_loaded,omitempty"`
		Unrecorded []string      `json:"unrecorded_events,omitempty"`
		Dead       int           `json:"dead"`
		Doubtful   int           `json:"doubtful"`
	}{hooks, problems(l.Problems), l.NotLoaded, l.Unrecorded, dead, doubtful})
}

func lineEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
