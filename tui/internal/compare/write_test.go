package compare

import (
	"strings"
	"testing"
)

func TestAnUnknownSideIsNotSaidToSendNothing(t *testing.T) {
	asked, unknown := &Ending{Outcome: "passed", Asked: true}, &Ending{Outcome: "unknown", Reason: "missing_input"}
	for _, d := range []Difference{{Old: asked, New: unknown}, {Old: unknown, New: asked}} {
		var out strings.Builder
		if err := (Report{Differences: []Difference{d}}).Text(&out); err != nil || !strings.Contains(out.String(), "prompt: known on one side only") {
			t.Errorf("%v:\n%s", err, &out)
		}
	}
}
