package pyhooks

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"strings"
	"sync"
)

// ErrNoPython means that no interpreter that is new enough could be started.
var ErrNoPython = errors.New("hooks in Python need Python 3.11 or newer")

//go:embed python/boot.py
var boot string

//go:embed python/_hooktui/*.py
var standIn embed.FS

// sources is the first message to a child: the stand-in's source by module name.
var sources = sync.OnceValue(func() []byte {
	modules := map[string]string{}
	files, _ := fs.Glob(standIn, "python/_hooktui/*.py") // the pattern is valid
	for _, file := range files {
		text, _ := standIn.ReadFile(file) // it is embedded
		modules[strings.TrimSuffix("_hooktui."+strings.TrimSuffix(path.Base(file), ".py"), ".__init__")] = string(text)
	}
	message, _ := json.Marshal(modules) // strings always encode
	return message
})

const newestMinor, oldestMinor = 20, 11

// startNewest starts the named interpreter or, with no name, the newest on the PATH that works.
func startNewest(name string) (*child, error) {
	if name != "" {
		c, err := start(name)
		if err != nil {
			return nil, fmt.Errorf("%w, and %s did not start: %v", ErrNoPython, name, err)
		}
		return c, nil
	}
	var names []string
	for minor := newestMinor; minor >= oldestMinor; minor-- {
		names = append(names, fmt.Sprintf("python3.%d", minor))
	}
	why := "there is no python3 on the PATH"
	for _, name := range append(names, "python3", "python") {
		program, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		c, err := start(program)
		if err == nil {
			return c, nil
		}
		why = fmt.Sprintf("%s did not start: %v", program, err)
	}
	return nil, fmt.Errorf("%w, and %s; name one with --python", ErrNoPython, why)
}
