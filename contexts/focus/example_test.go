package focus_test

import (
	"fmt"

	"github.com/hooktui/hooktui/contexts/focus"
)

func Example() {
	report := focus.NewConfig(focus.Document).Decide(focus.Moment{Bytes: 5 << 20})
	fmt.Println(report.Class, report.Base, "→", report.Level)
	fmt.Printf("%q\n", focus.Headings(report.Message))
	// Output:
	// warn balanced → local-first
	// ["[Claude Skills]" "Context focus: LOCAL-FIRST"]
}
