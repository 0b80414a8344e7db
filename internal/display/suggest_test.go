package display

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"only_if", "skip_if", "max_fires", "PreToolUse", "PostToolUse", "name", "kind"}
	for typed, want := range map[string]string{
		"OnlyIf": "only_if", "skip-fi": "skip_if", "maxfire": "max_fires", "post_tool_use": "PostToolUse", "knid": "kind",
	} {
		if got := NearestName(typed, known); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
	if NearestName("a", nil) != "" || NearestName("", known) == "" {
		t.Error("there is a suggestion exactly when a name is known")
	}
}

func TestLikely(t *testing.T) {
	known := []string{"only_if", "skip_if", "max_fires", "name", "kind", "tool", "py"}
	for typed, want := range map[string]string{
		"knd": "kind", "knid": "kind", "skip": "skip_if", "tool_name": "tool", "MaxFire": "max_fires",
		"type": "", "timeout": "", "ky": "", "x": "", "": "",
	} {
		if got := LikelyName(typed, known); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
