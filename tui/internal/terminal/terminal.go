// Package terminal runs a Bubble Tea model on the user's terminal, and finds out what that terminal can show.
package terminal

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"golang.org/x/term"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/terminal/hush"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

func init() { hush.Undo() }

// BackgroundMsg is the terminal's answer to [AskBackground]. Some terminals never give one.
type BackgroundMsg struct{ Dark bool }

// AskBackground is a command that asks for the background colour, without waiting for the answer.
func AskBackground() tea.Msg {
	if runtime.GOOS != "windows" && os.Getenv("TERM") != "dumb" {
		os.Stdout.WriteString(ansi.RequestBackgroundColor)
	}
	return nil
}

// GuessDark is the background to assume until the terminal answers: dark, unless COLORFGBG says white.
func GuessDark() bool {
	colours := os.Getenv("COLORFGBG")
	return !strings.HasSuffix(colours, ";7") && !strings.HasSuffix(colours, ";15")
}

// Painter paints for standard output in the named theme. NO_COLOR chooses the theme when the name is empty.
func Painter(name string, dark bool) (*styled.Painter, error) {
	if name == "" && os.Getenv("NO_COLOR") != "" {
		name = "none"
	}
	theme, err := themes.Named(name, dark)
	if err != nil {
		return nil, err
	}
	profile := termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).ColorProfile()
	if profile == termenv.Ascii && os.Getenv("TERM") != "dumb" {
		profile = termenv.ANSI // a terminal that can show the screen at all has bold and reverse
	}
	return styled.NewPainter(theme, profile), nil
}

// Run shows a model on the alternate screen until it quits, and restores the terminal however it ends.
// When standard input is not the terminal, keys come from /dev/tty.
func Run(ctx context.Context, model tea.Model) error {
	file, release, err := keyboard()
	if err != nil {
		return err
	}
	defer release()
	keys, screen := &input{File: file}, &output{File: os.Stdout}
	forget, err := screen.restoreOnSignal(file)
	if err != nil {
		return err
	}
	defer forget()
	program := tea.NewProgram(model, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithoutSignalHandler(),
		tea.WithInput(keys), tea.WithOutput(screen))
	keys.send = program.Send
	_, err = program.Run()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// keyboard is the terminal to read keys from.
func keyboard() (file *os.File, release func(), err error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return os.Stdin, func() {}, nil
	}
	if file, err = os.Open("/dev/tty"); err != nil {
		return nil, nil, fmt.Errorf("the screen needs a terminal to read keys from (--format text does not): %w", err)
	}
	return file, func() { file.Close() }, nil
}
