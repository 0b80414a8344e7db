package stage

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/sessions"
)

// transcripts is a folder with a session's files, cut at an event. Moving forward only appends. Commands can write in
// the folder, so a file is trusted only while it has the size that it was given.
type transcripts struct {
	root    *os.Root
	written map[string]written // by the name in the folder
	// main is the session's own file, and own that of the event's agent.
	main, own string
}

type written struct {
	key   any
	lines int
	size  int64
}

func openTranscripts(dir string) (*transcripts, error) {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	return &transcripts{root: root, written: map[string]written{}}, err
}

func (t *transcripts) cut(ev *sessions.Event) (err error) {
	main, own := ev.SessionTranscript(), ev.Transcript()
	mainName := nameOf(main, main, "transcript.jsonl")
	ownName := mainName
	if own.Key() != main.Key() {
		ownName = nameOf(own, main, "agent.jsonl")
	}
	wanted := map[string]sessions.Transcript{}
	for _, agent := range main.Subagents() {
		wanted[nameOf(agent, main, "agent.jsonl")] = agent
	}
	wanted[mainName], wanted[ownName] = main, own
	t.main, t.own = filepath.Join(t.root.Name(), mainName), filepath.Join(t.root.Name(), ownName)
	for name := range t.written {
		if _, ok := wanted[name]; !ok {
			delete(t.written, name)
			err = errors.Join(err, t.root.RemoveAll(name))
		}
	}
	for name, transcript := range wanted {
		err = errors.Join(err, t.write(name, transcript))
	}
	return err
}

// nameOf is the path of t relative to the folder of the main transcript, such as ID/subagents/agent-1.jsonl. It is the
// fallback for a path that leaves that folder or names no .jsonl file.
func nameOf(t, main sessions.Transcript, fallback string) string {
	name, ok := disk.Below(filepath.Dir(main.Path()), t.Path())
	if !ok || filepath.Ext(name) != ".jsonl" {
		return fallback
	}
	return name
}

func (t *transcripts) write(name string, transcript sessions.Transcript) error {
	has, known := t.written[name]
	info, err := t.root.Lstat(name)
	intact := known && err == nil && info.Mode().IsRegular() && info.Size() == has.size
	if !intact || has.key != transcript.Key() || has.lines > transcript.Len() {
		has = written{key: transcript.Key()}
		if err := errors.Join(t.root.RemoveAll(name), t.root.MkdirAll(filepath.Dir(name), 0o700)); err != nil {
			return err
		}
	} else if has.lines == transcript.Len() {
		return nil
	}
	file, err := t.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 32<<10)
	for ; has.lines < transcript.Len(); has.lines++ {
		line := transcript.Raw(has.lines)
		out.Write(line)
		out.WriteByte('\n')
		has.size += int64(len(line)) + 1
	}
	t.written[name] = has
	return errors.Join(out.Flush(), file.Close())
}
