package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
)

// comparisonChecks has a check for each difference, and one for each hook that has none or has unknown decisions.
// A check fails only if it makes the exit status 1.
func comparisonChecks(r history.Report, failOn []string) (checks []check) {
	failsIf := map[bool]string{true: inline.Fail, false: inline.Skip}
	for _, h := range r.Hooks {
		source := sourceOf(cmp.Or(h.Source, h.OldSource))
		for _, d := range r.Differences {
			if d.Hook == h.Name && d.Status == h.Status {
				alone := history.Report{Differences: []history.Difference{d}}
				c := differenceCheck(d)
				c.source, c.status = source, failsIf[alone.Fails(failOn) || isUnknown(d) && failsUnknown(failOn)]
				checks = append(checks, c)
			}
		}
		if len(h.Outdated) > 0 {
			checks = append(checks, check{
				name: h.Name + ": project files", source: source, status: inline.Skip,
				message: "not compared: it " + outcome.Outdated(h.Outdated),
			})
		}
		if h.Unknown > 0 {
			checks = append(checks, check{
				name: h.Name, source: source, status: failsIf[failsUnknown(failOn)],
				message: "unknown on both sides, and so not compared: " + display.Count(h.Unknown, "decision"),
			})
		} else if h.Different == 0 {
			checks = append(checks, check{name: h.Name, source: source, status: inline.Pass})
		}
	}
	if r.Unreadable > 0 {
		checks = append(checks, check{
			name: "sessions", status: inline.Error,
			message: "could not be read: " + display.Count(r.Unreadable, "file"),
		})
	}
	return checks
}

func failsUnknown(failOn []string) bool { return slices.Contains(failOn, history.FailUnknown) }

func isUnknown(d history.Difference) bool {
	return slices.ContainsFunc([]*history.Ending{d.Old, d.New}, func(e *history.Ending) bool {
		return e != nil && e.Outcome == string(replay.Unknown)
	})
}

func differenceCheck(d history.Difference) check {
	var text strings.Builder
	out := comparisonText{bufio.NewWriter(&text)}
	out.difference(d)
	_ = out.Flush() // a builder takes all
	message, detail, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
	event := strings.Join(strings.Fields(d.Name+" "+d.Tool+" "+display.Brief(d.Label, 100)), " ")
	return check{
		name:    fmt.Sprintf("%s at event %s of %s", d.Hook, sessions.EventID{Number: d.Event, Sub: d.Sub}, d.Session),
		message: message, detail: strings.TrimSpace(event + "\n" + detail),
	}
}

// sourceOf reads file:line, or a file alone.
func sourceOf(text string) replay.Source {
	colon := strings.LastIndexByte(text, ':')
	line, err := strconv.Atoi(text[colon+1:])
	if colon < 0 || err != nil {
		return replay.Source{File: text}
	}
	return replay.Source{File: text[:colon], Line: line}
}
