package sandbox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/hooktui/hooktui/internal/process"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func plant(t testing.TB, path, content string) {
	t.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755))
	if err != nil {
		t.Fatal(err)
	}
}

// scene makes a scratch home folder with a project in it, and a copy of that.
func scene(t testing.TB) (home string, config Config) {
	if _, err := exec.LookPath("bwrap"); err != nil {
		t.Skip("bubblewrap is not installed")
	}
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", home+"/.local/bin:/usr/local/bin:/usr/bin:/bin")
	for _, name := range movedBy {
		t.Setenv(name, "")
	}
	for _, name := range toolVariables {
		t.Setenv(name, "")
	}
	config = Config{Copy: t.TempDir(), At: home + "/code/app", Project: home + "/code/app"}
	plant(t, config.Project+"/a.txt", "real")
	plant(t, config.Copy+"/a.txt", "copy")
	return home, config
}

func opened(t testing.TB, config Config) *Box {
	t.Helper()
	box, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := box.Close(); err != nil {
			t.Error(err)
		}
	})
	return box
}

func sh(script string) Command {
	return Command{Argv: []string{"sh", "-c", script}, Timeout: time.Minute}
}

func expect(t *testing.T, box *Box, script, want string) *process.Result {
	t.Helper()
	result, err := box.Run(t.Context(), sh(script))
	if err != nil || result.Stdout != want {
		t.Fatalf("%s\ngave %+v, %v; want %q", script, result, err, want)
	}
	return result
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func TestDeletingTheProjectDeletesTheCopy(t *testing.T) {
	_, config := scene(t)
	plant(t, config.Project+"/node_modules/m.js", "module")
	config.Mounts = []Mount{{From: config.Project + "/node_modules", At: "node_modules"}}
	inherited := must(syscall.Open(config.Project, syscall.O_RDONLY, 0)) // as a careless parent leaves one
	defer syscall.Close(inherited)
	box := opened(t, config)
	expect(t, box, "pwd; cat a.txt node_modules/m.js", config.At+"\ncopymodule")
	result := expect(t, box, "rm -rf "+config.Project+"; ls", "node_modules\n")
	if On.Explain(result.Stderr) == nil {
		t.Errorf("%q is not explained", result.Stderr)
	}
	holds(t, config.Copy+"/a.txt", "")
	holds(t, config.Project+"/a.txt", "real")
	holds(t, config.Project+"/node_modules/m.js", "module")
	plant(t, config.Copy+"/b.txt", "next")
	expect(t, box, "cat b.txt; grep CapEff /proc/self/status; ls /proc/self/fd",
		"nextCapEff:\t0000000000000000\n0\n1\n2\n3\n")
}

func TestRecordedPaths(t *testing.T) {
	home, config := scene(t)
	plant(t, home+"/code/.git/HEAD", "") // so that the project's parent is bound whole
	plant(t, home+"/disk/x", "")
	must(0, os.Symlink(home+"/disk", home+"/linked"))
	for at, honoured := range map[string]bool{
		"/home/someone-else/app": true, "/Users/a b/app": true, "/tmp/no/such/app": true, "/var/no-such/app": true,
		"/usr/src/app": true, home + "/linked/app": true, home + "/code/other": true,
		"/": false, "/usr": false, "/etc": false, "/bin/x": false, "/tmp": false, "/proc/1": false, home: false,
		`C:\app`: false, "": false, "../x": false, "/tmp/../etc": false, "/a\x00b": false, "/run": false,
		"/" + strings.Repeat("n", 300): false,
	} {
		t.Run(at, func(t *testing.T) {
			config.At = at
			want := config.Copy
			if honoured {
				want = at
			}
			box := opened(t, config)
			expect(t, box, "pwd; cat a.txt "+config.Project+"/a.txt; touch new && echo", want+"\ncopy\n")
			if got := box.Path(config.Copy + "/a.txt"); got != want+"/a.txt" {
				t.Errorf("Path = %s", got)
			}
		})
	}
}

func TestMounts(t *testing.T) {
	home, config := scene(t)
	cut, out, outside := t.TempDir(), t.TempDir(), t.TempDir()
	plant(t, cut+"/s.jsonl", "cut")
	plant(t, cut+"/other", "other")
	plant(t, home+"/.claude/projects/p/s.jsonl", "whole")
	plant(t, home+"/.claude/.credentials.json", "planted")
	plant(t, config.Project+"/.git/objects/o", "object")
	must(0, os.Symlink(outside, config.Copy+"/link"))
	config.At = "/home/someone-else/app"
	config.Mounts = []Mount{
		{From: cut, At: home + "/.claude/projects/p"}, {From: out, At: "/etc", Writable: true},
		{From: config.Project + "/.git/objects"}, {From: home + "/.claude", At: "/srv/agent"},
		{From: cut + "/other", At: "link/x"},
	}
	box := opened(t, config)
	script := "cat ~/.claude/projects/p/s.jsonl %s/.git/objects/o /srv/agent/.credentials.json %s; echo w >%s/f"
	expect(t, box, fmt.Sprintf(script, config.Project, box.Path(cut+"/other"), box.Path(out)), "cutobjectother")
	holds(t, out+"/f", "w\n")
	if exists(outside + "/x") {
		t.Error("a placeholder was made through a link")
	}
}

func TestWritesCarryOnAndAreThrownAway(t *testing.T) {
	home, config := scene(t)
	files := []string{"log", ".cache/log", ".claude/logs/hook.log", ".local/state/tool/log", "notes/log"}
	for _, name := range files {
		plant(t, home+"/"+name, "a")
	}
	for i := range 210 { // a crowded home folder
		plant(t, fmt.Sprintf("%s/.cache/tool%d/f", home, i), "")
	}
	box, temp := opened(t, config), "/tmp/"+filepath.Base(filepath.Dir(home))+".state"
	list := strings.Join(files, " ")
	expect(t, box, "cd; for f in "+list+"; do printf b >>$f; done; printf c >.claude/new; printf d >"+temp, "")
	expect(t, box, "cd; cat "+list+" .claude/new "+temp, "abababababcd")
	for _, name := range files {
		holds(t, home+"/"+name, "a")
	}
	holds(t, temp, "")
	expect(t, opened(t, config), "cat ~/log ~/.claude/new "+temp, "a")
	plant(t, home+"/log", "saved")
	must(0, box.Refresh())
	expect(t, box, "cat ~/log ~/.cache/log", "savedab")
	box.Close()
	if _, err := box.Run(t.Context(), sh("true")); !errors.Is(err, ErrClosed) || exists(box.layout.view.root) {
		t.Errorf("after Close: %v", err)
	}
}

func TestSecretsAreHidden(t *testing.T) {
	home, config := scene(t)
	for _, name := range []string{".aws/credentials", ".netrc", ".claude.json", ".claude/.credentials.json",
		".config/gh/hosts.yml", ".cargo/credentials.toml", ".bash_history", "dotfiles/ssh/id", "moved/auth.json"} {
		plant(t, home+"/"+name, "planted")
	}
	must(0, os.Symlink("dotfiles/ssh", home+"/.ssh"))
	plant(t, home+"/.gitconfig", "planted")
	t.Setenv("CODEX_HOME", home+"/moved")
	t.Setenv("SOME_SERVICE", "planted")
	expect(t, opened(t, config), "grep -Rl planted ~; env | grep planted; grep -l planted /proc/*/environ",
		home+"/.gitconfig\n")
}

func TestProgramsWork(t *testing.T) {
	home, config := scene(t)
	env, base := t.TempDir(), t.TempDir()
	plant(t, home+"/.local/bin/mine", "#!/bin/sh\necho mine")
	plant(t, base+"/bin/real", "#!/bin/sh\ncat "+base+"/lib/data "+env+"/lib/data")
	plant(t, base+"/lib/data", "base")
	plant(t, env+"/lib/data", "env")
	must(0, errors.Join(os.Mkdir(env+"/bin", 0o755), os.Symlink(base+"/bin/real", env+"/bin/tool")))
	config.Programs = []string{env + "/bin/tool"}
	expect(t, opened(t, config), env+"/bin/tool", "baseenv")
	config.Programs = nil
	t.Setenv("PATH", env+"/bin:"+os.Getenv("PATH"))
	expect(t, opened(t, config), "mine; tool", "mine\nbaseenv")
}

// TestDial is the command that TestListeners runs in a box.
func TestDial(t *testing.T) {
	network, address, ok := strings.Cut(os.Getenv("DIAL"), " ")
	if !ok {
		t.Skip("it runs in a box")
	}
	_, err := net.Dial(network, address)
	fmt.Println("dialled:", err)
}

func TestListeners(t *testing.T) {
	home, config := scene(t)
	plant(t, home+"/t/.git/HEAD", "") // so that the socket's file is shown
	addresses := [][2]string{{"tcp", "127.0.0.1:0"}, {"unix", home + "/t/s"}, {"unix", "@" + home}}
	for _, mode := range []Mode{On, Network, Off} {
		config.Mode = mode
		box := opened(t, config)
		for _, a := range addresses {
			listener := must(net.Listen(a[0], a[1]))
			result := must(box.Run(t.Context(), Command{
				Argv: []string{box.Path(box.layout.self), "-test.run=TestDial"},
				Env:  []string{"DIAL=" + a[0] + " " + listener.Addr().String()},
			}))
			listener.Close()
			want := mode == Off || mode == Network && a[0] == "tcp"
			reached := strings.Contains(result.Stdout, "dialled: <nil>")
			if reached != want || (mode.Explain(result.Stdout) == nil) != want {
				t.Errorf("mode %v, %v: %+v", mode, a, result)
			}
		}
	}
}

func TestCheckNoticesWhatGetsThrough(t *testing.T) {
	scene(t)
	for mode, want := range map[Mode]string{Off: "write outside", Network: "reach the network"} {
		if err := tryEscape(mode); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("mode %v: %v", mode, err)
		}
	}
	t.Setenv("PATH", t.TempDir())
	err, ok := errors.AsType[*UnavailableError](check())
	if !ok || !strings.Contains(err.Error(), "bubblewrap") || !strings.Contains(err.Error(), "--sandbox off") {
		t.Errorf("without bwrap: %v", err)
	}
}

