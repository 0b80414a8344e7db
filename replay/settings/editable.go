package settings

import (
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

// CanRun reports whether a hook is a command from the user's own settings. One from a bundle is not.
func CanRun(hook *replay.Hook) bool { return handlerOf(hook).canRun() }

// Script is the first text file that a hook's command runs, or "".
func Script(hook *replay.Hook) string {
	if !CanRun(hook) {
		return ""
	}
	for _, script := range handlerOf(hook).scripts() {
		text, err := disk.PeekText(script, shelltext.MaxSize)
		if err == nil && !strings.ContainsRune(text, 0) {
			return script
		}
	}
	return ""
}

// Editable lists the files whose save may change what a command hook does: its scripts, what they use, and what lies
// beside them in a folder of hooks. Logs and editors' backups are left out. With no sandbox only code counts, since
// the hook itself may write any other file, and would then run for ever.
func Editable(hook *replay.Hook, mode sandbox.Mode) []string {
	const mostBeside = 200
	h := handlerOf(hook)
	if !h.canRun() {
		return nil
	}
	files := Uses(hook)
	for _, script := range h.scripts() {
		if h.isOwnFolder(filepath.Dir(script)) {
			near := filesNear(script)
			files = append(files, near[:min(len(near), mostBeside)]...)
		}
	}
	return append(h.scripts(), slices.DeleteFunc(files, func(file string) bool {
		passing := slices.Contains([]string{".log", ".jsonl", ".swp", ".swo", ".tmp"}, filepath.Ext(file))
		return passing || strings.HasSuffix(file, "~") || mode == sandbox.Off && !HasScriptExtension(file)
	})...)
}

// SameCode reports whether two versions of a hook run the same command, with the same `env`, on the same files.
// That is true of hooks that run no command.
func SameCode(a, b *replay.Hook) bool {
	one, other := handlerOf(a), handlerOf(b)
	if !one.canRun() || !other.canRun() {
		return true
	}
	return one.shown() == other.shown() && maps.Equal(one.Env, other.Env) &&
		slices.Equal(contents(Uses(a)), contents(Uses(b)))
}

// content is the zero value for a file that cannot be read.
type content struct {
	sum        [sha256.Size]byte
	executable bool
}

func contents(files []string) []content {
	all := make([]content, len(files))
	for i, file := range files {
		info, err := os.Stat(file)
		if err == nil && info.Mode().IsRegular() {
			data, _ := os.ReadFile(file) // then it cannot be run either
			all[i] = content{sha256.Sum256(data), process.Executable(info)}
		}
	}
	return all
}
