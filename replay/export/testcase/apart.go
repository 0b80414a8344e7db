package testcase

import (
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/sessions"
)

// File writes a whole gate file with the test at its top, and warns if the test fails in the suite. mask is what the
// input has been through.
func (c *Case) File(suite *inline.Suite, mask func([]byte) []byte) string {
	input := object(pyjson.Fields(c.Input))
	test := object{}.with("hook", text(c.original.Hook.Name)).with("input", c.Input)
	// In an inline test a Write finds no file, unless it is given one. Here it would find today's.
	name, inside := nameIn(c.event, c.event.Path())
	if inside && c.event.Kind() == sessions.KindWrite && pyjson.Fields(input.get("file")) == nil {
		test = test.with("files", mask(object{}.with(name, text("")).json()))
	}
	written := item(test.with("expect", text(c.expectation())))
	if r := runText(suite, fileHead+written); r.Status != inline.Pass {
		reason, _ := unquote(mask(text(r.Reason)))
		c.Warnings = append(c.Warnings, "this test fails on today's project: "+reason)
	}
	return fileHead + c.comments("  ") + written
}
