package checkout

import (
	"maps"
	"slices"
	"strings"
)

// Uncommitted is the set of a project's files that are not as its last commit has them, by their paths in the project.
// Git in a copy of today's project does not see those as changed, so that a test ends the same on a clean clone.
func Uncommitted(project string) (map[string]bool, error) {
	c, err := open(Options{Project: project}, "")
	if err != nil {
		return nil, err
	}
	defer c.Close()
	g, err := c.todaysGround()
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	for at := range g.uncommitted {
		if name, inside := strings.CutPrefix(at, c.prefix); inside {
			names[name] = true
		}
	}
	return names, nil
}

// differences finds the paths at which a ground's files and its commit differ. It hashes the files itself, since git
// status would run the user's filters.
func (c *Copy) differences(g *ground) map[string]bool {
	differ, conversions := map[string]bool{}, c.repo.Conversions(g.tree)
	for name := range g.files {
		differ[name] = true
	}
	for name, committed := range g.tree {
		differ[name] = true
		e, exists := g.files[name]
		if !exists || e.mode != committed.Mode {
			continue
		}
		text, err := e.read(c.repo)
		isBlob := func(text string) bool { return c.git.hash(object("blob", text)) == committed.Hash }
		if err == nil && (isBlob(text) || isBlob(conversions[name].Undo(text))) {
			delete(differ, name)
		}
	}
	return differ
}

// isPending reports whether a path has uncommitted work that no laid text covers.
func (c *Copy) isPending(name string) bool {
	_, laid := c.extra[name]
	return c.ground.uncommitted[name] && !laid
}

// pendingUntracked lists the pending files that the commit lacks, in order.
func (c *Copy) pendingUntracked() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.ground.uncommitted)), func(name string) bool {
		_, tracked := c.ground.tree[name]
		return tracked || !c.isPending(name)
	})
}
