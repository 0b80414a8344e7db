package upstream

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
)

// Oldest is the first release that can be driven.
const Oldest = "12.51"

// Release is an installed copy of captain-hook.
type Release struct {
	Version string
	// Python is the interpreter that has it, as an absolute path.
	Python string
}

// Clues say where to look for the release that runs a user's hooks.
type Clues struct {
	// Python names the interpreter. No other is then looked at.
	Python  string
	Project string
	// Pinned is the version that the settings ask for, and Plugin that of captain-hook's plugin. Either may be "".
	Pinned, Plugin string
}

// Find looks for the release, and runs nothing. A pinned version comes first, then the newest that the plugin's host
// has installed, then the plugin's own version, and then the newest of any kind.
func Find(c Clues) (found Release, ok bool) {
	if c.Python != "" {
		return newest(ofProgram(c.Python))
	}
	home, _ := os.UserHomeDir() // without one, these match nothing
	const hosted = ".daemonkit/tools/capt-hook/*"
	hosts := slices.Concat(installed(home, hosted), installed(home, hosted+"/*"))
	data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	all := slices.Concat(hosts, ofProgram("capt-hook"), ofProgram("python3"),
		installed(cmp.Or(os.Getenv("UV_TOOL_DIR"), filepath.Join(data, "uv", "tools")), "capt-hook"),
		installed(cmp.Or(os.Getenv("UV_CACHE_DIR"), filepath.Join(cache, "uv")), "archive-v*/*"))
	pinned := cmp.Or(c.Pinned, locked(c.Project))
	own := installed(c.Project, ".venv")
	for _, some := range [][]Release{
		numbered(slices.Concat(own, all), pinned), hosts, numbered(all, c.Plugin), all,
	} {
		if found, ok = newest(some); ok {
			return found, true
		}
	}
	return Release{}, false
}

// ofProgram is the release in the environment that has a program, which is a name on the PATH or a path.
func ofProgram(name string) []Release {
	file, err := exec.LookPath(name)
	if err != nil {
		return nil
	}
	file, _ = filepath.Abs(file) // it was found, so there is a working directory
	// An environment's own python is a link that leads out of it, and a tool's launcher one that leads into it.
	for _, program := range []string{file, disk.Resolve(file)} {
		if found := installed(filepath.Dir(filepath.Dir(program)), "."); found != nil {
			return found
		}
	}
	return nil
}

// glob lists the paths below a folder that match a pattern. The folder's own name is no pattern, whatever it holds.
func glob(folder, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(folder), pattern) // the pattern is valid
	for i, name := range paths {
		paths[i] = filepath.Join(folder, name)
	}
	return paths
}

// installed lists the releases in the Python environments below a folder that match a pattern.
func installed(folder, environments string) (found []Release) {
	for _, record := range glob(folder, path.Join(environments, "lib/python3*/site-packages/capt_hook-*.dist-info")) {
		library := filepath.Dir(filepath.Dir(record))
		bin := filepath.Join(filepath.Dir(filepath.Dir(library)), "bin")
		for _, name := range []string{"python", filepath.Base(library)} {
			if python := filepath.Join(bin, name); disk.Exists(python) {
				version := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(record), "capt_hook-"), ".dist-info")
				found = append(found, Release{version, python})
				break
			}
		}
	}
	return found
}

var lockEntry = regexp.MustCompile(`(?m)^name = "capt-hook"\r?\nversion = "([^"]+)"`)

// locked is the version that the project's lock file names, or "".
func locked(project string) string {
	for _, name := range []string{"uv.lock", "poetry.lock", "pdm.lock"} {
		text, _ := disk.PeekText(filepath.Join(project, name), 16<<20) // most projects have none
		if match := lockEntry.FindStringSubmatch(text); match != nil {
			return match[1]
		}
	}
	return ""
}

// numbered keeps the releases of one version. 12.70 stands for 12.70.0 and 12.70.1 alike.
func numbered(releases []Release, version string) []Release {
	return slices.DeleteFunc(slices.Clone(releases), func(r Release) bool { return !r.Is(version) })
}

// Is reports whether the release has that version, or one that starts with its parts.
func (r Release) Is(version string) bool { return strings.HasPrefix(r.Version+".", version+".") }

func newest(releases []Release) (Release, bool) {
	if len(releases) == 0 {
		return Release{}, false
	}
	return slices.MaxFunc(releases, func(a, b Release) int { return compareVersions(a.Version, b.Version) }), true
}

func compareVersions(a, b string) int {
	parts := func(version string) (numbers []int) {
		for part := range strings.SplitSeq(version, ".") {
			number, _ := strconv.Atoi(part) // such as "0rc1" counts as 0
			numbers = append(numbers, number)
		}
		return numbers
	}
	return slices.Compare(parts(a), parts(b))
}
