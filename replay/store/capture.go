package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/sessions"
)

const (
	version = 1
	folder  = "captures"
)

// Capture is what the live hook saw of one event.
type Capture struct {
	Payload []byte
	// Lines is the length that the hook's transcript had.
	Lines          int
	Before, Script *sessions.Input
	Files          map[string]sessions.Input // a patch's other files, as they were before it
	Diffs          map[string]sessions.Diff
	Verdicts       []Verdict
	Time           time.Time
}

// Verdict is what the model answered one hook.
type Verdict struct {
	Hook   string         `json:"hook"`
	Fields map[string]any `json:"fields"`
}

// stored is a record's file.
type stored struct {
	Version  int               `json:"version"`
	Time     time.Time         `json:"time"`
	Payload  json.RawMessage   `json:"payload"`
	Lines    int               `json:"lines"`
	Before   *string           `json:"before,omitempty"`
	Script   *string           `json:"script,omitempty"`
	Files    map[string]string `json:"files,omitempty"`
	Diffs    map[string]diff   `json:"diffs,omitempty"`
	Verdicts []Verdict         `json:"verdicts,omitempty"`
}

type diff struct {
	Text string `json:"text"`
	// Compact means that ccx wrote it, within its own budget.
	Compact bool `json:"compact,omitempty"`
}

func text(in *sessions.Input) *string {
	if in == nil || !in.Known() || len(in.Text) > maxInputBytes {
		return nil
	}
	return &in.Text
}

// SaveCapture keeps a record. An input that is unknown, or too large, is left out.
func SaveCapture(r Capture) error {
	ev, err := sessions.NewEvent(r.Payload, sessions.Inputs{})
	if err != nil {
		return err
	}
	if len(r.Payload) > maxInputBytes {
		return fmt.Errorf("a payload of more than %d MiB is not captured", maxInputBytes>>20)
	}
	s := stored{
		Version: version, Time: r.Time, Payload: ev.Payload(), Lines: r.Lines, Before: text(r.Before),
		Script: text(r.Script), Files: map[string]string{}, Diffs: map[string]diff{}, Verdicts: r.Verdicts,
	}
	room := maxInputBytes
	for _, path := range slices.Sorted(maps.Keys(r.Files)) {
		if file := r.Files[path]; file.Known() && len(file.Text) <= room {
			s.Files[path], room = file.Text, room-len(file.Text)
		}
	}
	for source, d := range r.Diffs {
		if text(&d.Input) != nil {
			s.Diffs[source] = diff{d.Text, d.Compact}
		}
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(s); err != nil {
		return err
	}
	dir, err := stateDir(folder, fileName(ev.Field("session_id")))
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%020d-%d.json", r.Time.UnixNano(), os.Getpid())
	if err := disk.Create(filepath.Join(dir, name), data.Bytes()); err != nil {
		return err
	}
	if ev.Tool == "" || r.Time.UnixMicro()%pruneEvery == 0 {
		prune(dir, ev.Name == sessions.SessionStart || ev.Name == sessions.Stop)
	}
	return nil
}
