package testcase

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/respell"
	"github.com/hooktui/hooktui/sessions"
)

// FileCase is a test for the top of a gate file, which is where a script's tests stand.
type FileCase struct {
	// Warnings say how the test differs from the session.
	Warnings []string

	suite  *inline.Suite
	event  *sessions.Event
	hook   string
	reply  string
	said   string // the start of the message to expect, or ""
	input  object
	files  map[string]string
	after  object // what to expect of files
	trials int
}

// maxRuns ends the search for a smaller test, since each trial runs the script.
const maxRuns = 60

// MakeFile finds the test by running the hook in a suite: on the plainest input that gives the decision's reply, and
// with those of the project's past files that this takes. ref names the hook in that suite.
func MakeFile(suite *inline.Suite, ev *sessions.Event, d *replay.Decision, ref string, past *Past) *FileCase {
	c := &FileCase{suite: suite, event: ev, hook: ref}
	reply, said := inline.ReplyOf(d)
	c.reply = cmp.Or(map[string]string{engine.ExpectNone: replay.Allow, replay.Notify: replay.Warn}[reply], reply)
	if reply != engine.ExpectError && reply != replay.Allow && reply != replay.Rewrite {
		c.said = steadyPart(said)
	}
	forms := inputsOf(ev)
	found := c.search(forms, past)
	if !found && c.said != "" {
		c.said, c.trials = "", 0 // its message may differ from run to run
		found = c.search(forms, past)
	}
	if found {
		c.expectWritten(d.Run, forms)
		return c
	}
	c.input, c.files = forms[len(forms)-1], past.Edited(ev)
	c.Warnings = append(c.Warnings, "this test fails on today's project, so the hook depends on something that a "+
		"test does not hold, such as git's history, a file that did not exist yet, or its own state: "+
		c.run(c.input, c.files).Reason)
	return c
}

// steadyStart is the start of a message, up to what may change from run to run: a number or a path.
var steadyStart = regexp.MustCompile(`^[^\n\d/\\]{1,60}`)

func steadyPart(message string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	start := steadyStart.FindString(line)
	if cut := strings.LastIndexByte(start, ' '); cut > 0 && start != line {
		start = start[:cut]
	}
	return strings.TrimSpace(start)
}

// inputsOf are the ways to write an event, the easiest to read first. The last is its payload.
func inputsOf(ev *sessions.Event) (forms []object) {
	payload := object(pyjson.Fields(ev.Payload())).
		without("transcript_path", "agent_transcript_path", "session_id", "tool_use_id", "prompt_id")
	head := object{}.with("event", text(ev.Name))
	if ev.Field("cwd") == ev.Root() {
		payload = payload.without("cwd")
	}
	switch call := ev.Call(); {
	case call != nil:
		head = head.with("tool", text(ev.Tool))
		short := shorthand(ev, call)
		if short == nil {
			short = payload.only("tool_input")
		} else if name, inside := nameIn(ev, call.Path); inside {
			short = slices.Concat(object{}.with("file", text(name)), short.without("file"))
		}
		forms = append(forms, slices.Concat(head, short, payload.only("cwd", "error")))
	case ev.Name == sessions.UserPromptSubmit:
		forms = append(forms, slices.Concat(head, payload.only("prompt", "cwd")))
	}
	return append(forms, object{}.with("payload", payload.json()))
}

// search tries the cheapest tests first, and keeps the first that passes.
func (c *FileCase) search(forms []object, past *Past) bool {
	passes := func(input object, files map[string]string) bool {
		ok := c.trials < maxRuns && c.run(input, files).Status == inline.Pass
		if ok {
			c.input, c.files = input, files
		}
		return ok
	}
	edited := past.Edited(c.event)
	if slices.ContainsFunc(forms, func(input object) bool { return passes(input, edited) }) {
		return true
	}
	whole, all := forms[len(forms)-1], past.Changed()
	maps.Copy(all, edited)
	if len(all) == len(edited) || !passes(whole, all) {
		withHistory := func(lines [][]byte) bool { return passes(whole.with("transcript", list(lines)), all) }
		lines, ok := tail(c.event.Transcript(), nil, withHistory)
		if !ok {
			return false
		}
		least(lines, func(fewer [][]byte) bool { return len(fewer) > 0 && withHistory(fewer) })
	}
	least(slices.Sorted(maps.Keys(all)), func(names []string) bool {
		fewer := maps.Clone(edited)
		for _, name := range names {
			fewer[name] = all[name]
		}
		return passes(c.input, fewer)
	})
	passes(forms[0].with("transcript", c.input.get("transcript")), c.files)
	return true
}

