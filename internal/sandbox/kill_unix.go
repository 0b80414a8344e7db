//go:build unix

package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// killTree kills the given leaders of sessions with their groups. Where there is a /proc, it also kills their sessions,
// what has mark in its environment, and the descendants of all those. Each is stopped first, so that none forks away.
func killTree(mark string, leaders ...int) {
	doomed := map[int]bool{}
	for _, pid := range leaders {
		doomed[pid] = true
		_ = syscall.Kill(-pid, syscall.SIGSTOP)
	}
	for found := true; found; {
		found = false
		dirs, _ := filepath.Glob("/proc/[0-9]*") // the pattern is valid
		for _, dir := range dirs {
			pid, _ := strconv.Atoi(filepath.Base(dir))
			if pid > 1 && !doomed[pid] && belongs(dir, mark, doomed) {
				doomed[pid], found = true, true
				_ = syscall.Kill(pid, syscall.SIGSTOP)
			}
		}
	}
	for _, pid := range leaders {
		_ = syscall.Kill(-pid, syscall.SIGKILL)
	}
	for pid := range doomed {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

func belongs(dir, mark string, doomed map[int]bool) bool {
	stat, _ := os.ReadFile(dir + "/stat") // "12 (a name) S 1 12 12 …", or nothing for a process that has ended
	var state string
	var parent, group, session int
	_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &group, &session)
	if doomed[parent] || doomed[session] {
		return true
	}
	env, _ := os.ReadFile(dir + "/environ")
	return bytes.HasPrefix(env, []byte(mark)) || bytes.Contains(env, []byte("\x00"+mark))
}
