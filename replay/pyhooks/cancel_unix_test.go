//go:build unix

package pyhooks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// fakeDriver stands in for a release's interpreter. It loads one hook, and hangs at the first request that has the
// given word, with a pipe open for as long as it lives.
const fakeDriver = `#!/bin/sh
read -r sources
while read -r request; do
  case $request in *'"do":"%s"'*) echo '{"running": 0}'; exec sleep 600 3>'%s';; esac
  echo '{"done": {"hooks": [{"name": "slow", "events": ["Stop"]}]}}'
done
`

// hangsAt installs a fake release. Its hung waits until the driver hangs, calls cancel, and waits for the driver's end.
func hangsAt(t *testing.T, request string) (o Options, hung func(cancel func())) {
	fixture.ScratchHome(t)
	env := t.TempDir()
	pipe, python := filepath.Join(env, "pipe"), filepath.Join(env, "bin/python")
	err := errors.Join(syscall.Mkfifo(pipe, 0o600), os.Mkdir(filepath.Dir(python), 0o700),
		os.MkdirAll(filepath.Join(env, "lib/python3.13/site-packages/capt_hook-12.70.0.dist-info"), 0o700),
		os.WriteFile(python, fmt.Appendf(nil, fakeDriver, request, pipe), 0o700))
	if err != nil {
		t.Fatal(err)
	}
	o = Options{Python: python, Project: t.TempDir(), Timeout: patience, Real: &Real{Sandbox: sandbox.Off}}
	return o, func(cancel func()) {
		alive, err := os.Open(pipe)
		cancel()
		if err != nil {
			t.Error(err)
			return
		}
		defer alive.Close()
		_, _ = io.Copy(io.Discard, alive)
	}
}

func TestACancelledLoadDoesNotFallBackOnTheImitation(t *testing.T) {
	o, hung := hangsAt(t, "load")
	ctx, cancel := context.WithCancel(t.Context())
	o.Real.Context = ctx
	result := make(chan error)
	go func() {
		_, err := Load([]string{folder(t, "a.py", prelude)}, o)
		result <- err
	}()
	hung(cancel)
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptEndsTheReleaseAndLeavesItsHooksUnknown(t *testing.T) {
	o, hung := hangsAt(t, "decide")
	set, err := Load([]string{folder(t, "a.py", prelude)}, o)
	if err != nil || !set.Upstream.Real {
		t.Fatalf("%+v, %v", set, err)
	}
	defer set.Close()
	engine, decided := newEngine(t, set.Hooks, replay.Options{}), make(chan replay.Decision)
	go func() {
		for number := range 2 {
			ev, _ := sessions.NewEvent([]byte(`{"hook_event_name": "Stop"}`), sessions.Inputs{Number: number + 1})
			decided <- engine.Replay(ev).Decisions[0]
		}
	}()
	hung(engine.Interrupt)
	for range 2 {
		if d := <-decided; d.Outcome != replay.Unknown || !strings.Contains(d.Detail, "cancelled") {
			t.Errorf("%+v", d)
		}
	}
}

func TestOnlyACommandWithTheFlagIsToldToPassIt(t *testing.T) {
	err := &sandbox.UnavailableError{Cause: errors.New("bwrap is missing")}
	for _, onlyChecks := range []bool{false, true} {
		note := (&Real{OnFailure: onlyChecks}).obstacle(err)
		if strings.Contains(note, "pass --sandbox off") == onlyChecks || !strings.Contains(note, "bwrap is missing") {
			t.Error(note)
		}
	}
}
