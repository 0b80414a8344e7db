package cli

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/history"
)

func TestAnUnknownSideIsNotSaidToSendNothing(t *testing.T) {
	asked, unknown := &history.Ending{Outcome: "passed", Asked: true},
		&history.Ending{Outcome: "unknown", Reason: "missing_input"}
	for _, d := range []history.Difference{{Old: asked, New: unknown}, {Old: unknown, New: asked}} {
		var out strings.Builder
		if err := printComparison(&out, history.Report{Differences: []history.Difference{d}}); err != nil ||
			!strings.Contains(out.String(), "prompt: known on one side only") {
			t.Errorf("%v:\n%s", err, &out)
		}
	}
}
