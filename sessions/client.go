package sessions

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/hooktui/hooktui/sessions/internal/core"
)

// HeadSize is how much of the start of a file [ClientOf] wants.
const HeadSize = 64 << 10

// ClientOf tells from the start of a transcript or a payload, which may be gzipped, which client wrote it. It is "" for
// a payload that goes on past head.
func ClientOf(head []byte) string {
	if unpacked, err := gzip.NewReader(bytes.NewReader(head)); err == nil {
		head, _ = io.ReadAll(io.LimitReader(unpacked, HeadSize)) // the rest of the stream is not there
	}
	file := core.InMemory(head)
	if !isPayload(file) {
		return readerOf(file).Client()
	}
	if e, err := NewEvent(head, Inputs{}); err == nil {
		return e.Client()
	}
	return ""
}
