package sessions_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hooktui/hooktui/sessions"
)

type fileFields = map[string]any

// A fileStory is a made-up session about one file, a.py, in the project at root.
type fileStory struct {
	root, path string
	lines      []byte
	n          int
}

func (s *fileStory) add(record fileFields) {
	s.n++
	envelope := fileFields{
		"uuid": fmt.Sprint("u", s.n), "parentUuid": fmt.Sprint("u", s.n-1), "sessionId": "s", "cwd": s.root,
		"timestamp": fmt.Sprintf("2026-01-01T00:00:%02dZ", s.n),
	}
	maps.Copy(envelope, record)
	line, _ := json.Marshal(envelope)
	s.lines = append(append(s.lines, line...), '\n')
}

func (s *fileStory) say(role string, block fileFields, result any) {
	s.add(fileFields{"type": role, "message": fileFields{"id": fmt.Sprint("m", s.n), "content": []any{block}}, "toolUseResult": result})
}

func (s *fileStory) call(tool string, input fileFields, text string, result any) {
	id := fmt.Sprint("call", s.n)
	s.say("assistant", fileFields{"type": "tool_use", "id": id, "name": tool, "input": input}, nil)
	s.say("user", fileFields{"type": "tool_result", "tool_use_id": id, "content": text, "is_error": strings.HasPrefix(text, "The user")}, result)
}

func (s *fileStory) play(step string) {
	edit := func(old, new string) fileFields {
		return fileFields{"file_path": s.path, "old_string": old, "new_string": new}
	}
	read := func(content string, lines, total int) {
		s.call("Read", fileFields{"file_path": s.path}, "", fileFields{"file": fileFields{"content": content, "startLine": 1, "numLines": lines, "totalLines": total}})
	}
	switch step {
	case "clean":
		s.add(fileFields{"type": "attachment", "attachment": fileFields{"type": "session_context", "context": fileFields{"gitStatus": "\nStatus:\n(clean)\n\nRecent commits:\nabcdef1 x"}}})
	case "read":
		read("a\nb\n", 3, 3)
	case "read part":
		read("a", 1, 3)
	case "read other part":
		read("z", 1, 3)
	case "read listing":
		s.call("Read", fileFields{"file_path": s.path}, "     1→a\n     2→b\n     3→\n\n<system-reminder>\nx\n</system-reminder>", nil)
	case "create":
		s.call("Write", fileFields{"file_path": s.path, "content": "a\nb\n"}, "File created successfully at: a.py", nil)
	case "edit":
		s.call("Edit", edit("a", "A"), "", nil)
	case "amended edit":
		s.call("Edit", edit("a", "proposed"), "", fileFields{"oldString": "a", "newString": "A", "userModified": true})
	case "amended multi-edit":
		s.call("MultiEdit", fileFields{"file_path": s.path, "edits": []any{edit("a", "proposed")}}, "", fileFields{"edits": []any{edit("a", "A")}, "userModified": true})
	case "edit elsewhere":
		s.call("Edit", edit("q", "Q"), "", nil)
	case "edit with other context":
		s.call("Edit", edit("a", "A"), "", fileFields{"originalFile": nil, "structuredPatch": []any{fileFields{"oldStart": 1, "lines": []string{"-a", "+A", " c"}}}})
	case "notice":
		s.add(fileFields{"type": "attachment", "attachment": fileFields{"type": "edited_text_file", "filename": s.path, "snippet": "1\tA\n2\tc"}})
	case "no repository":
		s.add(fileFields{"type": "attachment", "attachment": fileFields{"type": "environment", "snapshot": fileFields{"isGitRepo": false}}})
	case "hooked edit":
		id := fmt.Sprint("call", s.n)
		s.play("edit")
		s.add(fileFields{"type": "progress", "toolUseID": id, "data": fileFields{"type": "hook_progress", "hookEvent": "PostToolUse", "hookName": "PostToolUse:Edit", "command": "fmt.sh"}})
	case "mcp write":
		s.call("mcp__fs__write_file", fileFields{}, "", nil)
	case "reject":
		s.call("Edit", edit("b", "B"), "The user doesn't want to proceed.", nil)
	case "resume":
		s.add(fileFields{"type": "attachment", "attachment": fileFields{"type": "hook_success", "hookEvent": "SessionStart", "hookName": "SessionStart:resume"}})
	case "stop":
		s.say("assistant", fileFields{"type": "text", "text": "Done."}, nil)
		s.say("user", fileFields{"type": "text", "text": "Go on."}, nil)
	default:
		command, output, _ := strings.Cut(step, " → ")
		s.call("Bash", fileFields{"command": command}, "", fileFields{"stdout": output, "stderr": ""})
	}
}

