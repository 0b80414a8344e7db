package sessions

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

const (
	maxPayload = 128 << 20
	// payloadHead is how far into a payload its hook_event_name is looked for.
	payloadHead = 1 << 20
)

// isPayload reports whether a file starts with what a hook gets on stdin: an object with a hook_event_name.
func isPayload(file core.Handle) bool {
	// The first look settles it for nearly every transcript, without reading much.
	for _, size := range [...]int64{4 << 10, payloadHead} {
		head := make([]byte, min(file.Size, size))
		n, _ := file.ReadAt(head, 0)
		c := rawjson.At(bytes.TrimSpace(bytes.TrimPrefix(head[:n], []byte("\uFEFF"))), 0)
		for it := c.Object(); it.Next(); {
			switch string(it.Key) {
			case "hook_event_name":
				return true
			case "type", "parentUuid":
				return false
			}
		}
	}
	return false
}

// readPayload makes a session of one event, and closes the file. It follows no path in the payload: the transcript and
// the edited file have changed since the event, so they are unknown.
func readPayload(file core.Opened, project string) (*Session, error) {
	defer file.Close()
	if file.DiskPath != "" {
		disk.NoteInput(file.DiskPath)
	}
	if file.Size > maxPayload {
		return nil, fmt.Errorf("it is larger than %d MiB", maxPayload>>20)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, 0, file.Size))
	if err != nil {
		return nil, err
	}
	c := rawjson.At(bytes.TrimPrefix(data, []byte("\uFEFF")), 0)
	cwd := c.Value().Get("cwd").Str()
	if c.Err() == nil && c.Peek() == '{' {
		return nil, errors.New("it holds several payloads; give one at a time, such as the first with `jq -s '.[0]'`")
	}
	e, err := NewEvent(data, Inputs{
		Number: 1, Root: rootOf(cwd, project), NoHistory: true,
		Before: func() Input { return core.NotKnown("a payload does not hold the file as it was before the edit") },
		Diff:   func(string) Diff { return Diff{Input: core.NotKnown("a payload does not hold the diff")} },
	})
	if err != nil {
		return nil, err
	}
	e.File = file.Path
	if !slices.Contains(core.AllEventNames(), e.Name) {
		text := fmt.Sprintf("hook_event_name is %q, which is no event that hooktui knows", e.Name)
		file.Notices = append(file.Notices, Notice{File: file.Path, Text: text})
	}
	title := e.Name + " payload"
	return core.NewSession(core.Contents{
		Client: e.Client(), Path: file.Path, ID: e.Field("session_id"), Title: title, Root: e.Root(), Size: file.Size,
		Events: []*Event{e}, Turns: []Turn{{Title: title, First: 1}}, Notices: file.Notices,
	}, Options{}), nil
}

// rootOf is the top of the project if cwd lies in it, and otherwise cwd. A payload's cwd follows the shell's cd.
func rootOf(cwd, project string) string {
	if project == "" || !repo.Holds(project, cwd) {
		return cwd
	}
	root := filepath.Clean(cwd)
	for root != filepath.Dir(root) && repo.Holds(project, filepath.Dir(root)) {
		root = filepath.Dir(root)
	}
	return root
}
