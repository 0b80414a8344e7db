package codex

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A Glimpse is what the start of a session file says.
type Glimpse struct {
	ID, Root, Prompt string
	IsAgent          bool
	// HasWork means that it holds more than bookkeeping.
	HasWork bool
}

// Peek reads up to the first prompt.
func Peek(text io.Reader) (g Glimpse) {
	s := &scanner{}
	s.visit = func(_ line, r *record) {
		switch r.role {
		case sessionMeta:
			if g.ID == "" {
				h := readHeader(r.payload)
				g.ID, g.Root, g.IsAgent = h.id, h.root, h.isAgent
			}
		case prompt:
			g.Prompt, g.HasWork = toolcall.Label(joined(r.content)), true
		case turnStarted, reply, toolCall:
			g.HasWork = true
		}
		s.done = g.IsAgent || g.Prompt != ""
	}
	_ = s.scan(text) // what was read before a fault still holds
	return g
}

// LaterFiles lists the session files beside the one at path that began after it, which its subagents' are among.
func LaterFiles(path string) (paths []string) {
	dir, own := filepath.Split(path)
	if !strings.HasPrefix(own, namePrefix) {
		return nil
	}
	listed, _ := os.ReadDir(filepath.Clean(dir)) // a folder that cannot be read has none
	for _, entry := range listed {
		if name := entry.Name(); name > own && strings.HasPrefix(name, namePrefix) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}
