package contexts

import (
	"errors"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/pyregex"
)

// AsUnknown returns the [UnknownError] in err, or nil when err is a fault that the live hook would have too.
// A missing grammar and a limit of ours count as unknown, since the live hook has neither.
func AsUnknown(err error) *UnknownError {
	if unknown, ok := errors.AsType[*UnknownError](err); ok {
		return unknown
	}
	if errors.Is(err, astdiff.ErrUnsupported) ||
		errors.Is(err, astdiff.ErrLimit) || errors.Is(err, pyregex.ErrTimeout) {
		return &UnknownError{Reason: Unsupported, Why: err.Error()}
	}
	return nil
}
