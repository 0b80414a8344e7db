// Package stage stands a copy of a project and a sandbox at an event of a session, for hooks to run in.
//
//	s, err := stage.Open(stage.Options{Session: session, Project: dir, Own: own})
//	defer s.Close()
//	err = s.Stand(event)
//	result, err := s.Run(ctx, sandbox.Command{Argv: argv, Dir: s.Cwd(), Stdin: s.Payload(event.Payload())})
//
// A process that outlives an event is started with s.Box().Start. Call [Stage.Restore] after each of its answers.
package stage

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/sessions"
)

// Options say what a stage shows.
type Options struct {
	Mode sandbox.Mode
	// Session is nil for today's project, at which any event can stand.
	Session *sessions.Session
	// Project is the folder in which the project is today. With "", the copy has only what the session shows.
	Project string
	// Own are the hooks' files in the project, and Outside those elsewhere, as absolute paths. All are today's.
	Own     []checkout.Own
	Outside []string
	// Aliases are other folders by which commands may name the project.
	Aliases []string
	// Programs are absolute paths of programs that must work though they are not on PATH.
	Programs []string
}

// A Stage is a sandbox with the project and the transcripts as they were at one event. What commands write outside the
// project lasts until [Stage.Reset]. It is not safe for concurrent use.
type Stage struct {
	options     Options
	copy        *checkout.Copy
	transcripts *transcripts
	scratch     string
	remove      func() error

	box   *sandbox.Box // nil before the first Stand, and after Reset
	event *sessions.Event
}

// Open makes a stage that stands nowhere yet. Where the mode cannot be had, the error is a [*sandbox.UnavailableError].
func Open(o Options) (*Stage, error) {
	if err := sandbox.Check(o.Mode); err != nil {
		return nil, err
	}
	scratch, remove, err := shutdown.TempDir("hooktui-stage-")
	if err != nil {
		return nil, err
	}
	s := &Stage{options: o, scratch: scratch, remove: remove}
	if s.transcripts, err = openTranscripts(filepath.Join(scratch, "transcripts")); err != nil {
		return nil, errors.Join(err, remove())
	}
	s.copy, err = checkout.New(checkout.Options{
		Session: o.Session, Project: o.Project, Own: o.Own, Unconfined: o.Mode == sandbox.Off,
	})
	if err != nil {
		return nil, errors.Join(err, s.transcripts.root.Close(), remove())
	}
	return s, nil
}

// Close ends all that runs on the stage, and removes it.
func (s *Stage) Close() error {
	return errors.Join(s.Reset(), s.copy.Close(), s.transcripts.root.Close(), s.remove())
}

// Stand moves the stage to an event, earlier or later.
func (s *Stage) Stand(ev *sessions.Event) (err error) {
	s.event = ev
	if err := errors.Join(s.copy.Move(ev), s.transcripts.cut(ev)); err != nil || s.box != nil {
		return err
	}
	if err := os.MkdirAll(s.state(), 0o700); err != nil {
		return err
	}
	s.box, err = sandbox.Open(sandbox.Config{
		Mode: s.options.Mode, Copy: s.copy.Top(), At: s.at(), Project: s.options.Project,
		Mounts: s.mounts(), Programs: s.options.Programs,
	})
	return err
}

// at is where the copy should stand, or "" for its own path. A session that began in ~/hooks must not put its files in
// the place of the hooks that are there.
func (s *Stage) at() string {
	at := s.copy.At()
	covers := slices.ContainsFunc(s.options.Outside, func(path string) bool {
		return disk.Exists(path) && (disk.Holds(disk.Resolve(at), disk.Resolve(path)) ||
			disk.Holds(path, at) && !disk.Holds(path, s.options.Project))
	})
	if covers {
		return ""
	}
	return at
}

// Reset ends all that runs, and forgets what was written outside the project. Call [Stage.Stand] next.
func (s *Stage) Reset() error {
	if s.box == nil {
		return nil
	}
	box := s.box
	s.box = nil
	return errors.Join(box.Close(), disk.RemoveAll(s.state()))
}

