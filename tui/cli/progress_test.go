package cli

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTheBarGivesWayToNoticesAndGoesAway(t *testing.T) {
	var out strings.Builder
	bar := newProgressBar(&out, "scan")
	bar.drawn = time.Time{}
	bar.Set(1, 2)
	fmt.Fprintln(bar, "notice")
	bar.Set(2, 2)
	if want := "\rscan ████████████░░░░░░░░░░░░  50%\r\x1b[Knotice\n"; out.String() != want {
		t.Errorf("got %q", &out)
	}
}
