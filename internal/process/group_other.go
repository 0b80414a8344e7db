//go:build !unix

package process

import (
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// Shell is the program that the client hands a command line to.
const Shell = "bash"

func isolate(*exec.Cmd) {}

// endGroup ends the tree of a process that still runs. Once that has been waited for, its id may be another's.
func endGroup(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		return nil
	}
	return taskkill(cmd.Process.Pid)
}

// endTree ends a process and its descendants at once. It does nothing for this program, which would end too.
func endTree(root int, _ time.Duration) {
	if root != os.Getpid() {
		_ = taskkill(root) // it fails when nothing is left
	}
}

func taskkill(pid int) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(pid)).Run()
}

// Executable reports whether a file may be run as a program.
func Executable(fs.FileInfo) bool { return true }
