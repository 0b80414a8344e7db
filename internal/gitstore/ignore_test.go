package gitstore

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/repo"
)

func TestIgnoresAgreeWithGit(t *testing.T) {
	r := fixture.NewRepo(t)
	r.Write(".gitignore", "*.log\n!keep.log\n/top\nbuild/\n**/gen/*.go\n\\#x\n:colon\n")
	r.Write("sub/.gitignore", "!*.log\nlocal\n")
	r.Write(".git/info/exclude", "mine\n")
	r.Write("tracked.log", "")
	r.Must("git add -f tracked.log && ln -s sub link && git config core.fsmonitor 'touch ran #'")
	ignores := &Ignores{Dir: r.Dir}
	for _, path := range []string{
		"a.log", "keep.log", "sub/a.log", "sub/local", "local", "top", "sub/top", "build/x/y", "build", "a/gen/b.go",
		"a/gen/b/c.go", "link/local", "#x", ":colon", "mine", "tracked.log", "sp ace/é.log", "*.txt",
	} {
		_, want := r.Run("git -c core.fsmonitor=false check-ignore -q -- './" + path + "'")
		if rule, _ := ignores.Check(path); (rule != Rule{}) != want {
			t.Errorf("%s: got %+v, and git says %t", path, rule, want)
		}
	}
	if rule, err := ignores.Check("sub/x/local"); rule != (Rule{"sub/.gitignore", "local"}) || err != nil {
		t.Errorf("got %+v, %v", rule, err)
	}
	if disk.Exists(filepath.Join(r.Dir, "ran")) {
		t.Error("the repository's fsmonitor was run")
	}
}

func TestAnEmptyGitFolderIsNoRepository(t *testing.T) {
	r := fixture.NewRepo(t)
	r.Write(".gitignore", "*.log\n")
	r.Must("mkdir -p src/.git")
	if got := repo.Root(filepath.Join(r.Dir, "src")); got != r.Dir {
		t.Errorf("Root = %s", got)
	}
	r.Must("rm -r .git && mkdir .git")
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	if rule, err := (&Ignores{Dir: r.Dir}).Check("src/a.log"); rule.Pattern != "*.log" || err != nil {
		t.Errorf("with no repository: %+v, %v", rule, err)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
}

// Git sets these variables for its own hooks, from which `hooktui test` may well be run.
func TestIgnoresHeedNoOtherRepository(t *testing.T) {
	r, other := fixture.NewRepo(t), fixture.NewRepo(t)
	r.Must("echo '*.log' >.gitignore && touch kept.log && git add -f kept.log")
	other.Write(".git/info/exclude", "*.txt\n")
	t.Setenv("GIT_DIR", filepath.Join(other.Dir, ".git"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(other.Dir, ".git", "index"))
	ignores := &Ignores{Dir: r.Dir}
	for _, path := range []string{"kept.log", "new.log", "a.txt"} {
		_, want := r.Run("git check-ignore -q " + path)
		if rule, err := ignores.Check(path); (rule != Rule{}) != want || err != nil {
			t.Errorf("%s: got %+v, %v, and git says %t", path, rule, err, want)
		}
	}
}
