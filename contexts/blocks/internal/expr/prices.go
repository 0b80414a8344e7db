package expr

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// sortRounds is about how often sorting compares each item.
const sortRounds = 8

// A call is a call of a built-in function or method that is yet to be paid for. An argument of the wrong type costs
// nothing here, since the built-in refuses it.
type call struct {
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// slot returns where the argument at position i, or with the given keyword, is kept. An absent argument holds None.
func (c call) slot(i int, keyword string) *starlark.Value {
	if i >= 0 && i < len(c.args) {
		return &c.args[i]
	}
	for _, pair := range c.kwargs {
		if pair[0] == starlark.String(keyword) {
			return &pair[1]
		}
	}
	return &absent
}

var absent starlark.Value = starlark.None // never written

func (c call) arg(i int, keyword string) starlark.Value { return *c.slot(i, keyword) }

func (c call) text(i int, keyword string) string {
	s, _ := starlark.AsString(c.arg(i, keyword))
	return s
}

// atMost lowers count to the limit at position i, if the call has one, as s.replace("a", "b", 1) does.
func (c call) atMost(count, i int) int {
	if limit, err := starlark.AsInt32(c.arg(i, "")); err == nil && limit >= 0 {
		return min(count, limit)
	}
	return count
}

// arguments pays for reading all of every argument, and returns the price.
func (m *meter) arguments(c call) int {
	price := 0
	for _, arg := range c.args {
		price += m.deep(arg)
	}
	for _, pair := range c.kwargs {
		price += m.deep(pair)
	}
	return price
}

// function pays for a call of a built-in function. Most cost what it takes to read their arguments. The cases are
// those that read less, such as len, and the amplifiers, which can build far more than they read.
func (m *meter) function(c call) {
	switch c.name {
	case "len", "type", "bool", "range", "abs", "chr": // a range is paid for by whatever reads it
	case "clip", "doc", "pformat", "round", "sum": // these pay as they go
	case "getattr", "hasattr":
		m.deep(c.arg(1, ""))
	case "list", "tuple", "reversed", "any", "all":
		m.shallow(c.arg(0, ""))
	case "enumerate", "zip":
		for _, arg := range c.args {
			m.spend(m.length(arg), 3*itemCost)
		}
	case "dict":
		m.store(c.arg(0, ""), len(c.kwargs))
	case "sorted":
		m.order(c, c.slot(1, "key"), sortRounds)
	case "min", "max":
		m.order(c, c.slot(-1, "key"), 1)
	case "int":
		if len(c.text(0, "x")) > maxIntBits {
			panic(intTooLarge())
		}
		m.arguments(c)
	case "dir":
		m.spend(1, m.arguments(c)+64*itemCost)
	case "print", "fail":
		m.spend(len(c.args), len(c.text(-1, "sep")))
		m.arguments(c)
	case "json.decode":
		m.spend(len(c.text(0, "x")), 2)
		m.spend(measureJSON(c.text(0, "x")).cost, 1)
	case "json.indent":
		m.spend(len(c.text(0, "")), 2)
		m.spend(measureJSON(c.text(0, "")).levels, c.indentWidth())
	case "json.encode_indent":
		m.levels = 0
		m.arguments(c)
		m.spend(m.levels, 2*c.indentWidth()) // a list or dict has two lines
	default:
		m.arguments(c)
	}
}

// indentWidth is the most white space that one level of indented JSON adds to a line.
func (c call) indentWidth() int { return 1 + len(c.text(-1, "prefix")) + len(c.text(-1, "indent")) }

// order pays for sorted, min and max, which compare each item so many rounds. They would call their key function
// without a guard, so order replaces it with one that pays.
func (m *meter) order(c call, slot *starlark.Value, rounds int) {
	key, ok := (*slot).(starlark.Callable)
	if !ok {
		m.spend(rounds, m.arguments(c))
		return
	}
	m.shallow(c.arg(0, "iterable"))
	*slot = metered(key.Name(), func(m *meter, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		m.inKey++
		v, err := m.call(key, args, nil)
		m.inKey--
		if err == nil {
			m.spend(rounds, m.deep(v))
		}
		return v, err
	})
}

// stringMethod pays for a method of s. Most cost one pass over s, and the last switch adds the amplifiers: for
// example, s.join(items) repeats s once for each item.
func (m *meter) stringMethod(s string, c call) {
	price := m.arguments(c)
	switch c.name {
	case "startswith", "endswith", "removeprefix", "removesuffix", "codepoints", "codepoint_ords", "elems", "elem_ords":
		return
	case "find", "index", "partition":
		m.spend(len(s)/scanRatio, 1)
		return
	}
	m.spend(len(s), 1)
	switch c.name {
	case "join":
		m.spend(m.length(c.arg(0, "")), len(s))
	case "format":
		m.spend(strings.Count(s, "{"), price)
	case "replace":
		m.spend(c.atMost(strings.Count(s, c.text(0, "")), 2), 1+len(c.text(1, "")))
	case "strip", "lstrip", "rstrip":
		m.spend(len(s), len(c.text(0, ""))/(4*scanRatio)) // each character is looked up in the set
	case "splitlines":
		m.spend(strings.Count(s, "\n"), 2*itemCost)
	case "split":
		m.spend(c.atMost(pieces(s, c.text(0, "")), 1), 2*itemCost)
	case "rsplit":
		count, sep := 0, c.text(0, "")
		if sep != "" || starlark.AsInt(c.arg(1, ""), &count) != nil || count < 0 {
			count = pieces(s, sep)
		}
		m.spend(count, 2*itemCost) // at white space, rsplit makes room for its whole limit
	}
}

// pieces is about how many parts s has between separators, or between runs of white space if sep is "".
func pieces(s, sep string) (count int) {
	if sep != "" {
		return strings.Count(s, sep)
	}
	for range strings.FieldsSeq(s) {
		count++
	}
	return count
}

// containerMethod pays for a method of a list or dict. Most cost one copy of it.
func (m *meter) containerMethod(recv starlark.Value, c call) {
	if m.inKey > 0 && !slices.Contains([]string{"get", "index", "items", "keys", "values", "elems"}, c.name) {
		// A key that is paid for could grow before it is compared.
		panic(abort(c.name + ": a key function may not change a list or dict"))
	}
	_, isDict := recv.(*starlark.Dict)
	switch {
	case c.name == "append":
	case c.name == "extend":
		m.spend(m.length(c.arg(0, "")), 2*itemCost)
	case c.name == "index" || c.name == "remove":
		m.search(recv, c.arg(0, ""))
		m.spend(m.length(recv), 1)
	case c.name == "update":
		m.store(c.arg(0, ""), len(c.kwargs))
	case c.name == "get" || c.name == "setdefault" || c.name == "pop" && isDict:
		m.key(c.arg(0, ""), c.name == "setdefault")
	default:
		m.shallow(recv)
	}
}
