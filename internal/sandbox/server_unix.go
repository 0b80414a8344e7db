//go:build unix

package sandbox

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/hooktui/hooktui/internal/process"
)

// init takes over a program that was started for one of the box's own jobs.
func init() {
	if len(os.Args) < 2 {
		return
	}
	switch os.Args[1] {
	case serveArg:
		serve()
		os.Exit(0)
	case probeArg:
		probe(os.Args[2:])
		os.Exit(0)
	case relayArg:
		os.Exit(relay())
	}
}

// nursery starts commands and collects their ends. Under bubblewrap the server is process 1, which no command can
// kill, and to which every orphan falls.
type nursery struct {
	mu      sync.Mutex
	waiting map[int]chan int // exit statuses, by process
	runs    int
}

// serve starts commands until its stdin, the control socket, closes.
func serve() {
	shield()
	sealDescriptors()
	conn, err := net.FileConn(os.Stdin)
	control, ok := conn.(*net.UnixConn)
	if !ok {
		fmt.Fprintln(os.Stderr, "the sandbox has no control socket:", err)
		return
	}
	n := &nursery{waiting: map[int]chan int{}}
	signal.Notify(make(chan os.Signal, 1)) // so that "kill 1" does nothing
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGCHLD)
	go func() {
		for range ended {
			n.reap()
		}
	}()
	_, _ = control.Write([]byte{0})
	for {
		fds := receive(control)
		if len(fds) != 4 {
			break
		}
		go n.run(os.NewFile(uintptr(fds[0]), "line"), fds[1:])
	}
	n.mu.Lock() // for good: nothing more starts
	if os.Getpid() != 1 {
		killTree(markPrefix(), slices.Collect(maps.Keys(n.waiting))...)
	}
}

// sealDescriptors keeps from commands whatever hooktui's own parent left open, which may be a socket or a file outside.
func sealDescriptors() {
	dir, err := os.Open("/dev/fd")
	if err != nil {
		return
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		if fd, err := strconv.Atoi(name); err == nil {
			syscall.CloseOnExec(fd)
		}
	}
}

// receive reads the descriptors of one command. No command that starts meanwhile may inherit them.
func receive(control *net.UnixConn) (fds []int) {
	raw, err := control.SyscallConn()
	if err != nil {
		return nil
	}
	rights := make([]byte, syscall.CmsgSpace(4*4))
	_ = raw.Read(func(fd uintptr) bool {
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		_, size, _, _, err := syscall.Recvmsg(int(fd), make([]byte, 1), rights, 0)
		if err != nil {
			return err != syscall.EAGAIN
		}
		messages, _ := syscall.ParseSocketControlMessage(rights[:size])
		if len(messages) == 1 {
			fds, _ = syscall.ParseUnixRights(&messages[0])
		}
		for _, fd := range fds {
			syscall.CloseOnExec(fd)
		}
		return true
	})
	return fds
}

func (n *nursery) reap() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			return
		}
		if n.waiting[pid] != nil {
			n.waiting[pid] <- status.ExitStatus()
			delete(n.waiting, pid)
		}
	}
}

// run serves one command's line.
func (n *nursery) run(line *os.File, stdio []int) {
	defer line.Close()
	orders, replies := bufio.NewReader(line), gob.NewEncoder(line)
	var r request
	var pid int
	var mark string
	exit := make(chan int, 1)
	err := gob.NewDecoder(orders).Decode(&r)
	if err == nil {
		pid, mark, err = n.start(r, stdio, exit)
	}
	for _, fd := range stdio {
		syscall.Close(fd)
	}
	if err != nil {
		_ = replies.Encode(reply{Failure: err.Error()})
		return
	}
	_ = replies.Encode(reply{})
	dismissed := make(chan struct{})
	go func() {
		_, _ = orders.ReadByte()
		close(dismissed)
	}()
	select {
	case code := <-exit:
		_ = replies.Encode(reply{Code: code})
		select {
		case <-dismissed:
		case <-time.After(process.PipeGrace):
		}
		_ = syscall.Kill(-pid, syscall.SIGKILL) // it fails when nothing is left
	case <-dismissed:
		killTree(mark, pid)
		_ = replies.Encode(reply{Code: <-exit})
	}
}

// markPrefix begins the variable by which a command's descendants are known after they have left their parent.
func markPrefix() string { return fmt.Sprintf("HOOKTUI_SANDBOX_RUN=%d.", os.Getpid()) }

func (n *nursery) start(r request, stdio []int, exit chan int) (pid int, mark string, err error) {
	env := (&exec.Cmd{Env: r.Env}).Environ() // the last value of each name
	if _, err := os.Stat(r.Dir); err != nil {
		return 0, "", fmt.Errorf("its working folder is missing: %w", err)
	}
	program, err := lookPath(r.Argv[0], r.Dir, env)
	if err != nil {
		return 0, "", err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.runs++
	mark = fmt.Sprintf("%s%d.", markPrefix(), n.runs)
	pid, err = syscall.ForkExec(program, r.Argv, &syscall.ProcAttr{
		Dir: r.Dir, Env: append(env, mark), Files: []uintptr{uintptr(stdio[0]), uintptr(stdio[1]), uintptr(stdio[2])},
		Sys: &syscall.SysProcAttr{Setsid: true, Setctty: r.Terminal},
	})
	if err == nil {
		n.waiting[pid] = exit
	}
	return pid, mark, err
}

// lookPath finds a program on the command's PATH, which need not be ours.
func lookPath(name, dir string, env []string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	for _, entry := range filepath.SplitList(lookupEnv(env, "PATH")) {
		if !filepath.IsAbs(entry) {
			entry = filepath.Join(dir, entry)
		}
		path := filepath.Join(entry, name)
		info, err := os.Stat(path)
		if err == nil && !info.IsDir() && process.Executable(info) {
			return path, nil
		}
	}
	return "", exec.ErrNotFound
}
