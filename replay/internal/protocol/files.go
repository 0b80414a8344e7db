package protocol

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// MaxFile is the size of the largest configuration file that is read.
const MaxFile = 4 << 20

// ReadJSON reads a file that must hold an object. An empty file is an empty object.
func ReadJSON(path string) (*jsontree.Node, error) {
	text, err := disk.ReadText(path, MaxFile)
	if err != nil {
		return nil, err
	}
	return ParseJSON(path, text)
}

// ParseJSON is [ReadJSON] for a file's text.
func ParseJSON(path, text string) (*jsontree.Node, error) {
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	root, err := jsontree.Parse(text)
	if bad, ok := errors.AsType[*jsontree.SyntaxError](err); ok {
		return nil, node.Mistake{File: path, Line: bad.Line, Err: errors.New("not valid JSON: " + bad.Text)}
	}
	if !root.Is(jsontree.Object) {
		err := fmt.Errorf(`expected an object with "hooks", found %s`, root.Kind)
		return nil, node.Mistake{File: path, Line: root.Line, Err: err}
	}
	return root, nil
}

// Respell is the fix for a name that is not among known.
func Respell(name string, known []string) string {
	if meant := display.LikelyName(name, known); meant != "" {
		return "Write `" + meant + "`."
	}
	return "Write one of " + strings.Join(known, ", ") + "."
}
