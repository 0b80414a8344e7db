package judge

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay"
)

const claude = "claude"

// Check reports a judge that cannot be called at all.
func (c *Client) Check() error {
	if c.options.Command != "" {
		return nil
	}
	if _, err := exec.LookPath(claude); err != nil {
		return errors.New("there is no `claude` program on the PATH; " +
			"install Claude Code, or name another judge with --judge")
	}
	return nil
}

// Describe says in one line what would be called for a model.
func (c *Client) Describe(model string) string {
	return cmp.Or(c.options.Command, claude+" --print --model "+alias(model))
}

func alias(model string) string {
	switch model {
	case "", "small":
		return "haiku"
	case "medium":
		return "sonnet"
	case "large":
		return "opus"
	}
	return model
}

// askClaude runs the client in an empty folder, where it finds no project's settings.
func (c *Client) askClaude(q replay.Inquiry) (string, error) {
	if err := c.Check(); err != nil {
		return "", err
	}
	dir, remove, err := shutdown.TempDir("hooktui-judge-")
	if err != nil {
		return "", err
	}
	defer remove()
	system := filepath.Join(dir, "system.txt")
	if err := os.WriteFile(system, []byte(q.System), 0o600); err != nil {
		return "", err
	}
	if strings.HasPrefix(q.Prompt, "/") {
		q.Prompt = "\n" + q.Prompt // or the client takes it for a command of its own
	}
	stdout, err := c.run(claude, process.Spec{
		Argv: []string{
			claude, "--print", "--output-format", "json", "--json-schema", string(q.Schema),
			"--model=" + alias(q.Model),
			"--system-prompt-file", system, "--tools", "", "--strict-mcp-config", "--disable-slash-commands",
			"--no-session-persistence", "--settings", `{"disableAllHooks":true}`,
		},
		// With attachments on, the client sends along any file that the prompt names as @path, tools or no tools.
		Env: []string{
			"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", "CLAUDE_CODE_DISABLE_FILE_MENTIONS=1",
			"CLAUDE_CODE_DISABLE_CLAUDE_MDS=1", "CLAUDE_CODE_DISABLE_AUTO_MEMORY=1", "CLAUDECODE=",
		},
		Dir: dir, Stdin: q.Prompt,
	})
	r, ok := result(stdout)
	switch {
	case !ok && err == nil:
		return stdout, errors.New("claude printed no result")
	case !ok:
		return stdout, err
	case r.IsError:
		return "", fmt.Errorf("claude failed: %s",
			display.Brief(cmp.Or(r.Result, strings.Join(r.Errors, "; "), r.Subtype), 400))
	case r.Output != nil:
		return string(r.Output), err
	}
	return r.Result, err
}

// message is one that the client prints.
type message struct {
	Type, Subtype, Result string
	Errors                []string
	IsError               bool            `json:"is_error"`
	Output                json.RawMessage `json:"structured_output"`
}

// result finds the last message. A client that is set to be verbose prints a list of all.
func result(stdout string) (m message, ok bool) {
	last := json.RawMessage(stdout)
	var all []json.RawMessage
	if json.Unmarshal(last, &all) == nil && len(all) > 0 {
		last = all[len(all)-1]
	}
	err := json.Unmarshal(last, &m)
	return m, err == nil && m.Type == "result"
}
