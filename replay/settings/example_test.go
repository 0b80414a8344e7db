package settings_test

import (
	"fmt"

	"github.com/hooktui/hooktui/replay/settings"
)

func ExampleLoad() {
	file, err := settings.Load("testdata/plugins/market/guard/hooks/hooks.json", settings.Options{})
	if err != nil {
		panic(err)
	}
	for _, h := range file.Hooks {
		fmt.Println(h.Name, h.Summary)
	}
	// Output: say.sh:SessionStart:guard ${CLAUDE_PLUGIN_ROOT}/hooks/say.sh guard
}
