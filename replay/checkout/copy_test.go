//go:build unix

package checkout_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/sessions"
)

// A story is a session in a real repository. Each of its steps takes a minute.
type story struct {
	*fixture.Repo
	t            testing.TB
	root, branch string
	now          time.Time
	lines        []fixture.Object
}

func newStory(t testing.TB, setUp string) *story {
	s := &story{Repo: fixture.NewRepo(t), t: t, branch: "main", now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	s.root = s.Dir
	s.person(setUp + " && git add -A && git commit -qm base")
	return s
}

// person runs a shell line that leaves no trace in the transcript.
func (s *story) person(line string) string {
	s.t.Helper()
	s.now = s.now.Add(time.Minute)
	return s.Must(fmt.Sprintf("export GIT_COMMITTER_DATE='%d +0000'; %s", s.now.Unix(), line))
}

func (s *story) record(line fixture.Object) {
	s.now = s.now.Add(time.Minute)
	line["cwd"], line["gitBranch"], line["timestamp"] = s.root, s.branch, s.now.Format(time.RFC3339)
	s.lines = append(s.lines, line)
}

func (s *story) prompt() { s.record(fixture.User("go on")) }

func (s *story) call(tool string, input fixture.Object, run func() fixture.Object) {
	id := fmt.Sprint("call", len(s.lines))
	s.record(fixture.Call(id, tool, input))
	result := fixture.Result(id, false)
	result["toolUseResult"] = run()
	result["message"].(fixture.Object)["content"].([]fixture.Object)[0]["content"] =
		result["toolUseResult"].(fixture.Object)["stdout"]
	s.record(result)
}

func (s *story) bash(line string) {
	s.call("Bash", fixture.Object{"command": line}, func() fixture.Object {
		return fixture.Object{"stdout": s.person("cd " + s.root + " && " + line)}
	})
}

// claimWrite records a Write, and does not make it.
func (s *story) claimWrite(path, text string) {
	s.call("Write", fixture.Object{"file_path": path, "content": text}, func() fixture.Object {
		return fixture.Object{"type": "update", "filePath": path, "content": text, "stdout": "done"}
	})
}

func (s *story) write(name, text string) {
	check(s.t, os.WriteFile(filepath.Join(s.root, name), []byte(text), 0o644))
	s.claimWrite(filepath.Join(s.root, name), text)
}

func (s *story) session() *sessions.Session {
	return must(sessions.Read(bytes.NewReader(fixture.Transcript(s.lines...)), sessions.Options{}))
}

// at is a copy at the session's last event.
func (s *story) at(o checkout.Options) *checkout.Copy {
	o.Session, o.Project = s.session(), s.root
	c := newCopy(s.t, o)
	check(s.t, c.Move(must(o.Session.Find("last"))))
	return c
}

func (s *story) in(c *checkout.Copy, line string) string {
	s.t.Helper()
	return s.Must("cd '" + c.Top() + "' && " + line)
}

const gitsView = "git status --short --branch && git diff && git diff --staged && git log --all --format=%s"

func TestGitAnswersAsItDidThen(t *testing.T) {
	for name, forget := range map[string]string{
		"with the reflog": "true", "by commit times": "rm -r .git/logs",
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, "mkdir docs old && echo a > a && echo b > b && echo c > docs/c && echo x > old/x && "+
				"echo run > run.sh && chmod +x run.sh && ln -s a link && echo '*.bat eol=crlf' > .gitattributes && "+
				"printf 'x\\r\\n' > x.bat")
			type view struct {
				git   string
				files map[string]string
			}
			var views []view
			look := func() {
				s.prompt()
				views = append(views, view{s.Must(gitsView), texts(s.Dir)})
			}
			look()
			s.write("a", "A\n")
			s.write("run.sh", "ran\n")
			look()
			s.bash("git add a")
			s.bash("rm -r old")
			look()
			s.bash("git commit -am first")
			look()
			s.write("b", "B\n")
			s.person("echo C > docs/c && git commit -qam 'by the person'")
			look()
			s.branch = "fix/it"
			s.bash("git checkout -b fix/it")
			s.write("link", "through the link\n")
			look()
			s.person("echo later > b && git commit -qam later && " + forget)

			before := texts(filepath.Join(s.Dir, ".git"))
			c := s.at(checkout.Options{Unconfined: true})
			for _, i := range []int{0, 1, 2, 3, 4, 5, 2, 0} {
				check(t, c.Move(must(c.Session.Find(fmt.Sprint("UserPromptSubmit:", i+1)))))
				if got := texts(c.Top()); !maps.Equal(got, views[i].files) {
					t.Errorf("prompt %d: the files are %q, want %q", i+1, got, views[i].files)
				}
				if got := s.in(c, gitsView); got != views[i].git && i < 5 {
					t.Errorf("prompt %d: git says\n%s\nwant\n%s", i+1, got, views[i].git)
				} else if i == 5 && !strings.HasPrefix(got, "## fix/it\n M a\n") {
					t.Errorf("on the new branch, git says\n%s", got)
				}
				must(c.Restore())
			}
			if !maps.Equal(before, texts(filepath.Join(s.Dir, ".git"))) {
				t.Error("the repository was written to")
			}
		})
	}
}

