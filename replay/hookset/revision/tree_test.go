package revision

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/hookset"
)

func loadAt(t *testing.T, dir, ref string) (*hookset.Set, error) {
	t.Helper()
	commit, err := Find(dir, ref)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := commit.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	return tree.Load(hookset.Options{Paths: []string{filepath.Join(dir, "g.yaml")}, Project: dir}, &hookset.Set{})
}

func TestAPartialCloneIsNotFetchedInto(t *testing.T) {
	r := fixture.NewRepo(t)
	for _, name := range []string{"old", "new"} {
		r.Write("g.yaml", "version: 1\nhooks: [{name: "+name+", kind: nudge, events: Stop, message: m}]\n")
		r.Must("git add -A && git commit -qm " + name)
	}
	r.Must("git config uploadpack.allowFilter true && git clone -q --filter=blob:none file://$PWD clone")
	clone, objects := filepath.Join(r.Dir, "clone"), r.Must("find clone/.git/objects")
	_, err := loadAt(t, clone, "HEAD~")
	if err == nil || r.Must("find clone/.git/objects") != objects {
		t.Fatalf("the repository was written to, or: %v", err)
	}
	r.Must("cd clone && " + strings.Split(err.Error(), "`")[1]) // the advice
	if set, err := loadAt(t, clone, "HEAD~"); err != nil || set.Hooks[0].Name != "old" {
		t.Errorf("after the advice: %v", err)
	}
}
