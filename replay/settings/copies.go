package settings

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/sessions"
)

// withTranscripts copies the transcripts as they stood at the event into dir, and returns the payload that names the
// copies. The client names the session's own transcript even at a subagent's event. The agent's lies in a folder beside
// it, where a hook may look for it.
func (p *payload) withTranscripts(ev *sessions.Event, dir string) (string, error) {
	main, own := ev.SessionTranscript(), ev.Transcript()
	path := filepath.Join(dir, copyName(main, main, "transcript.jsonl"))
	if err := writeTranscript(path, main); err != nil {
		return "", err
	}
	ownPath := path
	if own.Key() != main.Key() {
		ownPath = filepath.Join(dir, copyName(own, main, "agent.jsonl"))
		if err := writeTranscript(ownPath, own); err != nil {
			return "", err
		}
		if main.Len() == 0 {
			p.note += "; the session's own transcript is not at hand, so transcript_path names an empty file"
		}
	}
	if n := p.root.Get("agent_transcript_path"); n != nil {
		p.changes[n] = ownPath
	}
	return p.stdin(path), nil
}

// copyName is the path of t relative to the folder of the main transcript, such as ID/subagents/agent-1.jsonl. It is
// the fallback for a path that leaves that folder or names no .jsonl file.
func copyName(t, main sessions.Transcript, fallback string) string {
	name, err := filepath.Rel(filepath.Dir(main.Path()), t.Path())
	if err != nil || !filepath.IsLocal(name) || filepath.Ext(name) != ".jsonl" {
		return fallback
	}
	return name
}

func writeTranscript(path string, t sessions.Transcript) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 256<<10)
	for i := range t.Len() {
		out.Write(t.Raw(i))
		out.WriteByte('\n')
	}
	return errors.Join(out.Flush(), file.Close())
}