func TestRuns(t *testing.T) {
	for _, mode := range []Mode{On, Off} {
		_, config := scene(t)
		config.Mode = mode
		box := opened(t, config)
		var all sync.WaitGroup
		for i := range 20 {
			all.Go(func() {
				var live strings.Builder
				command := sh("printf $N; cat; exit $N")
				command.Env, command.Stdin = []string{"N=x", fmt.Sprint("N=", i)}, strings.Repeat("y", 1<<17)
				command.MaxOutput, command.Stdout = 4, &live
				got, want := must(box.Run(t.Context(), command)), fmt.Sprint(i, "yyy")[:4]
				if got.Stdout != want || live.String() != want || got.ExitCode != i || !got.Truncated {
					t.Errorf("run %d: %+v", i, got)
				}
			})
		}
		all.Wait()
		if !must(box.Run(t.Context(), Command{Argv: []string{"sleep", "60"}, Timeout: time.Millisecond})).TimedOut {
			t.Error("no timeout")
		}
		if _, err := box.Run(t.Context(), Command{Argv: []string{"no-such-program"}}); err == nil {
			t.Error("a missing program ran")
		}
	}
}

func TestNothingIsLeftRunning(t *testing.T) {
	for _, mode := range []Mode{On, Off} {
		_, config := scene(t)
		config.Mode = mode
		box := opened(t, config)
		ctx, cancel := context.WithCancel(t.Context())
		for _, end := range []func(){cancel, func() { box.Close() }} {
			p := must(box.Start(ctx, sh("(setsid sleep 600 &); env -i setsid sleep 600 & read x; echo $x; wait")))
			fmt.Fprintln(p.Stdin, "ready")
			if line := must(bufio.NewReader(p.Stdout).ReadString('\n')); line != "ready\n" {
				t.Fatal(line)
			}
			end()
			must(0, p.Stdout.(*os.File).SetDeadline(time.Now().Add(time.Minute)))
			must(io.ReadAll(p.Stdout)) // it ends when the last process that has the pipe does
			p.Close()
			ctx = t.Context()
		}
	}
}

