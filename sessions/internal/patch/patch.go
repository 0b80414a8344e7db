// Package patch reads and applies the patches of the apply_patch tool, in which one call edits several files.
package patch

import (
	"regexp"
	"strings"
	"sync"
)

// The lines that a patch stands between.
const (
	Begin = "*** Begin Patch"
	End   = "*** End Patch"
)

// Op is what a patch does to a file, and the start of the line that says so.
type Op string

// The operations.
const (
	Add    Op = "*** Add File: "
	Delete Op = "*** Delete File: "
	Update Op = "*** Update File: "
)

// MoveTo starts the line that gives an updated file a new path.
const MoveTo = "*** Move to: "

// A File is one file's section of a patch.
type File struct {
	Op           Op
	Path, MoveTo string // as written: relative or absolute
	Text         string // the whole section
	body         string // the lines below its paths
}

// A Hunk is one change of an updated file. Old and New both have its lines of context.
type Hunk struct {
	Anchors         []string // lines to find first, such as "def price():" after "@@ "
	Old, New, Added []string
	AtEnd           bool
}

// Parse lists the sections of a patch. It takes a patch that the client would refuse too, since hooks see it first.
func Parse(text string) (files []File) {
	start, body, at := 0, 0, 0
	finish := func() {
		if n := len(files); n > 0 && files[n-1].Text == "" {
			files[n-1].Text, files[n-1].body = text[start:at], text[body:at]
		}
	}
	for line := range strings.Lines(text) {
		var last File
		if len(files) > 0 {
			last = files[len(files)-1]
		}
		marker := strings.TrimSpace(line)
		if last.Op == Update && at > body && line[0] == ' ' { // a line of context, whatever it says
			marker = ""
		}
		target, moves := strings.CutPrefix(marker, MoveTo)
		switch op, path := header(marker); {
		case op != "":
			finish()
			files, start, body = append(files, File{Op: op, Path: path}), at, at+len(line)
		case moves && last.Op == Update && at == body:
			files[len(files)-1].MoveTo, body = target, at+len(line)
		case marker == End:
			finish()
			return files
		}
		at += len(line)
	}
	finish()
	return files
}

func header(line string) (Op, string) {
	for _, op := range [...]Op{Add, Delete, Update} {
		if path, ok := strings.CutPrefix(line, string(op)); ok {
			return op, path
		}
	}
	return "", ""
}

// Wrap makes a patch of sections.
func Wrap(sections string) string {
	return Begin + "\n" + strings.TrimSuffix(sections, "\n") + "\n" + End
}

// Content is the text of an added file.
func (f File) Content() string {
	var text strings.Builder
	for line := range strings.Lines(f.body) {
		if added, ok := strings.CutPrefix(line, "+"); ok {
			text.WriteString(strings.TrimRight(added, "\r\n") + "\n")
		}
	}
	return text.String()
}

// Hunks lists the changes of an updated file.
func (f File) Hunks() (hunks []Hunk) {
	var h Hunk
	finish := func() {
		if len(h.Old)+len(h.New) > 0 {
			hunks, h = append(hunks, h), Hunk{}
		}
	}
	for line := range strings.Lines(f.body) {
		line = strings.TrimRight(line, "\r\n")
		sign, rest := (line + " ")[0], line[min(1, len(line)):]
		switch {
		case strings.HasPrefix(line, "@@"):
			finish()
			if anchor := strings.TrimPrefix(line[2:], " "); anchor != "" {
				h.Anchors = append(h.Anchors, anchor)
			}
		case line == "*** End of File":
			h.AtEnd = true
		case sign == ' ':
			h.Old, h.New = append(h.Old, rest), append(h.New, rest)
		case sign == '-':
			h.Old = append(h.Old, rest)
		case sign == '+':
			h.New, h.Added = append(h.New, rest), append(h.Added, rest)
		}
	}
	finish()
	return hunks
}

var heredoc = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^\s*(?:cd\s+('[^']*'|"[^"]*"|\S+)\s*&&\s*)?` +
		`apply_?patch\s*<<-?\s*['"]?\w+['"]?\s*\n` +
		`(\*\*\* Begin Patch.*\*\*\* End Patch)\s*\n\s*\w+\s*$`)
})

// InCommand finds the patch of a shell line such as `cd docs && apply_patch <<'EOF'`, which the client applies itself.
// dir is the folder that the line changes to, or "".
func InCommand(command string) (text, dir string, ok bool) {
	if !strings.Contains(command, Begin) {
		return "", "", false
	}
	match := heredoc().FindStringSubmatch(command)
	if match == nil {
		return "", "", false
	}
	return match[2], strings.Trim(match[1], `'"`), true
}
