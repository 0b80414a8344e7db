package expr

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/hooktui/hooktui/internal/py"
)

// A spec is Python's [[fill]align][sign][0][width][grouping][.precision][type].
type spec struct {
	fill, align, sign, grouping, kind string
	zero                              bool
	width, precision                  int // precision is -1 if not given
}

func parseSpec(text string) (spec, error) {
	s, rest := spec{precision: -1}, text
	take := func(oneOf string) (taken string) {
		if rest != "" && strings.Contains(oneOf, rest[:1]) {
			taken, rest = rest[:1], rest[1:]
		}
		return taken
	}
	count := func() (n int) {
		for ; rest != "" && isDigit(rest[0]); rest = rest[1:] {
			n = min(10*n+int(rest[0]-'0'), maxWork+1)
		}
		return n
	}
	if _, size := utf8.DecodeRuneInString(rest); size < len(rest) && strings.Contains("<>^=", rest[size:size+1]) {
		s.fill, rest = rest[:size], rest[size:]
	}
	s.align, s.sign = take("<>^="), take("+- ")
	s.zero = s.fill == "" && take("0") != ""
	s.width, s.grouping = count(), take(",_")
	if len(rest) > 1 && isDigit(rest[1]) && take(".") != "" {
		s.precision = count()
	}
	s.kind = take("sdxXobfeg%")
	if rest != "" {
		return s, fmt.Errorf("the format spec %q is not supported; write one such as .2f, .0%%, <8, >8 or a comma",
			text)
	}
	return s, nil
}

// formatField formats one field of an f-string, such as {x!r:>8}. Its arguments are the value, the conversion and a
// spec that is known to parse.
func formatField(m *meter, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	v, conversion, text := args[0], args[1].(starlark.String), string(args[2].(starlark.String))
	if conversion == "r" {
		v = starlark.String(m.repr(v))
	} else if conversion == "s" || text == "" {
		v = starlark.String(m.str(v))
	}
	if text == "" {
		return v, nil
	}
	s, err := parseSpec(text)
	if err != nil {
		return nil, err
	}
	m.spend(s.width, 2*max(1, len(s.fill)))
	var out string
	switch n := number(v).(type) {
	case starlark.String:
		m.spend(len(n), 1)
		out, err = s.text(string(n))
	case starlark.Int, starlark.Float:
		m.spend(max(s.precision, 0)+widestNumber, 4)
		out, err = s.number(n)
	default:
		err = errors.New("convert it first, with !s")
	}
	if err != nil {
		return nil, fmt.Errorf("the format spec %q does not fit a value of type %s: %w", text, v.Type(), err)
	}
	return starlark.String(out), nil
}

func joinPieces(m *meter, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	var pieces []string
	for piece := range args[0].(*starlark.List).Elements() {
		m.shallow(piece)
		pieces = append(pieces, string(piece.(starlark.String)))
	}
	return starlark.String(strings.Join(pieces, "")), nil
}

func (s spec) text(text string) (string, error) {
	if s.kind != "" && s.kind != "s" || s.sign != "" || s.grouping != "" || s.align == "=" {
		return "", errors.New("it is for numbers")
	}
	if s.precision >= 0 {
		text = py.Head(text, s.precision)
	}
	return s.pad("", text, "<"), nil
}

func (s spec) number(v starlark.Value) (string, error) {
	var body string
	var negative bool
	n, isInt := v.(starlark.Int)
	base := map[string]int{"": 10, "d": 10, "x": 16, "X": 16, "o": 8, "b": 2}[s.kind]
	group := 3
	switch {
	case s.kind == "s":
		return "", errors.New("s is for strings")
	case isInt && base != 0:
		if s.precision >= 0 {
			return "", errors.New("a precision needs f, as in .2f")
		}
		if base != 10 {
			group = 4
			if s.grouping == "," {
				return "", errors.New("a comma is for decimal numbers")
			}
		}
		negative, body = n.Sign() < 0, new(big.Int).Abs(n.BigInt()).Text(base)
		if s.kind == "X" {
			body = strings.ToUpper(body)
		}
	case base != 0 && s.kind != "":
		return "", errors.New("it is for integers; write .0f")
	default:
		f, _ := starlark.AsFloat(v)
		if isInt && !finite(f) {
			return "", errors.New("it is too large for a float")
		}
		negative, body = math.Signbit(f) && !math.IsNaN(f), s.float(math.Abs(f))
	}
	sign := strings.TrimPrefix(s.sign, "-")
	if negative {
		sign = "-"
	}
	if s.zero && s.align == "" {
		s.align = "="
	}
	if s.grouping != "" {
		whole := len(body)
		if group == 3 {
			whole -= len(strings.TrimLeft(body, "0123456789"))
		}
		body = s.group(body[:whole], group, s.width-len(sign)-len(body[whole:])) + body[whole:]
	}
	return s.pad(sign, body, ">"), nil
}

func (s spec) float(f float64) string {
	precision, suffix := s.precision, ""
	if precision < 0 {
		precision = 6
	}
	if s.kind == "%" {
		f, suffix = f*100, "%"
	}
	switch digits := max(precision, 1); {
	case !finite(f) || s.kind == "" && s.precision < 0:
		return floatRepr(f) + suffix
	case s.kind == "":
		return general(f, digits-1, digits-1, ".0")
	case s.kind == "g":
		return general(f, digits-1, digits, "")
	case s.kind == "e":
		return strconv.FormatFloat(f, 'e', precision, 64)
	}
	return strconv.FormatFloat(f, 'f', precision, 64) + suffix
}

// group separates digits. Zeros that pad them to width are grouped as well.
func (s spec) group(digits string, size, width int) string {
	if digits == "" {
		return ""
	}
	if s.align == "=" && (s.zero || s.fill == "0") {
		needed := width - (width-1)/(size+1)
		digits = strings.Repeat("0", max(0, needed-len(digits))) + digits
	}
	var out strings.Builder
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%size == 0 {
			out.WriteString(s.grouping)
		}
		out.WriteByte(digits[i])
	}
	return out.String()
}

func (s spec) pad(sign, body, defaultAlign string) string {
	fill := cmp.Or(s.fill, " ")
	if s.zero {
		fill = "0"
	}
	gap := max(0, s.width-len(sign)-py.Len(body))
	switch cmp.Or(s.align, defaultAlign) {
	case "<":
		return sign + body + strings.Repeat(fill, gap)
	case "^":
		return strings.Repeat(fill, gap/2) + sign + body + strings.Repeat(fill, gap-gap/2)
	case "=":
		return sign + strings.Repeat(fill, gap) + body
	}
	return strings.Repeat(fill, gap) + sign + body
}
