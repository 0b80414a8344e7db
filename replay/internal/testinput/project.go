package testinput

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/sessions"
)

// besidePayload are the keys of an input that are no part of its payload, or only fill a gap there.
var besidePayload = []string{"event", "skip_permissions", "transcript", "llm", "commands"}

// InProject reads the input and the files of a test at the top of a file. Its payload is as complete as a client's,
// since a script may read any of it.
func InProject(t *engine.FileTest, input node.Fields, files *node.Node) {
	whole, laid := wholePayload(input), filesOf(files)
	t.Implied = impliedEvent(input)
	if n := input.Get("event"); n.Set() {
		t.EventName = n.Choice("event", sessions.AllEventNames()...)
	}
	if name := whole.Lookup("hook_event_name"); name.Set() {
		// No hook listens to a misspelt event, so a test that expects no reply there would always pass.
		event := name.Choice("event", clients.Events()...)
		if t.EventName != "" && event != "" && t.EventName != event {
			input.Get("event").Failf("the payload is of a %s; leave \"event\" out", event)
		}
		t.EventName, name.Text = event, event
	}
	file, fixture := fileOf(input.Get("file"))
	if input.Get("file").Is(node.Map) {
		file = input.Get("file").Lookup("name").Str("fixture.txt")
	}
	payload(&engine.Hook{}, cmp.Or(t.EventName, t.Implied), file, input) // so that its mistakes are found at load
	load, diffs := transcript(input.Get("transcript")), input.Get("commands")

	t.Stage = func(event string, h *engine.Hook, project string) (*sessions.Event, map[string]string, error) {
		history, err := load(project)
		if err != nil {
			return nil, nil, err
		}
		p := whole
		if p == nil {
			p = payload(h, event, placed(project, file), input)
		}
		o := overlay{project, map[string]string{}}
		for name, text := range laid {
			o.files[name] = strings.ReplaceAll(text, engine.ProjectMark, project)
		}
		if name, ok := o.nameOf(placed(project, file)); ok && input.Get("file").Is(node.Map) {
			o.files[name] = fixture()
		}
		in := sessions.Inputs{
			Number: 1, Client: h.Client, Root: project,
			Transcript: func() sessions.Transcript { return history },
			FileBefore: func(path string) sessions.Input {
				return sessions.Input{Text: o.read(path), Origin: sessions.Recorded}
			},
			Diff: func(string) sessions.Diff { return diff(diffs) },
		}
		var ev *sessions.Event
		in.Before = func() sessions.Input { return in.FileBefore(ev.Path()) }
		if ev, err = sessions.NewEvent(completed(p, event, project), in); err != nil {
			return nil, nil, err
		}
		files := o.at(ev)
		if whole == nil {
			clients.Named(h.Client).Restate(p)
			ev, err = sessions.NewEvent(completed(p, event, project), in)
		}
		return ev, files, err
	}
}

// wholePayload reads `payload`, which is a map or JSON text. It is nil if there is none.
func wholePayload(input node.Fields) *node.Node {
	n := input.Get("payload")
	if !n.Set() {
		return nil
	}
	for _, key := range Keys {
		if input.Get(key).Set() && !slices.Contains(besidePayload, key) {
			input.Get(key).Failf("%q cannot stand beside \"payload\", which is given whole; write it in there", key)
		}
	}
	if n.Is(node.Map) {
		return n
	}
	raw := []byte(strings.TrimSpace(n.Text))
	if !json.Valid(raw) || raw[0] != '{' {
		n.Failf("a payload is a map or a JSON object, such as {hook_event_name: Stop}")
		return nil
	}
	return node.FromJSON(raw, n.Doc, n.Line)
}

func filesOf(n *node.Node) map[string]string {
	files := map[string]string{}
	if !n.Is(node.Map) {
		if n.Set() {
			n.Failf("\"files\" is a map from paths to texts, such as {src/a.py: \"x = 1\\n\"}")
		}
		return files
	}
	for i, key := range n.Keys {
		files[fileName(key)] = n.Items[i].Str("")
	}
	return files
}

func fileName(key *node.Node) string {
	name := path.Clean(strings.TrimPrefix(key.Str(""), engine.ProjectMark+"/"))
	if first, _, _ := strings.Cut(name, "/"); !filepath.IsLocal(name) || name == "." || first == ".git" {
		key.Failf("%q is no file in the project; write a relative path, such as src/a.py", key.Text)
	}
	return name
}

