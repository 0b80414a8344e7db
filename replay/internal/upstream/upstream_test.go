package upstream

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/internal/engine"
)

func install(t *testing.T, environment, version string) string {
	python := filepath.Join(environment, "bin", "python")
	os.MkdirAll(filepath.Join(environment, "lib/python3.13/site-packages/capt_hook-"+version+".dist-info"), 0o755)
	os.MkdirAll(filepath.Dir(python), 0o755)
	if err := os.WriteFile(python, nil, 0o755); err != nil {
		t.Fatal(err)
	}
	return python
}

func TestFindGoesByTheOrderOfTrust(t *testing.T) {
	home, project := filepath.Join(t.TempDir(), "[me]"), filepath.Join(t.TempDir(), "[work]")
	for _, name := range []string{"PATH", "XDG_DATA_HOME", "XDG_CACHE_HOME", "UV_TOOL_DIR", "UV_CACHE_DIR"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	expect := func(c Clues, want string) {
		t.Helper()
		c.Project = project
		if got, _ := Find(c); got.Version != want {
			t.Errorf("with %+v: found %q, want %q", c, got.Version, want)
		}
	}
	own := install(t, filepath.Join(project, ".venv"), "12.60.0")
	expect(Clues{}, "")
	install(t, filepath.Join(home, ".cache/uv/archive-v0/a"), "12.99.0")
	install(t, filepath.Join(home, ".cache/uv/archive-v0/b"), "12.105.6")
	expect(Clues{}, "12.105.6")
	expect(Clues{Plugin: "12.99.0"}, "12.99.0")
	install(t, filepath.Join(home, ".daemonkit/tools/capt-hook/12.70.0/capt-hook"), "12.70.0")
	expect(Clues{Plugin: "12.99.0"}, "12.70.0")
	expect(Clues{Pinned: "12.99"}, "12.99.0")
	expect(Clues{Python: own, Pinned: "12.99"}, "12.60.0")
	os.WriteFile(filepath.Join(project, "uv.lock"), []byte("name = \"capt-hook\"\r\nversion = \"12.60.0\"\r\n"), 0o644)
	expect(Clues{}, "12.60.0")
}

func TestAnOldReleaseIsNotStarted(t *testing.T) {
	_, err := Load(context.Background(), Config{Release: Release{Version: "11.0.0"}})
	if err == nil || !strings.Contains(err.Error(), "older than 12.51") {
		t.Errorf("got %v", err)
	}
}

// This text is what bundles store, so every later release must read it.
func TestAStoredDecisionOpens(t *testing.T) {
	h, err := Thaw([]byte(`{"release":"12.105.6","hook":{"name":"a","events":["Stop"],"source":{"File":"a.py","Line":2}},
		"report":{"outcome":"fired","reply":{"action":"block","message":"No."},
		"trace":[{"Step":"only_if","Subject":"X()","OK":1,"Cause":{"Number":3,"Sub":0}}],
		"blocks":[{"Tag":"diff","Status":"rendered","Text":"ab…","Chars":4,"Clipped":2,"Clips":[{"Marker":"…","Cut":"cd"}]}],
		"requests":[{"to":"classifier","state":"s","questions":{"block":"q"}},{"to":"model","prompt":"p"}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	d := engine.New([]*engine.Hook{h}, engine.Options{}).Replay(noEvent()).Decisions[0]
	if d.Message != "No." || d.Prompt != "p" || !d.Classified(0) || d.Trace[0].OK != engine.Yes ||
		d.Trace[0].Cause.Number != 3 || d.Blocks[0].Clips[0].Cut != "cd" ||
		d.Upstream.String() != "captain-hook 12.105.6" {
		t.Errorf("got %+v", d)
	}
}
