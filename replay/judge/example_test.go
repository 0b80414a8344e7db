//go:build unix

package judge_test

import (
	"fmt"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/judge"
)

func Example() {
	client := judge.New(judge.Options{Command: `grep -q TODO && echo '{"block": true, "reasoning": "unfinished"}'`, MaxCalls: 1})
	fmt.Print(client.Judge(replay.Inquiry{Prompt: "+ # TODO"}))
	// Output:
	// {"block": true, "reasoning": "unfinished"}
	// <nil>
}
