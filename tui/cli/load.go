package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/replay/settings"
)

// hookFlags say where the hooks are, and how to read them.
type hookFlags struct {
	paths                     []string
	project, python, upstream string
	purpose                   hookset.Purpose
	// clients are those of the sessions at hand, whose configuration is loaded. None stands for all.
	clients []string
	// trusting takes every hook for trusted.
	trusting bool
	// bundle is set when the session is one.
	bundle     *bundle.Bundle
	bundlePath string
	// listsOnly is for a command that decides nothing.
	listsOnly bool
	// real and later are as in [hookset.Options].
	real  *pyhooks.Real
	later bool
}

func (f *hookFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "hooks", nil,
		"`PATH` of a gate file, a Python file, a client's settings or a folder of those, or \"examples\" (repeatable; "+
			"default: the project's hooks)")
	cmd.Flags().StringVar(&f.project, "project", "", "the project's `DIR` (default: the working repository)")
	cmd.Flags().StringVar(&f.python, "python", "",
		"the `INTERPRETER` for Python hooks, with its captain-hook (default: $HOOKTUI_PYTHON, or the one found)")
	f.upstream = replay.UpstreamAuto
	choiceFlag(cmd, &f.upstream, "upstream",
		"imitate that release of captain-hook, for gate files too, in place of running the installed one",
		replay.UpstreamAuto, replay.Upstream1251, replay.Upstream1252)
	_ = cmd.MarkFlagDirname("project") // the flag exists
}

func (f *hookFlags) projectDir() string { return projectDir(f.project) }

// projectDir is the folder that --project names, or with "" the working repository.
func projectDir(named string) string {
	dir, _ := filepath.Abs(named) // without a working directory, relative paths fail with their own message
	if named != "" {
		return dir
	}
	return repo.Root(dir)
}

func (f *hookFlags) checkProject() error {
	if info, err := os.Stat(f.projectDir()); f.project != "" && (err != nil || !info.IsDir()) {
		return fmt.Errorf("--project: %s is not a folder", f.project)
	}
	return nil
}

// load loads the hooks, asking on the terminal about Python files that were not named. The caller closes the set.
func (f *hookFlags) load(cmd *cobra.Command) (*hookset.Set, error) {
	if err := f.checkProject(); err != nil {
		return nil, err
	}
	f.real = f.realFor(cmd)
	useLanguages(cmd, f.projectDir(), true)
	return hookset.Load(f.hookOptions(func(folder string) bool { return trusts(cmd, folder) }))
}

func (f *hookFlags) hookOptions(trusts func(folder string) bool) hookset.Options {
	return hookset.Options{
		Paths: f.paths, Project: f.projectDir(), Homes: settings.Homes(), ManagedDir: settings.ManagedDir(),
		Python:  cmp.Or(f.python, os.Getenv("HOOKTUI_PYTHON")),
		Clients: f.clients, Trusting: f.trusting, Bundle: f.bundle, Purpose: f.purpose, Trusts: trusts,
		Real: f.real, Later: f.later,
	}
}

// noHooks is the error of a command that has nothing to work on.
func (f *hookFlags) noHooks(set *hookset.Set) error {
	if len(f.paths) > 0 {
		return fmt.Errorf("no hooks found in %s", set.Label)
	}
	return fmt.Errorf("no hooks found in %s or in the client's settings; "+
		"name yours with --hooks, or try --hooks examples",
		filepath.Join(f.projectDir(), settings.Clients(f.clients...)[0].Folder))
}

// loadOrExamples is load for a replay, which needs valid files, and has the example gates where there are no hooks at
// all.
func (f *hookFlags) loadOrExamples(cmd *cobra.Command) (*hookset.Set, error) {
	set, err := f.load(cmd)
	switch {
	case err != nil:
		return nil, err
	case set.Err() != nil:
		set.Close()
		return nil, set.Err()
	}
	return f.orExamples(set)
}

func (f *hookFlags) orExamples(set *hookset.Set) (*hookset.Set, error) {
	if !set.Empty() || len(f.paths) > 0 {
		return set, nil
	}
	set.Close()
	examples, err := hookset.Load(hookset.Options{Paths: []string{hookset.Examples}})
	if err == nil {
		examples.Problems = append(examples.Problems, set.Problems...) // which may say why there are no hooks
	}
	return examples, err
}
