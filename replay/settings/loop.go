package settings

import (
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
	"github.com/hooktui/hooktui/sessions"
)

var (
	commentLine = lazy.Regexp(`(?m)^[ \t]*(#|//).*$`)
	// blocksInCode matches `exit 2`, sys.exit(2), process.exitCode = 2 and "decision": "block".
	blocksInCode = lazy.Regexp(`(?i)exit(code *=)?[ (]+2\b([^>]|\z)|decision\W{1,8}block\b`)
	// endsLoop matches a sign that a block may not come at every stop: the code reads that it has blocked before, or
	// what the agent has said since, or it serves another event too, which may be the one that it blocks.
	endsLoop = lazy.Regexp(`(?i)stop_?hook_?active|last_?assistant_?message|(Pre|Post)ToolUse|UserPromptSubmit`)
)

// loopProblems finds a hook that can block a stop, and has no way to tell that it has done so before.
func (h *handler) loopProblems() []replay.Problem {
	if !sessions.IsStop(h.Event) || h.Async && !h.Rewakes || h.inert {
		return nil
	}
	// A block in a file that a script only loads may be there for other hooks.
	if !h.codeHas(blocksInCode().MatchString, h.scripts()) || h.codeHas(endsLoop().MatchString, h.uses()) {
		return nil
	}
	return doubtful("Exit with 0 when `stop_hook_active` in the payload is true.",
		"It can block the stop and never reads `stop_hook_active`, so it may send the agent back again and again.")
}

// codeHas reports whether the command or one of the files passes a test, without its lines of comment.
func (h *handler) codeHas(test func(code string) bool, files []string) bool {
	return test(h.shown()) || slices.ContainsFunc(files, func(file string) bool {
		text, _ := disk.PeekText(file, shelltext.MaxSize) // one that is too long or cannot be read goes unchecked
		return test(commentLine().ReplaceAllString(text, ""))
	})
}