func tell(root, path, steps string) *fileStory {
	s := &fileStory{root: root, path: path}
	s.say("user", fileFields{"type": "text", "text": "Go."}, nil)
	for step := range strings.SplitSeq(steps, ", ") {
		s.play(step)
	}
	return s
}

func TestTheFileBeforeARejectedEdit(t *testing.T) {
	const edited, unknown = "A\nb\n", ""
	for _, c := range []struct{ steps, before, diff, uncertain string }{
		{"read", "a\nb\n", "", ""},
		{"read part", unknown, "", ""},
		{"read listing, edit", edited, "a.py", ""},
		{"read, amended edit", edited, "a.py", ""},
		{"read, amended multi-edit", edited, "a.py", ""},
		{"create, edit", edited, "", ""},
		{"git reset HEAD a.py, create, git add -u, edit", edited, "", ""},
		{"create, git add ., edit", edited, "a.py", ""},
		{"read, edit, npm test", edited, "a.py", ""},
		{"read, edit, git checkout -- a.py, read", "a\nb\n", "", ""},
		{"clean, read, edit, git restore a.py", "a\nb\n", "", ""},
		{"read, edit, ./fix.sh", unknown, "a.py", "a.py"},
		{"read, edit, mcp write", unknown, "a.py", "a.py"},
		{"clean, read, edit, ./fix.sh", edited, "a.py", ""},
		{"clean, read, edit, ./fix.sh, notice", unknown, "a.py", "a.py"},
		{"read, edit, git stash", unknown, "a.py", "a.py"},
		{"read, read part, edit", edited, "a.py", ""},
		{"read, read other part, edit", unknown, "a.py", "a.py"},
		{"read, edit with other context", unknown, "a.py", "a.py"},
		{"read, edit elsewhere", unknown, "", "a.py"},
		{"read, hooked edit", unknown, "a.py", "a.py"},
		{"no repository, read, edit", edited, "unknown", ""},
		{"edit", unknown, "", "a.py"},
	} {
		for root, path := range map[string]string{"/p": "/p/a.py", `C:\p`: `C:\p\a.py`} {
			events := mustRead(t, tell(root, path, c.steps+", reject").lines).Events()
			e := events[len(events)-1]
			before, d := e.Before(), e.Diff("uncommitted")
			if before.Text != c.before || before.Known() != (c.before != unknown) || changedFiles(d) != c.diff || strings.Join(d.Uncertain, " ") != c.uncertain {
				t.Errorf("%s in %s: before %+v, diff of %q, uncertain %q", c.steps, root, before, changedFiles(d), d.Uncertain)
			}
		}
	}
}

func TestFilesOutsideTheRootStayOutOfTheDiff(t *testing.T) {
	for _, path := range []string{"/p2/a.py", "/p/../a.py", "/p/.claude/worktrees/x/a.py"} {
		events := mustRead(t, tell("/p", path, "clean, read, edit, reject").lines).Events()
		if e := events[len(events)-1]; !e.Diff("uncommitted").Clean || e.Before().Text != "A\nb\n" {
			t.Errorf("%s: %+v, before %+v", path, e.Diff("uncommitted"), e.Before())
		}
	}
}

func TestABackupIsReadOnlyFromTheSessionsHistory(t *testing.T) {
	for name, known := range map[string]bool{"copy@v1": true, "../other/copy@v1": false, "../../private": false, "gone@v1": false} {
		story := tell("/p", "/p/a.py", "edit")
		story.add(fileFields{"type": "file-history-delta", "trackingPath": "a.py", "backup": fileFields{"backupFileName": name, "backupTime": "2026-01-01T00:00:02.5Z"}})
		file := &fstest.MapFile{Data: []byte("a\r\n")}
		s, err := sessions.OpenFS(fstest.MapFS{
			"projects/p/s.jsonl": {Data: story.lines}, "file-history/s/copy@v1": file, "file-history/other/copy@v1": file, "private": file,
		}, "projects/p/s.jsonl", "s.jsonl", sessions.Options{})
		if err != nil {
			t.Fatal(err)
		}
		e, _ := s.Find("PreToolUse:1")
		if got := e.Before(); got.Known() != known || known && got.Text != "a\r\n" {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
