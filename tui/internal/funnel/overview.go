package funnel

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	silentWords = "A hook that succeeds in silence leaves no record, so those runs are not counted."
	tagWidth    = 12
)

type tag struct {
	words string
	role  themes.Role
}

var tags = map[history.Symptom]tag{
	history.StopLoop:        {"Stop loop", themes.Failed},
	history.FailingOpen:     {"Fails open", themes.Failed},
	history.Timeout:         {"Timeout", themes.Failed},
	history.CutContext:      {"Text cut", themes.Clipped},
	history.Slow:            {"Slow", themes.Warning},
	history.RepeatedContext: {"Repeated", themes.Warning},
	history.UnseenOutput:    {"Not seen", themes.Warning},
}

// Overview draws what was recorded in width cells: the hooks that stand out, the findings, and a table of all hooks.
func Overview(o history.Overview, order Order, width int) (rows []Row) {
	say := func(line styled.Line) {
		for _, part := range styled.Hang(styled.Space(1), line, width) {
			rows = append(rows, Row{Line: part})
		}
	}
	if len(o.Records) == 0 {
		say(styled.Of(themes.Muted, "No run of a hook was recorded. "+silentWords))
		return rows
	}
	if line := leaders(o.Records); len(line) > 0 {
		say(line)
	}
	for _, f := range o.Findings {
		rows = append(rows, findingRows(f, width)...)
	}
	if len(rows) > 0 {
		rows = append(rows, Row{})
	}
	rows = append(append(rows, newTable(o.Records, order, width).rows()...), Row{})
	say(styled.Of(themes.Muted, silentWords+" Chars is the text that the model got. Bars show the ▾ column."))
	if slices.ContainsFunc(o.Records, unnamed) {
		say(styled.Of(themes.Muted, "(not named): the transcript does not say which hook it was."))
	}
	return rows
}

func unnamed(r *history.Record) bool { return r.Command == "" }

// leaders names the hook that blocked most, and the one with the slowest run.
func leaders(all []*history.Record) styled.Line {
	lead := func(title string, c column) styled.Line {
		sorted := c.sorted(all)
		most := c.value(sorted[0])
		if most == 0 {
			return nil
		}
		tied := slices.DeleteFunc(sorted, func(r *history.Record) bool { return c.value(r) < most })
		if named := slices.DeleteFunc(slices.Clone(tied), unnamed); len(named) > 0 {
			tied = named // a row with no name can be several hooks
		}
		names, figure := tied[0].Name, c.format(most)
		switch {
		case len(tied) > 2:
			names, figure = names+" and "+display.Count(len(tied)-1, "other"), figure+" each"
		case len(tied) == 2:
			names, figure = names+" and "+tied[1].Name, figure+" each"
		}
		return styled.Join(styled.Of(themes.Muted, title+" "), styled.Of(themes.Strong, names),
			styled.Of(themes.Plain, " ("+figure+")"))
	}
	return styled.List(lead("Most blocks:", columns[byBlocks]), lead("Slowest run:", columns[byWorst]))
}

func findingRows(f history.Finding, width int) (rows []Row) {
	lead := styled.Join(styled.Space(1), styled.Of(tags[f.Kind].role, tags[f.Kind].words).Fit(tagWidth))
	for _, line := range styled.Hang(lead, styled.Of(themes.Plain, f.Detail), width) {
		rows = append(rows, Row{Line: line})
	}
	rows[0] = rowOf(f.Record, rows[0].Line, []history.Place{f.Place})
	rows[0].Label = tags[f.Kind].words + ", worst case · " + f.Record.Name
	return rows
}

func rowOf(r *history.Record, line styled.Line, places []history.Place) Row {
	return Row{Line: line, Hook: r.Hook, Record: r, Label: r.Name + " · recorded at " + r.Event,
		Filter: "event:" + r.Event, Places: places}
}

// Details has what a narrow table leaves out about the row's hook. It is empty for a row of a funnel.
func (row Row) Details() styled.Line {
	r := row.Record
	if r == nil {
		return nil
	}
	var parts []styled.Line
	if r.Times.Total > 0 {
		parts = append(parts, styled.Of(themes.Plain, "total "+history.Took(r.Times.Total)+", median "+
			history.Took(r.Times.Median)+", p95 "+history.Took(r.Times.P95)))
	}
	who := r.Command
	if len(r.Suspects) > 0 {
		who = "perhaps " + strings.Join(r.Suspects, ", ")
	}
	return styled.List(append(parts, styled.Brief(themes.Muted, who))...)
}
