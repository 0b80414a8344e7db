package gitstore

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// A Mode is the kind of an entry, as git writes it.
type Mode string

// The modes.
const (
	Regular    Mode = "100644"
	Executable Mode = "100755"
	Link       Mode = "120000"
	Submodule  Mode = "160000"
)

// An Entry is a file of a commit or of the index.
type Entry struct {
	Mode Mode
	Hash string
}

// A Tree has the entries by their paths from the top of the repository.
type Tree map[string]Entry

// Tree lists the files of a commit, which is given by its full hash.
func (r *Repo) Tree(commit string) (Tree, error) { return r.entries(2, "ls-tree", "-r", "-z", commit) }

// Index lists what is staged today.
func (r *Repo) Index() (Tree, error) { return r.entries(1, "ls-files", "--stage", "-z") }

func (r *Repo) entries(hashColumn int, args ...string) (Tree, error) {
	rows, err := r.List("", args...)
	tree := make(Tree, len(rows))
	for _, row := range rows {
		facts, path, _ := strings.Cut(row, "\t")
		columns := strings.Fields(facts)
		tree[path] = Entry{Mode(columns[0]), columns[hashColumn]}
	}
	return tree, err
}

// Differences lists the paths at which two trees differ, in order.
func Differences[M ~map[string]E, E comparable](a, b M) (paths []string) {
	for path, entry := range a {
		if other, ok := b[path]; !ok || other != entry {
			paths = append(paths, path)
		}
	}
	for path := range b {
		if _, ok := a[path]; !ok {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// A Conversion is how a file in the working tree differs from its object.
type Conversion struct {
	CRLF     bool // git writes CRLF for LF
	Filtered bool // a program such as git-lfs or a change of encoding makes it, which is not imitated
}

// Conversions gives those of a tree's files that have one, going by today's attributes and core.autocrlf.
func (r *Repo) Conversions(tree Tree) map[string]Conversion {
	auto := r.Line("config", "--type=bool-or-str", "core.autocrlf") == "true"
	paths := strings.Join(slices.Collect(maps.Keys(tree)), "\x00")
	// Each attribute that is set comes as three fields. If git fails, the files stay as their objects are.
	fields, _ := r.List(paths, "check-attr", "--stdin", "-z", "--all")
	attributes := map[[2]string]string{}
	for ; len(fields) >= 3; fields = fields[3:] {
		attributes[[2]string{fields[0], fields[1]}] = fields[2]
	}
	found := map[string]Conversion{}
	for path, entry := range tree {
		of := func(name string) string { return attributes[[2]string{path, name}] }
		c := Conversion{
			CRLF:     of("text") != "unset" && (of("eol") == "crlf" || auto && of("eol") != "lf"),
			Filtered: of("filter") != "" && of("filter") != "unset" || of("working-tree-encoding") != "",
		}
		if c != (Conversion{}) && (entry.Mode == Regular || entry.Mode == Executable) {
			found[path] = c
		}
	}
	return found
}

// Apply turns an object's content into the file's. Like git, it leaves alone what is binary or already has a CR.
func (c Conversion) Apply(text string) string {
	if !c.CRLF || strings.ContainsAny(text, "\r\x00") {
		return text
	}
	return strings.ReplaceAll(text, "\n", "\r\n")
}

// Undo turns a file's content into the object's.
func (c Conversion) Undo(text string) string {
	if !c.CRLF || strings.Contains(text, "\x00") {
		return text
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// Indirect reports whether a path is, or lies below, a symbolic link or a submodule.
func (t Tree) Indirect(name string) bool {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if mode := t[name].Mode; mode == Link || mode == Submodule {
			return true
		}
	}
	return false
}

// Folders is the set of the folders that hold some paths, without the top one.
func Folders[M ~map[string]E, E any](files M) map[string]bool {
	folders := map[string]bool{}
	for name := range files {
		for dir := path.Dir(name); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return folders
}
