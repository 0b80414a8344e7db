package python

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/declare"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

// declaration is one call of a primitive: a hook as a gate file would have it, with callbacks by number.
type declaration struct {
	Hook json.RawMessage `json:"hook"`
	File string          `json:"file"`
	Line int             `json:"line"`
	Stem string          `json:"stem"`
}

// same reports whether two imports declared the same hook. It compares only the line and the number of callbacks, since
// a prompt or a test's input may hold a time or a temporary path.
func (d declaration) same(other declaration) bool {
	marker := []byte(`"` + nativeKey + `"`)
	return d.Line == other.Line && bytes.Count(d.Hook, marker) == bytes.Count(other.Hook, marker)
}

// loading collects what one file declares.
type loading struct {
	rt       *Runtime
	declared []declaration
	hooks    []*engine.Hook
	problems []engine.Problem // that belong to the next hook
	unused   []engine.Problem // that belong to no one hook
	files    []string
}

// testExtras are the parts of a test that only Python has.
type testExtras struct {
	Number, Line int
	Skip         string
}

func (l *loading) declare(d declaration) error {
	h, err := l.rt.build(d)
	if err != nil {
		return err
	}
	h.Problems, l.problems = append(h.Problems, l.problems...), nil
	l.declared, l.hooks = append(l.declared, d), append(l.hooks, h)
	return nil
}

// finish returns the file's hooks. Problems that came after the last declaration go to the last hook.
func (l *loading) finish() []*engine.Hook {
	if len(l.hooks) > 0 {
		last := l.hooks[len(l.hooks)-1]
		last.Problems = append(last.Problems, l.problems...)
	}
	return l.hooks
}

type ignoredKeywords struct {
	Owner, File string
	Line        int
	Keywords    []string
	Lacking     string // in place of keywords: a name that the hook cannot do without
	Refused     string // or why its declaration cannot be read
}

func (l *loading) ignore(k ignoredKeywords) {
	p := engine.Problem{
		Source: engine.Source{File: l.rt.show(k.File), Line: k.Line},
		Cause: fmt.Sprintf("%s is given `%s`, which captain-hook %s lacks, so what depends on it is unknown",
			k.Owner, strings.Join(k.Keywords, "`, `"), engine.Upstream1251),
		Fix: "Check the spelling. If a later release has it, the live hook is not affected",
	}
	if k.Lacking != "" {
		p.Cause = fmt.Sprintf("hooktui does not support `%s`, so the hook is unknown wherever that decides", k.Lacking)
		p.Fix = "Check the spelling. If captain-hook has it, the live hook is not affected"
	}
	if k.Refused != "" {
		p.Cause = "hooktui cannot read its declaration, so the hook is unknown: " + k.Refused
		p.Fix = "Check the value. If captain-hook takes it, the live hook is not affected"
	}
	l.problems = append(l.problems, p)
}

// unusedSetting is one that changes what captain-hook gives to every hook, and that a replay does not follow.
type unusedSetting struct {
	File, Cause string
	Line        int
}

func (l *loading) passOver(s unusedSetting) {
	l.unused = append(l.unused, engine.Problem{
		Announce: true, Source: engine.Source{File: l.rt.show(s.File), Line: s.Line},
		Cause: s.Cause, Fix: "Expect the live hooks to differ there.",
	})
}

func (rt *Runtime) build(d declaration) (*engine.Hook, error) {
	var extras struct {
		Tests     []testExtras
		Unread    []string
		OwnAnswer bool `json:"own_answer"`
	}
	if err := json.Unmarshal(d.Hook, &extras); err != nil {
		return nil, err
	}
	doc := &node.Document{File: rt.show(d.File)}
	root := rt.toNode(d.Hook, doc, d.Line)
	root.Without("unread", "own_answer")
	for _, test := range root.Lookup("tests").List() {
		test.Without("number", "line", "skip")
	}
	h := declare.Hook(root)
	if err := doc.Err(); err != nil {
		return nil, withoutPlace{err, fmt.Sprintf("%s:%d: ", doc.File, d.Line)}
	}
	if i := strings.LastIndexByte(h.Name, ':'); i >= 0 { // a derived name
		h.Name = d.Stem + h.Name[i:]
	}
	h.Rules, h.Unread = engine.RulesOf(engine.Upstream1251), extras.Unread
	if llm := h.LLM(); llm != nil {
		llm.OwnAnswer = extras.OwnAnswer
	}
	engine.SetFreezer(h, origin{rt, h, d}.freeze)
	for i, extra := range extras.Tests {
		t := &h.Tests[i]
		t.Source.Line, t.Skip, t.Event = cmp.Or(extra.Line, d.Line), extra.Skip, rt.numbered(t.Event, extra.Number)
	}
	return h, nil
}

// withoutPlace drops the file and line from an error that Python will raise at that very line.
type withoutPlace struct {
	err   error
	place string
}

func (e withoutPlace) Error() string { return strings.ReplaceAll(e.err.Error(), e.place, "") }
func (e withoutPlace) Unwrap() error { return e.err }

// numbered remembers which of Python's inputs an event was built from.
func (rt *Runtime) numbered(
	build func(project string) (*sessions.Event, error), number int,
) func(project string) (*sessions.Event, error) {
	return func(project string) (*sessions.Event, error) {
		ev, err := build(project)
		rt.mu.Lock()
		defer rt.mu.Unlock()
		rt.tests[ev] = number
		return ev, err
	}
}

func (rt *Runtime) testOf(ev *sessions.Event) (number int, ok bool) {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	number, ok = rt.tests[ev]
	return number, ok
}
