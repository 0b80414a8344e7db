package protocol

import (
	"cmp"
	"errors"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// MaxFile is the size of the largest configuration file that is read.
const MaxFile = 4 << 20

// A Parser reads the text of a configuration file. Its error is a [*jsontree.SyntaxError].
type Parser func(text string) (*jsontree.Node, error)

// Read reads a configuration file.
func (parse Parser) Read(path string) (*jsontree.Node, error) {
	text, err := disk.ReadText(path, MaxFile)
	if err != nil {
		return nil, err
	}
	return parse.Text(path, text)
}

// Text is [Parser.Read] for a text that has been read already.
func (parse Parser) Text(path, text string) (*jsontree.Node, error) {
	root, err := parse(text)
	if bad, ok := errors.AsType[*jsontree.SyntaxError](err); ok {
		return nil, node.Mistake{File: path, Line: bad.Line, Err: errors.New(bad.Text)}
	}
	return root, err
}

// The parsers of the usual formats. JSON must hold an object, and an empty file is an empty one.
var JSON, TOML Parser = parseObject, jsontree.ParseTOML

func parseObject(text string) (*jsontree.Node, error) {
	root, err := jsontree.Parse(cmp.Or(strings.TrimRight(text, " \t\r\n"), "{}"))
	if err == nil && !root.Is(jsontree.Object) {
		return nil, &jsontree.SyntaxError{Line: root.Line, Text: "expected an object, found " + string(root.Kind)}
	}
	return root, err
}

// Respell is the fix for a name that is not among known.
func Respell(name string, known []string) string {
	if meant := display.LikelyName(name, known); meant != "" {
		return "Write `" + meant + "`."
	}
	return "Write one of " + strings.Join(known, ", ") + "."
}
