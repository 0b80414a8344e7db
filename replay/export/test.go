package export

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/export/testcase"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/settings"
)

func (j *job) test() (string, error) {
	h := j.Decision.Hook
	if h.Standalone || j.Escaped != nil {
		return j.fileTest()
	}
	c, err := testcase.Make(j.Event, j.Decision, testcase.Options{
		Upstream: j.Engine.Options().Upstream, Project: disk.Absolute(j.Today), Apart: j.Runnable,
	})
	if err != nil {
		return "", err
	}
	j.masker.LearnJSON(c.Input)
	c.Rewrite(j.maskedJSON(c.Input))
	if j.Runnable {
		return j.testApart(c)
	}
	source, err := j.Setup.Text(h.Source.File)
	if err != nil {
		return "", err
	}
	snippet := c.Snippet(source)
	j.Document.Text, j.Warnings = snippet.Text, c.Warnings
	j.Notes = append(j.Notes, fmt.Sprintf("paste it %s in %s", snippet.Where, h.Source.File))
	return ".test" + snippet.Extension, nil
}

// testApart writes what would be an inline test as a gate file of its own.
func (j *job) testApart(c *testcase.Case) (string, error) {
	today, err := replay.OpenProject(j.Today)
	if err != nil {
		return "", err
	}
	suite := inline.NewSuite(j.Engine.Hooks(), today, j.Sandbox(), inline.Options{Upstream: c.Upstream})
	defer suite.Close()
	j.Document.Text = c.File(suite, j.maskedJSON)
	j.Warnings, j.TestFile, j.TestNeeds = c.Warnings, true, j.Setup.Hooks
	return ".test.yaml", nil
}

// fileTest writes a gate file with a test at its top. It runs the hook some more times, to find the least that will do.
func (j *job) fileTest() (string, error) {
	d, o := j.Decision, j.Engine.Options()
	switch {
	case d.Hook.RanElsewhere:
		return "", fmt.Errorf("a test of %s must run it, and a bundle's own command is never run: "+
			"name your hooks with --hooks, and pass --run-commands", d.Hook.Name)
	case j.Escaped != nil && d.Outcome == replay.Unknown: // trying the spellings showed that it blocks
		d = &replay.Decision{Hook: d.Hook, Outcome: replay.Fired, Action: replay.Block}
	case d.Outcome == replay.Unknown && d.Run == nil && j.runsAgain():
		return "", fmt.Errorf("a test of %s expects what it replies today, so it must run first: "+
			"pass --run-commands, or press x in the debugger", d.Hook.Name)
	case d.Outcome == replay.Skipped && d.Reason == replay.ReasonDisabled:
		return "", fmt.Errorf("there is no reply of %s to expect, since the client would not run it; "+
			"if it only lacks trust, use `hooktui export --format test`", d.Hook.Name)
	case d.Outcome == replay.Unknown:
		return "", fmt.Errorf("there is no reply of %s to expect: %s", d.Hook.Name, d.Detail)
	}
	today, err := replay.OpenProject(j.Today)
	if err != nil {
		return "", err
	}
	var past *testcase.Past
	if j.runsAgain() {
		project := cmp.Or(o.Machine.Project, &replay.Project{}).Dir()
		past, err = testcase.OpenPast(j.Session, j.Event, project, today.Dir(), settings.Uses(d.Hook))
		if err != nil {
			return "", err
		}
		defer past.Close()
	}
	suite := inline.NewSuite(j.Engine.Hooks(), today, j.Sandbox(), inline.Options{Upstream: o.Upstream})
	defer suite.Close()
	c := testcase.MakeFile(suite, j.Event, d, j.testName(d.Hook), past)
	j.Document.Text = c.File(func(test []byte) []byte {
		j.masker.LearnJSON(test)
		return j.maskedJSON(test)
	}, j.Escaped)
	j.Warnings, j.TestFile = c.Warnings, true
	if !j.Placed {
		j.Notes = append(j.Notes, "save it in the project's "+j.client().Folder+" folder, or add it to the end of a "+
			"gate file; `hooktui test` runs it")
	}
	if j.isDraft(d.Hook) {
		j.Notes = append(j.Notes, fmt.Sprintf("that tests the project's hook of this name; for the one in %[1]s, "+
			"run `hooktui test --client %[2]s --hooks %[1]s --hooks FILE`", d.Hook.Source.File, d.Hook.Client))
	}
	if len(j.Escaped) > 0 {
		j.Notes = append(j.Notes, "the tests of the spellings fail until the guard blocks them")
	}
	return ".test.yaml", nil
}

// Sandbox is how the replay confines commands.
func (s Subject) Sandbox() sandbox.Mode {
	if runner, ok := s.Engine.Options().Machine.Commands.(*settings.Runner); ok && runner != nil {
		return runner.Mode()
	}
	return sandbox.On
}

// isDraft reports whether a hook is from a settings file that was named and that no client reads, such as try.json.
func (j *job) isDraft(h *replay.Hook) bool {
	return h.Standalone && slices.Contains(j.Setup.Hooks, h.Source.File) &&
		!settings.IsClientFolder(filepath.Dir(disk.Absolute(h.Source.File)))
}

// testName is how a test names a hook. It leaves out a draft's file, so that the name fits the installed hook too:
// guard.sh:PreToolUse:codex/try becomes guard.sh:PreToolUse:codex.
func (j *job) testName(h *replay.Hook) string {
	name := shortName(j.Engine.Hooks(), h)
	parts := strings.Split(name, ":")
	if len(parts) < 3 || !j.isDraft(h) {
		return name
	}
	installed := parts[0] + ":" + parts[1]
	if h.Client != settings.Clients()[0].Name {
		installed += ":" + h.Client
	}
	if found, _ := replay.FindHook(j.Engine.Hooks(), installed); found == h {
		return installed
	}
	return name
}

// shortName is guard.sh for guard.sh:PreToolUse, if that names the hook.
func shortName(hooks []*replay.Hook, h *replay.Hook) string {
	title, _, _ := strings.Cut(h.Name, ":")
	if found, _ := replay.FindHook(hooks, title); found == h && h.Standalone &&
		h.Client == settings.Clients()[0].Name { // another client's would lose to a script of the same name
		return title
	}
	return h.Name
}
