package terminal

import (
	"bytes"
	"os"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// input takes the answer to [AskBackground] out of the keyboard's bytes. Bubble Tea would read it as key presses.
type input struct {
	*os.File
	send     func(tea.Msg)
	inAnswer bool
	answer   []byte
	held     []byte // the start of a mouse report, whose end is yet to be read
}

func (in *input) Read(p []byte) (int, error) {
	held := copy(p, in.held)
	n, err := in.File.Read(p[held:])
	data := in.filter(p[:held+n])
	whole := len(data) - cutReport(data, held+n == len(p))
	in.held = append(in.held[:0], data[whole:]...)
	return whole, err
}

// cutReport is the length of the unfinished mouse report that data ends in. Bubble Tea would read its two halves as
// key presses. A bare ESC is a key too, so it counts only when the read was cut short by a full buffer.
func cutReport(data []byte, full bool) int {
	const opening, longest = "\x1b[<", 24
	start := bytes.LastIndexByte(data, ansi.ESC)
	if start < 0 || len(data)-start > longest {
		return 0
	}
	tail := string(data[start:])
	numbers, ok := strings.CutPrefix(tail, opening)
	if ok && strings.Trim(numbers, "0123456789;") == "" || full && strings.HasPrefix(opening, tail) {
		return len(tail)
	}
	return 0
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
