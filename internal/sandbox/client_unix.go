//go:build unix

package sandbox

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/shutdown"
)

// server is our end of the process that starts the commands of a box.
//
// For each command it is sent four descriptors over control: a line, stdin, stdout and stderr. The line carries a
// request and two replies, for the start and for the end. A byte sent on it kills the command. When control closes,
// as it does however this program ends, the server ends and takes everything with it.
type server struct {
	control *os.File
	stop    func()
}

type reply struct {
	Failure string
	Code    int
}

// patience is how long a server may take to start, and to end.
const patience = 30 * time.Second

func startServer(l *layout) (*server, error) {
	cmd, err := serverCommand(l)
	if err != nil {
		return nil, err
	}
	control, theirs, err := socketPair()
	if err != nil {
		return nil, errors.Join(err, closeFiles(cmd))
	}
	var complaint strings.Builder
	cmd.Stdin, cmd.Stderr, cmd.Env, cmd.Dir = theirs, &complaint, append([]string{}, l.env...), "/"
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setsid: true}, process.PipeGrace
	ended := make(chan struct{})
	end := func() {
		_ = syscall.Shutdown(int(control.Fd()), syscall.SHUT_RDWR) // it fails if the server has gone
		select {
		case <-ended:
		case <-time.After(patience):
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		}
	}
	forget, err := shutdown.Begin(cmd.Start, end)
	theirs.Close()
	_ = closeFiles(cmd)
	if err != nil {
		control.Close()
		return nil, err
	}
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	s := &server{control: control, stop: func() {
		end()
		forget()
		control.Close()
	}}
	late := time.AfterFunc(patience, end)
	defer late.Stop()
	if _, err := control.Read(make([]byte, 1)); err != nil {
		s.stop()
		<-ended
		return nil, errors.New(cmp.Or(strings.TrimSpace(complaint.String()), cmd.Path+" ended at once"))
	}
	return s, nil
}

func closeFiles(cmd *exec.Cmd) (err error) {
	for _, file := range cmd.ExtraFiles {
		err = errors.Join(err, file.Close())
	}
	return err
}

func socketPair() (ours, theirs *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	return os.NewFile(uintptr(pair[0]), "sandbox"), os.NewFile(uintptr(pair[1]), "sandbox"), nil
}

// child is a command that the server has started.
type child struct {
	line    net.Conn
	replies *gob.Decoder
}

func (s *server) start(r request, stdin, stdout, stderr *os.File) (*child, error) {
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer closeAll(ours, theirs)
	line, err := net.FileConn(ours)
	if err != nil {
		return nil, err
	}
	c := &child{line: line, replies: gob.NewDecoder(line)}
	err = s.send(syscall.UnixRights(int(theirs.Fd()), int(stdin.Fd()), int(stdout.Fd()), int(stderr.Fd())))
	theirs.Close()
	if err != nil || gob.NewEncoder(line).Encode(r) != nil {
		c.release()
		return nil, ErrClosed
	}
	if _, err := c.wait(); err != nil {
		c.release()
		return nil, fmt.Errorf("cannot run %s: %w", r.Argv[0], err)
	}
	return c, nil
}

func (s *server) send(rights []byte) (failure error) {
	raw, err := s.control.SyscallConn()
	if err != nil {
		return err
	}
	err = raw.Write(func(fd uintptr) bool {
		for failure = syscall.EINTR; failure == syscall.EINTR; {
			failure = syscall.Sendmsg(int(fd), []byte{0}, rights, nil, 0)
		}
		return true
	})
	return cmp.Or(err, failure)
}

// wait reads the next reply.
func (c *child) wait() (int, error) {
	var r reply
	if c.replies.Decode(&r) != nil {
		return -1, ErrClosed
	}
	if r.Failure != "" {
		return -1, errors.New(r.Failure)
	}
	return r.Code, nil
}

func (c *child) kill()    { _, _ = c.line.Write([]byte{0}) }
func (c *child) release() { c.line.Close() }
