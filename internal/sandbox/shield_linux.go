package sandbox

import "syscall"

// shield keeps commands from tracing the server, and from its memory and descriptors in /proc.
func shield() { _, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_DUMPABLE, 0, 0) }
