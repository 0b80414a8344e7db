package pyhooks_test

import (
	"fmt"
	"os"

	"github.com/hooktui/hooktui/replay/pyhooks"
)

func ExampleLoad() {
	set, err := pyhooks.Load([]string{"../../docs/examples/python/tombstones.py"},
		pyhooks.Options{Python: os.Getenv("HOOKTUI_PYTHON")})
	if err != nil {
		panic(err)
	}
	defer set.Close()
	for _, h := range set.Hooks {
		fmt.Println(h.Kind, h.Events)
	}
	// Output: llm_nudge [PreToolUse]
}
