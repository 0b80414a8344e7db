// Package script finds the tool calls in the JavaScript that a Codex model writes. It reads literals, and runs nothing.
package script

import (
	"encoding/json"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// A Script is what the source shows of a script's calls.
type Script struct {
	Sites []Site
	// Branches means that a site may run many times or never. Otherwise each runs once, in order, until one fails.
	Branches bool
	Parallel bool // it starts calls without waiting for earlier ones
	Catches  bool // it may go on after a call that failed
	Throws   bool
}

// A Site is a place that calls a tool, such as tools.exec_command({cmd: "ls"}).
type Site struct {
	Tool string
	// Argument is the JSON of the first argument, or nil if that is computed. An object lacks its computed members.
	Argument rawjson.Value
	Partial  bool // something in the argument is computed
}

const (
	maxDepth = 32
	// maxGrowth bounds the text that constants may expand to, in lengths of the source.
	maxGrowth = 8
)

type reader struct {
	tokens    []token
	at        int
	constants map[string]rawjson.Value // nil for a name that may stand for several values
	budget    int
	partial   bool
}

// Read finds the sites of a script.
func Read(source string) (s Script) {
	r := reader{tokens: tokenize(source), constants: map[string]rawjson.Value{}, budget: maxGrowth * len(source)}
	for i, t := range r.tokens {
		switch {
		case t.is("tools") && r.token(i+1).is(".") && r.token(i+3).is("("):
			r.at, r.partial = i+4, false
			argument := r.expression(0)
			s.Sites = append(s.Sites, Site{r.token(i + 2).text, argument, r.partial || argument == nil})
		case t.kind == word && r.token(i+1).is("=") && !r.token(i+2).is("="):
			r.assign(i)
		case t.kind == word && r.token(i+1).is("+") && r.token(i+2).is("="),
			t.kind == word && r.token(i+1).is(".") && (r.token(i+3).is("=") || r.token(i+2).is("push")),
			t.kind == word && (r.token(i+1).is("of") || r.token(i+1).is("in")):
			r.constants[t.text] = nil
		case t.is("Promise"):
			s.Parallel, s.Catches = true, s.Catches || r.token(i+2).is("allSettled")
		case t.is("catch"):
			s.Catches, s.Branches = true, true
		case t.is("throw"):
			s.Throws = true
		}
		// What branches after the last site, such as the printing of results, changes no call.
		if t.is("tools") && r.branchedBefore(i) {
			s.Branches = true
		}
	}
	return s
}

// branchedBefore looks for control flow between the token at i and the site before it.
func (r *reader) branchedBefore(i int) bool {
	for i--; i >= 0 && !r.tokens[i].is("tools"); i-- {
		if t := r.tokens[i]; t.kind <= word && branching[t.text] || t.is("=") && r.token(i+1).is(">") {
			return true
		}
	}
	return false
}

var branching = map[string]bool{
	"if": true, "else": true, "for": true, "while": true, "do": true, "switch": true, "case": true, "function": true,
	"return": true, "exit": true, "?": true, "&": true, "|": true,
}

func (r *reader) token(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{text: ";"}
	}
	return r.tokens[i]
}

// take passes the next tokens if they are these.
func (r *reader) take(texts ...string) bool {
	for i, text := range texts {
		if !r.token(r.at + i).is(text) {
			return false
		}
	}
	r.at += len(texts)
	return true
}

// assign notes the value of the name at i, if this is its one declaration.
func (r *reader) assign(i int) {
	name, keyword := r.tokens[i].text, r.token(i-1)
	_, again := r.constants[name]
	r.at, r.partial = i+2, false
	value := r.expression(0)
	if again || r.partial || !keyword.is("const") && !keyword.is("let") && !keyword.is("var") {
		value = nil
	}
	r.constants[name] = value
}

// expression reads literals, and strings joined by +. It is nil if anything else takes part.
func (r *reader) expression(depth int) rawjson.Value {
	value := r.operand(depth)
	for value.IsString() && r.take("+") {
		more := r.operand(depth)
		if !more.IsString() {
			return nil
		}
		value = append(value[:len(value)-1], more[1:]...)
	}
	if next := r.token(r.at); next.kind != word && (next.kind != punctuation || !strings.Contains(",;)]}", next.text)) {
		return nil
	}
	return value
}

// operand gives a value that the caller may change.
func (r *reader) operand(depth int) rawjson.Value {
	raw := r.take("String", ".", "raw")
	t := r.token(r.at)
	r.at++
	r.budget -= 1 + len(t.text)
	switch {
	case depth > maxDepth || r.budget < 0:
		return nil
	case t.kind == literal && raw:
		return rawjson.AppendQuote(nil, t.text)
	case t.kind == literal:
		return rawjson.AppendQuote(nil, unescape(t.text))
	case t.is("{"):
		return r.object(depth + 1)
	case t.is("["):
		return r.array(depth + 1)
	case t.kind == word && json.Valid([]byte(t.text)):
		return rawjson.Value(t.text)
	case t.kind == word:
		r.budget -= len(r.constants[t.text])
		return append(rawjson.Value(nil), r.constants[t.text]...)
	}
	r.at--
	return nil
}

func (r *reader) object(depth int) rawjson.Value {
	out := rawjson.Value("{")
	for !r.take("}") {
		start, key := r.at, r.token(r.at)
		if key.kind != word && key.kind != literal { // a spread or a computed key can replace any member
			return nil
		}
		if r.token(r.at + 1).is(":") {
			r.at += 2
		}
		if value := r.expression(depth); value != nil {
			if len(out) > 1 {
				out = append(out, ',')
			}
			out = append(append(rawjson.AppendQuote(out, unescape(key.text)), ':'), value...)
		} else if !r.skipMember(start) {
			return nil
		}
		r.take(",")
	}
	return append(out, '}')
}

// skipMember passes a member that is computed, from its first token on, and reports whether it ended.
func (r *reader) skipMember(start int) bool {
	r.at, r.partial = start, true
	for open := 0; r.at < len(r.tokens) && r.budget > 0; r.at, r.budget = r.at+1, r.budget-1 {
		switch t := r.tokens[r.at]; {
		case open == 0 && (t.is(",") || t.is("}")):
			return true
		case t.is("(") || t.is("[") || t.is("{"):
			open++
		case t.is(")") || t.is("]") || t.is("}"):
			open--
		}
	}
	return false
}

// array also reads the usual way to write a long text: ["a", "b"].join("\n").
func (r *reader) array(depth int) rawjson.Value {
	var items, texts []string
	for !r.take("]") {
		value := r.expression(depth)
		if value == nil {
			return nil
		}
		items = append(items, string(value))
		if value.IsString() {
			texts = append(texts, value.Str())
		}
		r.take(",")
	}
	if !r.take(".", "join", "(") {
		return rawjson.Value("[" + strings.Join(items, ",") + "]")
	}
	separator := r.expression(depth)
	r.budget -= len(separator) * len(texts)
	if !separator.IsString() || len(texts) < len(items) || !r.take(")") || r.budget < 0 {
		return nil
	}
	return rawjson.AppendQuote(nil, strings.Join(texts, separator.Str()))
}