// FilesAfter reads what a test expects of files. Each has a text, {has: REGEX} or {exists: false}.
func FilesAfter(n *node.Node) map[string]engine.FileState {
	if !n.Is(node.Map) {
		if n.Set() {
			n.Failf("\"files_after\" is a map from paths to texts, such as {src/a.py: \"x = 1\\n\"}")
		}
		return nil
	}
	states := map[string]engine.FileState{}
	for i, key := range n.Keys {
		name, value := fileName(key), n.Items[i]
		if !value.Is(node.Map) {
			states[name] = engine.FileState{Text: value.Str("")}
			continue
		}
		f := value.Fields("has", "exists")
		absent := !f.Get("exists").Bool(true)
		if absent && f.Get("has").Set() {
			value.Failf("a file that does not exist has no text; leave out \"has\" or \"exists\"")
		}
		states[name] = engine.FileState{Absent: absent, Pattern: cmp.Or(f.Get("has").Regex(0).String(), engine.AnyText)}
	}
	return states
}

func impliedEvent(input node.Fields) string {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return input.Get(key).Set() })
	}
	switch {
	case has("output"):
		return sessions.PostToolUse
	case has("error"):
		return sessions.PostToolUseFailure
	case has("source"):
		return sessions.SessionStart
	case has("reason"):
		return sessions.SessionEnd
	case has("prompt") && !has("tool", "agent_type", "model"):
		return sessions.UserPromptSubmit
	}
	return sessions.PreToolUse
}

// placed makes a path absolute, as a client's paths are. An empty one stays so.
func placed(project, file string) string {
	if file == "" || isAbsolute(file) || strings.HasPrefix(file, engine.ProjectMark) {
		return strings.Replace(file, engine.ProjectMark, project, 1)
	}
	return filepath.Join(project, file)
}

// completed is a payload with what every client sends filled in, and with the project's folder in place of its mark.
func completed(given *node.Node, event, project string) []byte {
	p := node.Object().With("session_id", node.Text("fixture")).With("cwd", node.Text(project)).
		With("permission_mode", node.Text("default")).With("hook_event_name", node.Text(event))
	for i, key := range given.Keys {
		p.With(key.Text, given.Items[i])
	}
	p.With("cwd", node.Text(placed(project, p.Lookup("cwd").Text)))
	fill := func(when bool, key string, value *node.Node) {
		if when && p.Lookup(key) == nil {
			p.With(key, value)
		}
	}
	fill(sessions.IsStop(event), "stop_hook_active", node.Literal(node.Bool, "false"))
	fill(event == sessions.PostToolUse, "tool_response", node.Object())
	fill(sessions.IsToolEvent(event) && event != sessions.PermissionRequest, "tool_use_id", node.Text("toolu_fixture"))
	return unmarked(p.JSON(), project)
}

// isAbsolute also holds for a path of another system than this, such as C:\app\a.py.
func isAbsolute(file string) bool {
	return path.IsAbs(file) || strings.HasPrefix(file, `\\`) || strings.IndexByte(file, ':') == 1
}

// unmarked is JSON with the project's folder, unless that is "", in place of its mark.
func unmarked(raw []byte, project string) []byte {
	if project == "" {
		return raw
	}
	quoted := node.Text(project).JSON()
	return bytes.ReplaceAll(raw, []byte(engine.ProjectMark), quoted[1:len(quoted)-1])
}

// An overlay is today's project with a test's files laid over it.
type overlay struct {
	project string
	files   map[string]string
}

func (o overlay) nameOf(file string) (string, bool) {
	name, ok := disk.Below(o.project, placed(o.project, file))
	return filepath.ToSlash(name), ok && name != "."
}

// read is a file's text, or "" if it is missing or outside the project.
func (o overlay) read(file string) string {
	name, inside := o.nameOf(file)
	if text, laid := o.files[name]; laid || !inside {
		return text
	}
	file = filepath.Join(o.project, name)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	text, _ := disk.ReadText(file, maxFixtureBytes) // one that cannot be read counts as missing
	return text
}

// at is the files that a hook finds at the event. After a Write, they include what it wrote, unless the test gives
// that file itself.
func (o overlay) at(ev *sessions.Event) map[string]string {
	files := maps.Clone(o.files)
	name, inside := o.nameOf(ev.Path())
	_, laid := files[name]
	if call := ev.Call(); inside && !laid && ev.Name == sessions.PostToolUse && call.Kind == sessions.KindWrite {
		files[name] = call.Content
	}
	return files
}
