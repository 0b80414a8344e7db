//go:build unix

package process

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// endTree ends a process and its descendants, but never this program. With a grace they get SIGTERM that long before
// SIGKILL. One that has left our process group is spared: it may be the window of an editor with other files open.
func endTree(root int, grace time.Duration) {
	pids, children := []int{root}, childrenByParent()
	for i := 0; i < len(pids); i++ {
		pids = append(pids, children[pids[i]]...)
		delete(children, pids[i])
	}
	ours, _ := syscall.Getpgid(0)
	pids = slices.DeleteFunc(pids, func(pid int) bool {
		group, _ := syscall.Getpgid(pid)
		return pid == os.Getpid() || pid != root && group != ours
	})
	send := func(s syscall.Signal) {
		pids = slices.DeleteFunc(pids, func(pid int) bool { return syscall.Kill(pid, s) != nil })
	}
	if grace > 0 {
		send(syscall.SIGTERM)
	}
	for deadline := time.Now().Add(grace); len(pids) > 0 && time.Now().Before(deadline); send(0) {
		time.Sleep(10 * time.Millisecond)
	}
	send(syscall.SIGKILL)
}

// childrenByParent reads /proc, or asks ps on a system without it.
func childrenByParent() map[int][]int {
	children := map[int][]int{}
	add := func(line string) {
		var pid, parent int
		var state string
		if _, err := fmt.Sscan(line, &pid, &state, &parent); err == nil {
			children[parent] = append(children[parent], pid)
		}
	}
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	for _, file := range files {
		stat, _ := os.ReadFile(file) // "12 (a name) S 1 …", or nothing for a process that has ended
		add(filepath.Base(filepath.Dir(file)) + string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	}
	if len(files) == 0 {
		table, _ := exec.Command("ps", "-A", "-o", "pid=", "-o", "state=", "-o", "ppid=").Output()
		for line := range strings.Lines(string(table)) {
			add(line)
		}
	}
	return children
}
