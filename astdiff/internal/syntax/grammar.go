package syntax

// #include <stdlib.h>
// #include "guard.h"
import "C"

import (
	"cmp"
	"sync"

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

var loaded sync.Map // language key to func() *Grammar

// Load returns the grammar for a language key, or nil if there is none or its ABI is too new.
func Load(key string) *Grammar {
	get, ok := loaded.Load(key)
	if !ok {
		l := langs.Find(key)
		if l == nil || l.Module == "" {
			return nil
		}
		get, _ = loaded.LoadOrStore(key, sync.OnceValue(func() *Grammar { return load(l, maxABI) }))
	}
	return get.(func() *Grammar)()
}

func load(l *langs.Language, newestABI uint32) *Grammar {
	pointer := grammars.Language(l.Key)
	language := sitter.NewLanguage(pointer)
	if language.AbiVersion() > newestABI {
		return nil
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
	return &Grammar{Language: l, Kinds: kinds, guard: guard}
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
