package expr

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"sync"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/hooktui/hooktui/internal/py"
)

// library is what is added to Starlark's own built-ins, the guards included.
var library = sync.OnceValue(func() starlark.StringDict {
	all := starlark.StringDict{"json": json.Module}
	for _, funcs := range []map[string]meteredFunc{
		guards(), {"sum": sum, "round": round, "doc": doc, "pformat": pformat, "clip": clip},
	} {
		for name, fn := range funcs {
			all[name] = metered(name, fn)
		}
	}
	return all
})

// number gives a bool the value that it has in Python's arithmetic.
func number(v starlark.Value) starlark.Value {
	switch v {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return v
}

// sum is Python's, which carries the rounding error of floats along (Neumaier).
func sum(m *meter, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	if err := starlark.UnpackArgs("sum", args, kwargs, "iterable", &items, "start?", &total); err != nil {
		return nil, err
	}
	m.shallow(items)
	total, lost := number(total), starlark.Float(0)
	for item := range starlark.Elements(items) {
		next, err := m.binary(syntax.PLUS, total, number(item))
		if err != nil {
			return nil, fmt.Errorf("sum: %w", err)
		}
		a, ok := total.(starlark.Float)
		if b, both := item.(starlark.Float); ok && both {
			if math.Abs(float64(a)) < math.Abs(float64(b)) {
				a, b = b, a
			}
			lost += (a - next.(starlark.Float)) + b
		}
		total = next
	}
	if lost != 0 && finite(float64(lost)) {
		return total.(starlark.Float) + lost, nil
	}
	return total, nil
}

func finite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// round is Python's: a half goes to the even neighbour, judged on the exact value.
func round(m *meter, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var x starlark.Value
	const unset = math.MinInt
	digits := unset
	if err := starlark.UnpackArgs("round", args, kwargs, "number", &x, "ndigits??", &digits); err != nil {
		return nil, err
	}
	switch x := number(x).(type) {
	case starlark.Int:
		if digits == unset || digits >= 0 {
			return x, nil
		}
		return starlark.MakeBigInt(m.roundExactly(new(big.Rat).SetInt(x.BigInt()), digits).Num()), nil
	case starlark.Float:
		if digits == unset {
			return starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(x))))
		}
		if !finite(float64(x)) {
			return x, nil
		}
		f, _ := m.roundExactly(new(big.Rat).SetFloat64(float64(x)), digits).Float64()
		if !finite(f) {
			return nil, errors.New("round: the result is too large for a float")
		}
		return starlark.Float(math.Copysign(f, float64(x))), nil
	}
	return nil, fmt.Errorf("round: got %s, want a number", x.Type())
}

func (m *meter) roundExactly(x *big.Rat, digits int) *big.Rat {
	places := min(max(digits, -digits), maxIntBits/2) // more would change nothing
	m.spend(16+places, itemCost)
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil))
	if digits < 0 {
		scale.Inv(scale)
	}
	x.Mul(x, scale)
	floor, rest := new(big.Int).DivMod(x.Num(), x.Denom(), new(big.Int))
	if half := rest.Lsh(rest, 1).Cmp(x.Denom()); half > 0 || half == 0 && floor.Bit(0) == 1 {
		floor.Add(floor, big.NewInt(1))
	}
	return x.Quo(x.SetInt(floor), scale)
}

// clip returns the first n characters. None stays None, so that an absent field
// leaves its block out.
func clip(m *meter, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var v starlark.Value
	var n int
	if err := starlark.UnpackArgs("clip", args, kwargs, "s", &v, "n", &n); err != nil {
		return nil, err
	}
	if n < 0 {
		return nil, fmt.Errorf("clip: got %d for n, want 0 or more", n)
	}
	if v == starlark.None {
		return v, nil
	}
	head := py.Head(m.str(v), n)
	m.spend(len(head), 1)
	return starlark.String(head), nil
}

func pformat(m *meter, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var v starlark.Value
	width := lineWidth
	if err := starlark.UnpackPositionalArgs("pformat", args, nil, 1, &v); err != nil {
		return nil, err
	}
	if err := starlark.UnpackArgs("pformat", nil, kwargs, "width?", &width); err != nil {
		return nil, err
	}
	return starlark.String(m.pretty(v, width)), nil
}

// doc describes a value for the model to read. For an object in scope it lists the names and types of the fields, such
// as "focus.class: string". For a list or dict it gives a line for each item.
func doc(m *meter, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs("doc", args, kwargs, 1, &v); err != nil {
		return nil, err
	}
	var lines []string
	line := func(label, text string) {
		m.spend(1, itemCost+len(label)+len(text))
		lines = append(lines, label+text)
	}
	switch v := v.(type) {
	case *record:
		for _, name := range v.AttrNames() {
			line(v.name+"."+name+": ", v.field(name).Type())
		}
	case *starlark.Dict:
		for key, value := range v.Entries() {
			line(m.str(key)+": ", m.str(value))
		}
	case *starlark.List, starlark.Tuple:
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			line("- ", m.str(item))
		}
	default:
		line("", m.str(v))
	}
	return starlark.String(strings.Join(lines, "\n")), nil
}
