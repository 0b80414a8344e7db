package query

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
)

// A term holds when any of its values does, or, with not, when none does. A bare word has no key.
type term struct {
	key    string
	not    bool
	values []string
}

// ParseFilter reads a query. One without terms gives nil.
func ParseFilter(query string, names Names) (*Filter, error) {
	f := &Filter{text: strings.TrimSpace(query)}
	for _, t := range terms(query) {
		if err := f.add(t, names); err != nil {
			return nil, err
		}
	}
	if len(f.events)+len(f.decisions) == 0 {
		return nil, nil
	}
	return f, nil
}

// split cuts text at each separator outside double quotes, and keeps the quotes.
func split(text string, separates func(rune) bool) []string {
	quoted := false
	return strings.FieldsFunc(text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return !quoted && separates(r)
	})
}

// terms splits a query into terms, and joins those that repeat a key: `tool:Edit tool:Bash` means `tool:Edit,Bash`,
// since an event has only one tool.
func terms(query string) (all []term) {
	for _, word := range split(query, unicode.IsSpace) {
		var t term
		word, t.not = strings.CutPrefix(word, "!")
		if key, rest, ok := strings.Cut(word, ":"); ok && !strings.Contains(key, `"`) {
			t.key, word = strings.ToLower(key), rest
		}
		for _, value := range split(word, func(r rune) bool { return r == ',' }) {
			value = strings.ReplaceAll(value, `"`, "")
			if value != "" {
				t.values = append(t.values, value)
			}
		}
		i := slices.IndexFunc(all, func(o term) bool { return o.key == t.key && o.not == t.not })
		if i >= 0 && t.key != "" {
			all[i].values = append(all[i].values, t.values...)
		} else {
			all = append(all, t)
		}
	}
	return all
}

func (f *Filter) add(t term, names Names) error {
	if t.key != "" && !slices.Contains(keys[:], t.key) {
		return unknown("key", t.key, keys[:])
	}
	if len(t.values) == 0 {
		return nil
	}
	event := func(holds func(subject) bool) {
		f.events = append(f.events, func(s subject) bool { return holds(s) != t.not })
	}
	decision := func(holds func(*replay.Hook, playback.Mark) bool) {
		f.decisions = append(f.decisions, func(h *replay.Hook, m playback.Mark) bool { return holds(h, m) != t.not })
	}
	var picked []string
	for _, value := range t.values {
		found := names.pick(t.key, value)
		if len(found) == 0 && t.key != "" && t.key != "file" {
			return unknown(t.key, value, names.values(t.key))
		}
		picked = append(picked, found...)
	}
	switch t.key {
	case "":
		holds := anyText(t.values)
		f.labels = true
		event(func(s subject) bool { return holds(s.name) || holds(s.tool) || holds(s.label) })
	case "file":
		holds := anyText(t.values)
		event(func(s subject) bool { return slices.ContainsFunc(s.files, holds) })
	case "event":
		event(func(s subject) bool { return slices.Contains(picked, s.name) })
	case "tool":
		event(func(s subject) bool { return slices.Contains(picked, s.tool) })
	case "hook":
		decision(func(h *replay.Hook, _ playback.Mark) bool { return slices.Contains(picked, h.Name) })
	case "outcome":
		decision(func(_ *replay.Hook, m playback.Mark) bool {
			return slices.ContainsFunc(picked, func(name string) bool { return ended(m, name) })
		})
	case "reason":
		var wanted [256]bool
		for i, reason := range playback.Reasons() {
			wanted[i+1] = slices.Contains(picked, reason)
		}
		decision(func(_ *replay.Hook, m playback.Mark) bool { return wanted[m.Reason] })
	}
	return nil
}

func unknown(what, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("there is no %s here", what)
	}
	if meant := display.LikelyName(name, known); meant != "" {
		return fmt.Errorf("there is no %s %q: the nearest is %s", what, name, meant)
	}
	return fmt.Errorf("there is no %s %q: it is one of %s", what, name, strings.Join(known, ", "))
}

// anyText reports whether a text holds one of the values, or matches one that is a glob.
func anyText(values []string) func(string) bool {
	var tests []func(string) bool
	for _, value := range values {
		if strings.ContainsAny(value, "*?") {
			tests = append(tests, py.CompileGlob(value).MatchPath)
		} else {
			tests = append(tests, newNeedle(value).In)
		}
	}
	return func(text string) bool {
		return text != "" && slices.ContainsFunc(tests, func(test func(string) bool) bool { return test(text) })
	}
}

func ended(m playback.Mark, name string) bool {
	switch name {
	case "fired":
		return m.Kind == outcome.Fired
	case "blocked":
		return m.Deed == playback.Blocked
	case "recorded":
		return m.Basis == outcome.Past
	case "silent":
		return m.Basis == outcome.Silent
	case "asked":
		return m.Asked
	case "passed":
		return m.Kind == outcome.Passed || m.Kind == outcome.Asked
	case "skipped":
		return m.Kind == outcome.Skipped
	case "unknown":
		return m.Kind == outcome.Unknown
	case "error":
		return m.Kind == outcome.Failed
	case "clipped":
		return m.Clipped
	}
	return m.Disagrees
}
