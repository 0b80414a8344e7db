package live

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions"
)

const (
	uncommitted = "uncommitted"
	ccxTimeout  = 30 * time.Second
	gitTimeout  = 5 * time.Second
	// maxDiffBytes is far more than a prompt takes of a diff.
	maxDiffBytes = 1 << 20
)

// takeDiff asks ccx, and then git. The source is "uncommitted", "staged" or a ref.
func takeDiff(project, source string) (sessions.Diff, error) {
	if strings.HasPrefix(source, "-") {
		return sessions.Diff{}, fmt.Errorf("there is no diff: %q is not a git ref", source)
	}
	diff, err := output(project, ccxTimeout, "ccx", "vcs", "diff", source, "--budget", "4000")
	if err == nil && (strings.Contains(diff.Text, "@@") || strings.Contains(diff.Text, "diff --git")) {
		return sessions.Diff{Input: diff, Compact: true}, nil
	}
	args := []string{"git", "diff", "--no-color", "--no-ext-diff"}
	switch source {
	case uncommitted:
	case "staged":
		args = append(args, "--staged")
	default:
		args = append(args, source, "--")
	}
	diff, err = output(project, gitTimeout, args...)
	return sessions.Diff{Input: diff, Clean: py.Blank(diff.Text)}, err
}

// output is what a command prints, if it succeeds in time.
func output(dir string, timeout time.Duration, argv ...string) (sessions.Input, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	stdout, stderr := head{room: maxDiffBytes}, head{room: 200}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &stdout, &stderr, time.Second
	shown := "`" + strings.Join(argv, " ") + "`"
	switch err := cmd.Run(); {
	case err != nil && ctx.Err() != nil:
		return sessions.Input{}, fmt.Errorf("%s took more than %s", shown, timeout)
	case err != nil && len(stderr.kept) > 0:
		line, _, _ := strings.Cut(py.Decode(stderr.kept), "\n")
		return sessions.Input{}, fmt.Errorf("%s failed: %s", shown, line)
	case err != nil:
		return sessions.Input{}, fmt.Errorf("%s failed: %w", shown, err)
	case stdout.lost:
		shown = "the first MiB of " + shown
	}
	return sessions.Input{Text: py.Decode(stdout.kept), Origin: sessions.Disk, Note: shown}, nil
}

// head keeps the start of what is written, and takes the rest so that the writer never blocks.
type head struct {
	room int
	kept []byte
	lost bool
}

func (h *head) Write(p []byte) (int, error) {
	n := min(len(p), h.room-len(h.kept))
	h.kept, h.lost = append(h.kept, p[:n]...), h.lost || n < len(p)
	return len(p), nil
}
