package hookset

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
)

// Purpose is what hooks are loaded for.
type Purpose int

// The purposes.
const (
	// ToReplay takes named files that hold tests alone to stand for the project's hooks.
	ToReplay Purpose = iota
	// ToTest also adds the project's hooks if a test names one that is missing, and finds files of tests in .claude.
	ToTest
	// ToRunLive loads only what was named, since the client runs the project's other hooks itself.
	ToRunLive
	// ToWriteTest is ToReplay for a hook as a test will run it: trusted, and beside a gate file that is still empty.
	ToWriteTest
)

// topLevelTests tells a file of tests from another program's YAML, even if it has a syntax error. The key starts a
// line, or stands in a map that does, as in `{version: 1, tests: [...]}`.
var topLevelTests = regexp.MustCompile(`(?ims)^(?:\W?|\W?\{.*?\W)tests\W?:.*\bexpect`)

// ownTests loads the files of tests in the project's .claude or the like, and in the hooks and tests folders there.
func (l *loader) ownTests() {
	if l.Purpose != ToTest || len(l.Paths) > 0 {
		return
	}
	var dirs []string
	for _, client := range settings.Clients() {
		for _, name := range []string{"", hooksName, "tests"} {
			dirs = append(dirs, nearby(filepath.Join(l.Project, client.Folder, name)))
		}
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // most projects lack some of these
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if !IsGateName(entry.Name()) {
				continue
			}
			text, _ := disk.PeekText(path, maxBytes) // one that cannot be read shows no tests
			if topLevelTests.MatchString(text) {
				l.gates(path)
			}
		}
	}
}

// borrow adds the project's hooks if the tests of the named files need them. It leaves out the project's own tests.
func (l *loader) borrow() {
	if len(l.Paths) == 0 || len(l.set.Tests) == 0 || l.Purpose == ToRunLive || !l.lacksTested() {
		return
	}
	named, tests := len(l.sources), l.set.Tests
	l.discover()
	l.followDispatchers()
	l.set.Tests = tests
	for _, s := range l.sources[named:] {
		s.borrowed = true
	}
}

func (l *loader) lacksTested() bool {
	var hooks []*replay.Hook
	for _, s := range l.sources {
		if s.python {
			return false // its hooks have no names yet
		}
		hooks = append(hooks, s.hooks...)
	}
	isMissing := func(ref string) bool {
		return !slices.ContainsFunc(hooks, func(h *replay.Hook) bool {
			_, err := replay.FindHook([]*replay.Hook{h}, ref)
			return err == nil
		})
	}
	namesMissing := func(t *replay.FileTest) bool { return slices.ContainsFunc(t.Hooks, isMissing) }
	return len(hooks) == 0 || l.Purpose == ToTest && slices.ContainsFunc(l.set.Tests, namesMissing)
}

// ProjectOf is the folder whose .claude or the like holds a path, at any depth, or "".
func ProjectOf(path string) string {
	for dir := disk.Absolute(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if settings.IsClientFolder(dir) {
			return filepath.Dir(dir)
		}
		if disk.Exists(filepath.Join(dir, ".git")) { // such as a worktree under .claude/worktrees
			break
		}
	}
	return ""
}
