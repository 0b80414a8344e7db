package batch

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

// Bar is a progress bar on one line of a terminal. What is written to it appears in its place.
type Bar struct {
	out   io.Writer
	label string

	mu    sync.Mutex
	drawn time.Time
	shown bool
}

// NewBar makes a bar that shows nothing yet.
func NewBar(terminal io.Writer, label string) *Bar {
	return &Bar{out: terminal, label: label, drawn: time.Now()}
}

// Set is a [Batch.Progress]. The bar goes away when all is done.
func (b *Bar) Set(done, total int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if done >= total {
		b.clear()
	} else if time.Since(b.drawn) >= barPause {
		full := int(done * barCells / total)
		fmt.Fprintf(b.out, "\r%s %s%s %3d%%", b.label, strings.Repeat("█", full), strings.Repeat("░", barCells-full), done*100/total)
		b.drawn, b.shown = time.Now(), true
	}
}

func (b *Bar) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.clear()
	return b.out.Write(p)
}

func (b *Bar) clear() {
	if b.shown {
		fmt.Fprint(b.out, "\r\x1b[K")
		b.shown = false
	}
}
