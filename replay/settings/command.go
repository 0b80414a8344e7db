package settings

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/stage"
)

// command is the handler's command as the client would start it, for a stage that stands at the request's event.
func (h *handler) command(s *stage.Stage, q Request, mode sandbox.Mode) (c sandbox.Command, err error) {
	variables, err := h.surroundings(s, q, mode)
	c = sandbox.Command{
		Argv: append(slices.Clip(h.Launcher), s.Line(h.Text)), Dir: s.Root(), Timeout: h.Timeout,
		Stdin: strings.TrimSuffix(s.Payload(q.payload()), "\n") + "\n", Stdout: q.Stdout, Stderr: q.Stderr,
	}
	if h.client.Traits().FollowsAgent {
		c.Dir = s.Cwd()
	}
	if h.Args != nil {
		c.Argv = h.argv(variables)
		for i, arg := range c.Argv {
			c.Argv[i] = s.HookPath(arg)
		}
	} else if h.Shell == "powershell" {
		c.Argv = append(slices.Clip(h.Launcher), h.Text)
	}
	if mode == sandbox.Off { // our own environment may be that of a live session
		for _, inherited := range os.Environ() {
			if name, _, _ := strings.Cut(inherited, "="); h.client.Withholds(h.Entry, name) {
				c.Env = append(c.Env, name+"=")
			}
		}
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
	for name, value := range h.Env {
		variables[name] = s.Line(value)
	}
	in := protocol.Surroundings{
		Event: q.Event, Project: s.Root(), Folder: h.onStage(s, filepath.Dir(disk.Absolute(h.Source.File))),
		NewFile: func(name string) (path string) {
			path, err = s.Write(name, "")
			return path
		},
	}
	if h.Plugin.Root != "" {
		in.Plugin.Root, in.Plugin.Data = h.onStage(s, h.Plugin.Root), s.Scratch()
		home, _ := os.UserHomeDir() // the sandbox shows it, and throws away what is written there
		if _, shown := disk.Below(home, h.Plugin.Data); shown && mode != sandbox.Off && disk.Exists(h.Plugin.Data) {
			in.Plugin.Data = h.Plugin.Data
		}
	}
	maps.Copy(variables, h.client.Variables(h.Entry, in))
	return variables, err
}

// onStage is where one of the handler's own files is in the box.
func (h *handler) onStage(s *stage.Stage, path string) string {
	if name, ok := disk.Below(h.project, path); ok {
		return filepath.Join(s.Today(), name)
	}
	return s.HookPath(path)
}
