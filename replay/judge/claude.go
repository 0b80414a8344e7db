package judge

import (
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/replay"
)

func (c *Client) askClaude(q replay.Inquiry) (string, error) {
	_ = process.Shell
	return "", notRun("name a judge with --judge")
}
