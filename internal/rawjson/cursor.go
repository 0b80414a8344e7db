// Package rawjson walks JSON in place. It validates as it goes, builds no tree, and hands back the input's own
// bytes, so that a value can be found again by its offset and passed on exactly as it was written.
package rawjson

import "errors"

// MaxDepth is how deep arrays and objects may nest.
const MaxDepth = 1000

// The ways in which input can fail to be JSON.
var (
	ErrSyntax = errors.New("not valid JSON")
	ErrCut    = errors.New("JSON that stops short")
	ErrDepth  = errors.New("JSON nested more than 1,000 levels deep")
)

// A Cursor reads one value from left to right. After an error every read gives nothing.
type Cursor struct {
	b      []byte
	i      int
	depth  int
	err    error
	spaced bool
}

// At returns a cursor on the value that starts at b[i].
func At(b []byte, i int) Cursor { return Cursor{b: b, i: i} }

// Pos is the offset just past what was read, or that of the error.
func (c *Cursor) Pos() int { return c.i }

// Err is the first error met.
func (c *Cursor) Err() error { return c.err }

// Ended reports whether the input was read to its end, but for white space, with no error.
func (c *Cursor) Ended() bool { return c.Peek() == 0 && c.err == nil && c.i == len(c.b) }

// Spaced reports whether there was white space between the tokens read so far.
func (c *Cursor) Spaced() bool { return c.spaced }

// Peek is the first byte of the next token, or 0.
func (c *Cursor) Peek() byte {
	if c.i < len(c.b) && c.b[c.i] > ' ' {
		return c.b[c.i]
	}
	return c.peekPastSpace()
}

func (c *Cursor) peekPastSpace() byte {
	for ; c.i < len(c.b); c.i++ {
		if ch := c.b[c.i]; ch != ' ' && ch != '\t' && ch != '\r' && ch != '\n' {
			return ch
		}
		c.spaced = true
	}
	return 0
}

// fail records the error and ends the input there, which stops every loop.
func (c *Cursor) fail(err error) {
	if c.err == nil {
		if c.i >= len(c.b) {
			c.i, err = len(c.b), ErrCut
		}
		c.err, c.b = err, c.b[:c.i]
	}
}

// Value reads the next value whole.
func (c *Cursor) Value() Value {
	quoted := c.Peek() == '"'
	start := c.i
	if !quoted {
		c.skip()
	} else if end := plainEnd(c.b, start+1); end < len(c.b) && c.b[end] == '"' {
		c.i = end + 1
	} else {
		c.endString(end)
	}
	return c.Since(start)
}

// Since is what was read from the offset start on.
func (c *Cursor) Since(start int) Value {
	if c.err != nil {
		return nil
	}
	return c.b[start:c.i]
}

func (c *Cursor) skip() {
	switch c.Peek() {
	case '"':
		c.skipString()
	case '{':
		for more := c.enter('}'); more; more = c.advance('}') {
			c.key()
			for c.skip(); c.plainKey() != nil; {
				c.skip()
			}
		}
	case '[':
		for more := c.enter(']'); more; more = c.advance(']') {
			c.skip()
		}
	case 't':
		c.skipWord("true")
	case 'f':
		c.skipWord("false")
	case 'n':
		c.skipWord("null")
	default:
		c.skipNumber()
	}
}

// enter passes an opening bracket and reports whether an item follows.
func (c *Cursor) enter(closer byte) bool {
	if c.depth == MaxDepth {
		c.fail(ErrDepth)
		return false
	}
	c.i++
	if c.Peek() == closer {
		c.i++
		return false
	}
	c.depth++
	return true
}

// advance passes what ends an item and reports whether another follows.
func (c *Cursor) advance(closer byte) bool {
	switch c.Peek() {
	case ',':
		c.i++
		return true
	case closer:
		c.i++
		c.depth--
	default:
		c.fail(ErrSyntax)
	}
	return false
}

// key passes a member's name and its colon.
func (c *Cursor) key() (quoted Value, escaped bool) {
	if c.Peek() == '"' {
		start := c.i
		escaped = c.skipString()
		quoted = c.b[start:c.i]
		if c.Peek() == ':' {
			c.i++
			return quoted, escaped
		}
	}
	c.fail(ErrSyntax)
	return nil, false
}