func TestInTodaysCopyGitSeesOnlyWhatIsLaid(t *testing.T) {
	s := newStory(t, "for f in edited staged gone mode kept; do echo 1 > $f; done")
	const ask = "git status --porcelain -uall; git diff HEAD; git log --format=%H"
	clone := t.TempDir()
	s.person("git clone -q . " + clone)
	clean := newCopy(t, checkout.Options{Project: clone, Unconfined: true})
	check(t, clean.Move(nil))
	s.person("echo 2 | tee edited staged added 'new [1]'; git add staged added; rm gone; chmod +x mode")
	dirty := newCopy(t, checkout.Options{Project: s.Dir, Unconfined: true})
	check(t, dirty.Move(nil))
	if got := s.in(dirty, "cat edited"); strings.TrimSpace(got) != "2" {
		t.Errorf("the copy has %q, not today's text", got)
	}
	if got := must(checkout.Uncommitted(s.Dir)); len(got) != 6 || got["kept"] {
		t.Errorf("uncommitted: %v", got)
	}
	for _, laid := range []map[string]string{nil, {"edited": "2\n", "gone": "3\n", "added": "", "kept": "4\n"}, nil} {
		check(t, clean.Lay(laid))
		check(t, dirty.Lay(laid))
		got, want := s.in(dirty, ask), s.in(clean, ask)
		if got != want || strings.Contains(got, " M edited") != (laid != nil) {
			t.Errorf("with %v, git says\n%s\nand on a clean tree\n%s", laid, got, want)
		}
	}
}

