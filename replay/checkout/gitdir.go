package checkout

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
)

// A gitDir makes the files of the copy's .git. It runs git on a folder of its own, which no hook can reach. That
// folder does not borrow the user's objects, because git renews the time of a borrowed object that it is about to
// write.
type gitDir struct {
	dir, format string
	stores      []string                 // the object folders that the copy borrows
	fixed       map[string]string        // the files that are the same at every event
	indexes     map[string]gitstore.Tree // what each index file holds
	trees       map[string]string        // the hashes of the trees written, by a digest of what they were made from
	standIn     gitstore.Tree            // today's files, where there is no commit to build on
	others      map[string]string        // the main branches as they were; nil until first needed

	head, branch string
	notes        []string
	files        map[string]entry // nil if the copy has no .git
}

func newGitDir(dir string, repo *gitstore.Repo) (*gitDir, error) {
	g := &gitDir{
		dir: dir, format: "sha1", fixed: map[string]string{}, indexes: map[string]gitstore.Tree{},
		trees: map[string]string{},
	}
	config := "[core]\n\trepositoryformatversion = 0\n"
	if repo != nil {
		g.format, g.stores = repo.Format, objectStores(repo)
		if g.format != "sha1" {
			config = "[extensions]\n\tobjectformat = " + g.format + "\n[core]\n\trepositoryformatversion = 1\n"
		}
		for _, key := range []string{"autocrlf", "filemode", "symlinks", "ignorecase"} {
			value := repo.Line("config", "--type=bool-or-str", "core."+key)
			if slices.Contains([]string{"true", "false", "input"}, value) {
				config += "\t" + key + " = " + value + "\n"
			}
		}
		for _, name := range []string{"shallow", "info/exclude"} {
			if text, err := disk.ReadText(filepath.Join(repo.Common, name), 16<<20); err == nil {
				g.fixed[name] = text
			}
		}
	}
	// A sandbox shows other owners and inodes. Git compares the rest, which the copy keeps apart.
	config += "\tcheckstat = minimal\n\ttrustctime = false\n[gc]\n\tauto = 0\n"
	g.fixed["config"] = config
	return g, errors.Join(gitstore.Init(dir), os.WriteFile(filepath.Join(dir, "config"), []byte(config), 0o600))
}

// objectStores lists a repository's object folder, and those that it borrows itself.
func objectStores(repo *gitstore.Repo) []string {
	stores := []string{filepath.Join(repo.Common, "objects")}
	borrowed, _ := disk.ReadText(filepath.Join(stores[0], "info", "alternates"), 1<<20) // most borrow none
	for store := range strings.FieldsFuncSeq(borrowed, func(r rune) bool { return r == '\n' }) {
		if !filepath.IsAbs(store) {
			store = filepath.Join(disk.Resolve(stores[0]), store)
		}
		if disk.Exists(store) {
			stores = append(stores, store)
		}
	}
	return stores
}

// on is git with one of our index files, and with none of the user's configuration, which can define filters.
func (g *gitDir) on(workTree, index string) gitstore.Git {
	return gitstore.Git{Dir: workTree, Env: []string{
		"GIT_DIR=" + g.dir, "GIT_WORK_TREE=.", "GIT_INDEX_FILE=" + filepath.Join(g.dir, index),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_COUNT=0", "GIT_CONFIG_PARAMETERS=",
	}}
}

// setIndex makes an index file hold a tree. The entries that stay keep what git knows of their files.
func (g *gitDir) setIndex(index string, tree gitstore.Tree) error {
	var removed, added strings.Builder
	old, exists := g.indexes[index]
	for _, name := range gitstore.Differences(old, tree) {
		if e, ok := tree[name]; ok {
			fmt.Fprintf(&added, "%s %s\t%s\x00", e.Mode, e.Hash, name)
		} else {
			fmt.Fprintf(&removed, "0 %s\t%s\x00", old[name].Hash, name)
		}
	}
	if exists && removed.Len()+added.Len() == 0 {
		return nil
	}
	g.indexes[index] = maps.Clone(tree)
	_, err := g.on(g.dir, index).Run(removed.String()+added.String(), "update-index", "-z", "--index-info")
	return err
}

