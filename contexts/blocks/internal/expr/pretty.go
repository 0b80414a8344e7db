package expr

import (
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/hooktui/hooktui/internal/py"
)

const lineWidth = 80

// str is Python's str.
func (m *meter) str(v starlark.Value) string {
	if s, ok := v.(starlark.String); ok {
		return string(s)
	}
	return m.repr(v)
}

// repr is Python's repr. A record prints as a dict.
func (m *meter) repr(v starlark.Value) string {
	m.deep(v)
	p := printer{meter: m}
	p.flat(v)
	return p.String()
}

// pretty is pprint.pformat, except that keys keep their order and a long string
// stays on one line.
func (m *meter) pretty(v starlark.Value, width int) string {
	m.deep(v)
	p := printer{meter: m, width: min(max(width, 0), maxWork)}
	p.fold(v, 0, 0)
	return p.String()
}

// A printer prints a value that has been paid for, and so is finite.
type printer struct {
	strings.Builder
	meter *meter
	width int
}

// A container is the brackets and the items of a list, tuple or dict.
type container struct {
	open, close string
	items       []starlark.Tuple // each a value, or a key and a value
}

func asContainer(v starlark.Value) (container, bool) {
	c := container{open: "[", close: "]"}
	switch v := v.(type) {
	case *record:
		return container{"{", "}", v.entries()}, true
	case *starlark.Dict:
		return container{"{", "}", v.Items()}, true
	case starlark.Tuple:
		c.open, c.close = "(", ")"
		if len(v) == 1 {
			c.close = ",)"
		}
	case *starlark.List:
	default:
		return c, false
	}
	c.items = make([]starlark.Tuple, 0, starlark.Len(v))
	for item := range starlark.Elements(v.(starlark.Iterable)) {
		c.items = append(c.items, starlark.Tuple{item})
	}
	return c, true
}

func (p *printer) flat(v starlark.Value) {
	c, ok := asContainer(v)
	if !ok {
		p.WriteString(scalarRepr(v))
		return
	}
	p.WriteString(c.open)
	for i, item := range c.items {
		if i > 0 {
			p.WriteString(", ")
		}
		if len(item) == 2 {
			p.flat(item[0])
			p.WriteString(": ")
		}
		p.flat(item[len(item)-1])
	}
	p.WriteString(c.close)
}

// fold prints v from column indent on, leaving room for so many characters after it.
func (p *printer) fold(v starlark.Value, indent, after int) {
	line := p.line(v)
	c, ok := asContainer(v)
	if !ok || py.Len(line) <= p.width-indent-after {
		p.WriteString(line)
		return
	}
	p.WriteString(c.open)
	for i, item := range c.items {
		column, rest := indent+1, 1
		if i > 0 {
			p.meter.spend(column, 4)
			p.WriteString(",\n" + strings.Repeat(" ", column))
		}
		if i == len(c.items)-1 {
			rest = after + len(c.close)
		}
		if len(item) == 2 {
			key := p.line(item[0]) + ": "
			p.WriteString(key)
			column += py.Len(key)
		}
		p.fold(item[len(item)-1], column, rest)
	}
	p.WriteString(c.close)
}

// line returns v on one line. Each call is paid for, since fold tries the same value again at each level.
func (p *printer) line(v starlark.Value) string {
	var trial printer
	trial.flat(v)
	p.meter.spend(trial.Len(), 2)
	return trial.String()
}

func scalarRepr(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.String:
		return py.Repr(py.Decode([]byte(v)))
	case starlark.Float:
		return floatRepr(float64(v))
	}
	return v.String()
}

// floatRepr is the shortest text that reads back as f.
func floatRepr(f float64) string {
	if !finite(f) {
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+"))
	}
	return general(f, -1, 16, ".0")
}

// general prints f with so many digits after the first (-1: as few as will do)
// and no trailing zeros. It uses an exponent below -4 and from limit on. A whole
// number gets the suffix.
func general(f float64, digits, limit int, suffix string) string {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', digits, 64), "e")
	exponent, _ := strconv.Atoi(power)
	trim := func(s string) string {
		if !strings.Contains(s, ".") {
			return s
		}
		return strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
	}
	if exponent < -4 || exponent >= limit {
		return trim(mantissa) + "e" + power
	}
	if digits >= 0 {
		digits -= exponent
	}
	text := trim(strconv.FormatFloat(f, 'f', digits, 64))
	if !strings.Contains(text, ".") {
		text += suffix
	}
	return text
}
