package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/process"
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

// takeDiff gets a compact diff from the ccx tool, or else a plain one from git. The source is "uncommitted", "staged"
// or a ref. Git runs as it would for a hook's own script, with the client's variables and the repository's filters, and
// so not through package gitstore, which withholds those.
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
	spec := process.Spec{Argv: argv, Dir: dir, Timeout: timeout, MaxOutput: maxDiffBytes}
	ran, err := process.Run(context.Background(), spec)
	shown := "`" + strings.Join(argv, " ") + "`"
	switch {
	case errors.Is(err, context.DeadlineExceeded) || err == nil && ran.TimedOut:
		return sessions.Input{}, fmt.Errorf("%s took more than %s", shown, timeout)
	case err != nil:
		return sessions.Input{}, fmt.Errorf("%s failed: %w", shown, err)
	case ran.ExitCode != 0:
		why, _, _ := strings.Cut(py.Decode([]byte(ran.Stderr[:min(len(ran.Stderr), 200)])), "\n")
		why = cmp.Or(why, fmt.Sprint("exit status ", ran.ExitCode))
		return sessions.Input{}, fmt.Errorf("%s failed: %s", shown, why)
	case ran.Truncated && len(ran.Stdout) == maxDiffBytes:
		shown = "the first MiB of " + shown
	}
	return sessions.Input{Text: py.Decode([]byte(ran.Stdout)), Origin: sessions.Disk, Note: shown}, nil
}
