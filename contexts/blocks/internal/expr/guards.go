package expr

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// widestNumber is about the most characters that one %f or %o prints.
const widestNumber = 320

type meteredFunc func(m *meter, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

// metered makes a Starlark built-in of a function that needs the evaluation's meter.
func metered(name string, fn meteredFunc) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		return fn(thread.Local(meterKey).(*meter), args, kwargs)
	})
}

// guards are the functions that the rewriter's calls go to.
func guards() map[string]meteredFunc {
	toll := func(pay func(*meter, starlark.Value)) meteredFunc {
		return func(m *meter, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			pay(m, args[0])
			return args[0], nil
		}
	}
	all := map[string]meteredFunc{
		keyGuard:    toll(func(m *meter, v starlark.Value) { m.key(v, false) }),
		newKeyGuard: toll(func(m *meter, v starlark.Value) { m.key(v, true) }),
		sliceGuard:  toll((*meter).slice),
		spreadGuard: toll((*meter).spread),
		fieldGuard:  formatField,
		joinGuard:   joinPieces,
		callGuard: func(m *meter, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return m.call(args[0], args[1:], kwargs)
		},
	}
	for _, op := range []syntax.Token{
		syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT,
		syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX, syntax.LTLT, syntax.GTGT, syntax.IN, syntax.NOT_IN,
		syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE,
	} {
		all["$"+op.String()] = func(m *meter, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return m.binary(op, args[0], args[1])
		}
	}
	return all
}

// slice pays afterwards, as a slice is no larger than its source. One with a
// step is built in a growing buffer.
func (m *meter) slice(v starlark.Value) { m.spend(m.length(v), 2*unitCost(v)) }

// spread pays for the *v or **v of a call.
func (m *meter) spread(v starlark.Value) {
	m.spend(m.length(v), 4*itemCost) // arguments are copied at each level of the call
	if d, ok := v.(*starlark.Dict); ok {
		for key := range d.Entries() {
			m.spend(m.deep(key), 16) // an unknown keyword is spell-checked
		}
	}
}

// binary pays for x op y, and computes it.
func (m *meter) binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		m.compare(x, y)
		ok, err := starlark.Compare(op, x, y)
		return starlark.Bool(ok), err
	case syntax.IN, syntax.NOT_IN:
		m.search(y, x)
	case syntax.PLUS:
		sum, err := m.checked(starlark.Binary(op, x, y))
		m.shallow(sum)
		return sum, err
	case syntax.STAR:
		m.repeat(x, y)
		m.repeat(y, x)
	case syntax.PIPE:
		if _, ok := x.(*starlark.Dict); ok {
			m.store(x, 0)
			m.store(y, 0)
		}
	case syntax.PERCENT:
		if format, ok := x.(starlark.String); ok {
			m.interpolate(string(format), y)
		}
	}
	return m.checked(starlark.Binary(op, x, y))
}

// repeat pays for seq * times, such as "ab" * 1000.
func (m *meter) repeat(seq, times starlark.Value) {
	n, ok := times.(starlark.Int)
	if !ok || n.Sign() <= 0 {
		return
	}
	count, err := starlark.AsInt32(n)
	if err != nil {
		count = maxWork + 1
	}
	m.spend(m.length(seq), min(count, maxWork+1)*unitCost(seq))
}

// interpolate pays for format % values.
func (m *meter) interpolate(format string, values starlark.Value) {
	m.spend(len(format), 1)
	m.spend(strings.Count(format, "%"), widestNumber)
	m.spend(strings.Count(format, "%("), m.deep(values)) // a named value may be used many times
}

// store pays for putting a dict's entries, or a list of pairs, into a dict, along with so many keywords.
func (m *meter) store(entries starlark.Value, keywords int) {
	m.spend(1, dictCost+keywords*entryCost)
	m.spend(m.length(entries), entryCost)
	switch entries := entries.(type) {
	case *starlark.Dict:
		for key := range entries.Entries() {
			m.key(key, true)
		}
	case starlark.Iterable:
		for pair := range starlark.Elements(entries) {
			if pair, ok := pair.(starlark.Iterable); ok {
				for key := range starlark.Elements(pair) {
					m.key(key, true)
					break
				}
			}
		}
	}
}

// call pays for a call of fn, and makes it.
func (m *meter) call(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	builtin, ok := fn.(*starlark.Builtin)
	if !ok {
		m.spend(1, m.frameCost)
		return starlark.Call(m.thread, fn, args, kwargs)
	}
	c := call{builtin.Name(), args, kwargs}
	switch recv := builtin.Receiver().(type) {
	case nil:
		m.function(c)
	case starlark.String:
		m.stringMethod(string(recv), c)
	default:
		m.containerMethod(recv, c)
	}
	return m.checked(starlark.Call(m.thread, fn, args, kwargs))
}
