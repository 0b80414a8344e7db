package find

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

func prompt(id, cwd, text string) string {
	return fmt.Sprintf(`{"type":"user","uuid":"u-%s","sessionId":%[1]q,"cwd":%q,"message":{"role":"user","content":%q}}`+"\n", id, cwd, text)
}

// A disk writes files, each newer than the one before.
type disk struct {
	*testing.T
	dir   string
	count int
}

func newDisk(t *testing.T) *disk {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	return &disk{T: t, dir: dir}
}

func (d *disk) write(name, text string) {
	path := filepath.Join(d.dir, name)
	d.count++
	at := time.Unix(1e9+int64(d.count), 0)
	if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil ||
		os.Chtimes(path, at, at) != nil {
		d.Fatal("cannot write", path)
	}
}

func (d *disk) session(folder, id, cwd string) {
	d.write("projects/"+folder+"/"+id+".jsonl", prompt(id, cwd, "hello"))
}

func (d *disk) expect(want string) func([]Entry, error) {
	return func(entries []Entry, err error) {
		d.Helper()
		var ids []string
		for _, e := range entries {
			ids = append(ids, e.ID)
		}
		if got := strings.Join(ids, " "); got != want || err != nil {
			d.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestProject(t *testing.T) {
	d := newDisk(t)
	long := "/w/" + strings.Repeat("x", 210)
	cut := "-w-" + strings.Repeat("x", 197)
	d.session("-w-my-app", "dot", "/w/my.app")
	d.session("-w-my-app", "space", "/w/my app")
	d.session("-w-my-app", "nested", "/w/my/app")
	d.session("-w-my-app-src", "sub", "/w/my.app/src")
	d.session("-w-my-app-old", "sibling", "/w/my.app-old")
	d.session("-w-caf----", "accent", "/w/café 😀")
	d.session("-w-new", "moved", "/w/old")
	d.session(cut+"-1a2b", "long", long)
	d.session(cut+"-3c4d", "longer", long+"y")
	for root, want := range map[string]string{
		"/w/my.app": "sub dot", "/w/my app": "space", "/w/my": "nested", "/w/café 😀": "accent",
		"/w/cafe\u0301 😀": "accent",
		"/w/new":          "moved", long: "long", "/w/none": "",
	} {
		d.expect(want)(Store(d.dir).Project(root))
	}
	d.expect("")(Store(filepath.Join(d.dir, "absent")).All())
}

func TestWorktreesAndLinks(t *testing.T) {
	d := newDisk(t)
	main, side, link := filepath.Join(d.dir, "main"), filepath.Join(d.dir, "side"), filepath.Join(d.dir, "link")
	d.write("main/.git/worktrees/side/gitdir", side+"/.git\n")
	d.write("main/.git/worktrees/side/commondir", "../..\n")
	d.write("side/.git", "gitdir: "+main+"/.git/worktrees/side\n")
	d.session(folderName(main), "main", main)
	d.session(folderName(side), "side", side)
	if err := os.Symlink(main, link); err != nil {
		t.Skip(err)
	}
	for _, root := range []string{main, side, link} {
		d.expect("side main")(Store(d.dir).Project(root))
	}
}

func TestOnlySessionsAreListed(t *testing.T) {
	d := newDisk(t)
	agent := strings.Replace(prompt("s", "/w", "task"), "{", `{"isSidechain":true,`, 1)
	d.session("-w", "s", "/w")
	for name, text := range map[string]string{
		"agent-1.jsonl": agent, "renamed.jsonl": agent, "s/subagents/agent-2.jsonl": agent, "empty.jsonl": "",
		"s/subagents/workflows/r/journal.jsonl": `{"type":"started"}`,
		"data.jsonl":                            strings.Repeat(`{"a":1}`+"\n", 20000),
		"names.jsonl":                           `{"type":"summary","summary":"x","leafUuid":"y"}`,
		"sessions-index.json":                   "{}",
	} {
		d.write("projects/-w/"+name, text)
	}
	d.expect("s")(Store(d.dir).All())
	d.expect("s")(Under(d.dir))
	if _, err := Under(filepath.Join(d.dir, "absent")); err == nil {
		t.Error("a missing folder gave no error")
	}
}

func TestMatch(t *testing.T) {
	d := newDisk(t)
	d.session("-w", "ab", "/w")
	d.session("-w", "abc1", "/w")
	d.session("-w", "abc2", "/w")
	d.session("-v", "abc13", "/v")
	d.write("projects/-v/copy.jsonl", prompt("ffff", "/v", "hello"))
	for id, want := range map[string]string{"ab": "ab", "ABC": "abc2 abc1", "abc1": "abc1", "abc13": "abc13",
		"ff": "ffff", "copy": "ffff", "z": "", "": ""} {
		d.expect(want)(Store(d.dir).Match("/w", id))
	}
}

type countingReader struct {
	io.ReaderAt
	n int
}

func (c *countingReader) ReadAt(p []byte, at int64) (int, error) {
	c.n += len(p)
	return c.ReaderAt.ReadAt(p, at)
}

func TestOnlyTheEndsAreRead(t *testing.T) {
	filler := strings.Repeat(prompt("s", "/w/later", strings.Repeat("x", 1000)), 8000)
	file := &countingReader{ReaderAt: strings.NewReader(prompt("s", "/w", "first") + filler)}
	size := file.ReaderAt.(*strings.Reader).Size()
	if s, _ := readEnds(file, size); s.title() != "first" || s.root != "/w" || file.n > 3*window {
		t.Errorf("title %q, root %q, after %d bytes", s.title(), s.root, file.n)
	}
	for want, text := range map[string]string{
		"mine": prompt("s", "/w",
			"first") + filler + `{"type":"custom-title","customTitle":"mine"}` + "\n" + `{"type":"ai-title","aiTitle":"its"}`,
		"look…": prompt("s", "/w", "look\n"+strings.Repeat("x", 600_000)) + filler,
	} {
		if s, _ := readEnds(bytes.NewReader([]byte(text)), int64(len(text))); s.title() != want {
			t.Errorf("title %q, want %q", s.title(), want)
		}
	}
}

func agreesWithOpen(t *testing.T, dir string) []Entry {
	entries, err := Under(dir)
	if err != nil || len(entries) == 0 {
		t.Fatal(entries, err)
	}
	for _, e := range entries {
		s, err := sessions.Open(e.Path, sessions.Options{})
		if err != nil {
			t.Fatal(err)
		}
		// A name that stands only in the middle of a long file is not seen.
		prompted := e.Size > 2*window &&
			slices.ContainsFunc(s.Turns()[:2], func(turn sessions.Turn) bool { return turn.Title == e.Title })
		if e.ID != s.ID() || e.Root != s.Root() || e.Title != s.Title() && s.Title() != "" && !prompted {
			t.Errorf("%+v\nopened, it is %s in %s: %s", e, s.ID(), s.Root(), s.Title())
		}
		s.Close()
	}
	return entries
}

func TestRecordings(t *testing.T) {
	if !slices.ContainsFunc(agreesWithOpen(t, fixture.Path()), func(e Entry) bool { return e.Path == fixture.Shop }) {
		t.Error("the shop recording was not found")
	}
}

func TestCorpus(t *testing.T) { agreesWithOpen(t, fixture.Corpus(t)) }
