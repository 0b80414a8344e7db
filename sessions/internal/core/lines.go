package core

// A Use sums up a tool call.
type Use struct {
	Line     int
	ID, Name string
	Path     string // "" for a call that names no file, and for a MultiEdit with no edits
	Kind     Kind
}

// An Answer sums up a tool result.
type Answer struct {
	Line    int
	ID      string // of its call; "" if the file has no such call
	Errored bool
}

// A Line is one line of a Transcript.
type Line struct {
	Type   string
	Text   string // a message's text blocks, joined by a space; the prompt of a queued_command
	Blocks []Block

	Meta, CompactSummary bool
	Injected             bool // another agent or a schedule wrote it; a queued_command names no person
}

// A Block is one part of a message.
type Block struct {
	Type      string // text, thinking, tool_use or tool_result
	Text      string
	Call      *Call  // tool_use
	ToolUseID string // tool_use, tool_result
	IsError   bool   // tool_result
}

// Usage is what one line of a reply reports to have cost. A reply of several lines repeats it under one MessageID.
type Usage struct {
	MessageID, Model                     string
	Input, Output, CacheWrite, CacheRead int64
}

// Total is the sum of the four counts.
func (u Usage) Total() int64 { return u.Input + u.Output + u.CacheWrite + u.CacheRead }

// A Submission is a prompt, with how far its session had grown. A /clear or another session id starts a new session.
type Submission struct {
	Prompt string
	// Before is the transcript up to the prompt, and Start the index in it of the session's first line.
	Before Transcript
	Start  int
	// Bytes is how much the session had written to the file, and Tokens its context tokens.
	Bytes, Tokens int64
	// Earlier counts the session's earlier prompts. EarlierBytes and EarlierTokens are the most that any of them had.
	Earlier                     int
	EarlierBytes, EarlierTokens int64
	// Skills is how many skills the client had listed, or -1. The first listing counts if it precedes the first reply.
	Skills int
}
