package toolcall

import (
	"strings"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
)

// A Summary is what is kept of a tool call, so that most questions about it need no decoding.
type Summary struct {
	ID, Name    string
	Target      string // the path of a call that has one, else the start of its main argument
	Files       []File // of a Patch
	Kind        Kind
	HasPath     bool
	NoEdits     bool // a MultiEdit with an empty list
	FromNothing bool // an Edit whose old_string is empty
	Detached    bool // run_in_background
	Untyped     bool // a Task that names no subagent_type
}

// Path is the file that the call names, if it is a typed call of a file tool.
func (u *Summary) Path() string {
	if u.HasPath {
		return u.Target
	}
	return ""
}

// Label is Target, with a path below root made relative to it: "src/a.py" for "/shop/src/a.py" in "/shop".
func (u *Summary) Label(root string) string {
	if u.HasPath {
		return relative(u.Target, root)
	}
	if len(u.Files) == 0 {
		return u.Target
	}
	names := make([]string, len(u.Files))
	for i, f := range u.Files {
		names[i] = relative(f.Path, root)
	}
	return Label(strings.Join(names, ", "))
}

func relative(path, root string) string {
	rest, below := strings.CutPrefix(path, root)
	if below && root != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return path
}

// Summarize sums up a call to the named tool.
func Summarize(id, tool string, input rawjson.Value) Summary {
	in := ReadInput(input)
	u := Summary{ID: id, Name: tool, Kind: in.Kind(tool)}
	u.NoEdits = u.Kind == MultiEdit && !in.Edits.Truthy()
	u.FromNothing = u.Kind == Edit && !in.Old.Truthy()
	u.Detached = (u.Kind == Bash || u.Kind == Task) && in.Background.True()
	u.Untyped = u.Kind == Task && !in.SubagentType.Truthy()
	if path := in.Path(u.Kind); path != nil {
		u.Target, u.HasPath = path.Str(), true
	} else if u.Kind == Patch {
		u.Files = patchFiles(in.Command.Str())
	} else {
		main := either(in.Command, in.lookup, in.Skill, in.Subject, in.Description,
			in.FilePath, in.ScriptPath, in.firstText)
		u.Target = Label(main.Head(2 * LabelBytes))
	}
	return u
}

// LabelBytes is the most that a [Label] keeps of a text.
const LabelBytes = 100

// Label is the start of a text's first line, for a list row. An ellipsis shows that there is more.
func Label(text string) string {
	line, rest, _ := strings.Cut(py.Strip(text), "\n")
	if len(line) > LabelBytes {
		end := LabelBytes
		for end > 0 && !utf8.RuneStart(line[end]) {
			end--
		}
		line, rest = line[:end], line[end:]
	}
	if rest != "" {
		return py.RStrip(line) + "…"
	}
	return strings.Clone(line)
}
