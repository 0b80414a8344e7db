//go:build unix

package settings_test

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

func TestCodexMatchersAgreeWithTheProbes(t *testing.T) {
	dir := fixture.Recording("codex-replies")
	type run struct{ Probe, Event, Tool string }
	want, got := map[run]bool{}, map[run]bool{}
	for _, r := range rows[run](dir + "/probes.jsonl") {
		want[r] = true
	}
	hooks := must(settings.Load(dir+"/codex-home/hooks.json", settings.Options{})).Hooks
	for ev, d := range decisions(open(t, fixture.CodexReplies), replay.New(hooks, replay.Options{})) {
		if _, probe, ok := strings.Cut(d.Hook.Summary, " '"); ok && d.Outcome != replay.Skipped {
			got[run{strings.TrimSuffix(probe, "'"), ev.Name, ev.Tool}] = true
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

// rerun runs the commands of a file in a project at every event, and yields the decisions of those that ran.
func rerun(t *testing.T, transcript, dir, file string) iter.Seq2[*sessions.Event, replay.Decision] {
	s, project := open(t, transcript), must(replay.OpenProject(dir))
	hooks := must(settings.Load(filepath.Join(dir, file), settings.Options{Project: dir})).Hooks
	runner := runnerOn(t, sandbox.On, settings.Scene{Session: s, Project: project, Hooks: hooks})
	runner.Allow(hooks, s.Events()...)
	engine := replay.New(hooks, replay.Options{Machine: replay.Machine{Project: project, Commands: runner}})
	return func(yield func(*sessions.Event, replay.Decision) bool) {
		for ev, d := range decisions(s, engine) {
			if d.Disagreement != "" {
				t.Errorf("event %d, %s: %s", ev.Number, d.Hook.Name, d.Disagreement)
			}
			if d.Run != nil && !yield(ev, d) {
				return
			}
		}
	}
}

func TestCodexRepliesAreJudgedAsTheClientJudgedThem(t *testing.T) {
	r := fixture.NewRepo(t)
	must(0, os.CopyFS(r.Dir, os.DirFS(fixture.Recording("codex-replies")+"/project")))
	r.Must("chmod +x .codex/hooks/answer.sh && git add -A && git commit -qm Start")
	// The script picks its reply by these words in the call or the last message.
	want := map[string]string{
		"pre-allow": "error", "pre-ask": "error", "pre-deny-bare": "error", "pre-deny-extra": "error",
		"pre-halt": "error", "pre-silent-two": "error", "pre-plain": "passed", "pre-system": "fired notify",
		"pre-block": "fired block", "pre-rewrite": "fired rewrite", "pre-context": "fired warn",
		"post-block": "fired block", "post-two": "fired block", "post-halt": "fired block", "post-long": "fired warn",
		"perm-allow": "fired allow", "perm-deny": "fired block", "stop-plain": "error", "stop-two": "fired block",
	}
	prefixes := map[string]string{"PreToolUse": "pre", "PostToolUse": "post", "PermissionRequest": "perm",
		"Stop": "stop"}
	got := map[string]string{}
	for ev, d := range rerun(t, fixture.CodexReplies, r.Dir, ".codex/hooks.json") {
		for marker := range want {
			if strings.HasPrefix(marker, prefixes[ev.Name]) && strings.Contains(string(ev.Payload()), marker+".") {
				got[marker] = strings.TrimSpace(fmt.Sprint(d.Outcome, " ", d.Action))
			}
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

// The hook reports the last commit, its folder, $CLAUDE_PROJECT_DIR, git's status and a checksum of the sources.
func TestACodexHookSeesTheProjectAsItWas(t *testing.T) {
	r, runs := fixture.NewRepo(t), 0
	r.Must("rm -rf .git && git clone -qb main '" + fixture.Recording("codex-ledger") + "/repo.bundle' .")
	t.Setenv("CLAUDE_PROJECT_DIR", "/inherited")
	for ev, d := range rerun(t, fixture.CodexLedger, r.Dir, ".codex/config.toml") {
		if runs++; len(d.Recorded) != 1 || d.Recorded[0].Message != d.Message {
			t.Errorf("event %d: it says %q, and the client recorded %+v", ev.Number, d.Message, d.Recorded)
		}
	}
	if runs != 3 {
		t.Errorf("%d runs, want one for each of the three patches", runs)
	}
}
