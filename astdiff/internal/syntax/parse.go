// Package syntax parses source text into flat trees that live in Go memory.
//
// A parse is one call into C, which runs tree-sitter, copies the tree into an
// array and frees it. go-tree-sitter supplies the runtime, but its Go methods
// are not on that path: each is a cgo call, and each allocation calls back into Go.
package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// The limits of one parse.
const (
	MaxSourceBytes = 2 << 20
	MaxParseTime   = 2 * time.Second
)

// ErrLimit is wrapped by every refusal to do too much work.
var ErrLimit = errors.New("over a limit")

// These fail to compile if the binding's types, or Node, drift from the C declarations.
var (
	_ [unsafe.Sizeof(sitter.Node{})]byte       = [C.sizeof_TSNode]byte{}
	_ [unsafe.Sizeof(sitter.TreeCursor{})]byte = [C.sizeof_TSTreeCursor]byte{}
	_ [unsafe.Sizeof(Node{})]byte              = [C.sizeof_FlatNode]byte{}
)

// Parse parses source exactly as it is. Syntax errors are no failure.
func (g *Grammar) Parse(source string) (*Tree, error) {
	return g.parse(source, MaxParseTime)
}

func (g *Grammar) parse(source string, budget time.Duration) (*Tree, error) {
	if len(source) > MaxSourceBytes {
		return nil, fmt.Errorf("%w: the %s source has %d bytes, and at most %d MiB are parsed", ErrLimit, g.Name,
			len(source), MaxSourceBytes>>20)
	}
	parser := parsers.take()
	text := (*C.char)(unsafe.Pointer(unsafe.StringData(source)))
	flat := C.hooktui_parse(parser, g.guard, text, C.uint32_t(len(source)), C.int64_t(budget))
	defer C.free(unsafe.Pointer(flat.nodes))
	// A stopped parser would resume, and one that read much keeps large buffers.
	parsers.release(parser, flat.status == C.FLAT_OK && len(source) <= 64<<10)

	switch flat.status {
	case C.FLAT_TOO_SLOW:
		return nil, fmt.Errorf("%w: the %s source takes more than %v to parse", ErrLimit, g.Name, budget)
	case C.FLAT_TOO_DEEP:
		return nil, fmt.Errorf("%w: the source has more open blocks or strings than the %s grammar can track", ErrLimit,
			g.Name)
	case C.FLAT_NO_MEMORY:
		return nil, fmt.Errorf("%w: no memory for the tree of the %s source", ErrLimit, g.Name)
	}
	nodes := unsafe.Slice((*Node)(unsafe.Pointer(flat.nodes)), flat.count)
	return &Tree{Grammar: g, Source: source, Nodes: slices.Clone(nodes)}, nil
}

// parserPool keeps idle parsers. A sync.Pool would drop them without freeing them.
type parserPool struct {
	setup sync.Once
	mu    sync.Mutex
	idle  []*C.TSParser
}

const maxIdleParsers = 16

var parsers parserPool

func (p *parserPool) take() *C.TSParser {
	// The binding sends every allocation through Go and on to malloc. Going
	// straight there is compatible with whatever it has already allocated.
	p.setup.Do(func() { C.ts_set_allocator(nil, nil, nil, nil) })
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return C.ts_parser_new()
	}
	parser := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return parser
}

func (p *parserPool) release(parser *C.TSParser, reusable bool) {
	p.mu.Lock()
	reusable = reusable && len(p.idle) < maxIdleParsers
	if reusable {
		p.idle = append(p.idle, parser)
	}
	p.mu.Unlock()
	if !reusable {
		C.ts_parser_delete(parser)
	}
}
