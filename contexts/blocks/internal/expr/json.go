package expr

import (
	"strings"
	"unicode/utf8"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// longestNumber keeps a decoded integer within maxIntBits.
const longestNumber = maxIntBits * 3 / 10

// A jsonShape is what a JSON text would take to decode, and how many levels its lines would be indented by in all.
type jsonShape struct{ cost, levels int }

// measureJSON aborts on what the decoder has no limit for: deep nesting, which
// overflows its stack, and long numbers, which take quadratic time.
func measureJSON(text string) jsonShape {
	var shape jsonShape
	depth, digits := 0, 0
	for i := 0; i < len(text); i++ {
		digits++
		if !isDigit(text[i]) {
			digits = 0
		} else if digits > longestNumber {
			panic(intTooLarge())
		}
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
			if depth > maxDepth {
				panic(tooDeep())
			}
			shape.cost += dictCost
			shape.levels += 2 * max(depth, 1)
		case '}', ']':
			depth--
		case ',', ':':
			shape.cost += entryCost
			shape.levels += max(depth, 1)
		}
	}
	return shape
}

// decoded is a list's JSON and its value.
type decoded struct {
	raw   []byte
	value starlark.Value
}

// decodeShared is decodeFrozen, but a list that is given in the very same memory as the last one is not decoded again.
// That is how session.touched_files is given until another file is edited.
func (p *Program) decodeShared(raw []byte) starlark.Value {
	if !rawjson.Value(raw).IsArray() {
		return decodeFrozen(raw)
	}
	last := p.list.Load()
	if last == nil || len(last.raw) != len(raw) || &last.raw[0] != &raw[0] {
		last = &decoded{raw, decodeFrozen(raw)}
		p.list.Store(last)
	}
	return last.value
}

// decodeFrozen turns a field of the environment into a value. It is not paid
// for: its size is that of the input, whatever the expression does.
func decodeFrozen(raw []byte) starlark.Value {
	switch v := rawjson.Value(raw); {
	case v.IsNull():
		return starlark.None
	case v.IsString():
		return starlark.String(v.Str())
	}
	text := string(raw)
	if list := plainStrings(text); list != nil {
		return list
	}
	measureJSON(text)
	v, err := starlark.Call(&starlark.Thread{}, json.Module.Members["decode"], starlark.Tuple{starlark.String(text)},
		nil)
	if err != nil {
		panic(abort(err.Error()))
	}
	v.Freeze()
	return v
}

// plainStrings quickly decodes a compact list of strings without escapes, such as ["a.go","b.go"], which is what
// session.touched_files mostly is. The text must be valid JSON. Any other value gives nil.
func plainStrings(text string) *starlark.List {
	if !strings.HasPrefix(text, `["`) || !strings.HasSuffix(text, `"]`) || strings.Contains(text, `\`) ||
		!utf8.ValidString(text) {
		return nil
	}
	items := make([]starlark.Value, 0, strings.Count(text, `"`)/2)
	for rest := text[2:]; ; {
		item, after, _ := strings.Cut(rest, `"`)
		items = append(items, starlark.String(item))
		if after == "]" {
			break
		}
		var more bool
		rest, more = strings.CutPrefix(after, `,"`)
		if !more {
			return nil
		}
	}
	list := starlark.NewList(items)
	list.Freeze()
	return list
}
