package codex

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/patch"
	"github.com/hooktui/hooktui/sessions/internal/worktree/effects"
)

// changes is what a patch that applied did, by the path of each file.
func (t *thread) changes(c *call) map[string]rawjson.Value {
	changes := map[string]rawjson.Value{}
	if c.outcome == succeeded {
		for path, change := range t.record(c.item).changes.Members() {
			changes[effects.Path(c.dir, string(path))] = change
		}
	}
	return changes
}

// rebuiltPatch is the input of a patch that makes the changes of an item.
func rebuiltPatch(changes rawjson.Value) rawjson.Value {
	var sections []string
	for path, change := range changes.Members() {
		sections = append(sections, section(string(path), change))
	}
	slices.Sort(sections)
	return commandInput(patch.Wrap(strings.Join(sections, "")))
}

func section(path string, change rawjson.Value) string {
	var text strings.Builder
	switch change.Get("type").Str() {
	case "add":
		fmt.Fprintln(&text, string(patch.Add)+path)
		for line := range strings.Lines(change.Get("content").Str()) {
			fmt.Fprintln(&text, "+"+strings.TrimSuffix(line, "\n"))
		}
	case "delete":
		fmt.Fprintln(&text, string(patch.Delete)+path)
	default:
		fmt.Fprintln(&text, string(patch.Update)+path)
		if target := change.Get("move_path").Str(); target != "" {
			fmt.Fprintln(&text, patch.MoveTo+target)
		}
		for line := range strings.Lines(change.Get("unified_diff").Str()) {
			if strings.HasPrefix(line, "@@") {
				line = "@@"
			}
			fmt.Fprintln(&text, strings.TrimSuffix(line, "\n"))
		}
	}
	return text.String()
}