// plainKey is the quick way past a comma, a member's name and its colon, which are nearly always written with no space
// and no escape. For anything else it gives nil, and stays where it is.
func (c *Cursor) plainKey() []byte {
	b, start := c.b, c.i+2
	if start > len(b) || string(b[start-2:start]) != `,"` {
		return nil
	}
	end := plainEnd(b, start)
	if end+2 >= len(b) || string(b[end:end+2]) != `":` || b[end+2] <= ' ' {
		return nil
	}
	c.i = end + 2
	return b[start:end]
}

func (c *Cursor) skipString() (escaped bool) { return c.endString(c.i + 1) }

// endString passes the rest of a string, from the offset i on.
func (c *Cursor) endString(i int) (escaped bool) {
	b := c.b
	for {
		switch i = plainEnd(b, i); {
		case i >= len(b) || b[i] < ' ':
			c.i = i
			c.fail(ErrSyntax)
			return false
		case b[i] == '"':
			c.i = i + 1
			return escaped
		case b[i] != '\\':
			i++
		case i+1 < len(b) && unescaped[b[i+1]] != 0:
			i, escaped = codeEnd(b, i+2), true
		case hex4(b[i:]) >= 0:
			i, escaped = i+6, true
		default:
			c.i = i + 1
			if len(b)-i < 6 && hex4(append(b[i:len(b):len(b)], "0000"...)) >= 0 {
				c.i = len(b) // the input ends within the escape
			}
			c.fail(ErrSyntax)
			return false
		}
	}
}

func (c *Cursor) skipWord(word string) {
	if end := c.i + len(word); end <= len(c.b) && string(c.b[c.i:end]) == word {
		c.i = end
		return
	}
	if rest := c.b[c.i:]; len(rest) < len(word) && string(rest) == word[:len(rest)] {
		c.i = len(c.b) // the input ends within the word
	}
	c.fail(ErrSyntax)
}

func (c *Cursor) skipNumber() {
	c.accept('-', '-')
	if !c.accept('0', '0') {
		c.skipDigits()
	}
	if c.accept('.', '.') {
		c.skipDigits()
	}
	if c.accept('e', 'E') {
		c.accept('+', '-')
		c.skipDigits()
	}
}

func (c *Cursor) accept(one, other byte) bool {
	if c.i < len(c.b) && (c.b[c.i] == one || c.b[c.i] == other) {
		c.i++
		return true
	}
	return false
}

func (c *Cursor) skipDigits() {
	start := c.i
	for c.i < len(c.b) && c.b[c.i]-'0' < 10 {
		c.i++
	}
	if c.i == start {
		c.fail(ErrSyntax)
	}
}

// Items steps through an object or an array. After Next, read the item from the cursor, or leave it to be skipped.
type Items struct {
	Key    []byte // of the current member, unescaped
	c      *Cursor
	at     int // where the current item starts; 0 before the first
	closer byte
}

// Object steps through the next value's members. Any other kind of value is skipped and has none.
func (c *Cursor) Object() Items { return c.items('{', '}') }

// Array steps through the next value's elements. Any other kind of value is skipped and has none.
func (c *Cursor) Array() Items { return c.items('[', ']') }

func (c *Cursor) items(opener, closer byte) Items {
	if c.Peek() != opener {
		c.skip()
		return Items{}
	}
	return Items{c: c, closer: closer}
}

// Next moves to the next item. Call it until it reports false.
func (it *Items) Next() bool {
	c := it.c
	if c == nil {
		return false
	}
	if it.at == 0 {
		if !c.enter(it.closer) {
			return false
		}
	} else {
		if c.i == it.at {
			c.Value()
		}
		if it.closer == '}' {
			it.Key = c.plainKey()
			if it.Key != nil {
				it.at = c.i
				return true
			}
		}
		if !c.advance(it.closer) {
			return false
		}
	}
	if it.closer == '}' {
		quoted, escaped := c.key()
		if c.err != nil {
			return false
		}
		it.Key = quoted[1 : len(quoted)-1]
		if escaped {
			it.Key = []byte(quoted.Str())
		}
	}
	c.Peek()
	it.at = c.i
	return true
}
