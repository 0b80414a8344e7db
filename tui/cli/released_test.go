//go:build unix

package cli

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// storedHome is where the files of testdata/released stood when a release wrote them.
const storedHome = "/home/dev"

// storedQuestion is the digest of the question whose verdict is cached. With the judge and its folder it names the
// file.
const storedQuestion = "97922ff0880331afa4cc74feb23f3625413de30c75ed440b7714a1bd5228591e"

// A releasedAnswer is what a release gave for one command. Keys are paths into its JSON, such as ".hooks.name", and a
// decision is an event's number with a hook's name, outcome, prompt and verdict.
type releasedAnswer struct {
	Status    int
	Stdout    *string
	Keys      []string
	Decisions [][]any
}

// A movedHome is a copy of a release's home folder, somewhere else.
type movedHome struct {
	*testing.T
	dir string
}

func moveHome(t *testing.T, release string) movedHome {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	h := movedHome{t, dir}
	h.check(err)
	h.check(os.CopyFS(dir, os.DirFS(filepath.Join(release, "home"))))
	h.check(os.CopyFS(dir+"/.claude", os.DirFS(fixture.Recording("shop"))))
	h.check(os.Remove(dir + "/.claude/settings.json")) // it holds the recorder's own hooks

	// Three things are tied to the place: the folder of the project's sessions, the trust, and the verdict's name.
	projects := dir + "/.claude/projects/"
	h.check(os.Rename(projects+dashed(storedHome)+"-shop", projects+dashed(dir)+"-shop"))
	trust, err := os.ReadFile(dir + "/.config/hooktui/trust.json")
	h.check(err)
	trust = bytes.ReplaceAll(trust, []byte(storedHome), []byte(dir))
	h.check(os.WriteFile(dir+"/.config/hooktui/trust.json", trust, 0o600))
	verdict := func(home string) string {
		name := sha256.Sum256([]byte("./judge.sh\x00" + home + "/shop\x00" + storedQuestion))
		return fmt.Sprintf("%s/.cache/hooktui/verdicts/%x.json", dir, name)
	}
	h.check(os.Rename(verdict(storedHome), verdict(dir)))

	// macOS has its own names for two folders.
	h.check(os.Mkdir(dir+"/Library", 0o755))
	h.check(os.Symlink("../.cache", dir+"/Library/Caches"))
	h.check(os.Symlink("../.config", dir+"/Library/Application Support"))

	// The live gate wants a change to review.
	h.run("", "sh", "-c", "git init -q && echo 'x = 1' >a.py && git add a.py && echo 'print(x)' >>a.py")
	return h
}

func dashed(path string) string {
	return regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(path, "-")
}

func (h movedHome) check(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// run runs a command in the project, and gives its output as it would be in the stored home.
func (h movedHome) run(stdin string, argv ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = h.dir+"/shop", strings.NewReader(stdin), &out, &errs
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + h.dir, "HOOKTUI_MANAGED_DIR=" + h.dir + "/managed"}
	if err := cmd.Run(); cmd.ProcessState == nil {
		h.Fatal(err)
	}
	back := strings.NewReplacer(h.dir, storedHome, dashed(h.dir), dashed(storedHome))
	return back.Replace(out.String()), errs.String(), cmd.ProcessState.ExitCode()
}

// hooktui gives a command the payload of the stop at which the stored fire and capture were made.
func (h movedHome) hooktui(command string) (stdout, stderr string, status int) {
	payload := fmt.Sprintf(`{"session_id": "s1", "transcript_path": %q, "cwd": %q,
		"hook_event_name": "Stop", "stop_hook_active": false}`, h.dir+"/shop/live.jsonl", h.dir+"/shop")
	return h.run(payload, strings.Fields("hooktui "+command)...)
}

func TestWhatAReleaseStoredGivesTheSameAnswers(t *testing.T) {
	release := fixture.Path("testdata", "released", "1bc259c")
	home := moveHome(t, release)
	var answers map[string]releasedAnswer
	data, err := os.ReadFile(filepath.Join(release, "expected.json"))
	home.check(err)
	home.check(json.Unmarshal(data, &answers))

	for command, want := range answers {
		t.Run(command, func(t *testing.T) {
			stdout, stderr, status := movedHome{t, home.dir}.hooktui(command)
			if status != want.Status {
				t.Fatalf("exit status %d, want %d:\n%s", status, want.Status, stderr)
			}
			if want.Stdout == nil {
				want.checkJSON(t, stdout)
			} else if stdout != *want.Stdout {
				t.Errorf("printed %q, want %q", stdout, *want.Stdout)
			}
		})
	}

	t.Run("only the stored fire keeps the live gate quiet", func(t *testing.T) {
		home := movedHome{t, home.dir}
		home.check(os.Remove(home.dir + "/.local/state/hooktui/fires/s1.json"))
		stdout, stderr, _ := home.hooktui("run --hooks live.yaml --judge ./judge.sh")
		if !strings.Contains(stdout, "Fix: a print") {
			t.Errorf("printed %q and %q", stdout, stderr)
		}
	})
}

// checkJSON demands every recorded key and just the recorded decisions. New keys are welcome.
func (want releasedAnswer) checkJSON(t *testing.T, output string) {
	keys, decisions := map[string]bool{}, [][]any{}
	for decoder := json.NewDecoder(strings.NewReader(output)); ; {
		var value any
		if err := decoder.Decode(&value); err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		collectKeys(keys, "", value)
		decisions = append(decisions, decisionsOf(value)...)
	}
	for _, key := range want.Keys {
		if !keys[key] {
			t.Errorf("the key %s is gone", key)
		}
	}
	if !reflect.DeepEqual(decisions, want.Decisions) {
		t.Errorf("decided\n%v\nwant\n%v", decisions, want.Decisions)
	}
}

func collectKeys(keys map[string]bool, path string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			collectKeys(keys, path, item)
		}
	case map[string]any:
		for key, item := range value {
			keys[path+"."+key] = true
			collectKeys(keys, path+"."+key, item)
		}
	}
}

// decisionsOf is empty for anything but a replayed event.
func decisionsOf(value any) (decisions [][]any) {
	event, _ := value.(map[string]any)
	if event["payload"] == nil {
		return nil
	}
	hooks, _ := event["hooks"].([]any)
	for _, item := range hooks {
		hook, _ := item.(map[string]any)
		var verdict any
		if all, ok := hook["verdict"].(map[string]any); ok {
			verdict = map[string]any{"fires": all["fires"], "origin": all["origin"]}
		}
		decisions = append(decisions, []any{event["event"], hook["name"], hook["outcome"], hook["prompt"], verdict})
	}
	return decisions
}
