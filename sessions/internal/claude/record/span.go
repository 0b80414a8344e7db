package record

import (
	"hash/maphash"
	"io"
	"slices"
	"sync"
	"unsafe"

	"github.com/hooktui/hooktui/internal/rawjson"
)

// A Span is where a JSON value lies in a file. Its checksum keeps a file that changed from being misread.
type Span struct {
	Off int64
	Len uint32
	sum uint32
}

func spanOf(off int64, b []byte) Span { return Span{off, uint32(len(b)), uint32(checksum(b))} }

// checksum hashes b as a string. That takes one call, where maphash.Bytes makes one for every 128 bytes.
func checksum(b []byte) uint64 {
	return maphash.Comparable(seed(), unsafe.String(unsafe.SliceData(b), len(b)))
}

// Append appends the span's bytes. It reports false, and appends nothing, if the span is empty or the file no longer
// holds them.
func (s Span) Append(dst []byte, file io.ReaderAt) ([]byte, bool) {
	if s.Len == 0 {
		return dst, false
	}
	out := slices.Grow(dst, int(s.Len))[:len(dst)+int(s.Len)]
	b := out[len(dst):]
	if n, _ := file.ReadAt(b, s.Off); n < len(b) || spanOf(s.Off, b) != s {
		return out[:len(dst)], false
	}
	return out, true
}

// Read is the span's value, or nil where Append would fail.
func (s Span) Read(file io.ReaderAt) rawjson.Value {
	if b, ok := s.Append(nil, file); ok {
		return b
	}
	return nil
}

var lent = sync.Pool{New: func() any { return new([]byte) }}

// Extract gives what take makes of the span's value, which is empty where Append would fail. The value's memory is
// used again, so take must copy what it keeps. Most of a record is never wanted, and this way it makes no garbage.
func Extract[T any](s Span, file io.ReaderAt, take func(rawjson.Value) T) T {
	buf := lent.Get().(*[]byte)
	defer lent.Put(buf)
	*buf, _ = s.Append((*buf)[:0], file)
	return take(*buf)
}

// StringAt is the string that the keys lead to in the span's value, or "".
func (s Span) StringAt(file io.ReaderAt, keys ...string) string {
	return Extract(s, file, func(v rawjson.Value) string { return v.Get(keys...).Str() })
}
