package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/hookset/revision"
)

// versions are the two sides of a comparison.
type versions struct {
	// old is nil for the bundles' own hooks, and tree is set for those of a commit.
	now, old *hookset.Set
	tree     *revision.Tree
	oldLabel string
}

func (v *versions) Close() {
	for _, set := range []*hookset.Set{v.now, v.old} {
		if set != nil {
			set.Close()
		}
	}
	if v.tree != nil {
		v.tree.Close()
	}
}

// all lists the hooks of both sides, the new ones first.
func (v *versions) all() []*replay.Hook {
	if v.old == nil {
		return v.now.Hooks
	}
	return slices.Concat(v.now.Hooks, v.old.Hooks)
}

func (v *versions) comparison() history.Comparison {
	c := history.Comparison{New: history.Side{Hooks: v.now.Hooks, Text: v.now.Text}}
	if v.old != nil {
		c.Old = &history.Side{Hooks: v.old.Hooks, Text: v.old.Text, Tree: v.tree}
	}
	return c
}

// selected is both versions of the hook that ref names on either side, or nil for "".
func (v *versions) selected(ref string) ([]*replay.Hook, error) {
	if ref == "" {
		return nil, nil
	}
	now, err := replay.FindHook(v.now.Hooks, ref)
	if v.old == nil {
		return []*replay.Hook{now}, err
	}
	pairs := replay.Pair(v.old.Hooks, v.now.Hooks)
	if err != nil {
		old, notOld := replay.FindHook(v.old.Hooks, ref)
		if notOld != nil {
			return nil, err
		}
		return []*replay.Hook{old, pairs[old]}, nil
	}
	both := []*replay.Hook{now}
	for old, later := range pairs {
		if later == now {
			both = append(both, old)
		}
	}
	return both, nil
}

// loadVersions loads both sides whole, or fails. The caller closes them.
func (f *compareFlags) loadVersions(cmd *cobra.Command) (v *versions, err error) {
	f.trusting = true // an edit is compared before it is trusted, and the old text no longer is
	v = &versions{oldLabel: "the bundles' own hooks"}
	if v.now, err = f.load(cmd); err != nil {
		return nil, err
	}
	err = whole(v.now, "new")
	if err == nil && len(f.against) > 0 {
		err = f.loadOld(cmd, v)
	}
	// A commit's hooks may all have been removed since. Any other side with no hooks is a mistake.
	if err == nil && len(v.now.Hooks) == 0 && (v.tree == nil || len(v.old.Hooks) == 0) {
		err = f.noHooks(v.now)
	}
	if err != nil {
		v.Close()
		return nil, err
	}
	sayUpstream(cmd, v.now)
	tell(cmd, v.now.Notices()...)
	return v, nil
}

// whole fails if any hook of a side was left out, since it would pass for one that was added or removed.
func whole(set *hookset.Set, side string) error {
	if len(set.Invalid)+len(set.NotLoaded)+len(set.Failures) == 0 {
		return nil
	}
	lines := set.Notices()
	if err := set.Err(); err != nil {
		lines = slices.Insert(lines, 0, err.Error())
	}
	return fmt.Errorf("not all of the %s hooks were loaded:\n%s", side, strings.Join(lines, "\n"))
}

func (f *compareFlags) loadOld(cmd *cobra.Command, v *versions) (err error) {
	o := f.hookOptions(func(folder string) bool { return trusts(cmd, folder) })
	folder := revision.Folder(o)
	for _, old := range f.against {
		commit, notRef := revision.Find(cmp.Or(folder, o.Project), old)
		_, notPath := os.Stat(old)
		switch isPath := notPath == nil || old == hookset.Examples; {
		case isPath && notRef == nil:
			notice(cmd.ErrOrStderr(),
				"--against %s is taken as a path, though it is a git ref too; for the ref, write %[1]s~0", old)
		case isPath:
		case notRef != nil:
			return fmt.Errorf("--against %s is neither a path nor a git ref: %w", old, notRef)
		case len(f.against) > 1:
			return fmt.Errorf("--against %s is a git ref, which stands for all the old hooks; give it alone", old)
		case folder == "":
			return fmt.Errorf("--against %s is a git ref, and the built-in examples are in no repository", old)
		default:
			return v.loadCommit(cmd, commit, o)
		}
	}
	o.Paths, v.oldLabel = f.against, strings.Join(f.against, ", ")
	if v.old, err = hookset.Load(o); err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	return whole(v.old, "old")
}

func (v *versions) loadCommit(cmd *cobra.Command, commit revision.Commit, o hookset.Options) (err error) {
	tree, err := commit.Open()
	if err != nil {
		return err
	}
	v.tree, v.oldLabel = tree, commit.Ref
	if v.old, err = tree.Load(o, v.now); err == nil {
		err = whole(v.old, "old")
	}
	tell(cmd, tree.Notices...)
	if err != nil {
		return errors.New("at " + commit.Ref + ": " + tree.Restore(err.Error()))
	}
	return nil
}
