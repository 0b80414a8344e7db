// Package bundle packs one hook's decision at one event into a small file that replays on another machine.
//
// A bundle holds the event's inputs, the history and fires that led up to it, the hook's source and, for a Python
// hook, what its callbacks answered. For a command it holds the scripts, and the run that its maker made.
// Opening one runs no code and reads no other file.
package bundle

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

const (
	version  = 1
	marker   = `"hooktui_bundle"`
	maxBytes = 64 << 20
	// headBytes is how far into a file the marker is sought.
	headBytes = 128
)

// Bundle is one decision with all that it took.
type Bundle struct {
	file file
	path string // from which it was read
}

// file is the stored form.
type file struct {
	Format  int    `json:"hooktui_bundle"`
	Hooktui string `json:"hooktui"`
	Client  string `json:"client,omitempty"`
	// Upstream is the release whose rules the hook followed, or "auto" for hooktui's own.
	Upstream string `json:"upstream"`
	// ExactWindow is that rule of the release. A bundle that names a release and lacks it has the window of gate files.
	ExactWindow bool `json:"exact_window,omitempty"`

	Hook  hook  `json:"hook"`
	Event event `json:"event"`

	// Verdicts is what the model was taken to answer, and Chosen the verdict that was set for this event.
	Verdicts string `json:"verdicts,omitempty"`
	Chosen   *bool  `json:"chosen,omitempty"`
	// Answers are what a judge said to the hook's prompts.
	Answers []replay.Answer `json:"answers,omitempty"`
	// Gitignore has the rule that covers the event's file, if one does. It is absent when there was no project.
	Gitignore *[]string `json:"gitignore,omitempty"`
	// Ignored has, at a patch, the file that each of those rules covers.
	Ignored []string `json:"ignored,omitempty"`
	// Grammar names the custom language of the event's file, if it has one. A bundle holds no library.
	Grammar string `json:"grammar,omitempty"`
	// Links has the spellings of each file that symbolic links give several.
	Links     [][]string    `json:"links,omitempty"`
	Fires     []replay.Fire `json:"fires,omitempty"`
	BlockedBy string        `json:"blocked_by,omitempty"`
	// Switches are the command-line and live layers of blocks, and Facts what expressions read from the session.
	Switches []blockSwitch              `json:"switches,omitempty"`
	Facts    map[string]json.RawMessage `json:"facts,omitempty"`
	// Focus has the settings of the focus hook, as they were read, and what it measured.
	Focus *engine.KeptFocus `json:"focus,omitempty"`

	Transcript history   `json:"transcript"`
	Subagents  []history `json:"subagents,omitempty"`
}

// blockSwitch is the argument of a --block flag, or of a --no-block if it is off.
type blockSwitch struct {
	Arg string `json:"arg"`
	On  bool   `json:"on"`
}

// Is reports whether r is at the start of a bundle. It only peeks.
func Is(r *bufio.Reader) bool {
	head, _ := r.Peek(headBytes)                                            // a short input is judged by what there is
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head) // a cut character at its end does no harm
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(text), []byte("{"))
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(marker))
}

// IsFile is [Is] for a path. Anything but a regular file that can be read is no bundle.
func IsFile(path string) bool {
	f, err := disk.OpenRegular(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return Is(bufio.NewReaderSize(f, headBytes))
}

// Open reads the bundle at path.
func Open(path string) (*Bundle, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(path, f)
}

// Read reads a bundle. The name goes into messages.
func Read(name string, r io.Reader) (*Bundle, error) {
	b := &Bundle{path: name}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err == nil {
		err = b.decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a bundle: %w", name, err)
	}
	return b, nil
}

func (b *Bundle) decode(data []byte) error {
	if len(data) > maxBytes {
		return fmt.Errorf("it is larger than the limit of %d MiB", maxBytes>>20)
	}
	var f file
	err := json.Unmarshal(data, &f)
	switch _, syntax := errors.AsType[*json.SyntaxError](err); {
	case syntax:
		return fmt.Errorf("it is cut short or damaged: %w", err)
	case f.Format != version:
		return fmt.Errorf("it is of version %d, and this hooktui reads version %d", f.Format, version)
	case err != nil:
		return err
	}
	lines := 0
	for _, h := range append([]history{f.Transcript}, f.Subagents...) {
		for _, e := range h.Lines {
			lines += min(max(e.Omitted, 1), maxLines+1)
			if lines > maxLines {
				return fmt.Errorf("its history is longer than the limit of %s lines", display.Thousands(maxLines))
			}
		}
	}
	b.file = f
	_, err = b.event()
	return err
}

// Encode is the bundle's file.
func (b *Bundle) Encode() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(b.file) // its raw parts were checked when it was made
	return out.Bytes()
}

