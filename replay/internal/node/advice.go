package node

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
)

// advice names the known word that name stands for or, where none is likely, all of them.
func advice(name string, known []string) string {
	if meant := cmp.Or(synonym(name, known), display.LikelyName(name, known)); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return "it is one of " + strings.Join(slices.Compact(slices.Sorted(slices.Values(known))), ", ")
}

// synonym knows the words that settings.json, CI files and habit suggest in place of ours.
func synonym(name string, known []string) string {
	for _, words := range [][]string{
		{"kind", "type"},
		{"name", "id", "title"},
		{"events", "on", "trigger"},
		{"only_if", "if", "matcher", "match", "condition", "conditions"},
		{"skip_if", "unless", "except", "exclude"},
		{"message", "msg", "text", "reason"},
		{"reason", "message"},
		{"regex", "pattern"},
		{"pattern", "regex"},
		{"file_path", "path", "glob", "files"},
		{"block", "deny"},
	} {
		if slices.Contains(words[1:], fold(name)) && slices.Contains(known, words[0]) {
			return words[0]
		}
	}
	return ""
}
