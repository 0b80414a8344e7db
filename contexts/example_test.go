package contexts_test

import (
	"fmt"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
)

func ExampleApplyContexts() {
	event, _ := sessions.NewEvent([]byte(`{"hook_event_name": "PreToolUse", "tool_name": "Edit",
		"tool_input": {"file_path": "cart.py", "old_string": "return t", "new_string": "print(t)\nreturn t"}}`), sessions.Inputs{})

	list := []contexts.Context{contexts.NewIntroduced(astdiff.Pattern("print($$$)")), contexts.NewAfterEdit()}
	applied := contexts.ApplyContexts(contexts.Prompt{}.System("A leftover?"), &contexts.Subject{Event: event}, list, 12)
	fmt.Println(applied.Prompt)
	// Output:
	// A leftover?
	//
	// <introduced>
	// print(t)
	// </introduced>
	//
	// <after_edit>
	// print(t)
	// ret…(+5ch)
	// </after_edit>
}
