//go:build !unix

package process

import (
	"io/fs"
	"os/exec"
	"strconv"
)

// Shell is the program that the client hands a command line to.
const Shell = "bash"

func isolate(*exec.Cmd) {}

// endGroup ends the tree of a process that still runs. Once that has been waited for, its id may be another's.
func endGroup(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		return nil
	}
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
}

// Executable reports whether a file may be run as a program.
func Executable(fs.FileInfo) bool { return true }
