package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	barCells = 24
	// barPause is the time between two drawings, and before the first: quick work shows no bar.
	barPause = 100 * time.Millisecond
)

// progressBar is a progress bar on one line of a terminal. What is written to it appears in its place.
type progressBar struct {
	out   io.Writer
	label string

	mu    sync.Mutex
	drawn time.Time
	shown bool
}

// newProgressBar makes a bar that shows nothing yet.
func newProgressBar(terminal io.Writer, label string) *progressBar {
	return &progressBar{out: terminal, label: label, drawn: time.Now()}
}

// Set is a [history.Batch.Progress]. The bar goes away when all is done.
func (b *progressBar) Set(done, total int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if done >= total {
		b.clear()
	} else if time.Since(b.drawn) >= barPause {
		full := int(done * barCells / total)
		cells := strings.Repeat("█", full) + strings.Repeat("░", barCells-full)
		fmt.Fprintf(b.out, "\r%s %s %3d%%", b.label, cells, done*100/total)
		b.drawn, b.shown = time.Now(), true
	}
}

func (b *progressBar) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.clear()
	return b.out.Write(p)
}

func (b *progressBar) clear() {
	if b.shown {
		fmt.Fprint(b.out, "\r\x1b[K")
		b.shown = false
	}
}
