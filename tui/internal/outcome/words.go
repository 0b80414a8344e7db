package outcome

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Class is how near a session is to being too large.
type Class uint8

// The classes, smallest first.
const (
	OK Class = iota
	Warn
	Critical
)

// ClassOf is the class that a focus report names.
func ClassOf(name string) Class {
	switch name {
	case focus.Warn:
		return Warn
	case focus.Critical:
		return Critical
	}
	return OK
}

// Role is the class's colour.
func (c Class) Role() themes.Role {
	return [...]themes.Role{themes.Passed, themes.Warning, themes.Failed}[c]
}

// Word names the class.
func (c Class) Word() styled.Line {
	return styled.Of(c.Role(), [...]string{focus.OK, focus.Warn, focus.Critical}[c])
}

// Sign marks the prompt at which the session rose to the class.
func (c Class) Sign() styled.Line { return styled.Of(c.Role(), [...]string{" ", "△", "▲"}[c]) }

// Crossing is the sign with its word, and a space after it. It is empty for [OK].
func (c Class) Crossing() styled.Line {
	if c == OK {
		return nil
	}
	return styled.Join(c.Sign(), styled.Space(1), c.Word(), styled.Space(1))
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

// Status is that of a block or a prompt context, in its colour.
func Status(status string) styled.Line {
	role := themes.Muted
	switch status {
	case blocks.Rendered:
		role = themes.Plain
	case blocks.Error:
		role = themes.Failed
	case blocks.Evicted:
		role = themes.Clipped
	case contexts.BlockUnknown:
		role = themes.Unknown
	}
	return styled.Of(role, status)
}

// Level shows a base level and the one in effect.
func Level(base, level string) styled.Line {
	role := themes.Plain
	if level != base {
		role = themes.Warning
	}
	return styled.Join(styled.Brief(themes.Plain, base), styled.Of(themes.Muted, " → "), styled.Brief(role, level))
}

// Health is the colour and the word for what a problem makes of its hook.
func Health(p replay.Problem) (themes.Role, string) {
	if p.Dead {
		return themes.Failed, "Dead"
	}
	return themes.Warning, "Doubtful"
}

// Finding is a problem in plain sentences.
func Finding(p replay.Problem) string {
	_, word := Health(p)
	return strings.TrimSpace(word + ": " + p.Cause + " " + p.Fix)
}

// StandIn is the text that a decision's message has in place of the reasoning of a model that was not asked, or "".
func StandIn(d *replay.Decision) string {
	v := d.Verdict
	if v == nil || v.Origin != replay.OriginAssumed && v.Origin != replay.OriginChosen {
		return ""
	}
	if text, _ := v.Fields["reasoning"].(string); strings.Contains(d.Message, text) {
		return text
	}
	return ""
}

// Idle says that a verdict was set for a hook that stopped before the model, for that reason or for none.
func Idle(c replay.Choice, fires bool, reason string) string {
	flag := "--pass"
	if fires {
		flag = "--fire"
	}
	text := fmt.Sprintf("%s %s@%d changes nothing, as no model is asked there", flag, c.Hook, c.Event)
	if reason != "" {
		text += " (" + reason + ")"
	}
	return text
}
