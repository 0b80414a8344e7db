package terminal

import (
	"fmt"
	"io"
	"os"

	system "github.com/atotto/clipboard"
	"github.com/charmbracelet/x/ansi"

	"github.com/hooktui/hooktui/internal/display"
)

// terminalBytes fills a sequence of 100,000 bytes, the most that terminals commonly take.
const terminalBytes = 74_994

// Copy puts text on the clipboard. The clause that it returns qualifies "Copied" where that cannot be known.
func Copy(text string) (caveat string, err error) {
	// Over SSH the system's clipboard is that of the wrong machine.
	if os.Getenv("SSH_CONNECTION") == "" && system.WriteAll(text) == nil {
		return "", nil
	}
	return throughTerminal(os.Stdout, text)
}

func throughTerminal(terminal io.Writer, text string) (caveat string, err error) {
	if len(text) > terminalBytes {
		return "", fmt.Errorf("OSC 52 takes %s bytes and this is %s; save it instead", display.Thousands(terminalBytes),
			display.Thousands(len(text)))
	}
	_, err = io.WriteString(terminal, ansi.SetSystemClipboard(text))
	return " if the terminal allows OSC 52", err
}
