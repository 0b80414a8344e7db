package claude

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

const (
	managedSettings = "managed-settings.json"
	managedDropIns  = "managed-settings.d"
)

// managedDir is the folder of the settings that an organisation manages: $HOOKTUI_MANAGED_DIR, or else the client's.
func managedDir() string {
	usual := map[string]string{
		"darwin": "/Library/Application Support/ClaudeCode", "windows": `C:\Program Files\ClaudeCode`,
	}
	return cmp.Or(os.Getenv("HOOKTUI_MANAGED_DIR"), usual[runtime.GOOS], "/etc/claude-code")
}

// managedFiles lists the files that a managed folder may hold, in the order in which they override each other.
func managedFiles(dir string) []string {
	files := []string{filepath.Join(dir, managedSettings)}
	entries, _ := os.ReadDir(filepath.Join(dir, managedDropIns)) // most machines have no such folder
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".json" && !strings.HasPrefix(name, ".") {
			files = append(files, filepath.Join(dir, managedDropIns, name))
		}
	}
	return files
}

func isManaged(path string) bool {
	return filepath.Base(path) == managedSettings || filepath.Base(filepath.Dir(disk.Absolute(path))) == managedDropIns
}

// layers is what settings files come to, where each overrides those before it.
type layers struct {
	env map[string]string
	// The other settings' disableAllHooks does not reach managed hooks, so the two are kept apart.
	disableAll, managedDisableAll, managedOnly switchedOff
}

// switchedOff is a setting that turns hooks off, and where it is set. The zero value is none.
type switchedOff struct {
	key    string
	source protocol.Source
}

func (s switchedOff) String() string {
	if s.key == "" {
		return ""
	}
	return s.key + " is set at " + s.source.String()
}

// with returns the layers with one more file on top.
func (l layers) with(path string, root *jsontree.Node) layers {
	read := func(key string, into *switchedOff) {
		if setting := root.Get(key); setting.True() {
			*into = switchedOff{key, protocol.Source{File: path, Line: setting.Line}}
		} else if setting.Is(jsontree.Bool) {
			*into = switchedOff{}
		}
	}
	if isManaged(path) {
		read("disableAllHooks", &l.managedDisableAll)
		read("allowManagedHooksOnly", &l.managedOnly)
	} else {
		read("disableAllHooks", &l.disableAll)
	}
	env := map[string]string{}
	maps.Copy(env, l.env)
	for _, member := range root.Get("env").Members() {
		switch member.Kind {
		case jsontree.String:
			env[member.Key] = member.Str()
		case jsontree.Number:
			env[member.Key] = strconv.FormatFloat(member.Float(), 'f', -1, 64)
		case jsontree.Bool:
			env[member.Key] = strconv.FormatBool(member.True())
		}
	}
	l.env = env
	return l
}

// off is the setting that turns off managed hooks, or the others.
func (l layers) off(managed bool) switchedOff {
	if managed {
		return l.managedDisableAll
	}
	return cmp.Or(l.managedDisableAll, l.managedOnly, l.disableAll)
}

// layersFor is the settings under which a file's hooks run. A file that was not discovered has the `env` of the
// project's settings beneath its own.
func (f found) layersFor(path, project string, root *jsontree.Node, isSettings bool) layers {
	l := f.layers
	if f.holds(path) {
		return l
	}
	if l.env == nil && project != "" {
		for _, shared := range projectSettings(project) {
			other, _ := protocol.JSON.Read(shared) // one that is missing or broken sets nothing
			l.env = l.with(shared, other).env
		}
	}
	if isSettings {
		return l.with(path, root)
	}
	return l
}

func projectSettings(project string) []string {
	dir := filepath.Join(project, claudeDir)
	return []string{filepath.Join(dir, sharedSettings), filepath.Join(dir, localSettings)}
}
