// Package core is the part of package sessions that knows no client: sessions, events and transcripts, and the
// interfaces through which a client's reader supplies them. A reader implements [Reader], gives each event a
// [Source], shows each file as a [TranscriptFile], and tells a worktree.Log what the session did to files.
package core

import (
	"io"
)

// A Reader knows the transcripts of one client.
type Reader interface {
	// Client names the client whose files it reads.
	Client() string
	// Recognizes reports whether the file is in this client's format.
	Recognizes(file Handle) bool
	// ReadSession derives the events of the session and of its subagents. It takes over the file unless it fails.
	ReadSession(file Opened, o Options) (Contents, error)
	// ReadTranscript indexes the whole file and its subagents' files, as a live hook sees them.
	ReadTranscript(file Opened) (Transcript, error)
	// ParseTranscript is ReadTranscript for files in memory.
	ParseTranscript(path string, data []byte, subagents [][]byte) Transcript
}

// A Resumer is a [Reader] that need not read the whole of a file that it has read before.
type Resumer interface {
	// ResumeTranscript gives what ReadTranscript would. saved is what bookmark returned for that file the last time, or
	// nil. The transcript reads on demand, and panics with the error if that fails.
	ResumeTranscript(file Opened, saved []byte) (t Transcript, bookmark func() []byte, err error)
}

// Opened is the transcript that the user named.
type Opened struct {
	Handle
	Path     string   // the absolute path to show; "" for a stream
	DiskPath string   // where it lies on the disk, with a symlink resolved; "" if it is not on the disk
	Folder   Folder   // the client's config folder, for a transcript that is not on the disk
	Notices  []Notice // what was wrong with its packing
}

// Contents is what a reader found in a transcript. The methods of [Session] explain the fields.
type Contents struct {
	Client, Path, ID, Title, Root, Version string
	Size                                   int64

	Events   []*Event // each bound to its source by [Bind]
	Turns    []Turn
	Notices  []Notice
	Unhooked []Unhooked

	// Worktree gives the session's edits, commands and observations of files. An event may have any number of them.
	Worktree *Worktree
	Closers  []io.Closer
}

// Options adjust how a session is opened.
type Options struct {
	// Progress, if not nil, is told how many bytes have been read. Calls come one at a time, from any goroutine.
	Progress func(done, total int64)
	// Project is the folder of the project at hand, or "". It is the root of a lone payload whose cwd lies in it.
	Project string
	// Captures, if not nil, gives what live hooks kept of the session with that id, oldest first.
	Captures func(sessionID string) []Capture
	// Extra, if not nil, asks for extra events, such as PostToolBatch: all those of the kinds that it accepts, and any
	// other at which a hook's run is recorded.
	Extra func(name string) bool
	// Memory, if not nil, spares parsing again the lines that were there when it was last given. It holds on to about
	// an eighth of the files' size.
	Memory *Memory
}
