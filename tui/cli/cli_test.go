package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"hooktui": func() { os.Exit(Main()) }})
}

func TestScripts(t *testing.T) {
	fixture.ScratchHome(t) // for the trial of the sandbox, which runs in this process
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for key, value := range map[string]string{
				"HOME":              filepath.Join(env.WorkDir, "home"),
				"CLAUDE_CONFIG_DIR": filepath.Join(env.WorkDir, "config"), "CI": "true",
				"CODEX_HOME": filepath.Join(env.WorkDir, "codex"), "LEDGER": fixture.CodexLedger,
				"HOOKTUI_MANAGED_DIR": filepath.Join(env.WorkDir, "managed"),
				"SHOP":                fixture.Shop, "GUARDED": fixture.Guarded, "COMMITS": fixture.Commits,
				"ROOT": fixture.Path(),
			} {
				env.Setenv(key, value)
			}
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "sandbox" {
				return false, errors.New("unknown condition " + name)
			}
			return sandbox.Check(sandbox.On) == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "expand": expand},
	})
}

// expand FILE fills in the variables of a file.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o644))
}

// status N ARGS… runs hooktui and demands that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec("hooktui", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
