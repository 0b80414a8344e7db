package toolcall

import (
	"path"
	"strings"

	"github.com/hooktui/hooktui/sessions/internal/patch"
)

// PatchTool is the tool whose input is a patch, in its command.
const PatchTool = "apply_patch"

// A File is one file that a patch changes. A file that it moves makes two: first the old path, then the new.
type File struct {
	Path string // as written
	Kind Kind   // Write for a file that is added or deleted, and otherwise Edit
}

func patchFiles(text string) (files []File) {
	for _, f := range patch.Parse(text) {
		files = append(files, File{strings.Clone(f.Path), sectionKind(f)})
		if f.MoveTo != "" {
			files = append(files, File{strings.Clone(f.MoveTo), Edit})
		}
	}
	return files
}

func sectionKind(f patch.File) Kind {
	if f.Op == patch.Update {
		return Edit
	}
	return Write
}

// patchKind is Patch for a whole patch. One file's share of it also has a file_path, and is an Edit or a Write.
func (in *Input) patchKind() Kind {
	sections := patch.Parse(in.Command.Str())
	switch {
	case len(sections) == 0:
		return Untyped
	case len(sections) == 1 && in.FilePath.IsString():
		return sectionKind(sections[0])
	}
	return Patch
}

// Resolve is the absolute path of a name in dir, on the system that the transcript is from.
func Resolve(dir, name string) string {
	onWindows := func(path string) bool { return len(path) > 2 && path[1] == ':' }
	switch {
	case name == "":
		return dir
	case onWindows(name):
		return name
	case onWindows(dir):
		return strings.ReplaceAll(path.Join(strings.ReplaceAll(dir+"/"+name, `\`, "/")), "/", `\`)
	case path.IsAbs(name):
		return path.Clean(name)
	}
	return path.Join(dir, name)
}
