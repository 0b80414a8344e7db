package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/inline"
)

// Tests writes a line for each inline test and then the totals, as captain-hook does.
func Tests(w io.Writer, results []inline.Result) error {
	var out strings.Builder
	count := map[string]int{}
	for _, r := range results {
		count[r.Status]++
		line := fmt.Sprintf("  %-5s %s", strings.ToUpper(r.Status), r.ID)
		if r.Reason != "" {
			line += ": " + r.Reason
		}
		out.WriteString(display.Line(line) + "\n")
	}
	fmt.Fprintf(&out, "\n%d tests: %d passed, %d failed, %d errors, %d skipped\n",
		len(results), count[inline.Pass], count[inline.Fail], count[inline.Error], count[inline.Skip])
	_, err := io.WriteString(w, out.String())
	return err
}

// TestsJSON writes one object a line for each inline test.
func TestsJSON(w io.Writer, results []inline.Result) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, r := range results {
		err := encoder.Encode(struct {
			ID       string `json:"id"`
			Status   string `json:"status"`
			Expected string `json:"expected"`
			Reason   string `json:"reason"`
			Source   string `json:"source"`
			Why      string `json:"why,omitempty"`
		}{r.ID, r.Status, r.Expected, r.Reason, r.Source.String(), r.Why})
		if err != nil {
			return err
		}
	}
	return nil
}
