package live

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
)

// Gates are the hooks that run live.
type Gates struct {
	Hooks []*replay.Hook
	// HasTests means that a file has tests at its top, and so needs no hook.
	HasTests bool
	// readsFlags means that one may ask how the client was started, which takes a look at other processes.
	readsFlags bool
}

// Locate makes the path of a --hooks flag absolute. The client's working directory follows the agent's cd, so a
// relative path means the project's file where there is one.
func Locate(project, path string) string {
	if path == hookset.Examples || filepath.IsAbs(path) {
		return path
	}
	if disk.Exists(filepath.Join(project, path)) {
		return filepath.Join(project, path)
	}
	return disk.Absolute(path)
}

// Load reads gate files and folders of them, or with no paths the project's own, if it has any.
func Load(project string, paths []string) (Gates, error) {
	if len(paths) == 0 {
		paths = slices.DeleteFunc(hookset.GateFiles(project), func(path string) bool {
			_, err := os.Lstat(path)
			return errors.Is(err, fs.ErrNotExist)
		})
	}
	if len(paths) == 0 {
		return Gates{}, nil
	}
	var files []string
	for _, path := range paths {
		found, err := gateFiles(Locate(project, path))
		if err != nil {
			return Gates{}, fmt.Errorf("--hooks: %w", err)
		}
		files = append(files, found...)
	}
	set, err := hookset.Load(hookset.Options{Paths: files, Project: project, Purpose: hookset.ToRunLive})
	if err != nil {
		return Gates{}, err
	}
	return Gates{set.Hooks, len(set.Tests) > 0, slices.ContainsFunc(set.Hooks, func(h *replay.Hook) bool {
		text, err := set.Text(h.Source.File)
		return err != nil || strings.Contains(strings.ToLower(text), "permissions")
	})}, set.Err()
}

func gateFiles(path string) (files []string, err error) {
	if path == hookset.Examples {
		return []string{path}, nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.IsDir() && slices.Contains([]string{".py", ".json", ".toml"}, strings.ToLower(filepath.Ext(path))):
		return nil, fmt.Errorf("%s is no gate file: Python hooks and settings can be replayed, but only gate files "+
			"run live", path)
	case !info.IsDir():
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		if hookset.IsGateName(entry.Name()) && !disk.IsFolder(file) {
			files = append(files, file)
		}
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no gate file (*.yaml)", path)
	}
	return files, err
}
