// Package astdiff finds the constructs that an edit introduces.
//
// It parses source with tree-sitter and selects nodes by kind or by an ast-grep
// pattern. Patterns behave as in ast-grep at its default strictness, blind spots
// included; [Query.Hint] explains those.
//
// Trees are plain Go values with nothing to close, and everything here is safe
// for concurrent use. The package needs cgo. Its first parse sets tree-sitter's
// process-wide allocator to the C library's.
package astdiff

import (
	"errors"

	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// maxMatchedBytes bounds the texts of one search's matches, which overlap when they nest.
const maxMatchedBytes = 32 << 20

var (
	// ErrUnsupported is wrapped by the error for a language that has no grammar here.
	ErrUnsupported = errors.New("unsupported language")
	// ErrLimit is wrapped by the error for a source, pattern or search that is too large, deep or slow.
	ErrLimit = syntax.ErrLimit
)
