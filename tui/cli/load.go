package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/docs"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
)

const (
	examples    = "examples"
	projectFile = ".claude/hooktui.yaml"
)

// hookFlags say where the hooks are.
type hookFlags struct {
	paths   []string
	project string
}

func (f *hookFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "hooks", nil, "a gate file, a folder of them, or \"examples\" (repeatable; default: the project's) `PATH`")
	cmd.Flags().StringVar(&f.project, "project", "", "the project's `DIR` (default: the working repository)")
	_ = cmd.MarkFlagDirname("project") // the flag exists
}

func (f *hookFlags) projectDir() string {
	if f.project != "" {
		return f.project
	}
	dir, _ := os.Getwd() // without one, relative paths fail with their own message
	return repo.Root(dir)
}

type hookSet struct {
	hooks []*replay.Hook
	label string
	// examples means that all are the embedded examples, and fallback that the user did not ask for those.
	examples, fallback bool
}

var errNoHooks = errors.New("no hooks found")

func (f *hookFlags) load() (hookSet, error) {
	paths := f.paths
	if len(paths) == 0 {
		own := filepath.Join(f.projectDir(), projectFile)
		if _, err := os.Stat(own); err != nil {
			return hookSet{}, fmt.Errorf("%w: there is no %s; name yours with --hooks, or try --hooks examples", errNoHooks, own)
		}
		paths = []string{own}
	}
	set := hookSet{examples: true}
	var labels []string
	for _, path := range paths {
		hooks, err := loadPath(path)
		if err != nil {
			return hookSet{}, err
		}
		set.hooks, labels = append(set.hooks, hooks...), append(labels, filepath.Base(path))
		set.examples = set.examples && path == examples
	}
	set.label = strings.Join(labels, ", ")
	return set, nil
}

func (f *hookFlags) loadOrExamples() (hookSet, error) {
	set, err := f.load()
	if errors.Is(err, errNoHooks) {
		set, err = (&hookFlags{paths: []string{examples}}).load()
		set.fallback = true
	}
	return set, err
}

func loadPath(path string) ([]*replay.Hook, error) {
	if path == examples {
		return loadExamples()
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("--hooks: %w", err)
	}
	if !info.IsDir() {
		return gatefile.Load(path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var all []*replay.Hook
	files := 0
	for _, entry := range entries {
		if isGateFile(entry.Name()) {
			hooks, loadErr := gatefile.Load(filepath.Join(path, entry.Name()))
			all, err, files = append(all, hooks...), errors.Join(err, loadErr), files+1
		}
	}
	if files == 0 {
		return nil, fmt.Errorf("%s holds no gate file (*.yaml)", path)
	}
	return all, err
}

func isGateFile(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && !strings.HasPrefix(name, ".")
}

func loadExamples() ([]*replay.Hook, error) {
	names, _ := fs.Glob(docs.Examples, "examples/*.yaml") // the pattern is valid
	var all []*replay.Hook
	for _, name := range names {
		text, err := docs.Examples.ReadFile(name)
		if err != nil {
			return nil, err
		}
		hooks, err := gatefile.Parse(name, string(text))
		if err != nil {
			return nil, err
		}
		all = append(all, hooks...)
	}
	return all, nil
}
