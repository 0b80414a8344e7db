package contexts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

type object = fixture.Object

func subject(t *testing.T, payload string, in sessions.Inputs) *Subject {
	t.Helper()
	ev, err := sessions.NewEvent([]byte(payload), in)
	if err != nil {
		t.Fatal(err)
	}
	return &Subject{Event: ev}
}

func edit(t *testing.T, file, old, text string) *Subject {
	return subject(t, fixture.Payload("PreToolUse", "Edit", object{"file_path": file, "old_string": old, "new_string": text}), sessions.Inputs{})
}

func write(t *testing.T, event, text string, before *string) *Subject {
	var in sessions.Inputs
	if before != nil {
		in.Before = func() sessions.Input { return sessions.Input{Text: *before, Origin: sessions.Rebuilt} }
	}
	return subject(t, fixture.Payload(event, "Write", object{"file_path": "/r/a.py", "content": text}), in)
}

func fixed(tag, text string, required bool) Context {
	return Fixed{Slot{Tag: tag, Required: required}, Content{Text: text}}
}

func TestApplyClipsThenNormalisesThenEscapes(t *testing.T) {
	a := ApplyContexts(Prompt{}, nil, []Context{fixed("a", "    <a>é\n    xyz", false), fixed("b", strings.Repeat(" ", 17), false), fixed("c", " ", false)}, 14)
	if want := "<a>\n&lt;a&gt;é\nx…(+2ch)\n</a>\n\n<b>\n…(+3ch)\n</b>"; a.Prompt.String() != want {
		t.Errorf("got %q, want %q", a.Prompt, want)
	}
	if b := a.Blocks[0]; b.Chars != 16 || b.Clipped != 2 || len(b.Clips) != 1 || b.Clips[0] != (Clip{"…(+2ch)", "yz"}) {
		t.Errorf("block = %+v", b)
	}
	if a.Blocks[2].Status != BlockEmpty || a.Stopped {
		t.Errorf("a blank optional block is %s, stopped %v", a.Blocks[2].Status, a.Stopped)
	}
}

func TestApplyStopsAtABlankRequiredContext(t *testing.T) {
	a := ApplyContexts(Prompt{}, nil, []Context{fixed("a", strings.Repeat(" ", 30), true), fixed("b", "x", false)}, 10)
	if !a.Stopped || len(a.Blocks) != 1 {
		t.Errorf("got %+v", a)
	}
}

func TestAnOwnEditContextKeepsItsPlaceWhateverItsTag(t *testing.T) {
	own := NewAfterEdit()
	own.Tag = "next"
	a := ApplyContexts(Prompt{}, edit(t, "a.txt", "  a\n  b", "c"), WithDefaults([]Context{own}), DefaultMaxLen)
	if want := "<next>\nc\n</next>\n\n<before_edit>\na\nb\n</before_edit>"; a.Prompt.String() != want {
		t.Errorf("got %q", a.Prompt)
	}
}

func TestIntroduced(t *testing.T) {
	prints, comments := NewIntroduced(astdiff.Pattern("print($$$)")), NewIntroduced(astdiff.Kinds(astdiff.CommentTypes()...))
	multi := subject(t, fixture.Payload("PostToolUse", "MultiEdit", object{"file_path": "a.py", "edits": []object{
		{"old_string": "print(1)", "new_string": "x"}, {"old_string": "y", "new_string": "print(1)\nprint(2)"}}}), sessions.Inputs{})
	notebook := subject(t, fixture.Payload("PreToolUse", "NotebookEdit", object{"notebook_path": "a.py", "new_source": "print(1)"}), sessions.Inputs{})
	for name, c := range map[string]struct {
		context       Context
		subject       *Subject
		want, unknown string
	}{
		"a set, not a multiset":       {prints, edit(t, "a.py", "print(x)", "print(x)\nprint(x)\nprint(y)\nprint(y)"), "print(y)\nprint(y)", ""},
		"only runs are squashed":      {prints, edit(t, "a.PY", "print(a, b)", "print(a,\n   b)\nprint(a,b)"), "print(a,b)", ""},
		"nested, outer first":         {prints, edit(t, "a.py", "", "print(print(1))"), "print(print(1))\nprint(1)", ""},
		"a Rust doc comment":          {comments, edit(t, "a.rs", "", "/// a\n// b\nfn f() {}"), "/// a\n\n// b", ""},
		"a MultiEdit is one text":     {prints, multi, "print(2)", ""},
		"a new file":                  {prints, write(t, "PreToolUse", "print(1)", new("")), "print(1)", ""},
		"a Write that has landed":     {prints, write(t, "PostToolUse", "print(1)", new("")), "", ""},
		"a notebook":                  {prints, notebook, "", ""},
		"no language":                 {prints, edit(t, "a.toml", "", "print(1)"), "", ""},
		"no grammar of ours":          {prints, edit(t, "a.dart", "", "print(1)"), "", Unsupported},
		"an unknown pre-image":        {prints, write(t, "PreToolUse", "print(1)", nil), "", MissingInput},
		"unknown, but nothing to add": {prints, write(t, "PreToolUse", "x = 1", nil), "", ""},
	} {
		content, err := c.context.Content(c.subject)
		reason := ""
		if err != nil {
			reason = AsUnknown(err).Reason
		}
		if content.Text != c.want || reason != c.unknown {
			t.Errorf("%s: got %q, %v; want %q, %q", name, content.Text, err, c.want, c.unknown)
		}
	}
}