func TestALostCommitIsRebuilt(t *testing.T) {
	s := newStory(t, "echo a > a")
	s.prompt()
	s.write("a", "A\n")
	s.bash("git commit -am 'Raise a'")
	s.write("a", "AA\n")
	want := s.Must(gitsView)
	s.person("git reset -q --hard HEAD~ && rm -r .git/logs .git/ORIG_HEAD && git gc -q --prune=now")
	c := s.at(checkout.Options{Unconfined: true})
	if got := s.in(c, gitsView); got != want {
		t.Errorf("git says\n%s\nwant\n%s", got, want)
	}
	if notes := strings.Join(c.State().Notes, "\n"); !strings.Contains(notes, "was rebuilt") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestASubFolderOfALinkedWorktree(t *testing.T) {
	s := newStory(t, "mkdir app && echo a > app/a && echo top > top")
	s.root, s.branch = filepath.Join(t.TempDir(), "tree", "app"), "side"
	s.person("git worktree add -qb side " + filepath.Dir(s.root))
	s.prompt()
	s.write("a", "A\n")
	session := s.session()
	c := newCopy(t, checkout.Options{Session: session, Project: s.Dir, Unconfined: true})
	check(t, c.Move(must(session.Find("last"))))
	got := s.in(c, "cat top && git status -sb")
	if got != "top\n## side\n M app/a\n" || c.At() != filepath.Dir(s.root) {
		t.Errorf("got %q, at %s", got, c.At())
	}
}

func TestWithNoRepositoryTodaysFilesStandIn(t *testing.T) {
	s := newStory(t, "echo a > a && echo b > b")
	s.branch = ""
	s.prompt()
	s.write("a", "then\n")
	s.person("rm -rf .git && echo today > a")
	c := s.at(checkout.Options{})
	if got := s.in(c, "ls -A && cat a"); got != "a\nb\nthen\n" || !slices.Equal(c.Uncertain(), []string{"b"}) {
		t.Errorf("got %q, with %v uncertain", got, c.Uncertain())
	}
}

func TestATranscriptStaysInTheCopyAndOffTheHooks(t *testing.T) {
	outside := t.TempDir()
	s := newStory(t, "mkdir hooks && echo old > hooks/guard && ln -s "+outside+" out && ln -s .git g && ln -s hooks h")
	s.branch = "--upload-pack=x"
	s.prompt()
	for _, name := range []string{
		"../up", "out/x", "g/config", ".git/config", ".GIT/config", "sub/.git/config", "hooks/guard", "hooks/new",
		"h/guard", "Hooks/guard", "hooks", "hooks/guard/x",
	} {
		s.claimWrite(s.root+"/"+name, "planted\n")
	}
	s.claimWrite(outside+"/y", "planted\n")
	s.person("echo today > hooks/guard && echo new > hooks/lib")
	c := s.at(checkout.Options{Own: []checkout.Own{{At: "hooks"}}, Unconfined: true})
	if got := s.in(c, "! grep -rl planted .. "+outside+" && cat hooks/* && git status -s"); got != "today\nnew\n" {
		t.Errorf("got %q", got)
	}
	s.person("echo saved > hooks/guard && rm hooks/lib")
	check(t, c.Refresh())
	if got := s.in(c, "cat hooks/* && git status -s"); got != "saved\n" {
		t.Errorf("after a save, got %q", got)
	}
}

func TestRestoreListsAndUndoesWhatAHookWrote(t *testing.T) {
	outside := t.TempDir()
	s := newStory(t, "mkdir -p src/deep && echo a > a && echo b > src/b && echo c > src/deep/c")
	s.prompt()
	s.write("src/b", "B\n")
	c := s.at(checkout.Options{Unconfined: true})
	want, view := texts(c.Top()), s.Must(gitsView)
	for _, test := range [][2]string{
		{"git status && touch a && cp a z && mv z a", ""},
		{"echo x > a", `a "a\n" "x\n";`},
		{"cp -p a .git/t && echo y > a && touch -r .git/t a", `a "a\n" "y\n";`},
		{"chmod +x a", `a "a\n" "a\n";`},
		{"mkdir -p n/e && echo w > n/e/w && chmod 0 n", `n/e/w "" "w\n";`},
		{"rm a && mkdir a && mkfifo p", `a "a\n" "";p "" "";`},
		{"mv src/deep d", `d/c "" "c\n";src/deep/c "c\n" "";`},
		{"echo z > src/deep/c", `src/deep/c "c\n" "z\n";`},
		{"rm -r src && ln -s " + outside + " src", `src "" "` + outside + `";src/b "B\n" "";src/deep/c "c\n" "";`},
		{"git commit -qam x && git config core.fsmonitor 'touch " + outside + "/ran'", ""},
		{"rm -rf .git a src", `a "a\n" "";src/b "B\n" "";src/deep/c "c\n" "";`},
		{"echo z > src/deep/c", `src/deep/c "c\n" "z\n";`},
	} {
		s.in(c, test[0])
		got := ""
		for _, change := range must(c.Restore()) {
			got += fmt.Sprintf("%s %q %q;", change.Path, change.Before, change.After)
		}
		if got != test[1] {
			t.Errorf("%s: the changes are %s, want %s", test[0], got, test[1])
		}
		if !maps.Equal(texts(c.Top()), want) || s.in(c, gitsView) != view || len(texts(outside)) > 0 {
			t.Fatalf("%s: it was not undone: %q", test[0], texts(c.Top()))
		}
	}
}

func TestIgnoredFilesAreNeverWrittenThrough(t *testing.T) {
	s := newStory(t, "echo deps > .gitignore && mkdir deps && echo lib > deps/lib && ln -s $PWD/deps/lib deps/link")
	s.person("echo today > new")
	for _, mode := range []sandbox.Mode{sandbox.Off, sandbox.On} {
		fixture.ScratchHome(t)
		if sandbox.Check(mode) != nil {
			continue
		}
		c := newCopy(t, checkout.Options{Project: s.Dir, Unconfined: mode == sandbox.Off})
		check(t, c.Move(nil))
		check(t, c.Lay(map[string]string{"given/file": "x"}))
		config := sandbox.Config{Mode: mode, Copy: c.Top(), At: c.At(), Project: s.Dir, Mounts: c.Mounts()}
		box := must(sandbox.Open(config))
		line := "cat deps/lib; git status -s; git log --format=%s; echo x > deps/link; echo x > deps/lib"
		result := must(box.Run(t.Context(), sandbox.Command{Argv: []string{"/bin/sh", "-c", line}}))
		changes := must(c.Restore())
		check(t, box.Close())
		if result.Stdout != "lib\n?? given/\nbase\n" || s.Must("cat deps/lib") != "lib\n" || len(changes) > 0 {
			t.Errorf("sandbox %v: got %+v, and the changes %v", mode, result, changes)
		}
	}
}

func TestNothingIsFetchedAndNoFilterRuns(t *testing.T) {
	s := newStory(t, "echo old > a && echo b > b && echo 'b filter=f' > .gitattributes")
	s.root = filepath.Join(t.TempDir(), "clone")
	s.prompt()
	s.person("echo new > a && git commit -qam later && git config uploadpack.allowFilter true && " +
		"git clone -q --filter=blob:none file://$PWD " + s.root + " && cd " + s.root + " && " +
		"for key in filter.f.smudge filter.f.clean core.fsmonitor; do git config $key 'touch .git/ran'; done")
	before := texts(s.root + "/.git")
	c := s.at(checkout.Options{})
	if !slices.Equal(c.Uncertain(), []string{"a", "b"}) || !maps.Equal(before, texts(s.root+"/.git")) {
		t.Errorf("%v are uncertain, want a and b; or the repository changed", c.Uncertain())
	}
}

func TestWriteRefusesAFolderInUse(t *testing.T) {
	s := newStory(t, "echo a > a")
	s.prompt()
	session := s.session()
	for _, dir := range []string{s.Dir, s.Dir + "/a"} {
		if _, err := checkout.Write(session, s.Dir, session.Events()[0], dir); err == nil {
			t.Errorf("%s was accepted", dir)
		}
	}
}

// BenchmarkAGuardInALargeRepository reports how much longer a guard takes when the copy is moved and restored around
// each run. One event in four follows an edit.
func BenchmarkAGuardInALargeRepository(b *testing.B) {
	s := newStory(b, "for d in {1..250}; do mkdir d$d; for f in {1..20}; do echo $d $f > d$d/f$f; done; done")
	s.prompt()
	for i := range 250 {
		s.write(fmt.Sprint("d", i+1, "/f1"), "edited\n")
		s.call("Glob", fixture.Object{"pattern": "*"}, func() fixture.Object { return fixture.Object{} })
	}
	began := time.Now()
	c := s.at(checkout.Options{})
	setUp, events := time.Since(began), c.Session.Events()
	var guard, copying time.Duration
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		check(b, c.Move(events[i%len(events)]))
		moved := time.Now()
		check(b, exec.Command("sh", "-c", "echo {} | jq -r .tool_input.command").Run())
		ran := time.Now()
		must(c.Restore())
		guard, copying = guard+ran.Sub(moved), copying+moved.Sub(start)+time.Since(ran)
	}
	b.ReportMetric(float64(guard+copying)/float64(guard), "x-bare")
	b.ReportMetric(copying.Seconds()*1000/float64(b.N), "copy-ms/op")
	b.ReportMetric(setUp.Seconds(), "setup-s")
}

