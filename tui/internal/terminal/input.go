package terminal

import (
	"bytes"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// input takes the answer to [AskBackground] out of the keyboard's bytes. Bubble Tea would read it as key presses.
type input struct {
	*os.File
	send     func(tea.Msg)
	inAnswer bool
	answer   []byte
}

func (in *input) Read(p []byte) (int, error) {
	n, err := in.File.Read(p)
	return len(in.filter(p[:n])), err
}

// filter works in place. An answer may go on in the next read.
func (in *input) filter(data []byte) []byte {
	const opening, longest = "\x1b]11;", 64
	keys := data[:0]
	for len(data) > 0 {
		if !in.inAnswer {
			var before []byte
			before, data, in.inAnswer = bytes.Cut(data, []byte(opening))
			keys = append(keys, before...)
			continue
		}
		c := data[0]
		data = data[1:]
		if c != '\a' && c != '\\' && len(in.answer) < longest {
			in.answer = append(in.answer, c)
			continue
		}
		if colour := ansi.XParseColor(string(bytes.TrimSuffix(in.answer, []byte{ansi.ESC}))); colour != nil {
			r, g, b, _ := colour.RGBA()
			in.send(BackgroundMsg{Dark: (299*r+587*g+114*b)/1000 < 0x8000})
		}
		in.inAnswer, in.answer = false, nil
	}
	return keys
}
