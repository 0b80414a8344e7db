package cli

import (
	"errors"
	"syscall"
)

// surviveClosedPipe has nothing to do: Windows raises no signal.
func surviveClosedPipe() {}

func closedPipe(err error) bool {
	const noData, notConnected = syscall.Errno(232), syscall.Errno(233) // ERROR_NO_DATA, ERROR_PIPE_NOT_CONNECTED
	return errors.Is(err, syscall.ERROR_BROKEN_PIPE) || errors.Is(err, noData) || errors.Is(err, notConnected)
}
