//go:build unix

package process

import (
	"io/fs"
	"os/exec"
	"syscall"
)

// Shell is the program that the client hands a command line to.
const Shell = "/bin/sh"

// isolate gives the command a session of its own: a process group, and no terminal to draw on.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func endGroup(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

// Executable reports whether a file may be run as a program.
func Executable(info fs.FileInfo) bool { return info.Mode()&0o111 != 0 }
