package contexts

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/astdiff"
)

func TestAMissIsExplainedOnlyForAReader(t *testing.T) {
	c, s := NewIntroduced(astdiff.Pattern("print($X)")), edit(t, "a.py", "pass", `print("coupon", v)`)
	applied := ApplyUnexplained(Prompt{}, s, []Context{c}, DefaultMaxLen)
	if detail := applied.Blocks[0].Detail; detail != "" {
		t.Errorf("before it was asked for: %q", detail)
	}
	applied.Explain()
	if detail := applied.Blocks[0].Detail; !strings.Contains(detail, "`print($$$)` matches") {
		t.Errorf("got %q", detail)
	}
}
