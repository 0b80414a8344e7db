package sandbox

import (
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
)

// The hidden arguments with which this program starts itself.
const (
	serveArg = "--hooktui-sandbox-serve"
	probeArg = "--hooktui-sandbox-probe"
)

// serverPath is where bubblewrap shows this program.
const serverPath = "/run/hooktui/server"

// serverCommand is the command that starts the server, confined as the layout says.
func serverCommand(l *layout) (*exec.Cmd, error) {
	switch {
	case l.mode == Off:
		return exec.Command(l.self, serveArg), nil
	case runtime.GOOS == "darwin":
		return exec.Command("/usr/bin/sandbox-exec", "-p", profile(l.mode, l.rules), l.self, serveArg), nil
	}
	program, err := socketFilter(runtime.GOARCH)
	if err != nil {
		return nil, err
	}
	filter, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	if _, err := writer.Write(program); err != nil {
		filter.Close()
		return nil, err
	}
	cmd := exec.Command("bwrap", bwrapArgs(l)...)
	cmd.ExtraFiles = []*os.File{filter}
	return cmd, nil
}

// bwrapArgs uses only options that bubblewrap 0.4 has.
func bwrapArgs(l *layout) []string {
	args := []string{"--unshare-all", "--cap-drop", "ALL", "--as-pid-1", "--seccomp", "3"}
	if l.mode == Network {
		args = append(args, "--share-net")
	}
	args = append(args, "--ro-bind", l.view.root, "/", "--proc", "/proc", "--dev", "/dev")
	for _, at := range slices.Sorted(maps.Keys(l.view.binds)) { // a folder sorts before what is in it
		b, option := l.view.binds[at], "--ro-bind"
		if b.writable {
			option = "--bind"
		} else if b.mirror {
			option = "--ro-bind-try" // it may have gone since it was listed
		}
		args = append(args, option, b.from, at)
	}
	return append(args, "--chdir", "/", serverPath, serveArg)
}
