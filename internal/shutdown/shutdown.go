// Package shutdown is how the program ends on a signal. Whatever must not outlast it, such as a child process, a
// temporary folder or a raw terminal, is registered here, and is undone before the program exits.
//
// Once a signal has come, the functions of this package no longer return. So nothing new is begun, and nobody takes the
// end of a child that was killed for its answer.
package shutdown

import (
	"container/list"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
)

// patience is how long one undo may take. A terminal that takes no output must not keep a child alive.
const patience = 3 * time.Second

var (
	mu      sync.Mutex // a signal takes it for good
	undos   list.List  // of func(), the latest first
	status  = -1
	excused int // how many callers want SIGINT ignored
)

// Watch makes SIGHUP, SIGINT, SIGQUIT and SIGTERM run every undo, the latest first, and exit with 128 plus the signal's
// number. A signal that the program was started to ignore, as by nohup, stays ignored.
func Watch() {
	caught := make(chan os.Signal, 4)
	for _, s := range []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM} {
		if !signal.Ignored(s) {
			signal.Notify(caught, s)
		}
	}
	go func() {
		for s := range caught {
			mu.Lock()
			if s != syscall.SIGINT || excused == 0 {
				undoAll()
				exit(s.(syscall.Signal))
			}
			mu.Unlock()
		}
	}()
}

func undoAll() {
	for e := undos.Front(); e != nil; e = e.Next() {
		finished := make(chan struct{})
		go func(undo func()) {
			undo()
			close(finished)
		}(e.Value.(func()))
		select {
		case <-finished:
		case <-time.After(patience):
		}
	}
}

func exit(s syscall.Signal) {
	if status >= 0 {
		os.Exit(status)
	}
	// A shell leaves a loop on ctrl+c only if the program died of the signal.
	if self, err := os.FindProcess(os.Getpid()); err == nil && s == syscall.SIGINT {
		signal.Reset(s)
		if self.Signal(s) == nil {
			time.Sleep(patience)
		}
	}
	os.Exit(128 + int(s))
}

func locked(change func()) {
	mu.Lock()
	defer mu.Unlock()
	change()
}

// Begin calls begin and, if that succeeds, registers undo, with no signal in between. Call forget when there is nothing
// left to undo. Neither begin nor undo may call this package.
func Begin(begin func() error, undo func()) (forget func(), err error) {
	mu.Lock()
	defer mu.Unlock()
	if err := begin(); err != nil {
		return nil, err
	}
	entry := undos.PushFront(undo)
	return func() { locked(func() { undos.Remove(entry) }) }, nil
}

// Register is [Begin] for what needs no beginning.
func Register(undo func()) (forget func()) {
	forget, _ = Begin(func() error { return nil }, undo)
	return forget
}

// TempDir makes a temporary folder, which goes when remove is called or a signal comes.
func TempDir(prefix string) (dir string, remove func() error, err error) {
	forget, err := Begin(func() (err error) {
		dir, err = os.MkdirTemp("", prefix)
		return err
	}, func() { disk.RemoveAll(dir) })
	if err != nil {
		return "", nil, err
	}
	return dir, func() error {
		defer forget()
		return disk.RemoveAll(dir)
	}, nil
}

// SetStatus sets the exit status after any signal.
func SetStatus(code int) { locked(func() { status = code }) }

// IgnoreInterrupt ignores SIGINT until resume is called, for the time that ctrl+c is meant for another program.
func IgnoreInterrupt() (resume func()) {
	locked(func() { excused++ })
	// When ctrl+c ends that program, its end may be noticed before the signal is.
	const straggling = 200 * time.Millisecond
	return func() { time.AfterFunc(straggling, func() { locked(func() { excused-- }) }) }
}
