// Package themes names what the screen shows by role, and gives each role a look.
//
// Views say what a piece of text is ([Added], [Skipped], [Keyword]) and never which colour it has. A [Theme] is a
// plain value that maps roles to styles, and a [Scanner] finds the roles in source code. No meaning rests on
// colour alone, so the screen stays usable in the theme "none".
package themes

import (
	"fmt"
	"strings"
)

// Role is what a piece of text means. The numeric values may change between versions.
type Role uint8

// The roles of text and frames.
const (
	Plain Role = iota
	Strong
	Muted
	Faint
	Accent
	Key
	Border
	BorderFocused
	TitleFocused
	Selected     // behind the cursor of the focused pane
	SelectedIdle // behind the cursor of any other pane
	Badge
	Warning

	// The outcomes of hooks.

	Fired
	Asked
	Passed
	Skipped
	Unknown
	Failed

	// Clipped is a note about a clip, and ClipMarker the marker itself within a prompt.

	Clipped
	ClipMarker

	// Diffs. The Line and Word roles are backgrounds that code is drawn on.

	Added
	AddedLine
	AddedWord
	Removed
	RemovedLine
	RemovedWord
	Introduced
	IntroducedCode // laid over the code of an introduced construct

	// Subagent lanes.

	Lane1
	Lane2
	Lane3

	// Source code.

	Keyword
	Type
	Function
	String
	Number
	Comment
	Operator

	roleCount
)

// Color is one colour at each depth that a terminal may have. An empty field leaves the terminal's own colour.
type Color struct {
	RGB     string // "#rrggbb"
	Indexed string // "0" to "255"
	Basic   string // "0" to "15"
}

// Style is the look of a role. The zero value is the terminal's ordinary text.
type Style struct {
	Foreground, Background                  Color
	Bold, Faint, Italic, Underline, Reverse bool
}

// Theme gives each role a style. The zero value styles nothing.
type Theme struct {
	styles [roleCount]Style
}

// Style lays the styles of roles over each other: attributes add up, and a later colour replaces an earlier one.
func (t *Theme) Style(roles ...Role) Style {
	var s Style
	for _, role := range roles {
		if role >= roleCount {
			continue
		}
		over := t.styles[role]
		if over.Foreground != (Color{}) {
			s.Foreground = over.Foreground
		}
		if over.Background != (Color{}) {
			s.Background = over.Background
		}
		s.Bold = s.Bold || over.Bold
		s.Faint = s.Faint || over.Faint
		s.Italic = s.Italic || over.Italic
		s.Underline = s.Underline || over.Underline
		s.Reverse = s.Reverse || over.Reverse
	}
	return s
}

// Names lists the themes that [Named] knows.
func Names() []string { return []string{"dark", "light", "high-contrast", "none"} }

// Named returns a theme by name, in any letter case. The empty name means "dark" or "light", whichever suits the
// terminal's background; "high-contrast" follows the background too.
func Named(name string, darkBackground bool) (*Theme, error) {
	switch strings.ToLower(name) {
	case "":
		if darkBackground {
			return dark().theme(), nil
		}
		return light().theme(), nil
	case "dark":
		return dark().theme(), nil
	case "light":
		return light().theme(), nil
	case "high-contrast":
		return highContrast(darkBackground), nil
	case "none":
		return colourless(), nil
	}
	return nil, fmt.Errorf("there is no theme %q: choose from %s", name, strings.Join(Names(), ", "))
}
