package syntax

import (
	"testing"

	"github.com/hooktui/hooktui/astdiff/internal/langs"
)

func TestAGrammarWithANewerABIIsRefused(t *testing.T) {
	if _, err := load(langs.Find("py"), 12); err == nil {
		t.Error("Python's grammar was loaded under a limit below its ABI")
	}
	for _, l := range langs.All {
		if l.Module != "" && Load(l.Key) == nil {
			t.Errorf("the %s grammar has an ABI above %d: describe its layout in runtime.h", l.Name, maxABI)
		}
	}
}
