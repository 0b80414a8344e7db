//go:build unix

package cli

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
)

// exampleLine matches the lines that use hooktui, and those that put a file in place for one.
var exampleLine = regexp.MustCompile(`(?m)^(hooktui\b|source <\(hooktui |cp |mv |.*\| hooktui ).*$`)

// failedHook matches a decision that ended in error, as text or as JSON.
var failedHook = regexp.MustCompile(`(?m)(^  \S+: error\b|"outcome":"error").{0,200}`)

// Each page's examples run in order, in a project of their own.
func TestManualExamplesRun(t *testing.T) {
	fixture.ScratchHome(t) // for the trial of the sandbox, which runs in this process
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	for _, p := range manual(t) {
		lines := exampleLine.FindAllString(strings.Join(p.blocks("sh"), ""), -1)
		if len(lines) == 0 {
			continue
		}
		t.Run(p.name(), func(t *testing.T) {
			t.Parallel()
			project := newExampleProject(t)
			if strings.Contains(p.text, "tests/bundles") {
				project.run("hooktui export last --event 13 --hook prints --format bundle -o tests/bundles/prints.json")
			}
			if strings.Contains(strings.Join(lines, "\n"), "guard.sh") {
				project.addGuard()
			}
			for _, block := range p.blocks("sh") {
				if strings.HasPrefix(block, "#!") {
					project.Write("judge.sh", block)
					project.Must("chmod +x judge.sh")
				}
			}
			for _, line := range lines {
				project.run(line)
			}
		})
	}
}

func TestManualReplyReachesTheModel(t *testing.T) {
	fixture.ScratchHome(t)
	project := newExampleProject(t)
	project.addGuard()
	project.Write(".claude/guard.sh", readPage(t, fixture.Path("docs", "jobs.md")).blocks("bash")[0])
	project.Write(".claude/settings.json",
		`{"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "sh .claude/guard.sh"}]}]}}`)
	project.Write(".claude/guard.test.yaml",
		"version: 1\ntests:\n  - {hook: guard.sh, input: {command: ls, output: a}, expect: {warn: Remove the print}}\n")
	project.run("hooktui test --hook guard.sh")
}

// An exampleProject has the files that the manual's examples name, and one recorded session.
type exampleProject struct {
	*fixture.Repo
	t   *testing.T
	env []string
}

func newExampleProject(t *testing.T) exampleProject {
	repo, home := fixture.NewRepo(t), t.TempDir()
	example := func(name string) string { return readPage(t, fixture.Path("docs", "examples", name)).text }
	root, err := filepath.EvalSymlinks(repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	transcript := strings.ReplaceAll(readPage(t, fixture.Shop).text, "/home/dev/shop", root)
	_, prints, _ := strings.Cut(example("stray_prints.yaml"), "\nhooks:\n")
	gates := example("diff_review.yaml") + prints
	for name, text := range map[string]string{
		"session.jsonl": transcript, "a.jsonl": transcript,
		"gates.yaml": gates, "old.yaml": gates, "new.yaml": strings.ReplaceAll(gates, "someone", "somebody"),
		"fixed.py":                        example("python/twins.py"),
		"docs/examples/stray_prints.yaml": example("stray_prints.yaml"),
		"tests/bundles/.keep":             "",
		".claude/hooktui.yaml":            gates,
		".claude/hooks/tombstones.py":     example("python/tombstones.py"),
		".claude/settings.json": `{"hooks": {"PostToolUse": [
			{"hooks": [{"type": "command", "command": "true"}]}]}}`,
	} {
		repo.Write(name, text)
	}
	repo.Must("git add .claude && git commit -qm hooks")
	for name, text := range map[string]string{
		filepath.Join(".claude", "projects", regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(root, "-"),
			filepath.Base(fixture.Shop)): transcript,
		"bin/jq":     "#!/bin/sh\nexec cat\n",
		"bin/claude": "#!/bin/sh\ncat >/dev/null\necho '" + claudeReply + "'\n",
	} {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	project := exampleProject{repo, t, []string{
		"HOME=" + home, "CLAUDE_CONFIG_DIR=" + filepath.Join(home, ".claude"), "GIT_CONFIG_NOSYSTEM=1",
		"HOOKTUI_MANAGED_DIR=" + home,
		"PATH=" + filepath.Join(home, "bin") + ":" + os.Getenv("PATH"),
	}}
	project.run("hooktui trust .claude/hooks")
	return project
}

// addGuard gives the project a script that blocks one of the session's commands.
func (p exampleProject) addGuard() {
	if err := sandbox.Check(sandbox.On); err != nil {
		p.t.Skip(err)
	}
	p.Write(".claude/guard.sh", `grep -q '"command":"python3' && exit 2; exit 0`)
	p.Write(".claude/settings.json",
		`{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh `+
			`.claude/guard.sh"}]}]}}`)
}

const claudeReply = `{"type":"result","subtype":"success","is_error":false,"structured_output":{"block":false,` +
	`"fire":false,"reasoning":"fine"}}`

// run demands that a line succeeds, and that no hook fails in it. A comparison may find a difference, and a line that
// follows a session is ended
// once it has printed.
func (p exampleProject) run(line string) {
	ctx, stop := context.WithTimeout(p.t.Context(), time.Minute)
	defer stop()
	var stdout, stderr bytes.Buffer
	printed := false
	cmd := exec.CommandContext(ctx, "bash", "-o", "pipefail", "-c", line)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.Dir, p.env, &stdout, &stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if strings.Contains(line, "--follow") {
		cmd.Stdout = onWrite(func() { printed = true; stop() })
	}
	err := cmd.Run()
	differs := strings.HasPrefix(line, "hooktui compare") && cmd.ProcessState.ExitCode() == statusFound
	if err != nil && !printed && !differs {
		p.t.Errorf("%s\n%v: %s", line, err, &stderr)
	}
	if failed := failedHook.Find(stdout.Bytes()); failed != nil {
		p.t.Errorf("%s\na hook failed: %s", line, failed)
	}
}

type onWrite func()

func (f onWrite) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}
