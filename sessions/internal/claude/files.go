package claude

import (
	"fmt"
	"sync"
	"weak"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// fileState is what is known of the project's files over the session. It is worked out when first needed.
type fileState struct {
	core.Worktree
	moments      sync.Map // for each tree, a map from each edit that was made to the moment just before it
	asked        sync.Once
	noRepository bool

	looked     sync.Once
	hasHistory bool
}

func (s *session) fileTree() *worktree.Tree { return s.files.Tree() }

func (s *session) buildTree(heads []worktree.Head) *worktree.Tree {
	tree, moments := s.logFiles(heads)
	s.files.moments.Store(weak.Make(tree), moments)
	s.files.asked.Do(func() { s.files.noRepository = s.beganOutsideGit() })
	return tree
}

// beganOutsideGit looks for the description of the environment that newer clients write before the first reply.
func (s *session) beganOutsideGit() bool {
	for _, line := range s.main.ix.lines {
		if line.typ == record.Assistant {
			break
		}
		if line.typ == record.Attachment &&
			string(line.Read(s.main.ix.file).Get("attachment", "snapshot", "isGitRepo")) == "false" {
			return true
		}
	}
	return false
}

// before is the whole file that the edit at e is about to change.
func (s *session) before(e *event) core.Input {
	c := e.call
	if c.Path() == "" {
		return core.NotKnown("the call names no file")
	}
	if own, ok := s.beforeInResult(c); ok {
		return own
	}
	tree := s.fileTree()
	moments, _ := s.files.moments.Load(weak.Make(tree))
	moment, made := moments.(map[*toolCall]worktree.Moment)[c]
	if !made {
		moment = tree.Moment(e.Number)
	}
	file := core.FileOf(c.Path(), tree.Text(c.absolute(c.Path()), moment))
	if !file.Certain {
		return core.NotKnown(file.Note)
	}
	if file.Origin == core.Rebuilt {
		// The client has checked that the call applies, so a text that it does not fit is not the file.
		if _, fits := core.ApplyEdits(file.Text, c.decode().Edits); !fits {
			return core.NotKnown("the file changed with no trace: the call does not apply to what was known of it")
		}
	}
	return file.Input
}

// beforeInResult takes the file from the edit's own result, if that holds it. The session's file tree need not be
// built then.
func (s *session) beforeInResult(c *toolCall) (core.Input, bool) {
	if c.outcome != record.Succeeded || c.reached() != c.absolute(c.Path()) {
		return core.Input{}, false
	}
	if c.creates() {
		note := fmt.Sprintf("the file did not exist, going by an edit's result (event %d)", c.post.Number)
		return core.Input{Origin: core.Recorded, Note: note}, true
	}
	if s.hasFileHistory() { // which could improve on the result, by its line ends
		return core.Input{}, false
	}
	own := c.observe(observeOriginal)
	file := core.Input{Text: own.Text, Origin: core.Recorded, Note: "recorded in the edit's result"}
	return file, own.Whole && own.Text != ""
}

func (e *event) CutDiff(source string, chars int) core.Diff {
	return e.thread.session.diff(e, source, chars)
}

// diff is what git diff would have printed at e, up to about limit characters.
func (s *session) diff(e *event, source string, limit int) core.Diff {
	if s.root == "" {
		return core.Diff{Input: core.NotKnown("the transcript does not say where the project is")}
	}
	tree := s.fileTree()
	if s.files.noRepository {
		return core.Diff{Input: core.NotKnown("the project was not a git repository when the session began")}
	}
	return core.RebuildDiff(tree, source, e.Number, limit)
}
