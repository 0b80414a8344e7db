package syntax

// #include <stdlib.h>
// #include "guard.h"
import "C"

import (
	"cmp"
	"fmt"
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"github.com/hooktui/hooktui/astdiff/internal/grammars"
	"github.com/hooktui/hooktui/astdiff/internal/langs"
)

// ErrorKind is the kind id of ERROR nodes in every grammar.
const ErrorKind = 65535

// Grammar is a language that can be parsed.
type Grammar struct {
	*langs.Language
	Kinds []Kind   // by kind id, without ErrorKind
	guard *C.Guard // never freed
}

// Kind is one of a grammar's symbols.
type Kind struct {
	Name      string
	Visible   bool // nodes can have it
	Named     bool
	Supertype bool
}

// maxScannerState is a byte short of tree-sitter's buffer for a scanner's
// state, since Kotlin's scanner aborts on the step after filling it.
const maxScannerState = 1023

// maxABI is the newest grammar layout that runtime.h describes. guard.c copies a grammar by that layout, so it would
// cut a newer one short.
const maxABI = 15

var loaded sync.Map // *langs.Language to func() (*Grammar, error)

// Load returns the grammar for a language key, or nil if there is none that can be used.
func Load(key string) *Grammar {
	l := langs.Find(key)
	if l == nil {
		return nil
	}
	g, _ := Open(l) // nil says enough
	return g
}

// Open returns a language's grammar, or says why it cannot be used.
func Open(l *langs.Language) (*Grammar, error) {
	get, ok := loaded.Load(l)
	if !ok {
		get, _ = loaded.LoadOrStore(l, sync.OnceValues(func() (*Grammar, error) { return load(l, maxABI) }))
	}
	return get.(func() (*Grammar, error))()
}

// find returns a language's TSLanguage.
func find(l *langs.Language) (unsafe.Pointer, error) {
	switch {
	case l.Library != nil:
		pointer, err := openLibrary(l.Library)
		if err != nil {
			return nil, fmt.Errorf("the %s grammar is not loaded: %w", l.Name, err)
		}
		return pointer, nil
	case l.Module == "":
		return nil, fmt.Errorf("ast-grep parses %s, but hooktui has no grammar for it", l.Name)
	}
	return grammars.Language(l.Key), nil
}

func load(l *langs.Language, newestABI uint32) (*Grammar, error) {
	pointer, err := find(l)
	if err != nil {
		return nil, err
	}
	language := sitter.NewLanguage(pointer)
	if abi := language.AbiVersion(); abi < sitter.MIN_COMPATIBLE_LANGUAGE_VERSION || abi > newestABI {
		return nil, fmt.Errorf("the %s grammar has ABI version %d, and hooktui reads %d to %d; "+
			"build it after `tree-sitter generate --abi %[4]d`",
			l.Name, abi, sitter.MIN_COMPATIBLE_LANGUAGE_VERSION, newestABI)
	}
	kinds := make([]Kind, language.NodeKindCount())
	for i := range kinds {
		id := uint16(i)
		kinds[i] = Kind{
			Name:      language.NodeKindForId(id),
			Visible:   language.NodeKindIsVisible(id),
			Named:     language.NodeKindIsNamed(id),
			Supertype: language.NodeKindIsSupertype(id),
		}
	}
	guard := (*C.Guard)(C.malloc(C.sizeof_Guard))
	maxState := C.unsigned(cmp.Or(l.MaxScannerState, maxScannerState))
	C.hooktui_guard_init(guard, (*C.TSLanguage)(pointer), maxState, C.bool(l.ByteScanner))
	if l.UnsetScanner {
		C.hooktui_guard_clear_state(guard)
	}
	return &Grammar{Language: l, Kinds: kinds, guard: guard}, nil
}

// KindName returns the name of a kind id.
func (g *Grammar) KindName(id uint16) string {
	if int(id) >= len(g.Kinds) {
		return "ERROR"
	}
	return g.Kinds[id].Name
}

// KindIDs returns the ids that nodes with this kind name can have, tokens included.
func (g *Grammar) KindIDs(name string) []uint16 {
	if name == "ERROR" {
		return []uint16{ErrorKind}
	}
	var ids []uint16
	for id, kind := range g.Kinds {
		if kind.Visible && kind.Name == name {
			ids = append(ids, uint16(id))
		}
	}
	return ids
}
