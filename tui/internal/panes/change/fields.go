package change

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	shortValue = 200 // a longer value gets a heading of its own
	maxDepth   = 3   // objects further down are shown as JSON
)

// envelope is the keys that every payload has, and that say nothing of the one event.
func envelope(key string) bool {
	return slices.Contains([]string{
		"session_id", "transcript_path", "cwd", "hook_event_name", "prompt_id", "permission_mode", "effort",
		"context_window", "tool_name", "tool_use_id",
	}, key)
}

// fieldsPage shows what is particular to an event's payload: short values in a table, and texts as texts.
func fieldsPage(ev *sessions.Event) page {
	p := newPage(cmp.Or(ev.Tool, ev.Name))
	fields := slices.DeleteFunc(pyjson.Fields(ev.Payload()), func(f pyjson.Field) bool {
		return envelope(f.Key) || f.Key == "model" && ev.Tool != ""
	})
	p.object(ev, "", fields, 0)
	if p.doc.Len() == 0 {
		p.doc.Paragraph(styled.Of(themes.Muted, "This event carries nothing of its own."))
	}
	return p
}

func (p *page) object(ev *sessions.Event, name string, fields []pyjson.Field, depth int) {
	var short, long []pyjson.Field
	column := 0
	for _, f := range fields {
		if fitsTable(ev, f) {
			short, column = append(short, f), max(column, min(len(f.Key), 24))
		} else {
			long = append(long, f)
		}
	}
	if name == "" { // the payload's own table has no heading, so it cannot follow a text
		p.table(short, column)
	}
	p.texts(ev, name, long, depth)
	if name != "" && len(short) > 0 {
		p.heading(styled.Brief(themes.Key, name), nil)
		p.table(short, column)
	}
}

// fitsTable reports whether a field is empty, or is a short value of one line that is neither an object nor a text.
func fitsTable(ev *sessions.Event, f pyjson.Field) bool {
	_, isText := textLanguage(ev, f.Key)
	switch {
	case len(f.Value) <= len(`""`):
		return true
	case f.Value[0] == '{' || isText && f.Value[0] == '"':
		return false
	}
	return len(f.Value) <= shortValue && !bytes.Contains(f.Value, []byte(`\n`))
}

func (p *page) table(fields []pyjson.Field, column int) {
	for _, f := range fields {
		p.doc.Add(pager.Item(func(width int) []styled.Line {
			value := styled.Of(themes.Number, string(f.Value))
			if len(f.Value) > 2 && f.Value[0] == '"' {
				value = styled.Of(themes.Plain, pyjson.Str(f.Value))
			}
			key := styled.Brief(themes.Muted, f.Key).Fit(min(column, width/2))
			return styled.Hang(styled.Join(styled.Space(1), key, styled.Space(2)), value, width-1)
		}))
	}
}

func (p *page) texts(ev *sessions.Event, name string, fields []pyjson.Field, depth int) {
	for _, f := range fields {
		path := strings.TrimPrefix(name+"."+f.Key, ".")
		if f.Value[0] == '{' && depth < maxDepth {
			p.object(ev, path, pyjson.Fields(f.Value), depth+1)
			continue
		}
		p.heading(styled.Brief(themes.Key, path), nil)
		if f.Value[0] == '"' {
			language, _ := textLanguage(ev, f.Key)
			p.doc.Add(p.listing(pyjson.Str(f.Value), language))
		} else {
			indented, _ := code.Indent(string(f.Value))
			p.doc.Add(p.listing(indented, "value.json"))
		}
	}
}

// textLanguage reports whether a key holds a text however short, and gives a file name for its language.
func textLanguage(ev *sessions.Event, key string) (filename string, isText bool) {
	switch key {
	case "command":
		return "command.sh", true
	case "script":
		return "workflow.js", true
	case "content":
		return ev.Path(), true
	case "prompt", "plan":
		return "prompt.md", true
	case "stdout", "stderr", "error", "new_source":
		return "", true
	}
	return "", false
}
