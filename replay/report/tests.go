package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
)

// ImportError is a Python file that failed to import.
type ImportError struct {
	// Pack is "" outside a pack. Reason is the exception's type and text.
	Pack, Module, Reason string
	Source               replay.Source
}

// Tests writes a line for each import error and each inline test, and then the totals, as captain-hook does.
func Tests(w io.Writer, results []inline.Result, failures ...ImportError) error {
	if len(results)+len(failures) == 0 {
		_, err := io.WriteString(w, "No inline tests found.\n")
		return err
	}
	var out strings.Builder
	line := func(status, text string) {
		out.WriteString(display.Line(fmt.Sprintf("  %-5s %s", strings.ToUpper(status), text)) + "\n")
	}
	for _, f := range failures {
		if f.Pack != "" {
			f.Module = "[" + f.Pack + "] " + f.Module
		}
		line(inline.Error, f.Module+" failed to import: "+f.Reason)
	}
	count := map[string]int{}
	for _, r := range results {
		if count[r.Status]++; r.Reason != "" {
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
	ID       string `json:"id"`
	Status   string `json:"status"`
	Expected string `json:"expected"`
	Reason   string `json:"reason"`
	Source   string `json:"source"`
	Why      string `json:"why,omitempty"`
}

type importErrorJSON struct {
	ID     string  `json:"id"`
	Status string  `json:"status"`
	Reason string  `json:"reason"`
	Pack   *string `json:"pack"`
	Source string  `json:"source"`
}

// TestsJSON writes one object a line for each import error and each inline test, or one that says there are none.
func TestsJSON(w io.Writer, results []inline.Result, failures ...ImportError) error {
	var records []any
	for _, f := range failures {
		record := importErrorJSON{ID: f.Module, Status: "load_error", Reason: f.Reason, Source: f.Source.String()}
		if f.Pack != "" {
			record.Pack = &f.Pack
		}
		records = append(records, record)
	}
	for _, r := range results {
		records = append(records, testJSON{r.ID, r.Status, r.Expected, r.Reason, r.Source.String(), r.Why})
	}
	if len(records) == 0 {
		_, err := io.WriteString(w, `{"status":"empty","reason":"no inline tests"}`+"\n")
		return err
	}
	encoder := lineEncoder(w)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}
