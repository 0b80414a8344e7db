package app

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// maxDraft is the size of the largest edited payload that is read back.
const maxDraft = 256 << 20

// editPayload opens the event's payload in the user's editor, or their earlier edit of it at its mistake, if any.
func (l *loop) editPayload() {
	q, ok := l.request()
	if !ok {
		return
	}
	draft := l.drafts[q.Event.ID().String()]
	l.do(func() tea.Msg {
		own, _ := code.Indent(string(q.Event.Payload()))
		draft = cmp.Or(draft, own+"\n")
		_, line, _ := compact(draft)
		dir, remove, err := shutdown.TempDir("hooktui-payload-")
		if err != nil {
			return pane.ToastMsg("The payload cannot be edited: " + err.Error())
		}
		file := filepath.Join(dir, "payload.json")
		cmd, err := terminal.Editor(file, line)
		if err = cmp.Or(err, os.WriteFile(file, []byte(draft), 0o600)); err != nil {
			return pane.ToastMsg("No editor: " + errors.Join(err, remove()).Error())
		}
		return terminal.Hand(cmd, "", func(failure error) tea.Msg {
			text, err := disk.PeekText(file, maxDraft)
			_ = remove() // it goes when the program ends
			return workspace.Step(func() {
				l.mouse.report()
				if err == nil {
					l.edited(q, text, failure)
				} else {
					l.toast = "The payload cannot be read back: " + err.Error()
				}
			})
		})()
	})
}

// edited keeps what the editor saved, and runs the hook on it. An empty file stands for the event's own payload.
func (l *loop) edited(q settings.Request, text string, failure error) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	l.drafts[q.Event.ID().String()] = text
	own, _, _ := compact(string(q.Event.Payload()))
	payload, line, err := compact(cmp.Or(text, own))
	switch {
	case failure != nil:
		l.toast = "Nothing was run, since the editor failed: " + failure.Error()
	case err != nil:
		l.toast = fmt.Sprintf("Bad JSON, so not run; %s reopens your edit. Line %d: %v", keymap.PayloadKey, line, err)
	case payload == own:
		q.Payload = ""
		l.start(q)
	default:
		q.Payload = payload
		l.start(q)
	}
}

// compact writes JSON on one line, as the client does and as scripts expect. With an error comes its line.
func compact(text string) (payload string, line int, err error) {
	var raw json.RawMessage
	if mistake, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &raw)); ok {
		return "", 1 + strings.Count(text[:max(mistake.Offset-1, 0)], "\n"), mistake
	}
	var b bytes.Buffer
	err = json.Compact(&b, raw)
	return b.String(), 0, err
}
