package live

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

func host(ev *sessions.Event, readsFlags bool) *replay.Host {
	return &replay.Host{
		SkipPermissions: ev.Field("permission_mode") == "bypassPermissions" ||
			readsFlags && skipsPermissions(os.Getppid(), describeProcess),
		Headless: strings.HasPrefix(os.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk-"),
		Scratch:  []string{os.TempDir(), "/tmp"},
	}
}

// skipsPermissions looks for the client's flags in a process and its ancestors, up to the nearest client.
func skipsPermissions(pid int, describe func(pid int) (parent int, argv []string)) bool {
	const maxAncestors = 16
	for range maxAncestors {
		parent, argv := describe(pid)
		if slices.Contains(argv, "--dangerously-skip-permissions") ||
			slices.Contains(argv, "--allow-dangerously-skip-permissions") {
			return true
		}
		// An interpreter's first argument is its program.
		isClient := slices.ContainsFunc(argv[:min(len(argv), 2)], func(arg string) bool {
			return filepath.Base(arg) == "claude"
		})
		pid = parent
		if isClient || pid <= 0 {
			break
		}
	}
	return false
}

// describeProcess gives a process's parent and arguments. What cannot be read is zero.
func describeProcess(pid int) (parent int, argv []string) {
	if runtime.GOOS == "linux" {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		cmdline, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		_, rest, _ := strings.Cut(string(status), "\nPPid:")
		_, _ = fmt.Sscan(rest, &parent)
		return parent, strings.Split(string(cmdline), "\x00")
	}
	listed, _ := output("", time.Second, "ps", "-ww", "-o", "ppid=", "-o", "args=", "-p", strconv.Itoa(pid))
	if words := strings.Fields(listed.Text); len(words) > 0 {
		parent, _ = strconv.Atoi(words[0])
		argv = words[1:]
	}
	return parent, argv
}
