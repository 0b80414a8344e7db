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

	"github.com/hooktui/hooktui/astdiff/internal/pattern"
	"github.com/hooktui/hooktui/astdiff/internal/syntax"
)

// Work past one of these limits is refused with [ErrLimit].
const (
	MaxSourceBytes  = syntax.MaxSourceBytes // one text to parse: 2 MiB
	MaxParseTime    = syntax.MaxParseTime   // CPU time of one parse: 2 s
	MaxPatternBytes = pattern.MaxBytes      // one pattern: 16 KiB
	MaxSearchSteps  = pattern.MaxSteps      // node comparisons of one search: 50 million
	MaxMatchedBytes = 32 << 20              // the texts of one search's matches, which overlap when they nest
)

var (
	// ErrUnsupported is wrapped by the error for a language that has no grammar here.
	ErrUnsupported = errors.New("unsupported language")
	// ErrLimit is wrapped by the error for a source, pattern or search that is too large, deep or slow.
	ErrLimit = syntax.ErrLimit
)
