package langs

import "sync/atomic"

// Library is a shared library that holds a grammar.
type Library struct {
	// Symbol names the function that returns the grammar, such as tree_sitter_mojo.
	Path, Symbol string
	// Withheld says why it must not be loaded, or is "".
	Withheld string
}

var custom atomic.Pointer[[]*Language]

// SetCustom replaces the languages that a project adds.
func SetCustom(languages []*Language) { custom.Store(&languages) }

// Custom returns the languages that a project adds.
func Custom() []*Language {
	if languages := custom.Load(); languages != nil {
		return *languages
	}
	return nil
}
