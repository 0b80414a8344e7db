package cli

import (
	"io"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/tui/internal/funnel"
)

// scanWidth is the width of a printed scan. It leaves the overview room for all its columns.
const scanWidth = 108

// printScan writes the summary and the funnels.
func printScan(w io.Writer, t *history.Totals) error {
	lines := []string{funnel.Summary(t).String(), ""}
	for _, row := range funnel.Rows(t, 0, scanWidth) {
		lines = append(lines, strings.TrimRight(row.Line.String(), " "))
	}
	text := strings.Join(lines, "\n") + "\n"
	if t.Marks != nil {
		text += gradesText(graded{"hooks", t.Marks})
	}
	_, err := io.WriteString(w, text)
	return err
}

type totalsJSON struct {
	Sessions   int                  `json:"sessions"`
	Events     int                  `json:"events"`
	Copies     int                  `json:"copied_events"`
	Unreadable []history.Unreadable `json:"unreadable,omitempty"`
	Hooks      []funnelJSON         `json:"hooks"`
	Recorded   []recordJSON         `json:"recorded"`
	Findings   []findingJSON        `json:"findings"`
	Marks      *marks.Report        `json:"marks,omitempty"`
}

type recordJSON struct {
	Command  string    `json:"command"`
	Name     string    `json:"name"`
	Suspects []string  `json:"suspects,omitempty"`
	Event    string    `json:"event"`
	Runs     int       `json:"runs"`
	Blocked  int       `json:"blocked"`
	Errors   int       `json:"errors"`
	Timeouts int       `json:"timeouts"`
	Times    timesJSON `json:"duration_ms"`
	Chars    int       `json:"delivered_chars"`
}

type timesJSON struct {
	Total  int `json:"total"`
	Median int `json:"median"`
	P95    int `json:"p95"`
	Max    int `json:"max"`
}

type findingJSON struct {
	Kind    history.Symptom `json:"kind"`
	Session string          `json:"session"`
	Event   int             `json:"event"`
	Sub     int             `json:"sub,omitempty"`
	Command string          `json:"command"`
	Detail  string          `json:"detail"`
}

type funnelJSON struct {
	Name           string           `json:"name"`
	Kind           string           `json:"kind"`
	Source         string           `json:"source"`
	Upstream       *replay.Upstream `json:"upstream,omitempty"`
	Events         int              `json:"events"`
	Fired          int              `json:"fired"`
	Passed         int              `json:"passed"`
	Unknown        int              `json:"unknown"`
	Error          int              `json:"error"`
	Skipped        map[string]int   `json:"skipped"`
	Prompts        int              `json:"prompts"`
	ClippedPrompts int              `json:"clipped_prompts"`
	Steps          []stepJSON       `json:"steps,omitempty"`
	NeverPast      *stepJSON        `json:"never_past,omitempty"`
	UnknownReasons map[string]int   `json:"unknown_reasons,omitempty"`
	Recorded       map[string]int   `json:"recorded_outcomes,omitempty"`
	Verdicts       map[string]int   `json:"verdicts,omitempty"`
	ClippedBlocks  map[string]int   `json:"clipped_blocks,omitempty"`
	PromptChars    *history.Sizes   `json:"prompt_chars,omitempty"`
	Tokens         int              `json:"estimated_tokens,omitempty"`
	Prefix         *prefixJSON      `json:"prefix,omitempty"`
	RunsNow        *runsNowJSON     `json:"runs_now,omitempty"`
}

type runsNowJSON struct {
	Runs  int       `json:"runs"`
	Times timesJSON `json:"duration_ms"`
}

type stepJSON struct {
	Step    string `json:"step"`
	Subject string `json:"subject,omitempty"`
	Skipped int    `json:"skipped"`
}

type prefixJSON struct {
	Pairs   int            `json:"pairs"`
	Same    int            `json:"same"`
	Changes map[string]int `json:"changes,omitempty"`
	Tokens  int            `json:"tokens"`
}

// printScanJSON writes the totals as one object on one line.
func printScanJSON(w io.Writer, t *history.Totals) error {
	out := totalsJSON{
		t.Sessions, t.Events, t.Copies, t.Unreadable, []funnelJSON{}, []recordJSON{}, []findingJSON{}, t.Marks,
	}
	for _, h := range t.Funnels {
		out.Hooks = append(out.Hooks, newFunnelJSON(h))
	}
	for _, r := range t.Records {
		times := timesJSON{r.Times.Total, r.Times.Median, r.Times.P95, r.Times.Max}
		out.Recorded = append(out.Recorded,
			recordJSON{r.Command, r.Name, r.Suspects, r.Event, r.Runs, r.Blocked, r.Errors, r.Timeouts, times, r.Chars})
	}
	for _, f := range t.Findings {
		at := f.Place
		out.Findings = append(out.Findings,
			findingJSON{f.Kind, at.Path, at.First.Number, at.First.Sub, f.Record.Command, f.Detail})
	}
	return printJSON(w, out)
}

func newFunnelJSON(h *history.Funnel) funnelJSON {
	out := funnelJSON{
		Name: h.Name, Upstream: h.Upstream(),
		Kind: h.Kind, Source: h.Source.String(), Events: h.Total(history.Events),
		Fired:          h.Total(history.Fired),
		Passed:         h.Total(history.Passed),
		Unknown:        h.Total(history.Unknown),
		Error:          h.Total(history.Failed),
		Skipped:        h.Breakdown(history.Skipped),
		Prompts:        h.Total(history.Prompts),
		ClippedPrompts: h.Total(history.ClippedPrompts),
		UnknownReasons: h.Breakdown(history.Unknown),
		Recorded:       h.Breakdown(history.Recorded),
		Verdicts:       h.Breakdown(history.Verdicts),
		ClippedBlocks:  h.Breakdown(history.ClippedBlocks),
		PromptChars:    h.PromptSizes(),
	}
	for _, k := range h.Counts(history.Skipped) {
		out.Steps = append(out.Steps, stepJSON{k.Reason, k.Subject, k.N})
	}
	if k := h.NeverPast(); k != nil {
		out.NeverPast = &stepJSON{k.Reason, k.Subject, k.N}
	}
	if out.PromptChars != nil {
		out.Tokens = history.Tokens(out.PromptChars.Total)
	}
	if runs, ms := h.RunsNow(); runs > 0 {
		out.RunsNow = &runsNowJSON{runs, timesJSON{ms.Total, ms.Median, ms.P95, ms.Max}}
	}
	if p := h.Prefix(); p != nil {
		out.Prefix = &prefixJSON{p.Pairs, p.Same, p.Changes, p.Tokens}
	}
	return out
}
