// Package demo embeds a short recorded session.
package demo

import (
	"embed"
	"io/fs"

	"github.com/hooktui/hooktui/sessions"
)

//go:generate python3 ../../../scripts/trim_demo.py ../../../testdata/recordings/shop session

//go:embed session
var files embed.FS

const transcript = "projects/-home-dev-shop/ffe3b38f-933e-4e5c-9d2b-3c125919da27.jsonl"

// Open opens the session. Prompts show the path that it had on the machine that recorded it.
func Open(o sessions.Options) (*sessions.Session, error) {
	folder, err := fs.Sub(files, "session")
	if err != nil {
		return nil, err
	}
	return sessions.OpenFS(folder, transcript, "/home/dev/.claude/"+transcript, o)
}