// mark sets a flag of update-index, such as --skip-worktree, on the tracked files that are wanted.
func (g *gitDir) mark(flag string, wanted func(name string) bool) (err error) {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(g.indexes["index"])), func(n string) bool { return !wanted(n) })
	if len(names) > 0 {
		_, err = g.on(g.dir, "index").Run(strings.Join(names, "\x00"), "update-index", flag, "-z", "--stdin")
	}
	return err
}

// hide tells git not to look at the hooks' own files, nor at the user's uncommitted work.
func (g *gitDir) hide(c *Copy) error {
	isCovered := func(name string) bool { return c.ground.uncommitted[name] && !c.isPending(name) }
	return errors.Join(
		g.mark("--no-skip-worktree", isCovered),
		g.mark("--skip-worktree", func(name string) bool { return c.isOwn(name) || c.isPending(name) }),
	)
}

// update makes the files of .git for the event that the copy shows.
func (g *gitDir) update(c *Copy, p *plan) error {
	g.head, g.branch, g.notes, g.files = "", "", nil, nil
	if c.repo == nil && c.shown.Base() == "" && (c.branch == "" || c.branch == "HEAD") {
		return nil
	}
	index, err := g.commitAll(c, p)
	if err != nil {
		return err
	}
	if err := g.setIndex("index", index); err != nil {
		return err
	}
	if err := g.hide(c); err != nil {
		return err
	}
	g.files = map[string]entry{}
	for name, text := range g.texts(c) {
		g.files[".git/"+name] = entry{mode: gitstore.Regular, text: text}
	}
	objects := os.DirFS(filepath.Join(g.dir, "objects"))
	return cmp.Or(g.readIndex(), fs.WalkDir(objects, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			g.files[".git/objects/"+name] = entry{mode: gitstore.Regular, from: filepath.Join(g.dir, "objects", name)}
		}
		return err
	}))
}

// texts gives the small files of .git.
func (g *gitDir) texts(c *Copy) map[string]string {
	texts := maps.Clone(g.fixed)
	texts["objects/info/alternates"] = strings.Join(append(slices.Clone(g.stores), ""), "\n")
	hidden := slices.Concat(slices.Sorted(maps.Keys(c.ownAt)), slices.Sorted(maps.Keys(c.shared)), c.pendingUntracked())
	for i, at := range hidden {
		hidden[i] = "\n/" + literalPattern.Replace(at)
	}
	texts["info/exclude"] += strings.Join(hidden, "")
	g.branch = c.branch
	if g.branch == "" && c.repo != nil {
		g.branch = c.repo.Branch()
	}
	// Git needs a refs folder, and finds a loose ref before a packed one.
	texts["refs/.keep"], texts["packed-refs"] = "", g.otherBranches(c)
	if !gitstore.IsBranchName(g.branch) {
		g.branch, texts["HEAD"] = "", g.head+"\n"
		return texts
	}
	texts["HEAD"], texts["refs/heads/"+g.branch] = "ref: refs/heads/"+g.branch+"\n", g.head+"\n"
	return texts
}

var literalPattern = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?")

// otherBranches has the branches that hooks compare with, as in `git diff main...`, where they stood at the start.
func (g *gitDir) otherBranches(c *Copy) (packed string) {
	if g.others == nil && c.repo != nil {
		g.others = map[string]string{}
		refs := c.repo.Line("for-each-ref", "--format=%(refname)", "refs/heads/main", "refs/heads/master",
			"refs/remotes/origin/main", "refs/remotes/origin/master")
		for ref := range strings.FieldsSeq(refs) {
			for _, commit := range c.repo.Before(ref, c.began(), 1) {
				g.others[ref] = commit.Hash
			}
		}
	}
	for _, ref := range slices.Sorted(maps.Keys(g.others)) {
		packed += g.others[ref] + " " + ref + "\n"
	}
	return packed
}

// refresh lets the index learn the sizes and times of a copy in which nothing has run yet.
func (g *gitDir) refresh(top string) error {
	if g.files == nil {
		return nil
	}
	g.on(top, "index").Line("update-index", "-q", "--ignore-submodules", "--refresh") // it only saves time
	return g.readIndex()
}

func (g *gitDir) readIndex() error {
	index, err := os.ReadFile(filepath.Join(g.dir, "index"))
	if errors.Is(err, fs.ErrNotExist) { // git writes none for no files
		return nil
	}
	g.files[".git/index"] = entry{mode: gitstore.Regular, text: string(index)}
	return err
}
