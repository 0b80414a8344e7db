package expr

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/hooktui/hooktui/internal/display"
)

// Prices, in bytes.
const (
	itemCost  = 32  // a value in a list
	entryCost = 128 // an entry of a dict
	dictCost  = 512 // an empty dict
	scanRatio = 8   // searching text is this much cheaper than building it
)

// An abort ends the evaluation from any depth, as a panic that Eval recovers.
type abort string

func intTooLarge() abort { return abort(fmt.Sprintf("an integer is larger than %d bits", maxIntBits)) }
func tooDeep() abort {
	return abort(fmt.Sprintf("a value contains itself, or is nested more than %d deep", maxDepth))
}

// A meter holds what one evaluation may still spend. Nothing is refunded, so the one number bounds both memory and
// time. An amplifier such as "x" * n pays before it runs. A result that cannot outgrow its operands, such as that of
// a + b or a slice, is paid for afterwards.
type meter struct {
	thread    *starlark.Thread
	left      int
	frameCost int // of calling a lambda, whose frame may grow with the source
	oddKeys   int // keys stored so far that are not strings
	levels    int // sum of the depths of the values that deep has read, which indented JSON grows with
	inKey     int // key functions of sorted, min and max that are running
}

const meterKey = "meter"

func newMeter() *meter {
	m := &meter{thread: &starlark.Thread{
		Print: func(*starlark.Thread, string) {},
		OnMaxSteps: func(*starlark.Thread) {
			panic(abort("the expression takes more than " + display.Thousands(maxSteps) + " steps"))
		},
	}}
	m.thread.SetMaxExecutionSteps(maxSteps)
	m.thread.SetLocal(meterKey, m)
	return m
}

// fill readies the meter for one evaluation of a source of that many bytes.
func (m *meter) fill(sourceSize int) {
	*m = meter{thread: m.thread, left: maxWork, frameCost: sourceSize / 2}
	m.thread.Steps = 0
}

// spend pays for count things at price each.
func (m *meter) spend(count, price int) {
	if count < 0 || price > 0 && count > m.left/price { // the length of a vast range overflows
		panic(abort(fmt.Sprintf("the expression builds or reads more than %d MiB", maxWork>>20)))
	}
	m.left -= count * price
}

// length is the number of bytes or items in v, and 0 if it has none. It pays for
// counting an iterable that does not know its length.
func (m *meter) length(v starlark.Value) int {
	switch v := v.(type) {
	case starlark.Indexable:
		return v.Len()
	case starlark.Sequence:
		return v.Len()
	case starlark.Iterable:
		n := 0
		for range starlark.Elements(v) {
			m.spend(1, itemCost)
			n++
		}
		return n
	}
	return 0
}

// unitCost is the price of one of the things that length counts.
func unitCost(v starlark.Value) int {
	switch v.(type) {
	case starlark.String, starlark.Bytes:
		return 1
	case *starlark.Dict:
		return entryCost
	}
	return itemCost
}

// shallow pays for a copy of v that shares its items.
func (m *meter) shallow(v starlark.Value) { m.spend(m.length(v), unitCost(v)) }

// deep pays for printing, hashing or comparing all of v, and returns the price.
// A part that is shared counts each time it is reached.
func (m *meter) deep(v starlark.Value) int {
	before := m.left
	m.walk(v, 0)
	return before - m.left
}

func (m *meter) walk(v starlark.Value, depth int) {
	if depth > maxDepth {
		panic(tooDeep())
	}
	m.levels += depth + 1
	m.spend(1, itemCost+depth) // printers look for cycles along the whole path
	switch v := v.(type) {
	case starlark.String:
		m.quoted(string(v))
	case starlark.Bytes:
		m.quoted(string(v))
	case starlark.Int:
		m.spend(bigBits(v), 1)
	case *starlark.Function:
		m.spend(1, m.frameCost)
	case *record:
		for _, name := range v.AttrNames() {
			m.quoted(name)
			m.walk(v.field(name), depth+1)
		}
	case *starlark.Dict:
		for key, value := range v.Entries() {
			m.key(key, false)
			m.walk(value, depth+1)
		}
	case starlark.Iterable:
		if seq, ok := v.(starlark.Sequence); ok {
			m.spend(seq.Len(), 1) // refuses a vast range at once
		}
		for item := range starlark.Elements(v) {
			m.walk(item, depth+1)
		}
	}
}

// quoted pays for s with its escapes.
func (m *meter) quoted(s string) {
	m.spend(len(s), 1)
	escapes := 0
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '\\' || c == '"' {
			escapes++
		}
	}
	m.spend(escapes, 4)
}

// key pays for finding v in a dict. Numbers and tuples are easily made to share
// a hash, so one of those may be compared with every other that was stored.
func (m *meter) key(v starlark.Value, store bool) {
	price := m.deep(v)
	if _, ok := v.(starlark.String); ok {
		return
	}
	m.spend(m.oddKeys/8, price)
	if store {
		m.oddKeys++
	}
}

// compare pays for comparing x with y.
func (m *meter) compare(x, y starlark.Value) {
	m.spend(1, itemCost/4)
	if x.Type() != y.Type() {
		return
	}
	switch x.(type) {
	case starlark.String, starlark.Bytes:
		m.spend(min(m.length(x), m.length(y))/scanRatio, 1)
	case *starlark.List, starlark.Tuple, *starlark.Dict:
		if m.length(x) > 0 && m.length(y) > 0 {
			m.deep(x)
		}
	}
}

// search pays for looking for x in container.
func (m *meter) search(container, x starlark.Value) {
	switch container := container.(type) {
	case starlark.String, starlark.Bytes:
		m.spend(m.length(container)/scanRatio, 1)
	case *starlark.Dict:
		m.key(x, false)
	case *starlark.List, starlark.Tuple:
		for item := range starlark.Elements(container.(starlark.Iterable)) {
			m.compare(x, item)
		}
	}
}

// bigBits is the size of an integer that does not fit a word, and else 0.
func bigBits(n starlark.Int) int {
	if _, small := n.Int64(); small {
		return 0
	}
	return n.BigInt().BitLen()
}

// checked passes on the result of an operation, unless it is too large an integer.
func (m *meter) checked(v starlark.Value, err error) (starlark.Value, error) {
	if n, ok := v.(starlark.Int); ok {
		bits := bigBits(n)
		if bits > maxIntBits {
			panic(intTooLarge())
		}
		m.spend(bits, 1)
	}
	return v, err
}
