package hookset

import (
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

func TestMain(m *testing.M) { fixture.RunInScratchHome(m) }