func TestShellHasTheSameFilesAndItsOwnTerminal(t *testing.T) {
	_, config := scene(t)
	box := opened(t, config)
	expect(t, box, "echo state >/tmp/s; kill 1; kill -9 1", "")
	cmd := must(box.Shell(Command{Argv: []string{"sh", "-i"}}))
	terminal := must(pty.StartWithSize(cmd, &pty.Winsize{Rows: 31, Cols: 97}))
	defer terminal.Close()
	fmt.Fprintln(terminal, "cat a.txt /tmp/s; stty size </dev/tty; exit 7")
	screen, _ := io.ReadAll(terminal)
	_ = cmd.Wait()
	if !strings.Contains(string(screen), "copystate\r\n31 97") || cmd.ProcessState.ExitCode() != 7 {
		t.Errorf("%q, %v", screen, cmd.ProcessState)
	}
}

// BenchmarkGuard reports how many times as long a guard takes in a box, opening included, as bare. The aim is 1.5.
func BenchmarkGuard(b *testing.B) {
	_, config := scene(b)
	if _, err := exec.LookPath("jq"); err != nil {
		b.Skip("jq is not installed")
	}
	command := sh(`jq -e '.tool_input.command | test("rm -rf") | not'`)
	command.Stdin = `{"tool_input": {"command": "ls"}}`
	began := time.Now()
	box := opened(b, config)
	opening := time.Since(began)
	var boxed, bare time.Duration
	for b.Loop() {
		began = time.Now()
		if result := must(box.Run(b.Context(), command)); result.Stdout != "true\n" {
			b.Fatal(result)
		}
		boxed += time.Since(began)
		began = time.Now()
		cmd := exec.Command(command.Argv[0], command.Argv[1:]...)
		cmd.Stdin = strings.NewReader(command.Stdin)
		must(cmd.Output())
		bare += time.Since(began)
	}
	b.ReportMetric(float64(opening+boxed)/float64(bare), "x-bare")
	b.ReportMetric(opening.Seconds()*1000, "ms-to-open")
	b.ReportMetric((boxed-bare).Seconds()*1000/float64(b.N), "ms-added/run")
}
