package checkout

import (
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
)

// Outdated picks those of today's files, given by their paths in [Options.Project], that the copy lacks or has with
// another text. It leaves out the hooks' own. Call it after a Move, while no hook runs.
func (c *Copy) Outdated(names []string) (outdated []string) {
	for _, name := range names {
		at := c.ownPrefix + name
		if c.Session != nil && !c.isOwn(at) && !c.folder.isShared(at) && !c.showsToday(at, name) {
			outdated = append(outdated, name)
		}
	}
	return outdated
}

// showsToday goes by the size alone for a file over maxText. A link counts as today's, since it has no text of its own.
func (c *Copy) showsToday(at, name string) bool {
	file := filepath.Join(c.Project, name)
	today, err := os.Lstat(file)
	if err != nil || !today.Mode().IsRegular() {
		return true
	}
	then, err := c.folder.root.Lstat(at)
	if err != nil || then.Size() != today.Size() {
		return false
	}
	if today.Size() > maxText {
		return true
	}
	text, err := disk.ReadHead(file, maxText)
	return err != nil || string(text) == c.folder.textOf(at, then)
}
