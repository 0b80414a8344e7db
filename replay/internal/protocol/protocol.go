// Package protocol describes how a coding agent, the client, talks to its hooks. Each client implements [Client] in a
// folder below this one, and package clients lists them.
package protocol

import (
	"strings"

	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// Client is what the engine, the loaders and the checks need to know of one coding agent.
type Client interface {
	Traits() *Traits
	// Events are all the events at which it runs hooks, also those that no transcript shows.
	Events() []string
	// Tools are its own tools, past and present. Newer versions may have more.
	Tools() []string
	// InPlaceOf is the name to match for a tool that people expect and that its hooks never see, or "".
	InPlaceOf(tool string) string
	// MatchedField is the field of the payload on which an event's matchers are tested, and all the values that the
	// field takes where those are fixed. It is "" where matchers are ignored.
	MatchedField(event string) (field string, values []string)
	// Matcher compiles a group's `matcher`.
	Matcher(pattern string) *Matcher

	// CanBlock and CanWarn report whether the client obeys a block, or gives the agent a warning, at that event.
	CanBlock(event string) bool
	CanWarn(event string) bool
	// Encode words a reply in the form that the client obeys at that event. It is "" when there is nothing to say.
	Encode(event string, r Reply) string
	// Read says what the client makes of one run of a command.
	Read(event string, run Output) Effect
	// ReplyFaults reads a hook's code, in any language, for replies that the client would reject at that event.
	ReplyFaults(event, code string) []Fault
	// Restate turns the payload of a test, which is written in Claude Code's terms, into what this client would send.
	Restate(payload *node.Node)

	// Find lists the files that hold a project's hooks. A broken one is listed, for Load to say why.
	Find(at Places) Found
	// Claims reports whether a file's name or place shows that it is this client's. home is the client's own folder.
	Claims(path, home string) bool
	// Load reads one file by itself. It fails for a file that cannot be read or parsed.
	Load(path string, at Places) (*Declared, error)
	// Parse reads the `hooks` of a JSON object, and no file.
	Parse(name string, root *jsontree.Node) *Declared

	// Variables are those that the client sets for an entry's command.
	Variables(e *Entry, in Surroundings) map[string]string
	// Withholds reports whether a variable that other hooks get is not set for this entry.
	Withholds(e *Entry, variable string) bool
}

// Traits are the plain facts about a client.
type Traits struct {
	// Name is that of [sessions.Event.Client] and of --client, and Title is for people.
	Name, Title string
	// Folder is the client's folder in a project and in the home folder, and File the usual file of hooks in it.
	Folder, File string
	// Home gives the client's own folder, such as ~/.claude. With no home folder that is "".
	Home func() string
	// ProjectVariable holds the project's folder for a hook, or is "". ProjectWord is shell for that folder.
	ProjectVariable, ProjectWord string
	// PluginRoot, PluginData and SkillFolder are the variables that only a plugin's or a skill's hooks get, or "".
	PluginRoot, PluginData, SkillFolder string
	// SkillFile is the name of the file in which a skill declares hooks, or "".
	SkillFile string
	// ManagedDir gives the folder of the settings that an organisation manages. It is nil where none are read.
	ManagedDir func() string
	// Regex names the language of its matchers.
	Regex string
	// HasIf means that a handler's `if` counts, and RunsTwinsOnce that of identical handlers only the first runs.
	HasIf, RunsTwinsOnce bool
	// NamesNoHook means that its records never say which hooks there were, so today's say nothing of who left a run.
	NamesNoHook bool
	// PatchTool is the tool by which it edits, if that takes a patch and no file_path.
	PatchTool string
	// FollowsAgent means that a hook runs in the payload's cwd. Otherwise it runs where the session was started.
	FollowsAgent bool
	// LongestWait is the longest timeout in seconds, at the events that have one.
	LongestWait map[string]int
	// TestInput says where a call's input is tested, and SetVariable is the fix for a variable that is not set.
	TestInput, SetVariable string
	// Consent tells what the person must do before a new hook runs, or is "".
	Consent string
}

// GitTop is shell for the top folder of the repository in which a hook runs.
const GitTop = `"$(git rev-parse --show-toplevel)"`

// Fault is a reply that a hook's code may print, and that the client would reject.
type Fault struct {
	Line int
	// What completes "It may reply with …", and Fix is a sentence.
	What, Fix string
}

// ToolName is the field on which the matchers of tool events are tested.
const ToolName = "tool_name"

// Reply is what all hooks together tell the client at one event.
type Reply struct {
	// Blocks stops what is about to happen, for the reason in Message.
	Blocks bool
	// Warns gives Message to the agent.
	Warns bool
	// Approves lets a call go ahead with no question to the person.
	Approves bool
	Message  string
	// ForPerson is shown to the person, and not to the agent.
	ForPerson string
	// AsCaptainHook asks for the wording of [CaptainHookMembers], even where the client does not obey that.
	AsCaptainHook bool
}

// Paragraphs joins the messages that are not empty with blank lines.
func Paragraphs(messages ...string) string {
	var kept []string
	for _, m := range messages {
		if m != "" {
			kept = append(kept, m)
		}
	}
	return strings.Join(kept, "\n\n")
}