func TestIntroducedReportsWhatKeepDroppedAndWhatWasThere(t *testing.T) {
	c := NewIntroduced(astdiff.Pattern("print($$$)"))
	c.Keep = func(_ *Subject, text string) (bool, error) { return text != "print(2)", nil }
	content, _ := c.Content(edit(t, "a.py", "print(1)", "print(1)\nprint(2)\nprint(3)"))
	var got []string
	for _, m := range content.Constructs {
		got = append(got, fmt.Sprint(m.Line, " ", m.Status))
	}
	if want := "1 existing, 2 dropped, 3 introduced"; strings.Join(got, ", ") != want || content.Text != "print(3)" {
		t.Errorf("got %v and %q", got, content.Text)
	}
}

func TestUserMessages(t *testing.T) {
	meta := fixture.User("a skill's body")
	meta["isMeta"] = true
	data := fixture.Transcript(fixture.User("one"), meta, fixture.User("two"), fixture.User("one"), fixture.User(" abcdefgh"))
	s := subject(t, `{"hook_event_name":"Stop"}`, sessions.Inputs{Transcript: func() sessions.Transcript { return sessions.ParseTranscript("", data) }})
	for last, want := range map[int]string{
		0: "[first]\none",
		2: "[first]\none\n\n[recent -2]\none\n\n[recent -1]\n abcd…(+4ch)",
		9: "[first]\none\n\n[recent -3]\ntwo\n\n[recent -2]\none\n\n[recent -1]\n abcd…(+4ch)",
	} {
		if content, _ := (UserMessages{Last: last, PerMessage: 5}).Content(s); content.Text != want {
			t.Errorf("last=%d: got %q, want %q", last, content.Text, want)
		}
	}
	for maxLen, markers := range map[int]int{100: 1, 20: 1, 54: 1} {
		b := ApplyContexts(Prompt{}, s, []Context{UserMessages{Slot{Tag: "u"}, 2, 5}}, maxLen).Blocks[0]
		if len(b.Clips) != markers || !strings.HasSuffix(b.Text, b.Clips[0].Marker) {
			t.Errorf("at %d the clips are %v in %q", maxLen, b.Clips, b.Text)
		}
	}
}

func workflow(t *testing.T, script string) string {
	content, err := NewWorkflowScriptSource().Content(subject(t, fixture.Payload("PreToolUse", "Workflow", object{"script": script}), sessions.Inputs{}))
	if err != nil {
		t.Fatal(err)
	}
	return content.Text
}

func TestWorkflowScriptSource(t *testing.T) {
	const lead = "excerpts around every model pin in this script (a stage not quoted here carries no pin):\n"
	script := "a({model: cfg.m})\nsubmodel: 'x'\nModel: 'x'\n\"model\": \"x\"\n $model : `y`\nmodel:\n'z'"
	if got, want := workflow(t, script), lead+"  a({model: cfg.m})\n   $model : `y`\n\n"+script; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := workflow(t, ""); got != lead+"  (none)\n\n" {
		t.Errorf("an empty script gives %q", got)
	}
	if got := workflow(t, strings.Repeat("é", 14000)); strings.Contains(got, "truncated") {
		t.Error("a script at the cap was truncated")
	}
	want := "\n\n" + strings.Repeat("é", 10500) + "\n… [script truncated: 14,001 chars total; every model pin is quoted above] …\n" + strings.Repeat("é", 3500)
	if got := workflow(t, strings.Repeat("é", 14001)); !strings.HasSuffix(got, want) {
		t.Error("a script past the cap is not its head, the marker and its tail")
	}
}

func TestWorkflowScriptSourceWithMorePinsThanFit(t *testing.T) {
	// Lines of 99 characters: 20 of them and their 19 separators make 1,999.
	got := workflow(t, strings.Repeat("model: 'x' "+strings.Repeat("/", 88)+"\n", 150))
	for _, want := range []string{
		"excerpts around the first model pins in this script (+130 more noted below; a stage not quoted here is NOT necessarily unpinned):\n",
		"\n  … [+130 more model pins not excerpted]\n\n",
		"\n… [script truncated: 15,000 chars total; 20 of 150 model pins quoted above] …\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("lacks %q", want)
		}
	}
}

func TestAScriptPathThatNothingHoldsIsUnknown(t *testing.T) {
	s := subject(t, fixture.Payload("PreToolUse", "Workflow", object{"scriptPath": "/r/w.js"}), sessions.Inputs{})
	if _, err := NewWorkflowScriptSource().Content(s); AsUnknown(err) == nil {
		t.Errorf("error = %v", err)
	}
	s.Around = scriptOnDisk("a\r\nb\rc")
	if content, _ := NewWorkflowScriptSource().Content(s); !strings.HasSuffix(content.Text, "\n\na\nb\nc") || content.Origin != sessions.Disk {
		t.Errorf("got %+v", content)
	}
}

type scriptOnDisk string

func (text scriptOnDisk) ReadScript(string) sessions.Input {
	return sessions.Input{Text: string(text), Origin: sessions.Disk}
}

func (scriptOnDisk) SkipsLongScripts() bool { return false }
