package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first used, so that a large one costs nothing at each start of the live hook.
func Regexp(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}
