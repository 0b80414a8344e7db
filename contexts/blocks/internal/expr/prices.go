package expr

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// sortRounds is about how often sorting compares each item.
const sortRounds = 8

// A call is one of a built-in function or method, yet to be paid for. Arguments
// of the wrong type cost nothing here: the built-in refuses them.
type call struct {
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// arg returns the argument at position i or with the given keyword, or None.
func (c call) arg(i int, keyword string) starlark.Value {
	if i >= 0 && i < len(c.args) {
		return c.args[i]
	}
	for _, pair := range c.kwargs {
		if pair[0] == starlark.String(keyword) {
			return pair[1]
		}
	}
	return starlark.None
}

func (c call) text(i int, keyword string) string {
	s, _ := starlark.AsString(c.arg(i, keyword))
	return s
}

// limit returns the count at position i, or -1 if there is none.
func (c call) limit(i int) int {
	n := -1
	if starlark.AsInt(c.arg(i, ""), &n) != nil {
		return -1
	}
	return n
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

func (m *meter) function(c call) {
	switch c.name {
	case "len", "type", "bool", "range", "abs", "chr":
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
		m.update(c)
	case "sorted", "min", "max":
		m.order(c)
	case "int":
		if len(c.text(0, "x")) > maxIntBits {
			panic(intTooLarge())
		}
		m.arguments(c)
	case "dir":
		m.spend(64, itemCost)
		m.arguments(c)
	case "print", "fail":
		m.spend(len(c.args), len(c.text(-1, "sep")))
		m.arguments(c)
	case "json.decode":
		text := c.text(0, "x")
		m.spend(len(text), 2)
		m.spend(measureJSON(text).cost, 1)
	case "json.indent":
		text := c.text(0, "")
		m.spend(len(text), 2)
		shape := measureJSON(text)
		m.indent(c, shape.lines, shape.depth)
	case "json.encode_indent":
		m.indent(c, 2*m.arguments(c)/itemCost, 0)
		m.spend(indentLevels(c.arg(0, ""), 0), 2*max(1, len(c.text(-1, "indent"))))
	default:
		m.arguments(c)
	}
}

// indent pays for the white space of so many lines of JSON.
func (m *meter) indent(c call, lines, depth int) {
	m.spend(lines, 1+len(c.text(-1, "prefix"))+depth*max(1, len(c.text(-1, "indent"))))
}

// indentLevels adds up the depths of the values in v, which is already paid for.
func indentLevels(v starlark.Value, depth int) int {
	total := depth
	switch v := v.(type) {
	case *record:
		for _, name := range v.AttrNames() {
			total += indentLevels(v.field(name), depth+1)
		}
	case *starlark.Dict:
		for _, value := range v.Entries() {
			total += indentLevels(value, depth+1)
		}
	case starlark.Iterable:
		for item := range starlark.Elements(v) {
			total += indentLevels(item, depth+1)
		}
	}
	return total
}

// order pays for sorted, min and max. It replaces their key function, which
// they would call without a guard, by one that pays.
func (m *meter) order(c call) {
	rounds, keyed := 1, false
	if c.name == "sorted" {
		rounds = sortRounds
	}
	guard := func(slot *starlark.Value) {
		key, ok := (*slot).(starlark.Callable)
		if !ok {
			return
		}
		keyed = true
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
	if c.name == "sorted" && len(c.args) > 1 {
		guard(&c.args[1])
	}
	for _, pair := range c.kwargs {
		if pair[0] == starlark.String("key") {
			guard(&pair[1])
		}
	}
	if keyed {
		m.shallow(c.arg(0, "iterable"))
	} else {
		m.spend(rounds, m.arguments(c))
	}
}

func (m *meter) update(c call) {
	m.store(c.arg(0, ""))
	m.spend(len(c.kwargs), entryCost)
}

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
		count := strings.Count(s, c.text(0, ""))
		if limit := c.limit(2); limit >= 0 {
			count = min(count, limit)
		}
		m.spend(count, 1+len(c.text(1, "")))
	case "strip", "lstrip", "rstrip":
		m.spend(len(s), len(c.text(0, ""))/(4*scanRatio)) // each character is looked up in the set
	case "splitlines":
		m.spend(strings.Count(s, "\n"), 2*itemCost)
	case "split", "rsplit":
		m.spend(splitPieces(s, c), 2*itemCost)
	}
}

// splitPieces is how many pieces split or rsplit makes room for.
func splitPieces(s string, c call) int {
	sep, limit := c.text(0, ""), c.limit(1)
	count := 0
	if sep != "" {
		count = strings.Count(s, sep)
	} else {
		for range strings.FieldsSeq(s) {
			count++
		}
	}
	switch {
	case limit >= 0 && c.name == "split":
		return min(count, limit)
	case limit >= 0 && sep == "":
		return limit
	}
	return count
}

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
		m.update(c)
	case c.name == "get" || c.name == "setdefault" || c.name == "pop" && isDict:
		m.key(c.arg(0, ""), c.name == "setdefault")
	default:
		m.shallow(recv)
	}
}
