package stage

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// A move says that what was under one folder is under another in the box.
type move struct{ from, to string }

// apply also reads a path of Windows, such as C:\work\src\a.py. The rest of a path is kept as it is spelled.
func (m move) apply(path string) (string, bool) {
	from := m.from
	if strings.Contains(from, `\`) || len(from) > 1 && from[1] == ':' {
		from, path = strings.ReplaceAll(from, `\`, "/"), strings.ReplaceAll(path, `\`, "/")
		if len(path) >= len(from) && strings.EqualFold(path[:len(from)], from) {
			from = path[:len(from)]
		}
	}
	from = strings.TrimSuffix(from, "/")
	rest, ok := strings.CutPrefix(path, from)
	return m.to + rest, ok && from != "" && (rest == "" || rest[0] == '/')
}

// moves lists where the project is in the box: as the session knew it, and as it is called today.
func (s *Stage) moves() []move {
	moves := []move{{s.event.Root(), s.Root()}, {s.copy.At(), s.box.Dir()}}
	if s.options.Session == nil || s.event.Root() == "" {
		moves[0].from = s.options.Project
	}
	for _, folder := range append([]string{s.options.Project}, s.options.Aliases...) {
		moves = append(moves, move{folder, s.Today()})
	}
	return moves
}

// Today is where the folder that was given as the project is in the box. That is [Stage.Root], unless the session
// began in a sub-folder of it.
func (s *Stage) Today() string { return filepath.Join(s.box.Dir(), s.copy.OwnPrefix()) }

// Path is where a path of the session, or of today's project, is in the box. Mostly that is the same path.
func (s *Stage) Path(path string) string {
	if disk.Holds(s.box.Dir(), path) {
		return path
	}
	home, _ := os.UserHomeDir() // it stays where it is, even if a session began there
	for _, m := range s.moves() {
		moved, ok := m.apply(path)
		if ok && (!disk.Holds(m.from, home) || m.from == s.options.Project) {
			return moved
		}
	}
	return path
}

// Unstage rewrites JSON that a hook made, so that it names the session's files where it names a temporary folder of the
// stage. Otherwise a prompt that holds the transcript's path would differ from one replay to the next.
func (s *Stage) Unstage(text []byte) []byte {
	main := cmp.Or(s.event.Field("transcript_path"), s.event.SessionTranscript().Path(), "transcript.jsonl")
	var back []move
	if folder := s.transcripts.root.Name(); s.box.Path(folder) == folder {
		back = append(back, move{s.transcripts.main, main}, move{folder, filepath.Dir(main)})
	}
	if root := s.moves()[0].from; s.box.Dir() == s.copy.Top() && root != "" {
		back = append(back, move{s.Root(), root})
	}
	inString := func(path string) []byte {
		quoted := node.Text(path).JSON()
		return []byte(quoted[1 : len(quoted)-1])
	}
	for _, m := range back {
		text = bytes.ReplaceAll(text, inString(m.from), inString(m.to))
	}
	return text
}

var absolutePath = regexp.MustCompile(`(^|[\s"'=:(<>;&|])/[^\s"':;&|)<>]*`)

// HookPath is [Stage.Path] for a path that a hook's settings name. The hooks' files outside the project and the user's
// programs stay where they are, even if the session began in ~/hooks or /usr.
func (s *Stage) HookPath(path string) string {
	isOwn := slices.ContainsFunc(s.options.Outside, func(own string) bool { return disk.Holds(own, path) })
	isProgram := slices.Contains(filepath.SplitList(os.Getenv("PATH")), filepath.Dir(path))
	if (isOwn || isProgram) && !disk.Holds(s.options.Project, path) && disk.Exists(path) {
		return path
	}
	return s.Path(path)
}

// Line is [Stage.HookPath] for each absolute path in a hook's line of shell.
func (s *Stage) Line(text string) string { return movePaths(text, s.HookPath) }

func movePaths(line string, move func(string) string) string {
	return absolutePath.ReplaceAllStringFunc(line, func(match string) string {
		start := strings.IndexByte(match, '/')
		return match[:start] + move(match[start:])
	})
}

// Payload is a hook's stdin for the box. It names the cut transcripts. Where the copy cannot stand at the recorded
// path, it names the copy's files. All else is kept byte for byte, as is a text that is no JSON object.
func (s *Stage) Payload(payload []byte) string {
	text := string(payload)
	root, err := jsontree.Parse(text)
	if err != nil || !root.Is(jsontree.Object) || len(root.Items) == 0 {
		return text
	}
	main := s.box.Path(s.transcripts.main)
	moved := s.moves()[0].from != s.Root()
	quote := func(text string) string { return string(node.Text(text).JSON()) }
	var rewrite func(n *jsontree.Node)
	rewrite = func(n *jsontree.Node) {
		for _, item := range slices.Backward(n.Items) {
			value := item.Str()
			switch {
			case !item.Is(jsontree.String):
				rewrite(item)
			case n == root && item.Key == "transcript_path":
				value = main
			case n == root && item.Key == "agent_transcript_path":
				value = s.box.Path(s.transcripts.own)
			case moved && item.Key == "command":
				value = movePaths(value, s.Path)
			case moved && !strings.Contains(value, "\n"):
				value = s.Path(value)
			}
			if value != item.Str() {
				text = text[:item.Start] + quote(value) + text[item.End:]
			}
		}
	}
	rewrite(root)
	if root.Get("transcript_path") != nil {
		return text
	}
	member := `"transcript_path":` + quote(main) // a transcript that was read from a stream has none
	if id := root.Items[0]; id.Key == "session_id" {
		return text[:id.End] + "," + member + text[id.End:]
	}
	return strings.Replace(text, "{", "{"+member+",", 1)
}
