package pyhooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/python"
	"github.com/hooktui/hooktui/replay/internal/upstream"
)

// Real says how the captain-hook that is installed is to run hooks.
type Real struct {
	// Context, if set, ends a load that is under way.
	Context context.Context
	Sandbox sandbox.Mode
	// Programs lets hooks start programs. ForTests loads them for their inline tests, which always may.
	Programs, ForTests bool
	// OnFailure leaves the hooks to the imitation, whose conditions can be checked, unless a file fails there.
	OnFailure bool
	// Builtin adds the packs that are built into the release.
	Builtin bool
	// Pinned is the version that the settings ask for, and Plugin that of captain-hook's plugin. Either may be "".
	Pinned, Plugin string
}

// Upstream says who decides the hooks of a set.
type Upstream struct {
	replay.Upstream
	// Note says why that is not the release that runs the hooks live, and what would make it so. It may be "".
	Note string
}

func (o Options) find() (upstream.Release, bool) {
	project, _ := filepath.Abs(o.Project) // without a working directory, no project's files are looked at
	return upstream.Find(upstream.Clues{
		Python: o.Python, Project: project, Pinned: o.Real.Pinned, Plugin: o.Real.Plugin,
	})
}

// Installed reports whether [Load] would try a real captain-hook. It runs nothing.
func Installed(o Options) bool {
	if o.Real == nil {
		return false
	}
	_, found := o.find()
	return found
}

// loadReal loads the paths with the installed release. Where that cannot be done, note says why, and what would help.
func loadReal(paths []string, shown map[string]string, o Options) (s *Set, note string) {
	release, found := o.find()
	switch {
	case !found && o.Python != "":
		return nil, fmt.Sprintf("%s has no captain-hook. For exact results: uv pip install --python %[1]s capt-hook",
			o.Python)
	case !found:
		return nil, "captain-hook is not installed. For exact results: uv tool install capt-hook"
	}
	c := upstream.Config{
		Release: release, Builtin: o.Real.Builtin, ForTests: o.Real.ForTests, Sandbox: o.Real.Sandbox,
		Programs: o.Real.Programs, Timeout: o.Timeout,
		Show: func(file string) string { return python.Show(shown, file) },
	}
	c.Project, _ = filepath.Abs(o.Project) // the paths were found, so there is a working directory
	for _, path := range paths {
		c.Sources = append(c.Sources, sourceOf(path))
	}
	rt, err := upstream.Load(o.Real.context(), c)
	if err != nil {
		return nil, fmt.Sprintf("captain-hook %s %s", release.Version, o.Real.obstacle(err))
	}
	s = &Set{Hooks: rt.Hooks, Printed: rt.Printed, Files: rt.Files(), close: rt.Close}
	for _, f := range rt.Failures {
		s.Failures = append(s.Failures, Failure(f))
	}
	s.Upstream.Release, s.Upstream.Real = release.Version, true
	if pinned := o.Real.Pinned; pinned != "" && !release.Is(pinned) && o.Python == "" {
		s.Upstream.Note = fmt.Sprintf("Python hooks are decided by captain-hook %s, since %s, "+
			"which the settings ask for, is not installed. For that: uv tool install capt-hook==%[2]s",
			release.Version, pinned)
	}
	return s, ""
}

func (r *Real) context() context.Context { return cmp.Or(r.Context, context.Background()) }

// obstacle says why a release did not load the hooks, and what would help. It follows the release's name.
func (r *Real) obstacle(err error) string {
	unavailable, ok := errors.AsType[*sandbox.UnavailableError](err)
	switch {
	case ok && r.OnFailure: // the command that only checks hooks has no --sandbox
		return fmt.Sprintf("runs only in a sandbox, and none works here: %v. "+
			"`hooktui test --sandbox off` has it import the files unconfined", unavailable.Cause)
	case ok:
		return fmt.Sprintf("runs only in a sandbox: %v", err)
	}
	return fmt.Sprintf("cannot be driven: %v. For a release that can: "+
		"uv venv env && uv pip install --python env capt-hook==12.105.6, with --python env/bin/python", err)
}

// loadToCheck loads the paths with the imitation. If a file fails there, the installed release says whether it is
// broken, and adds the hooks that the imitation lacks.
func loadToCheck(paths []string, modules []python.Module, shown map[string]string, o Options) (*Set, error) {
	s, err := imitate(modules, shown, o)
	if err == nil && len(s.Failures) == 0 {
		return s, nil
	}
	real, why := loadReal(paths, shown, o)
	switch {
	case real != nil && err != nil:
		return real, nil
	case err != nil:
		return nil, err
	case real == nil:
		s.Upstream = modelled(why)
		return s, nil
	}
	for i, h := range real.Hooks {
		same := func(own *replay.Hook) bool { return own.Name == h.Name && own.Source == h.Source }
		if at := slices.IndexFunc(s.Hooks, same); at >= 0 {
			real.Hooks[i] = s.Hooks[at]
			s.Hooks = slices.Delete(s.Hooks, at, at+1)
		}
	}
	closeReal := real.close
	real.Problems, real.close = s.Problems, func() error { return errors.Join(s.Close(), closeReal()) }
	real.Upstream.Note = fmt.Sprintf("The Python files were imported by %s, since one fails in hooktui's imitation. "+
		"The conditions of hooks that only the release loads are not checked", real.Upstream)
	return real, nil
}

// modelled labels the imitation's results, with why the release did not give them.
func modelled(why string) (u Upstream) {
	u.Release = replay.Upstream1251
	u.Note = fmt.Sprintf("Python hooks are %s, since %s", u, why)
	return u
}

func sourceOf(path string) upstream.Source {
	path, _ = filepath.Abs(path) // it was found, so there is a working directory
	folder := path
	if !isFolder(path) {
		folder = filepath.Dir(path)
	}
	m := inFolder(folder)
	return upstream.Source{Path: path, Package: m.Package, Pack: m.Pack}
}
