package settings

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/stage"
)

// command is the handler's command as the client would start it, for a stage that stands at the request's event.
func (h *handler) command(s *stage.Stage, q Request, mode sandbox.Mode) (c sandbox.Command, err error) {
	variables, err := h.surroundings(s, q, mode)
	c = sandbox.Command{
		Argv: []string{process.Shell, "-c", s.Line(h.text)}, Dir: s.Cwd(), Timeout: h.timeout,
		Stdin: strings.TrimSuffix(s.Payload(q.payload()), "\n") + "\n", Stdout: q.Stdout, Stderr: q.Stderr,
	}
	if h.args != nil {
		c.Argv = h.argv(variables)
		for i, arg := range c.Argv {
			c.Argv[i] = s.Path(arg)
		}
	} else if h.shell == "powershell" {
		c.Argv = []string{"pwsh", "-NoProfile", "-NonInteractive", "-Command", h.text}
	}
	if mode == sandbox.Off { // our own environment may be that of a live session
		c.Env = []string{"CLAUDE_ENV_FILE=", "CLAUDE_EFFORT="}
	}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		c.Env = append(c.Env, name+"="+variables[name])
	}
	if q.Trace && err == nil {
		err = h.trace(s, &c)
	}
	return c, err
}

// surroundings are the variables that the client gives the handler's command: the settings' `env`, and then its own.
func (h *handler) surroundings(s *stage.Stage, q Request, mode sandbox.Mode) (map[string]string, error) {
	var err error
	variables := map[string]string{}
	for name, value := range h.env {
		variables[name] = s.Line(value)
	}
	maps.Copy(variables, map[string]string{
		"CLAUDE_PROJECT_DIR": s.Root(), "CLAUDECODE": "1", "CLAUDE_CODE_ENTRYPOINT": "cli",
		"CLAUDE_CODE_SESSION_ID": q.Event.Field("session_id"), "CLAUDE_PID": strconv.Itoa(os.Getpid()),
	})
	var effort struct{ Level string }
	if json.Unmarshal(q.Event.Member("effort"), &effort) == nil && effort.Level != "" {
		variables["CLAUDE_EFFORT"] = effort.Level
	}
	if h.plugin.root != "" {
		variables["CLAUDE_PLUGIN_ROOT"], variables["CLAUDE_PLUGIN_DATA"] = h.onStage(s, h.plugin.root), s.Scratch()
		home, _ := os.UserHomeDir() // the sandbox shows it, and throws away what is written there
		if _, shown := inside(home, h.plugin.data); shown && mode != sandbox.Off && disk.Exists(h.plugin.data) {
			variables["CLAUDE_PLUGIN_DATA"] = h.plugin.data
		}
	}
	if filepath.Base(q.Hook.Source.File) == SkillFile {
		variables["CLAUDE_SKILL_DIR"] = h.onStage(s, filepath.Dir(absolute(q.Hook.Source.File)))
	}
	if h.hasVariable("CLAUDE_ENV_FILE") {
		variables["CLAUDE_ENV_FILE"], err = s.Write("env.sh", "")
	}
	return variables, err
}

// onStage is where one of the handler's own files is in the box.
func (h *handler) onStage(s *stage.Stage, path string) string {
	if name, ok := inside(h.project, path); ok {
		return filepath.Join(s.Today(), name)
	}
	return s.Path(path)
}
