package linediff

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A File is two versions of one file.
type File struct {
	Path             string // relative to the repository, with slashes
	Before, After    string
	Created, Deleted bool
}

// Patch is what plain git diff prints for a file of mode 644: "" if nothing changed.
func Patch(f File) string {
	if f.Before == f.After && !f.Created && !f.Deleted {
		return ""
	}
	var w strings.Builder
	from, to := quote("a/"+f.Path), quote("b/"+f.Path)
	fmt.Fprintf(&w, "diff --git %s %s\n", from, to)
	switch {
	case f.Created:
		from = "/dev/null"
		fmt.Fprintf(&w, "new file mode 100644\nindex 0000000..%s\n", blobID(f.After))
	case f.Deleted:
		to = "/dev/null"
		fmt.Fprintf(&w, "deleted file mode 100644\nindex %s..0000000\n", blobID(f.Before))
	default:
		fmt.Fprintf(&w, "index %s..%s 100644\n", blobID(f.Before), blobID(f.After))
	}
	switch {
	case binary(f.Before) || binary(f.After):
		fmt.Fprintf(&w, "Binary files %s and %s differ\n", from, to)
	case f.Before != f.After:
		fmt.Fprintf(&w, "--- %s\n+++ %s\n", label(from), label(to))
		for _, h := range Hunks(f.Before, f.After, 3) {
			h.Write(&w)
		}
	}
	return w.String()
}

// Header is the hunk's "@@" line, with its heading and no line end.
func (h Hunk) Header() string {
	header := "@@ -" + span(h.OldStart, h.OldLines) + " +" + span(h.NewStart, h.NewLines) + " @@"
	if h.Heading == "" {
		return header
	}
	return header + " " + h.Heading
}

func span(start, lines int) string {
	if lines == 1 {
		return strconv.Itoa(start)
	}
	return strconv.Itoa(start) + "," + strconv.Itoa(lines)
}

// Write adds the hunk as a patch has it.
func (h Hunk) Write(w *strings.Builder) {
	w.WriteString(h.Header())
	w.WriteByte('\n')
	for _, line := range h.Lines {
		w.WriteByte(line.Op)
		w.WriteString(line.Text)
		w.WriteByte('\n')
		if line.NoNewline {
			w.WriteString("\\ No newline at end of file\n")
		}
	}
}

// blobID is the abbreviated name that git gives to a text.
func blobID(text string) string {
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00", len(text))
	io.WriteString(h, text)
	return hex.EncodeToString(h.Sum(nil))[:7]
}

// binary is git's test: a NUL in the first 8000 bytes.
func binary(text string) bool { return strings.IndexByte(text[:min(len(text), 8000)], 0) >= 0 }

// label ends a name that holds a space with a tab, as git does for the sake of patch(1).
func label(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

// quote writes a path as a C string if it holds a quote, a backslash or anything but printable ASCII.
func quote(path string) string {
	var w strings.Builder
	for _, c := range []byte(path) {
		if i := strings.IndexByte("\a\b\t\n\v\f\r\"\\", c); i >= 0 {
			w.WriteByte('\\')
			w.WriteByte(`abtnvfr"\`[i])
		} else if c < ' ' || c > '~' {
			fmt.Fprintf(&w, `\%03o`, c)
		} else {
			w.WriteByte(c)
		}
	}
	if w.Len() == len(path) {
		return path
	}
	return `"` + w.String() + `"`
}
