package protocol

import (
	"fmt"
	"time"

	"github.com/hooktui/hooktui/sessions"
)

// Source is where something is declared.
type Source struct {
	File string
	Line int
}

func (s Source) String() string {
	if s.Line == 0 {
		return s.File
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

// Problem is something wrong with a hook, or with an entry that was meant to be one.
type Problem struct {
	// Dead means that the hook can never do its job, or was not loaded. Otherwise it is only doubtful.
	Dead bool
	// Announce means that every replay reports the problem. Otherwise only the list of hooks shows it.
	Announce bool
	Source   Source
	// Cause says what is wrong and Fix what to do about it, each in a sentence.
	Cause, Fix string
}

// Dead is a problem that keeps a hook from ever doing its job.
func (s Source) Dead(fix, cause string, args ...any) Problem {
	return Problem{Dead: true, Source: s, Cause: fmt.Sprintf(cause, args...), Fix: fix}
}

// Doubtful is a problem that may keep a hook from doing its job.
func (s Source) Doubtful(fix, cause string, args ...any) Problem {
	return Problem{Source: s, Cause: fmt.Sprintf(cause, args...), Fix: fix}
}

// Places are the folders from which a client takes its configuration. Any may be empty.
type Places struct {
	// Home is the client's own folder, such as ~/.claude.
	Project, Home string
	// Managed are the folders of settings that an organisation manages.
	Managed []string
	// Trusting takes every hook and project for trusted, where a client asks the person before it runs one.
	Trusting bool
}

// Found is where a client would look for a project's hooks.
type Found struct {
	// Files are those that exist, in the order in which the client reads them.
	Files []string
	// Packs are the enabled plugins' capt-hook/hooks folders.
	Packs []string
	// Problems are about plugins that are enabled, and whose hooks cannot be found.
	Problems []Problem
	// Load is [Client.Load] for one of Files. Another of them may turn its hooks off, or give them variables.
	Load func(path, project string) (*Declared, error)
}

// Declared is what one file declares.
type Declared struct {
	Entries []*Entry
	// Problems are those that belong to no entry.
	Problems []Problem
	// Includes are, for a plugin's manifest, all the files that hold that plugin's hooks.
	Includes []string
}

// The types of handler, which are also their hooks' kinds.
const (
	KindCommand = "command"
	KindPrompt  = "prompt"
	KindAgent   = "agent"
	KindHTTP    = "http"
	KindMCP     = "mcp_tool"
)

// Entry is one handler of a group's `hooks`, as its client understands it.
type Entry struct {
	Setting
	Source      Source
	Event, Kind string
	// Text is the command, the prompt, the URL, or server/tool.
	Text string
	// Args is not nil for a command that runs with no shell.
	Args []string
	// Shell is the language of a command, such as bash, or "" for sh. Launcher is the program and flags that run it.
	Shell    string
	Launcher []string

	Status, Model string
	Matcher       *Matcher
	// If is the rule that a call must fit, or "".
	If                  string
	MatcherLine, IfLine int

	Timeout time.Duration
	Once    bool
	Manner
	// Off says why the client never starts the handler, and Refusal why it fails it at each start. Either may be "".
	Off, Refusal string
	// Problems are those that only the client's own rules show.
	Problems []Problem
}

// Setting is what the entries of one file share.
type Setting struct {
	Plugin Plugin
	Owner  Owner
	// Env has the variables that the configuration gives to every command.
	Env map[string]string
	// Label tells the file's hooks from those of other files.
	Label string
}

// IsPlain reports whether the file is neither a plugin's nor front matter.
func (s Setting) IsPlain() bool { return s.Plugin.Root == "" && s.Owner.Kind == "" }

// Plugin is an installed plugin, with its folder and its folder for data. The zero value is none.
type Plugin struct{ Name, Root, Data string }

// Owner is the skill, command or agent in whose front matter a hook stands. The zero value is none.
type Owner struct {
	Kind string
	// Names are those that it goes by, the usual one first.
	Names []string
}

// The kinds of [Owner].
const (
	OwnerSkill   = "skill"
	OwnerCommand = "command"
	OwnerAgent   = "agent"
)

// String is, for example, "the skill `season`".
func (o Owner) String() string { return fmt.Sprintf("the %s `%s`", o.Kind, o.Names[0]) }

// Surroundings are what a client makes a command's variables from. The folders are as the command sees them.
type Surroundings struct {
	// Event is nil when a command is only read, and not run.
	Event   *sessions.Event
	Project string
	Plugin  Plugin
	// Folder holds the file that declares the hook.
	Folder string
	// NewFile makes an empty file that the command may write to, and returns its path. It is nil where Event is.
	NewFile func(name string) string
}
