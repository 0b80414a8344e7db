package syntax

import (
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
	Kinds    []Kind // by kind id, without ErrorKind
	language unsafe.Pointer
}

// Kind is one of a grammar's symbols.
type Kind struct {
	Name      string
	Visible   bool // nodes can have it
	Named     bool
	Supertype bool
}

var loaded sync.Map // language key to *Grammar

// Load returns the grammar for a language key, or nil if there is none.
func Load(key string) *Grammar {
	if g, ok := loaded.Load(key); ok {
		return g.(*Grammar)
	}
	pointer := grammars.Language(key)
	if pointer == nil {
		return nil
	}
	language := sitter.NewLanguage(pointer)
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
	g, _ := loaded.LoadOrStore(key, &Grammar{Language: langs.Find(key), Kinds: kinds, language: pointer})
	return g.(*Grammar)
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