// run runs a test as `hooktui test` would, from its text.
func (c *FileCase) run(input object, files map[string]string) inline.Result {
	c.trials++
	return runText(c.suite, fileHead+item(c.test(input, files)))
}

func runText(suite *inline.Suite, source string) inline.Result {
	file, err := gatefile.ParseFile("the test", source)
	var prepared *inline.Case
	if err == nil {
		prepared, err = suite.Prepare(file.Tests[0])
	}
	if err != nil {
		return inline.Result{Status: inline.Error, Reason: err.Error()}
	}
	return suite.Run(context.Background(), prepared)
}

const fileHead = "version: 1\ntests:\n"

// test is the whole test as JSON, with no path of the recording's machine in the project.
func (c *FileCase) test(input object, files map[string]string) object {
	var laid, after []byte
	if len(c.after) > 0 {
		after = c.after.json()
	}
	if len(files) > 0 {
		laid, _ = json.Marshal(files) // it holds only text
	}
	expect := text(c.reply)
	if c.said != "" {
		expect = object{}.with(c.reply, text(regexp.QuoteMeta(c.said))).json()
	}
	return object{}.with("hook", text(c.hook)).with("input", portable(c.event, input.json())).
		with("files", portable(c.event, laid)).with("expect", expect).with("files_after", portable(c.event, after))
}

// portable puts the mark for the project in place of the session's root, in a JSON text.
func portable(ev *sessions.Event, raw []byte) []byte {
	quoted := text(strings.TrimSuffix(ev.Root(), "/"))
	root := string(quoted[1 : len(quoted)-1])
	if raw == nil || root == "" {
		return raw
	}
	path := regexp.MustCompile(`(^|[^\w./-]|\\[nt])` + regexp.QuoteMeta(root) + `([^\w.-])`)
	mark := []byte("${1}" + engine.ProjectMark + "${2}")
	return path.ReplaceAll(path.ReplaceAll(raw, mark), mark) // in "/r:/r/bin", one match takes the colon from the next
}

func item(test object) string {
	var members strings.Builder
	for _, f := range test {
		members.WriteString(yamlMember("    ", f.Key+":", f.Value))
	}
	return "  - " + members.String()[len("    "):]
}

// File writes a whole gate file with the test, after mask has had its JSON. Given spellings of the event's command, it
// has a test for each of those too.
func (c *FileCase) File(mask func([]byte) []byte, spellings []respell.Attempt) string {
	masked := func(test object) string { return item(pyjson.Fields(mask(test.json()))) }
	plain := c.test(c.input, c.files)
	if said := text(c.said); string(mask(said)) != string(said) {
		c.said = ""
	}
	tests := masked(c.test(c.input, c.files))
	if tests != item(plain) && runText(c.suite, fileHead+tests).Status != inline.Pass &&
		runText(c.suite, fileHead+item(plain)).Status == inline.Pass {
		c.Warnings = append(c.Warnings, "masking makes this test fail; put made-up values in place of the masks")
	}
	c.said, c.after = "", nil // a mended guard may give another reason
	for _, s := range spellings {
		id := object{}.with("id", text(fmt.Sprintf("event %s, %s", c.event.ID(), s.How)))
		tests += masked(slices.Concat(id, c.test(withCommand(c.input, s.Command), c.files)))
	}
	comments := fmt.Sprintf("  # From event %s, a %s.\n", c.event.ID(), display.Line(c.event.Name))
	for _, warning := range c.Warnings {
		var shown string
		_ = json.Unmarshal(mask(text(warning)), &shown) // it is a JSON string
		comments += "  # Warning: " + display.Line(shown) + ".\n"
	}
	return fileHead + comments + tests
}

// withCommand replaces the command of an input, in whichever form that has it.
func withCommand(o object, command string) object {
	o = slices.Clone(o)
	for i, f := range o {
		switch f.Key {
		case "command":
			o[i].Value = text(command)
		case "payload", "tool_input":
			o[i].Value = withCommand(pyjson.Fields(f.Value), command).json()
		}
	}
	return o
}
