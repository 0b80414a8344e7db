package codex

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/patch"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
	"github.com/hooktui/hooktui/sessions/internal/worktree/effects"
)

func (e *event) Diff(source string) core.Diff { return e.CutDiff(source, worktree.Whole) }

func (e *event) CutDiff(source string, chars int) core.Diff {
	if e.Root() == "" {
		return core.Diff{Input: core.NotKnown("the transcript does not say where the project is")}
	}
	return core.RebuildDiff(e.thread.session.files.Tree(), source, e.Number, chars)
}

// FileBefore implements [core.FileSource].
func (e *event) FileBefore(path string) core.Input {
	path = effects.Path("", path)
	if change := e.thread.changes(e.call)[path]; is(change.Get("type"), "delete") {
		return core.Input{Text: change.Get("content").Str(), Origin: core.Recorded, Note: "recorded with the deletion"}
	}
	tree := e.thread.session.files.Tree()
	file := core.FileOf(path, tree.Text(path, tree.Moment(e.Number)))
	if !file.Certain {
		return core.NotKnown(file.Note)
	}
	return file.Input
}

// A fileLog tells a worktree what a session did to files.
type fileLog struct {
	*worktree.Log
	heads []worktree.Head
}

func (s *session) buildTree(heads []worktree.Head) *worktree.Tree {
	l := fileLog{worktree.NewLog(effects.Path("", s.main.root)), heads}
	l.Follow(heads)
	if s.main.commit != "" {
		l.Status(worktree.Status{Partial: true, Head: s.main.commit}, "the session's first record")
	}
	unhooked := map[*thread]int{} // how many of each thread's are logged
	for _, e := range s.events {
		l.Before(e.Number)
		for t := e.thread; unhooked[t] < len(t.unhooked) && t.unhooked[unhooked[t]] < e.cut; unhooked[t]++ {
			l.unhooked(t.record(t.unhooked[unhooked[t]]))
		}
		l.At(e.Number)
		switch c := e.call; {
		case e.Name == core.SessionStart && e.label == "resume":
			l.Run("work before the session was resumed")
		case e.Name == core.PostToolUse:
			l.call(e.thread, c)
		case e.Name == core.PreToolUse && c.end == 0 && c.outcome <= ended && c.inner == nil:
			l.After(e.Number)
			l.call(e.thread, c)
		}
	}
	return l.Tree()
}

func (l fileLog) unhooked(r *record) {
	if r.role == commandItem {
		l.command(commandLine(r.command), folderPath(r.cwd), itemOutcome(r), r.output.Str)
	} else {
		l.Run("a script whose calls left no record")
	}
}

func (l fileLog) call(t *thread, c *call) {
	switch {
	case c.Name == bash && !c.lacksInput():
		l.command(t.input(c, core.PostToolUse).Get("command").Str(), c.dir, c.outcome, func() string {
			text, _ := t.printed(c)
			return text
		})
	case c.Name == applyPatch && c.item != none:
		changes := t.changes(c)
		for _, path := range slices.Sorted(maps.Keys(changes)) {
			l.change(path, changes[path], func() rawjson.Value { return t.changes(c)[path] })
		}
	case len(c.Files) > 0:
		for _, f := range c.Files {
			l.Change(worktree.Only(effects.Path("", toolcall.Resolve(c.dir, f.Path))), "a patch that has no result")
		}
	case c.Name == bash || c.Name == applyPatch || effects.MayWrite(c.Name):
		l.Run("the " + c.Name + " call")
	}
}

var outcomes = map[outcome]effects.Outcome{succeeded: effects.Succeeded, failed: effects.Failed, ended: effects.Ended}

// showsFile matches a command that prints one file from its start, such as `cat a.py` or `sed -n '1,200p' a.py`.
var showsFile = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:cat|sed -n ['"]?1,(\d+)p['"]?|head -(?:n ?)?(\d+)) +([\w./][\w./@+-]*)$`)
})

func (l fileLog) command(command, dir string, how outcome, output func() string) {
	dir = effects.Path("", dir)
	effects.Record(l.Log, effects.Run{Command: command, Dir: dir, Outcome: outcomes[how], Output: output})
	match := showsFile().FindStringSubmatch(command)
	if match == nil || how != succeeded {
		return
	}
	limit, unlimited := strconv.Atoi(match[1] + match[2])
	l.See(effects.Path(dir, match[3]), "what `"+command+"` printed", func() worktree.Observation {
		text := output()
		if strings.Contains(text, itemCutMark) || strings.Contains(text, " tokens truncated…") ||
			strings.ContainsRune(text, '\uFFFD') {
			return worktree.Observation{}
		}
		if unlimited != nil || strings.Count(text, "\n") < limit {
			return worktree.Observation{Text: text, Whole: true}
		}
		start := strings.ReplaceAll(text, "\r\n", "\n")
		return worktree.Observation{Fits: func(file string) bool { return strings.HasPrefix(file, start) }}
	})
}

// change logs what a patch did to one file. again reads the change anew, so that the log holds no text.
func (l fileLog) change(path string, change rawjson.Value, again func() rawjson.Value) {
	const what = "the patch"
	content := func() worktree.Observation {
		text := again().Get("content")
		return worktree.Observation{Text: text.Str(), Whole: text.IsString()}
	}
	switch change.Get("type").Str() {
	case "add":
		l.create(path)
		l.Write(path, what, content)
	case "delete":
		l.See(path, what, content)
		l.Remove(worktree.Only(path), what)
	default:
		l.Edit(path, what, func(before string) (string, bool) {
			return patch.ApplyUnified(before, again().Get("unified_diff").Str())
		})
		if target := change.Get("move_path").Str(); target != "" {
			target = effects.Path("", target)
			l.create(target)
			l.Copy(path, target, what)
			l.Remove(worktree.Only(path), what)
		}
	}
}

// create logs that a file is new, unless something says otherwise: a patch may also add a file that exists.
func (l fileLog) create(path string) {
	name, inside := strings.CutPrefix(path, l.Root()+"/")
	if !l.Knows(path) && (!inside || len(l.heads) == 0 || l.heads[0].Holds(name).Blob == "") {
		l.Missing(path, "a patch that adds it")
	}
}