func TestATranscriptInTheProjectIsNoFileOfIt(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(dir+"/s.jsonl", fixture.Transcript(fixture.User("go")), 0o644))
	check(t, os.WriteFile(dir+"/a.py", nil, 0o644))
	s := must(sessions.Open(dir+"/s.jsonl", sessions.Options{}))
	defer s.Close()
	c := newCopy(t, checkout.Options{Session: s, Project: dir})
	check(t, c.Move(s.Events()[0]))
	if got := c.Uncertain(); !slices.Equal(got, []string{"a.py"}) {
		t.Errorf("uncertain: %v", got)
	}
}

func TestAFileThatGitWritesWithCRLFIsNotUncommitted(t *testing.T) {
	s := newStory(t, "echo '*.bat eol=crlf' >.gitattributes && echo a | tee kept.bat >edited.bat")
	s.person(`rm *.bat && git checkout -q . && printf 'b\r\n' >edited.bat`)
	got := slices.Sorted(maps.Keys(must(checkout.Uncommitted(s.Dir))))
	if want := strings.Fields(s.Must("git diff --name-only")); !slices.Equal(got, want) {
		t.Errorf("got %v, and git says %v", got, want)
	}
}

func TestANameThatOnlyEndsLikeDotGitIsCopied(t *testing.T) {
	s := newStory(t, "mkdir 倉庫.git && echo a >倉庫.git/a")
	s.prompt()
	if got := s.in(s.at(checkout.Options{Unconfined: true}), "git status -s; cat 倉庫.git/a"); got != "a\n" {
		t.Errorf("got %q", got)
	}
}

func TestObjectsBorrowedByARelativePathAreInTheBox(t *testing.T) {
	fixture.NeedsSandbox(t)
	s := newStory(t, "echo a >a")
	s.person("git clone -q --shared . clone && echo ../../../.git/objects >clone/.git/objects/info/alternates")
	project := filepath.Join(s.Dir, "clone")
	c := newCopy(t, checkout.Options{Project: project})
	check(t, c.Move(nil))
	box := must(sandbox.Open(sandbox.Config{Copy: c.Top(), At: c.At(), Project: project, Mounts: c.Mounts()}))
	defer box.Close()
	got := must(box.Run(t.Context(), sandbox.Command{Argv: []string{"git", "show", "HEAD:a"}}))
	if got.Stdout != "a\n" {
		t.Errorf("got %+v", got)
	}
}