func (s *Stage) mounts() []sandbox.Mount {
	transcripts := sandbox.Mount{From: s.transcripts.root.Name(), Writable: true}
	// In the project, the folder of the transcript would cover files of the copy.
	folder := filepath.Dir(s.event.SessionTranscript().Path())
	if filepath.IsAbs(folder) && !disk.Holds(s.copy.At(), folder) && !disk.Holds(s.options.Project, folder) &&
		!slices.ContainsFunc(s.options.Outside, func(path string) bool { return disk.Holds(folder, path) }) {
		transcripts.At = folder
	}
	mounts := append(s.copy.Mounts(), transcripts, sandbox.Mount{From: s.state(), Writable: true})
	home, _ := os.UserHomeDir() // the sandbox shows it anyway, and lets commands write there
	for _, path := range s.options.Outside {
		if disk.Exists(path) && !disk.Holds(home, path) {
			mounts = append(mounts, sandbox.Mount{From: path})
		}
	}
	return mounts
}

func (s *Stage) state() string { return filepath.Join(s.scratch, "state") }

// Box is the sandbox, after a Stand.
func (s *Stage) Box() *sandbox.Box { return s.box }

// Copy is the copy of the project. Use it to lay files over it, or to refresh the hooks' own.
func (s *Stage) Copy() *checkout.Copy { return s.copy }

// Root is the session's root in the box: the value of CLAUDE_PROJECT_DIR.
func (s *Stage) Root() string { return filepath.Join(s.box.Dir(), s.copy.Prefix()) }

// Scratch is a folder in the box that is empty after each Reset.
func (s *Stage) Scratch() string { return s.box.Path(s.state()) }

// Write puts a file into [Stage.Scratch], and returns its path in the box.
func (s *Stage) Write(name, text string) (string, error) {
	root, err := os.OpenRoot(s.state())
	if err != nil {
		return "", err
	}
	defer root.Close()
	err = errors.Join(root.RemoveAll(name), root.WriteFile(name, []byte(text), 0o600))
	return filepath.Join(s.Scratch(), name), err
}

// Cwd is the event's working directory in the box. Git keeps no empty folder, so one that is missing is made, until the
// next Restore. Where it cannot be made, the root stands in.
func (s *Stage) Cwd() string {
	cwd := s.Path(s.event.Field("cwd"))
	if cwd == s.Root() || !filepath.IsAbs(cwd) {
		return s.Root()
	}
	if name, ok := disk.Below(s.box.Dir(), cwd); ok && disk.IsFolder(filepath.Join(s.copy.Top(), name)) {
		return cwd
	}
	if s.options.Mode == sandbox.Off && !disk.Holds(s.box.Dir(), cwd) {
		return s.Root() // nothing would keep a command from the real folder
	}
	made, err := s.box.Run(context.Background(), sandbox.Command{Argv: []string{"mkdir", "-p", cwd}})
	if err != nil || made.ExitCode != 0 {
		return s.Root()
	}
	return cwd
}

// Result is what a command did.
type Result struct {
	*process.Result
	// Changes are what it wrote in the project, and Uncertain the files that the copy may have wrong. With no project
	// that is all of them, written ".".
	Changes   []checkout.Change
	Uncertain []string
}

// Run runs a command, and then puts the project back as the event found it. A program that cannot be started has the
// exit status 127, as in a shell.
func (s *Stage) Run(ctx context.Context, command sandbox.Command) (*Result, error) {
	ran, err := s.box.Run(ctx, command)
	changes, restoring := s.Restore()
	if failure := cmp.Or(ctx.Err(), restoring); failure != nil {
		return nil, failure
	}
	if errors.Is(err, sandbox.ErrClosed) {
		return nil, errors.Join(err, s.Reset())
	}
	if err != nil {
		ran = &process.Result{ExitCode: 127, Stderr: err.Error()}
	}
	if s.options.Project == "" {
		return &Result{ran, changes, []string{"."}}, nil
	}
	return &Result{ran, changes, s.copy.Uncertain()}, nil
}

// Restore lists what was written in the project since the last call, and undoes it.
func (s *Stage) Restore() ([]checkout.Change, error) { return s.copy.Restore() }
