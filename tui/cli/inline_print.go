package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/pyhooks"
)

// printTests writes a line for each import error and each inline test, and then the totals, as captain-hook does.
func printTests(w io.Writer, results []inline.Result, failures []pyhooks.Failure) error {
	if len(results)+len(failures) == 0 {
		_, err := io.WriteString(w, "No inline tests found.\n")
		return err
	}
	var out strings.Builder
	line := func(status, text string) {
		out.WriteString(display.Line(fmt.Sprintf("  %-5s %s", strings.ToUpper(status), text)) + "\n")
	}
	for _, f := range failures {
		line(inline.Error, f.String())
	}
	count := map[string]int{}
	for _, r := range results {
		count[r.Status]++
		if r.Reason != "" {
			r.ID += ": " + r.Reason
		}
		line(r.Status, r.ID)
	}
	fmt.Fprintf(&out, "\n%d tests: %d passed, %d failed, %d errors, %d skipped",
		len(results), count[inline.Pass], count[inline.Fail], count[inline.Error], count[inline.Skip])
	if len(failures) > 0 {
		fmt.Fprintf(&out, ", %d import errors", len(failures))
	}
	_, err := io.WriteString(w, out.String()+"\n")
	return err
}

type testJSON struct {
	ID       string           `json:"id"`
	Status   string           `json:"status"`
	Expected string           `json:"expected"`
	Reason   string           `json:"reason"`
	Source   string           `json:"source"`
	Why      string           `json:"why,omitempty"`
	Upstream *replay.Upstream `json:"upstream,omitempty"`
}

type importErrorJSON struct {
	ID     string  `json:"id"`
	Status string  `json:"status"`
	Reason string  `json:"reason"`
	Pack   *string `json:"pack"`
	Source string  `json:"source"`
}

// printTestsJSON writes one object a line for each import error and each inline test, or one that says there are none.
func printTestsJSON(w io.Writer, results []inline.Result, failures []pyhooks.Failure) error {
	var records []any
	for _, f := range failures {
		record := importErrorJSON{
			ID: f.Module, Status: "load_error", Reason: f.Type + ": " + f.Text, Source: f.Source.String(),
		}
		if f.Pack != "" {
			record.Pack = &f.Pack
		}
		records = append(records, record)
	}
	for _, r := range results {
		records = append(records, testJSON{r.ID, r.Status, r.Expected, r.Reason, r.Source.String(), r.Why, r.Upstream})
	}
	if len(records) == 0 {
		_, err := io.WriteString(w, `{"status":"empty","reason":"no inline tests"}`+"\n")
		return err
	}
	for _, record := range records {
		if err := printJSON(w, record); err != nil {
			return err
		}
	}
	return nil
}

func testChecks(results []inline.Result, failures []pyhooks.Failure) (checks []check) {
	for _, f := range failures {
		checks = append(checks, check{f.Module, f.Source, inline.Error, f.Type + ": " + f.Text, ""})
	}
	for _, r := range results {
		checks = append(checks, check{r.ID, r.Source, r.Status, r.Reason, r.Why})
	}
	return checks
}
