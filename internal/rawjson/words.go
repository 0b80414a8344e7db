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

// linesEnd is plainEnd for a text of several lines: it passes each \n too, which is the commonest escape by far.
func linesEnd(b []byte, i int) int {
	for ; i+9 <= len(b); i += 8 {
		w, notN := binary.LittleEndian.Uint64(b[i:i+8]), binary.LittleEndian.Uint64(b[i+1:i+9])^ones*'n'
		notN |= notN&^highs + (highs - ones) // the high bit of each byte that no n follows
		if hit := (quoteOrControl(w) | backslash(w)&notN) &^ w & highs; hit != 0 {
			return i + bits.TrailingZeros64(hit)>>3
		}
	}
	return i
}

// special has a bit set in the first byte of w that is a quote, a backslash or a control character.
func special(w uint64) uint64 { return (quoteOrControl(w) | backslash(w)) &^ w & highs }

const ones, highs = 0x0101010101010101, 0x8080808080808080

// These two set the high bit of such a byte, and of some after it. Flipping bit 1 moves the quote to 0x20 and keeps the
// control characters below it, so one test finds both.
func quoteOrControl(w uint64) uint64 { return (w ^ ones*2) - ones*0x21 }
func backslash(w uint64) uint64      { return (w ^ ones*'\\') - ones }
