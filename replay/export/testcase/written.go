package testcase

import (
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/outcome"
)

// maxWritten is how many of a run's files a test expects.
const maxWritten = 10

// expectWritten makes the test expect what a run did to the project's files, and warns of those that it cannot expect.
// Such a file is given as the run found it, since today's will change.
func (c *FileCase) expectWritten(run *replay.Run, forms []object) {
	var dropped []string
	for i, change := range outcome.Written(run) {
		name, inside := strings.CutPrefix(change.Path, run.Prefix)
		if !inside || i >= maxWritten || !c.expectChange(name, change, forms) {
			dropped = append(dropped, name)
		}
	}
	if len(dropped) > maxWritten {
		dropped = append(dropped[:maxWritten], "others")
	}
	if dropped != nil {
		c.Warnings = append(c.Warnings, "this test does not check what the hook wrote in "+strings.Join(dropped, ", ")+
			"; add `files_after: {PATH: {has: REGEX}}` for a file that matters")
	}
}

// expectChange adds one file to the test, if the test then passes with its own input or with a fuller form of it.
func (c *FileCase) expectChange(name string, change checkout.Change, forms []object) bool {
	if change.TooLarge || !fits(change.Before) || !fits(change.After) || !outcome.Repeatable(change) {
		return false
	}
	files, earlier := map[string]string{}, c.after
	maps.Copy(files, c.files)
	if !change.Created {
		files[name] = change.Before
	}
	state := text(change.After)
	if change.Deleted {
		state = []byte(`{"exists":false}`)
	}
	c.after = c.after.with(name, state)
	for _, input := range []object{c.input, forms[len(forms)-1].with("transcript", c.input.get("transcript"))} {
		if c.run(input, files).Status == inline.Pass {
			c.input, c.files = input, files
			return true
		}
	}
	c.after = earlier
	return false
}

// fits reports whether a test can hold a file's text.
func fits(text string) bool {
	return len(text) <= maxFile && utf8.ValidString(text) && !strings.Contains(text, "\x00")
}
