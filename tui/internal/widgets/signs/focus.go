package signs

import (
	"fmt"

	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// ClassRole is the colour of a session's size class.
func ClassRole(c outcome.Class) themes.Role {
	return [...]themes.Role{themes.Passed, themes.Warning, themes.Failed}[c]
}

// ClassWord names a size class.
func ClassWord(c outcome.Class) styled.Line {
	return styled.Of(ClassRole(c), [...]string{focus.OK, focus.Warn, focus.Critical}[c])
}

// ClassSign marks the prompt at which the session rose to a size class.
func ClassSign(c outcome.Class) styled.Line {
	return styled.Of(ClassRole(c), [...]string{" ", "△", "▲"}[c])
}

// Crossing is the sign of a size class with its word, and a space after it. It is empty for [outcome.OK].
func Crossing(c outcome.Class) styled.Line {
	if c == outcome.OK {
		return nil
	}
	return styled.Join(ClassSign(c), styled.Space(1), ClassWord(c), styled.Space(1))
}

// Bytes is a size in binary units. It rounds down, so that a size below a threshold never reads as that threshold.
func Bytes(n int64) string {
	unit, name := int64(1<<10), "KiB"
	switch {
	case n < unit:
		return fmt.Sprint(n, " B")
	case n >= 1<<30:
		unit, name = 1<<30, "GiB"
	case n >= 1<<20:
		unit, name = 1<<20, "MiB"
	}
	return fmt.Sprintf("%d.%d %s", n/unit, n%unit*10/unit, name)
}

// Level shows a base level and the one in effect.
func Level(base, level string) styled.Line {
	role := themes.Plain
	if level != base {
		role = themes.Warning
	}
	return styled.Join(styled.Brief(themes.Plain, base), styled.Of(themes.Muted, " → "), styled.Brief(role, level))
}
