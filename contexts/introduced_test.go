package contexts

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/astdiff"
)

func TestAMissIsExplainedOnlyForAReader(t *testing.T) {
	c, s := NewIntroduced(astdiff.Pattern("print($X)")), edit(t, "a.py", "pass", `print("coupon", v)`)
	if content, _ := c.Content(s); !strings.Contains(content.Detail, "`print($$$)` matches") {
		t.Errorf("got %q", content.Detail)
	}
	s.Brief = true
	if content, _ := c.Content(s); content.Detail != "" {
		t.Errorf("a brief caller got %q", content.Detail)
	}
}
