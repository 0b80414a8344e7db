package rawjson

import (
	"encoding/binary"
	"math/bits"
)

// plainEnd passes the bytes from b[i] on that a string holds as they are. It may stop short in the last 8 bytes of b.
func plainEnd(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if hit := special(binary.LittleEndian.Uint64(b[i : i+8])); hit != 0 {
			return i + bits.TrailingZeros64(hit)>>3
		}
	}
	return i
}

// codeEndByWords is plainEnd for a text with many escapes. It also passes \n, \" and \t, which are nearly all of them.
func codeEndByWords(b []byte, i int) int {
	var carried uint64 // not 0 if the word before ended in a backslash
	for ; i+8 <= len(b); i += 8 {
		w := binary.LittleEndian.Uint64(b[i : i+8])
		// Each of these tells of a byte by its high bit. Adding 0x7f sets that in every byte but 0.
		low := w & lows
		noQuote := (low ^ ones*'"') + lows
		isText := noQuote&(low+ones*(0x80-' ')) | w
		isOther := noQuote&((low^ones*'n')+lows)&((low^ones*'t')+lows) | w
		backslashes := highs &^ (((low ^ ones*'\\') + lows) | w)
		escaped := backslashes<<8 | carried
		if hit := escaped&isOther | highs&^(escaped|isText); hit != 0 {
			at := bits.TrailingZeros64(hit)
			return i + at>>3 - int(escaped>>at&1)
		}
		carried = backslashes >> 56
	}
	return i - int(carried>>7)
}

// special has a bit set in the first byte of w that is a quote, a backslash or a control character.
func special(w uint64) uint64 { return (quoteOrControl(w) | backslash(w)) &^ w & highs }

const ones, highs, lows = 0x0101010101010101, 0x8080808080808080, 0x7f7f7f7f7f7f7f7f

// These two set the high bit of such a byte, and of some after it. Flipping bit 1 moves the quote to 0x20 and keeps the
// control characters below it, so one test finds both.
func quoteOrControl(w uint64) uint64 { return (w ^ ones*2) - ones*0x21 }
func backslash(w uint64) uint64      { return (w ^ ones*'\\') - ones }
