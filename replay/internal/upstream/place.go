package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/internal/python"
	"github.com/hooktui/hooktui/replay/stage"
	"github.com/hooktui/hooktui/sessions"
)

// loadPatience is how long the release and all hook files may take to import.
const loadPatience = 2 * time.Minute

// A place is a sandbox in which the driver runs, with the hooks' files as they are today.
type place struct {
	*stage.Stage
	rt *Runtime
	// copied means that the project is there as a copy. Otherwise it is there as it is, read-only, or not at all.
	copied bool
	// tests means that its driver runs inline tests, and decides no event.
	tests bool
	// client is the coding agent whose events it decides, such as "claude".
	client string

	process *process // nil before start, and after it has died
	loaded  loaded
}

// openPlace stands a place at an event. project is the folder to copy, or "".
func (rt *Runtime) openPlace(ev *sessions.Event, project string, also ...string) (*place, error) {
	c := rt.config
	o := stage.Options{
		Mode: c.Sandbox, Session: ev.Session(), Project: project, Programs: []string{c.Release.Python}, Outside: also,
	}
	for _, path := range rt.ownPaths() {
		name, inProject := disk.Below(c.Project, path)
		if inProject && project != "" {
			o.Own = append(o.Own, checkout.Own{At: name, From: path})
		} else if !slices.ContainsFunc(also, func(folder string) bool { return disk.Holds(folder, path) }) {
			o.Outside = append(o.Outside, path)
		}
	}
	s, err := stage.Open(o)
	if err != nil {
		return nil, err
	}
	if err := s.Stand(ev); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return &place{Stage: s, rt: rt, copied: project != "", client: ev.Client()}, nil
}

// ownPaths lists the hooks' files and folders. A file brings its folder along, unless that may hold the project's own
// code or much else: it then brings its prompts, and what it imports.
func (rt *Runtime) ownPaths() (paths []string) {
	project := rt.config.Project
	for _, source := range rt.config.Sources {
		folder := source.folder()
		if source.Pack != "" {
			folder = filepath.Dir(folder) // with its pack.toml
		}
		isFile := source.Path != source.folder()
		amidCode := isFile && disk.Holds(project, folder) && !strings.Contains(folder, ".claude")
		if !amidCode && !disk.Holds(folder, project) && !isShared(folder) {
			paths = append(paths, folder)
			continue
		}
		paths = append(paths, filepath.Join(source.folder(), "prompts"), filepath.Join(folder, "pack.toml"))
		if rt.files == nil || !disk.Holds(project, folder) {
			paths = append(paths, glob(source.folder(), "*.py")...)
		}
	}
	paths = slices.DeleteFunc(append(paths, rt.files...), func(path string) bool { return !disk.Exists(path) })
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(slices.Clone(paths)), func(path string) bool {
		return slices.ContainsFunc(paths, func(other string) bool { return other != path && disk.Holds(other, path) })
	})
}

// isShared reports whether a folder is, or holds, the home folder or that for temporary files.
func isShared(folder string) bool {
	home, _ := os.UserHomeDir() // without one, nothing holds it
	return disk.Holds(folder, home) || disk.Holds(folder, os.TempDir()) || disk.Holds(folder, "/tmp")
}

// inBox is where one of today's files is in the sandbox.
func (p *place) inBox(path string) string {
	if name, ok := disk.Below(p.rt.config.Project, path); ok && p.copied {
		return filepath.Join(p.Today(), name)
	}
	return p.Box().Path(path)
}

// onHost undoes inBox.
func (p *place) onHost(path string) string {
	if name, ok := disk.Below(p.Today(), path); ok && p.copied {
		return filepath.Join(p.rt.config.Project, name)
	}
	return path
}

// start starts the driver, and has it load the hooks of the project at root. What hooks have stored stays.
// The process outlives ctx, once it has loaded them.
func (p *place) start(ctx context.Context, root string) (err error) {
	c := p.rt.config
	interpreter := c.Release.Python
	if disk.Holds(c.Project, interpreter) {
		interpreter = p.inBox(interpreter)
	}
	p.process, err = startProcess(context.WithoutCancel(ctx), p.Box(), sandbox.Command{
		Argv: []string{interpreter, "-B", "-X", "utf8", "-c", python.Boot}, Dir: p.Root(),
		Env: []string{
			"CLAUDE_PROJECT_DIR=" + root, "CAPTAIN_HOOK_STATE_DIR=" + filepath.Join(p.Scratch(), "captain-hook"),
			"CAPT_HOOK_TEST_NO_LIVE=1", "CAPT_HOOK_PROVIDER=" + p.client, "PYTHONHASHSEED=0",
		},
	})
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, p.process.Close)()
	sources := []Source{}
	for _, source := range c.Sources {
		source.Path = p.inBox(source.Path)
		sources = append(sources, source)
	}
	p.loaded = loaded{}
	err = p.request(map[string]any{
		"do": "load", "root": root, "sources": sources, "builtin": p.rt.builtin, "tests": p.tests,
		"limit": map[string]any{
			"timeout": c.Timeout.Seconds(), "programs": c.Programs || c.ForTests, "network": c.Sandbox != sandbox.On,
		},
	}, &p.loaded, loadPatience, func(*message) any { return nil })
	if err != nil {
		p.stop()
	}
	return err
}

func (p *place) request(request, result any, patience time.Duration, hear func(*message) any) error {
	err := p.process.request(request, result, patience, hear)
	if _, died := errors.AsType[deathError](err); died {
		p.stop()
	}
	return err
}

func (p *place) stop() {
	if p.process != nil {
		p.process.Close()
		p.process = nil
	}
}

// Close may be called on nil.
func (p *place) Close() error {
	if p == nil {
		return nil
	}
	p.stop()
	return p.Stage.Close()
}

// noEvent is an event of no session, at which a place stands to load hooks or to test them.
func noEvent() *sessions.Event {
	ev, _ := sessions.NewEvent(json.RawMessage(`{"hook_event_name":"Stop"}`), sessions.Inputs{}) // the payload is valid
	return ev
}
