package terminal

import (
	"strings"
	"testing"
)

func TestTheTerminalGetsAllOrNothing(t *testing.T) {
	var out strings.Builder
	if _, err := throughTerminal(&out, "a\x1b\a"); err != nil || out.String() != "\x1b]52;c;YRsH\a" {
		t.Errorf("%q, %v", out.String(), err)
	}
	out.Reset()
	if _, err := throughTerminal(&out, strings.Repeat("a", 74_995)); err == nil ||
		!strings.Contains(err.Error(), "74,994") || out.Len() > 0 {
		t.Errorf("%d bytes, %v", out.Len(), err)
	}
}
