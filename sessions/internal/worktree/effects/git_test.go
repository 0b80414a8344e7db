package effects

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

var seeds = flag.Int("seeds", 4, "random sessions to compare with git, for each set of commands")

var (
	tracked = []string{"a.py", "b c.txt", "src/d.py", "src/e.go", "src/sub/f.py"}
	names   = append([]string{"new.py", "src/new.go"}, tracked...)
	sources = []string{"uncommitted", "staged", "HEAD", "HEAD~1", "HEAD^^"}
)

// In a command, @ is a file.
var followed = []string{
	"git add @", "git add -A", "git add .", "git add -u", "git add src", "cd src && git add .", "git -C src add -u .",
	"(cd src/sub && git add -A); git status", "git add '*.py'", "git add src/*", "git add src/{d.py,e.go}", "git add -- . ':!a.py'", "cd src && git add :/",
	"git commit -m x", "git commit -am x", "git commit -qam x", "git add -A && git commit -m \"$(cat <<'EOF'\nit's -a\n\nbody\nEOF\n)\"",
	"git add src && git commit -m x && git push", "git commit -m x a.py", "git commit --amend -m y", "git commit -am x 2>&1 | tail -5",
	"git add a.py; git commit -m x || true", "git commit -a -F - <<EOF\nx\nEOF", "bash -c 'git add a.py'",
	"git restore @", "git restore .", "git restore --staged a.py", "git restore --staged .", "git checkout -- @", "git checkout .",
	"git checkout HEAD -- a.py", "git restore -SW src/d.py", "git status", "git status --short", "cd src && git status -s",
	"git diff", "git diff -- @", "git diff --stat", "git diff HEAD", "git diff --cached", "git diff | head -7", "git log --oneline -3",
	"git status && git diff", "cd src && git diff --name-status .",
	"git add missing", "git add -n .", "git checkout -B topic", "ls && git log --oneline | head -3", "echo x > /dev/null",
}

var unfollowed = []string{
	"git stash", "git stash -u", "git stash pop", "git reset", "git reset --hard", "git reset --soft HEAD~1", "git reset HEAD~1",
	"git reset HEAD @", "git reset --hard HEAD~1", "git rm -f @", "git rm --cached @", "git mv @ @", "git revert --no-edit HEAD",
	"git checkout main", "git checkout HEAD~1 -- @", "git restore --source=HEAD~1 @", "git clean -fd", "git add -N @", "git add *.py",
	"sed -i 's/1/one/' @", "sed -i -e 's/2/two/' src/*.py", "find . -name '*.py' | xargs sed -i s/3/three/", "echo more >> @",
	"find src -name '*.go' -exec sed -i s/4/four/ {} \\;", "cat > @ <<EOF\nnew\nEOF", "echo t | tee @", "rm @", "rm -rf src/sub", "mv @ @",
	"cp @ @", "cp a.py src/", "for f in a.py src/d.py; do git add $f; done", "test -f new.py && git add -A", "false && git restore .",
	"perl -pi -e 's/5/five/' @", "git add @ 2>/dev/null; true", "git commit -qam x; true",
}

// A session drives a real repository and a log alike.
type session struct {
	t     *testing.T
	repo  *fixture.Repo
	log   *worktree.Log
	steps []step
}

type step struct {
	did    string
	diffs  []string // by source
	files  map[string]string
	moment worktree.Moment
}

func newSession(t *testing.T) *session {
	s := &session{t: t, repo: fixture.NewRepo(t), log: worktree.NewLog("/repo")}
	for _, name := range tracked {
		s.repo.Write(name, name+"\n1\n2\n3\n4\n5\n")
	}
	s.repo.Must("git add -A && git commit -qm start")
	s.shell("git status")
	return s
}

func (s *session) read(name string) (string, bool) {
	text, err := os.ReadFile(filepath.Join(s.repo.Dir, name))
	return string(text), err == nil
}

