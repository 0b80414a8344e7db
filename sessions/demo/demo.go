// Package demo embeds two short recorded sessions, and the project of one of them.
package demo

import (
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/hooktui/hooktui/sessions"
)

//go:generate python3 ../../scripts/trim_demo.py ../../testdata/recordings/shop session

//go:embed session scripts all:bakery
var files embed.FS

// Open opens the session that suits the example gates. Prompts show the path that it had on the machine that recorded
// it.
func Open(o sessions.Options) (*sessions.Session, error) { return open("session", o) }

// OpenScripts opens the session of a bakery whose hooks are shell scripts: a guard with a hole, a formatter, a Stop
// hook that loops, and a handbook that is too long for the model to get whole.
func OpenScripts(o sessions.Options) (*sessions.Session, error) { return open("scripts", o) }

func open(name string, o sessions.Options) (*sessions.Session, error) {
	folder, err := fs.Sub(files, name)
	if err != nil {
		return nil, err
	}
	found, err := fs.Glob(folder, "projects/*/*.jsonl")
	if err != nil {
		return nil, err
	}
	return sessions.OpenFS(folder, found[0], path.Join("/home/dev/.claude", found[0]), o)
}

// WriteProject writes the project of [OpenScripts], as it was when the session began, into a new folder within parent.
// It returns that folder.
func WriteProject(parent string) (string, error) {
	dir := filepath.Join(parent, "bakery")
	project, err := fs.Sub(files, "bakery")
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, project); err != nil {
		return "", err
	}
	scripts, err := fs.Glob(project, ".claude/hooks/*.sh")
	if err != nil {
		return "", err
	}
	for _, script := range scripts { // an embedded file has no mode
		if err := os.Chmod(filepath.Join(dir, script), 0o755); err != nil {
			return "", err
		}
	}
	return dir, nil
}
