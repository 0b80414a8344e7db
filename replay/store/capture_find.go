package store

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/sessions"
)

const note = "captured by the live hook"

// FindCaptures gives the captures of a session, oldest first. One that is damaged, or of a later version, is passed
// over: the replay then rebuilds that event, and labels it so.
func FindCaptures(sessionID string) []sessions.Capture {
	dir, err := statePath(folder, fileName(sessionID))
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir) // most sessions have none
	var all []sessions.Capture
	for _, entry := range entries {
		var s stored
		data, err := disk.ReadText(filepath.Join(dir, entry.Name()), maxSessionBytes)
		if filepath.Ext(entry.Name()) == ".json" && err == nil && json.Unmarshal([]byte(data), &s) == nil &&
			s.Version == version {
			all = append(all, s.capture())
		}
	}
	return all
}

func recorded(text *string) *sessions.Input {
	if text == nil {
		return nil
	}
	return &sessions.Input{Text: *text, Origin: sessions.Recorded, Note: note}
}

func (s stored) capture() sessions.Capture {
	c := sessions.Capture{
		Payload: s.Payload, Lines: s.Lines, Before: recorded(s.Before), Script: recorded(s.Script),
		Diffs: map[string]sessions.Diff{}, Verdicts: map[string]map[string]any{},
		Files: map[string]sessions.Input{},
	}
	for path, text := range s.Files {
		c.Files[path] = *recorded(&text)
	}
	for source, d := range s.Diffs {
		c.Diffs[source] = sessions.Diff{Input: *recorded(&d.Text), Clean: d.Text == "", Compact: d.Compact}
	}
	for _, v := range s.Verdicts {
		c.Verdicts[v.Hook] = v.Fields
	}
	return c
}
