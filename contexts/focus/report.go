// Package focus composes the message that keeps an agent grounded in its project's files, and tightens it as the
// session grows.
//
// A [Config] holds the settings of context-focus.json and practical-focus.json, a [Meter] measures a prompt as a
// [Moment], and [Config.Decide] makes a [Report] of the two. No state is kept or written: a moment holds all that
// matters of the earlier prompts, so prompts may be decided in any order.
package focus

import "github.com/hooktui/hooktui/sessions"

// The rule sets, which differ where the hook's documentation and its script do.
const (
	Document = "document"
	Script   = "script"
)

// The size classes of a session.
const (
	OK       = "ok"
	Warn     = "warn"
	Critical = "critical"
)

// The names of a report's sections, in their order.
const (
	sizeSection      = "size"
	groundingSection = "grounding"
	practicalSection = "practical"
)

// Thresholds are the sizes from which a session is of class warn or critical. Script rules ignore those of tokens.
type Thresholds struct {
	WarnBytes      int64 `json:"warn_bytes"`
	CriticalBytes  int64 `json:"critical_bytes"`
	WarnTokens     int64 `json:"warn_tokens"`
	CriticalTokens int64 `json:"critical_tokens"`
}

// Report is what was decided at one prompt, and why.
type Report struct {
	Rules string `json:"rules"`
	Bytes int64  `json:"bytes"`
	// Tokens are those that the message shows: the context's, or under script rules the sum over all replies.
	Tokens int64  `json:"tokens"`
	Class  string `json:"class"`
	// Crossed means that the class rose at this prompt.
	Crossed bool `json:"crossed"`
	// Base is the configured grounding level, and Level the effective one. Practical is "" when that is switched off.
	Base       string     `json:"base"`
	Level      string     `json:"level"`
	Practical  string     `json:"practical,omitempty"`
	Thresholds Thresholds `json:"thresholds"`
	Sections   []Section  `json:"sections"`
	Inputs     []Input    `json:"inputs"`
	// Notices say what is wrong with the config files, or with what the transcript recorded.
	Notices []string `json:"notices,omitempty"`
	// Message is the injected sections, or "".
	Message string `json:"message,omitempty"`
}

// Section is one of the three parts that a message can have.
type Section struct {
	Name     string `json:"name"`
	Injected bool   `json:"injected"`
	// Why is a code: every-prompt, first-prompt, large-session or class-rose when it is injected, and otherwise
	// disabled, already-injected, size-ok or already-warned. Detail is a sentence with the values.
	Why    string `json:"why"`
	Detail string `json:"detail"`
	Text   string `json:"text,omitempty"`
}

// Input is one thing that a decision rests on. Settings written in a gate file count as from disk.
type Input struct {
	Name   string          `json:"name"`
	Value  string          `json:"value"`
	Origin sessions.Origin `json:"origin"`
}
