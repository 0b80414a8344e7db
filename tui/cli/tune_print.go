package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/marks"
)

// graded is how one version of the hooks did against the marks.
type graded struct {
	version string
	*marks.Report
}

// gradesText is a table with a row for each version, and then a line for each mark that a version did not meet.
func gradesText(versions ...graded) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nMARKS\tHITS\tMISSES\tFALSE ALARMS\tQUIET\tUNKNOWN")
	for _, v := range versions {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\n", v.version, v.Hits, v.Misses, v.FalseAlarms, v.Quiet, v.Unknown)
	}
	table.Flush()
	for _, v := range versions {
		for _, r := range v.Results {
			if r.Grade != marks.Hit && r.Grade != marks.Quiet {
				line := fmt.Sprintf("  %s, %s: %s: %s", v.version, strings.ReplaceAll(r.Grade, "_", " "), markName(r),
					display.Brief(r.Why, 200))
				out.WriteString(display.Line(line) + "\n")
			}
		}
	}
	return out.String()
}

// markName says which mark a result is for, as in "review at event 12 of s.jsonl".
func markName(r marks.Result) string {
	return fmt.Sprintf("%s at event %s of %s", r.Hook, r.Event, filepath.Base(r.Transcript))
}
