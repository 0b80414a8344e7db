package rawjson

import (
	"iter"
	"strconv"
)

// A Value is the text of one JSON value. Nil is an absent one. Asking a value for what its kind does not have
// gives the zero answer, so a field of an odd shape costs that field alone.
type Value []byte

// Parse checks that b is one JSON value, and trims the space around it.
func Parse(b []byte) (Value, error) {
	c := At(b, 0)
	v := c.Value()
	if !c.Ended() && c.err == nil {
		return nil, ErrSyntax
	}
	return v, c.err
}

func (v Value) starts(ch byte) bool { return len(v) > 0 && v[0] == ch }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return len(v) >= 2 && v[0] == '"' }

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return v.starts('{') }

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return v.starts('[') }

// IsNull reports whether v is null or absent.
func (v Value) IsNull() bool { return len(v) == 0 || v[0] == 'n' }

// True reports whether v is the literal true.
func (v Value) True() bool { return v.starts('t') }

// Truthy is Python's bool() of the value.
func (v Value) Truthy() bool {
	switch {
	case v.IsNull() || v.starts('f'):
		return false
	case v.IsString():
		return len(v) > 2
	case v.IsObject() || v.IsArray():
		c := At(v, 1)
		return c.Peek() != '}' && c.Peek() != ']'
	}
	n, ok := v.Number()
	return !ok || n != 0
}

// Number is the value of a number.
func (v Value) Number() (float64, bool) {
	if len(v) == 0 || v[0] != '-' && v[0]-'0' > 9 {
		return 0, false
	}
	n, err := strconv.ParseFloat(string(v), 64)
	return n, err == nil
}

// Get follows keys down through objects. Of two members with one name the last counts.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		var found Value
		for name, member := range v.Members() {
			if string(name) == key {
				found = member
			}
		}
		v = found
	}
	return v
}

// Members yields an object's members in document order.
func (v Value) Members() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		if !v.IsObject() {
			return
		}
		c := At(v, 0)
		for it := c.Object(); it.Next() && yield(it.Key, c.Value()); {
		}
	}
}

// Elements yields an array's elements.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsArray() {
			return
		}
		c := At(v, 0)
		for it := c.Array(); it.Next() && yield(c.Value()); {
		}
	}
}

// AppendCompact appends v without the space between its tokens. Strings and numbers stay as they were written.
func (v Value) AppendCompact(dst []byte) []byte {
	c := At(v, 0)
	for ch := c.Peek(); ch != 0; ch = c.Peek() {
		start := c.i
		if ch == '"' {
			c.skipString()
		} else {
			c.i++
		}
		dst = append(dst, v[start:c.i]...)
	}
	return dst
}
