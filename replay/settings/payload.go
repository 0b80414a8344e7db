package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// payload is an event's stdin, with the strings that are to be replaced before a command may have it.
type payload struct {
	text    string
	root    *jsontree.Node
	changes map[*jsontree.Node]string
	// note tells the trace how it differs from what the client sent.
	note string
}

// localPayload readies a payload for a command that runs in dir. Commands act on the file that it names, so that must
// lie in dir. A file of a session that was recorded elsewhere is moved into the project, if there is one.
func localPayload(ev *sessions.Event, project *replay.Project, dir string) (*payload, error) {
	p := &payload{text: string(ev.Payload()), changes: map[*jsontree.Node]string{}}
	var err error
	if p.root, err = jsontree.Parse(p.text); err != nil {
		return nil, fmt.Errorf("the payload cannot be read: %w", err)
	}
	locate := func(recorded string) string {
		if project != nil && !within(dir, recorded) {
			if relative, ok := project.Locate(ev, recorded); ok {
				return filepath.Join(dir, relative)
			}
		}
		return recorded
	}
	response := p.root.Get("tool_response")
	members := slices.Concat(p.root.Get("tool_input").Members(), response.Members(), response.Get("file").Members())
	for _, n := range members {
		if n.Str() == "" || n.Key != "file_path" && n.Key != "notebook_path" && n.Key != "filePath" {
			continue
		}
		file := locate(n.Str())
		if !within(dir, file) {
			return nil, fmt.Errorf("the event's file %s lies outside the project, %s (--project)", n.Str(), dir)
		}
		if file != n.Str() {
			p.changes[n], p.note = file, "; the payload names the project's copy of the file, "+file
			if cwd := p.root.Get("cwd"); cwd != nil {
				p.changes[cwd] = locate(cwd.Str())
			}
		}
	}
	return p, nil
}

// stdin is the payload with its changes made, and with transcript as its transcript_path.
func (p *payload) stdin(transcript string) string {
	quote := func(text string) string { return string(node.Text(text).JSON()) }
	named := p.root.Get("transcript_path")
	if named != nil {
		p.changes[named] = transcript
	}
	text := p.text
	lastFirst := func(a, b *jsontree.Node) int { return cmp.Compare(b.Start, a.Start) }
	for _, n := range slices.SortedFunc(maps.Keys(p.changes), lastFirst) {
		text = text[:n.Start] + quote(p.changes[n]) + text[n.End:]
	}
	if named != nil {
		return text
	}
	member := `"transcript_path":` + quote(transcript) // a transcript that was read from a stream has none
	if id := p.root.Items[0]; id.Key == "session_id" {
		return text[:id.End] + "," + member + text[id.End:]
	}
	return "{" + member + "," + text[1:]
}

// within reports whether an absolute path leads into dir, with links followed. The file need not exist.
func within(dir, file string) bool {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil || !filepath.IsAbs(file) || slices.Contains(strings.Split(filepath.ToSlash(file), "/"), "..") {
		return false
	}
	for {
		if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) || file == filepath.Dir(file) {
			break
		}
		file = filepath.Dir(file)
	}
	if file, err = filepath.EvalSymlinks(file); err != nil {
		return false
	}
	relative, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(relative)
}
