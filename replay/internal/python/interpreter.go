package python

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// ErrMissing means that no interpreter that is new enough could be started.
var ErrMissing = errors.New("hooks in Python need Python 3.11 or newer")

// Boot is a program that reads the sources of one package from its stdin, and runs that package's server.
//
//go:embed standin/boot.py
var Boot string

//go:embed standin/_hooktui/*.py standin/_hooktui/*/*.py
var standIn embed.FS

var sources = sync.OnceValue(func() []byte { return Sources(standIn, "standin") })

// Sources is the first message to [Boot]: the text of each module in a folder, by a name such as "_hooktui.bridge.go".
func Sources(files embed.FS, folder string) []byte {
	modules := map[string]string{}
	_ = fs.WalkDir(files, folder, func(file string, entry fs.DirEntry, _ error) error { // embedded: no errors
		if !entry.IsDir() {
			text, _ := files.ReadFile(file)
			name := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(file, folder+"/"), ".py"), "/__init__")
			modules[strings.ReplaceAll(name, "/", ".")] = string(text)
		}
		return nil
	})
	message, _ := json.Marshal(modules) // strings always encode
	return message
}

const newestMinor, oldestMinor = 20, 11

// startNewest starts the named interpreter or, with no name, the newest on the PATH that works.
func startNewest(name string) (*child, error) {
	if name != "" {
		c, err := start(name)
		if err != nil {
			return nil, fmt.Errorf("%w, and %s did not start: %v", ErrMissing, name, err)
		}
		return c, nil
	}
	why := "there is no python3 on the PATH"
	for _, program := range candidates() {
		c, err := start(program)
		if err == nil {
			return c, nil
		}
		why = fmt.Sprintf("%s did not start: %v", program, err)
	}
	return nil, fmt.Errorf("%w, and %s; name one with --python", ErrMissing, why)
}

// candidates lists interpreters, newest first. A version manager has a shim for each version that it holds, and those
// of inactive ones fail slowly, so they come last.
func candidates() []string {
	var programs, shims []string
	for minor := newestMinor; minor >= oldestMinor; minor-- {
		switch program, err := exec.LookPath(fmt.Sprintf("python3.%d", minor)); {
		case err != nil:
		case filepath.Base(filepath.Dir(program)) == "shims":
			shims = append(shims, program)
		default:
			programs = append(programs, program)
		}
	}
	for _, name := range []string{"python3", "python"} {
		if program, err := exec.LookPath(name); err == nil {
			programs = append(programs, program)
		}
	}
	return append(programs, shims...)
}
