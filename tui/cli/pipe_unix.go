//go:build !windows

package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// surviveClosedPipe turns the signal that a write to a closed pipe raises into an error of that write.
func surviveClosedPipe() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

func closedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