func (s *session) edit(name, line string) {
	before, exists := s.read(name)
	s.repo.Write(name, before+line)
	if path := "/repo/" + name; exists {
		s.log.See(path, "the result", func() worktree.Observation { return worktree.Observation{Text: before, Whole: true} })
		s.log.Edit(path, "the edit", func(text string) (string, bool) { return text + line, true })
	} else {
		s.log.Missing(path, "the result")
		s.log.Write(path, "the write", func() worktree.Observation { return worktree.Observation{Text: line, Whole: true} })
	}
	s.record("edit " + name)
}

func (s *session) shell(command string) {
	output, ok := s.repo.Run(command)
	run := Run{Command: command, Dir: "/repo", Outcome: Failed, Output: func() string { return output }}
	if ok {
		run.Outcome = Succeeded
	}
	Record(s.log, run)
	s.record(fmt.Sprintf("%s [%v]", command, ok))
}

func (s *session) record(did string) {
	out, _ := s.repo.Run(`for s in "" --staged HEAD HEAD~1 HEAD^^; do git diff --no-renames $s -- 2>/dev/null; printf '\0'; done`)
	st := step{did: did, diffs: strings.Split(out, "\x00"), files: map[string]string{}, moment: s.log.Now()}
	for _, name := range names {
		st.files[name], _ = s.read(name)
	}
	s.steps = append(s.steps, st)
}

func patchOf(diff, name string) string {
	for patch := range strings.SplitSeq(diff, "diff --git ") {
		if strings.HasPrefix(patch, "a/"+name+" b/") {
			return patch
		}
	}
	return ""
}

// check compares every step with git. If exact, nothing may be uncertain or missing.
func (s *session) check(exact bool) {
	tree, story := s.log.Tree(), ""
	edited := map[string]bool{}
	for _, st := range s.steps {
		story += " → " + strings.ReplaceAll(st.did, "\n", `\n`)
		if name, ok := strings.CutPrefix(st.did, "edit "); ok {
			edited[name] = true
		}
		for name, want := range st.files {
			if got := tree.Text("/repo/"+name, st.moment); got.Certain && got.Text != want || exact && edited[name] && !got.Certain {
				s.t.Fatalf("%s is %q, not %+v, after%s", name, want, got, story)
			}
		}
		for i, source := range sources {
			d, err := tree.Diff(source, st.moment)
			if err != nil {
				if i < 3 || exact && st.diffs[i] != "" {
					s.t.Fatalf("%s: %v after%s", source, err, story)
				}
				continue
			}
			if exact && (len(d.Uncertain) > 0 || d.Text != st.diffs[i]) {
				s.t.Fatalf("%s: uncertain %v, got %q, want %q after%s", source, d.Uncertain, d.Text, st.diffs[i], story)
			}
			for _, name := range names {
				got, want := patchOf(d.Text, name), patchOf(st.diffs[i], name)
				if got != want && !slices.Contains(d.Uncertain, name) && (got != "" || edited[name] || d.Complete && d.Uncertain == nil) {
					s.t.Fatalf("%s of %s: got %q, want %q after%s", source, name, got, want, story)
				}
			}
		}
	}
}

func TestRandomSessionsAgreeWithGit(t *testing.T) {
	for seed := range 2 * *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, s, exact := rand.New(rand.NewPCG(uint64(seed), 0)), newSession(t), seed%2 == 0
			for i := range 25 {
				commands := followed
				if !exact && r.IntN(3) == 0 {
					commands = unfollowed
				}
				if r.IntN(5) < 2 {
					s.edit(names[r.IntN(len(names))], fmt.Sprintf("step %d\n", i))
					continue
				}
				command := commands[r.IntN(len(commands))]
				for strings.Contains(command, "@") {
					command = strings.Replace(command, "@", "'"+names[r.IntN(len(names))]+"'", 1)
				}
				s.shell(command)
			}
			s.check(exact)
		})
	}
}
