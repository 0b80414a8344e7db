package expr

import (
	"strconv"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/hooktui/hooktui/internal/py"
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
	c := rawjson.At(raw, 0)
	v := decodeNext(&c, 0)
	if !c.Ended() {
		panic(abort("a field is not valid JSON"))
	}
	v.Freeze()
	return v
}

func decodeNext(c *rawjson.Cursor, depth int) starlark.Value {
	if depth >= maxDepth && (c.Peek() == '[' || c.Peek() == '{') {
		panic(tooDeep())
	}
	switch c.Peek() {
	case '[':
		var items []starlark.Value
		for it := c.Array(); it.Next(); {
			items = append(items, decodeNext(c, depth+1))
		}
		return starlark.NewList(items)
	case '{':
		dict := new(starlark.Dict)
		for it := c.Object(); it.Next(); {
			_ = dict.SetKey(starlark.String(py.Decode(it.Key)), decodeNext(c, depth+1)) // a string is always a key
		}
		return dict
	}
	switch v := c.Value(); {
	case v.IsNull():
		return starlark.None
	case v.IsString():
		return starlark.String(v.Str())
	case v[0] == 't' || v[0] == 'f':
		return starlark.Bool(v.True())
	default:
		return decodeNumber(string(v))
	}
}

func decodeNumber(text string) starlark.Value {
	if n, err := strconv.Atoi(text); err == nil {
		return starlark.MakeInt(n)
	}
	measureJSON(text)
	args := starlark.Tuple{starlark.String(text)}
	n, err := starlark.Call(&starlark.Thread{}, json.Module.Members["decode"], args, nil)
	if err != nil {
		panic(abort(err.Error()))
	}
	return n
}
