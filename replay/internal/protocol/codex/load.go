package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// loader walks one file: events, their groups, and the groups' handlers.
type loader struct {
	protocol.Declared
	path, label string
	// marks are those of the entries, in the same order.
	marks []mark
	// dropped means that the file has a fault for which the client loads none of it.
	dropped bool
}

// Load implements [protocol.Client]. Trust is checked for a file in a home or in a .codex. Any other is a draft, which
// the client has never been asked about.
func (Client) Load(path string, at protocol.Places) (*protocol.Declared, error) {
	parser := protocol.JSON
	if isTOML(path) {
		parser = protocol.TOML
	}
	root, err := parser.Read(path)
	if err != nil {
		return nil, err
	}
	home := homeOf(path, at.Home)
	l := &loader{path: path, label: labelOf(path, home != "")}
	if !isTOML(path) {
		l.checkJSON(root)
	}
	l.events(root.Get("hooks"))
	if len(l.Entries) > 0 && (home != "" || isProjects(path)) {
		at.Home = cmp.Or(home, at.Home)
		l.applyConfig(at, home == "")
	}
	return &l.Declared, nil
}

// Parse implements [protocol.Client].
func (Client) Parse(name string, root *jsontree.Node) *protocol.Declared {
	l := &loader{path: name}
	l.events(root.Get("hooks"))
	return &l.Declared
}

// labelOf is codex for a project's hooks.json, and for example codex/user/config for the home's config.toml.
func labelOf(path string, inHome bool) string {
	label, name := traits.Name, filepath.Base(path)
	if inHome {
		label += "/user"
	}
	if name != hooksFile {
		label += "/" + strings.TrimSuffix(name, filepath.Ext(name))
	}
	return label
}

func (l *loader) at(n *jsontree.Node) protocol.Source {
	return protocol.Source{File: l.path, Line: n.Line}
}

// drop notes a fault for which the client loads no hook of the file.
func (l *loader) drop(n *jsontree.Node, fix, cause string, args ...any) {
	l.dropped = true
	l.Problems = append(l.Problems, l.at(n).Dead(fix, cause+", so Codex loads no hook of this file.", args...))
}

// is reports whether a value is there and of that kind. One of another kind drops the file.
func (l *loader) is(n *jsontree.Node, kind jsontree.Kind) bool {
	if given(n) && !n.Is(kind) {
		l.drop(n, "Make it "+string(kind)+".", "%s is %s", subject(n), n.Kind)
	}
	return n.Is(kind)
}

func subject(n *jsontree.Node) string {
	if n.Key == "" {
		return "This entry"
	}
	return "`" + n.Key + "`"
}

// checkJSON finds what a hooks.json may not have at its top.
func (l *loader) checkJSON(root *jsontree.Node) {
	head, _ := disk.ReadHead(l.path, 2) // it has just been read
	// These start the marks of UTF-8, and of UTF-16 in its two orders.
	if slices.Contains([]string{"\xEF\xBB", "\xFF\xFE", "\xFE\xFF"}, string(head)) {
		l.drop(root, "Save it as UTF-8 without one.", "The file starts with a byte order mark")
	}
	for _, member := range root.Members() {
		if slices.Contains(Client{}.Events(), member.Key) {
			l.drop(member, `Put it inside "hooks": {…}.`, "`%s` stands outside `hooks`", member.Key)
		} else if member.Key != "hooks" && member.Key != "description" {
			l.drop(member, "Keep only `hooks` and `description`.", "`%s` is no key of a hooks.json", member.Key)
		}
	}
}

func (l *loader) events(hooks *jsontree.Node) {
	known := Client{}.Events()
	if !l.is(hooks, jsontree.Object) {
		return
	}
	for _, event := range hooks.Members() {
		switch {
		case event.Key == "state":
		case !slices.Contains(known, event.Key):
			l.Problems = append(l.Problems, l.at(event).Dead(protocol.Respell(event.Key, known),
				"Codex has no event `%s`, so these hooks never run.", event.Key))
		case event != hooks.Get(event.Key):
			l.drop(event, "Merge the two.", "`%s` is given again at line %d", event.Key, hooks.Get(event.Key).Line)
		case event.Is(jsontree.Object) && isTOML(l.path):
			l.drop(event, "Write [[hooks."+event.Key+"]], with double brackets.", "`%s` is no list", event.Key)
		case l.is(event, jsontree.Array):
			for i, group := range event.Elements() {
				l.group(event.Key, i, group)
			}
		}
	}
	if l.dropped {
		l.Entries, l.marks = nil, nil
	}
}

func (l *loader) group(event string, index int, group *jsontree.Node) {
	pattern, handlers := group.Get("matcher"), group.Get("hooks")
	if l.is(group, jsontree.Object) && handlers == nil {
		l.Problems = append(l.Problems, l.at(group).Dead(
			`Write {"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}.`,
			"This entry of `%s` has no `hooks` list, so nothing in it runs.", event))
	}
	l.is(pattern, jsontree.String)
	l.is(handlers, jsontree.Array)
	matcher := Client{}.Matcher(pattern.Str())
	for i, n := range handlers.Elements() {
		if e := l.handler(event, n); e != nil {
			e.Matcher, e.MatcherLine = matcher, cmp.Or(pattern, group).Line
			l.Entries, l.marks = append(l.Entries, e), append(l.marks, markOf(e, index, i, pattern, n))
		}
	}
}