// Holds says what someone who gets the bundle will see, a line for each part.
func (b *Bundle) Holds() []string {
	lines := []string{fmt.Sprintf("the payload of event %s", b.file.Event.id())}
	if in := b.file.Event.Before; in != nil && in.Text != "" {
		lines = append(lines,
			fmt.Sprintf("the whole file before the edit (%s characters)", display.Thousands(py.Len(in.Text))))
	}
	if n := len(b.file.Event.Files); n > 0 {
		lines = append(lines, fmt.Sprintf("the whole text of the files before the patch (%d)", n))
	}
	if b.file.Event.Script != nil {
		lines = append(lines, "the workflow's script")
	}
	files := 0
	for _, d := range b.file.Event.Diffs {
		files = max(files, len(d.Files))
	}
	if files > 0 {
		lines = append(lines, fmt.Sprintf("the diff, and the whole text of the files in it (%d)", files))
	}
	lines = append(lines, fmt.Sprintf("the last %d lines of the transcript", b.file.Transcript.Whole),
		fmt.Sprintf("the first prompt; and of the last %s lines, each prompt and each call's tool, path and command",
			display.Thousands(b.outlined())), "the source of "+b.file.Hook.File)
	for _, s := range b.file.Hook.Scripts {
		if s.Text != "" {
			lines = append(lines, "the script "+s.Name)
		}
	}
	if b.file.Hook.Run != nil {
		lines = append(lines, "the exit status and output of the command's run")
	}
	if n := len(b.file.Subagents); n > 0 {
		lines = append(lines, fmt.Sprintf("the prompts and outlines of calls of subagents (%d)", n))
	}
	if len(b.file.Event.Recorded)+len(b.file.Event.Delivered) > 0 {
		lines = append(lines, "the commands and output of the hooks that ran at the event")
	}
	if b.file.Hook.Frozen != nil {
		lines = append(lines, "what the hook's Python callbacks answered")
	}
	if len(b.file.Answers) > 0 {
		lines = append(lines, "the model's replies")
	}
	if b.file.Focus != nil {
		lines = append(lines, "the focus settings, with the session's size and cost")
	}
	if len(b.file.Fires) > 0 {
		lines = append(lines, fmt.Sprintf("the earlier fires of hooks (%d)", len(b.file.Fires)))
	}
	return lines
}

// outlined is how many of the transcript's last lines the bundle has at least an outline of.
func (b *Bundle) outlined() int {
	lines := -b.file.Transcript.Forgotten
	for _, e := range b.file.Transcript.Lines {
		lines += max(e.Omitted, 1)
	}
	return lines
}

// Session is the bundle's event as a session of its own.
func (b *Bundle) Session() *sessions.Session {
	ev, _ := b.event() // checked when it was made or read
	title := fmt.Sprintf("Bundle of %s at event %s", b.file.Hook.Name, b.file.Event.id())
	var notices []sessions.Notice
	if b.file.Transcript.Whole < ev.Transcript().Len() {
		notices = append(notices, sessions.Notice{File: b.path,
			Text: fmt.Sprintf("a bundle of event %s. It holds the last %d lines whole, and "+
				"the prompts and outlines of calls of the last %d, "+
				"so a hook that reads further back sees less than it would live",
				b.file.Event.id(), b.file.Transcript.Whole, b.outlined())})
	}
	return sessions.Only(ev, b.file.Event.id(), title, b.file.Client, notices...)
}
