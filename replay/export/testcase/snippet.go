package testcase

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/pyjson"
)

// Snippet is a test as text, indented for its place in the hook's file.
type Snippet struct {
	Text string
	// Where is such as "after line 12".
	Where     string
	Extension string
}

// Snippet writes the test for the file that declares the hook, whose text is source.
func (c *Case) Snippet(source string) Snippet {
	if c.python {
		return c.pythonSnippet(source)
	}
	return c.yamlSnippet(source)
}

func (c *Case) comments(indent string) string {
	about := fmt.Sprintf("From event %s, a %s", c.event.ID(), c.event.Name)
	if c.assumed() && c.repeats(c.result) {
		about += ": the hook reaches the model, which in a test always confirms."
	} else {
		about += ": the hook " + Describe(c.result) + "."
	}
	text := indent + "# " + display.Line(about) + "\n"
	for _, warning := range c.Warnings {
		text += indent + "# Warning: " + display.Line(warning) + ".\n"
	}
	return text
}

func after(line int) string { return fmt.Sprintf("after line %d", line) }

func (c *Case) yamlSnippet(source string) Snippet {
	test := object{}.with("input", c.Input).with("expect", text(c.expectation()))
	item := func(indent string) string {
		return c.comments(indent) + indent + "- " + yamlMember(indent+"  ", "input:", c.Input)[len(indent)+2:] +
			yamlMember(indent+"  ", "expect:", test.get("expect"))
	}
	s := Snippet{Text: item("      "), Where: "under the hook's `tests:`", Extension: ".yaml"}
	var root yaml.Node
	_ = yaml.Unmarshal([]byte(source), &root) // it has loaded before
	hook := yamlHook(&root, c.original.Hook.Source.Line)
	key, tests := yamlValue(hook, "tests")
	switch {
	case hook == nil:
	case tests == nil && hook.Style == yaml.FlowStyle:
		s.Text, s.Where = "tests: ["+oneLine(test.json(), false)+"], ",
			fmt.Sprintf("after the hook's `{` on line %d", hook.Line)
	case tests == nil:
		indent := strings.Repeat(" ", hook.Content[0].Column-1)
		s.Text, s.Where = indent+"tests:\n"+item(indent+"  "), after(lastLine(source, hook.Line, len(indent)))
	case tests.Style == yaml.FlowStyle:
		s.Text, s.Where = oneLine(test.json(), false)+", ",
			fmt.Sprintf("after the `[` of the tests on line %d", tests.Line)
	case len(tests.Content) > 0:
		line := strings.Split(source, "\n")[min(tests.Content[0].Line-1, strings.Count(source, "\n"))]
		s.Text, s.Where = item(indentOf(line)), after(key.Line)
	default:
		s.Text, s.Where = item(strings.Repeat(" ", key.Column+1)), after(key.Line)
	}
	return s
}

// lastLine is the last line of the block that starts at a line and is indented so far.
func lastLine(source string, first, indent int) int {
	last, lines := first, strings.Split(source, "\n")
	for i := first; i < len(lines); i++ {
		content := strings.TrimSpace(lines[i])
		if content != "" && len(indentOf(lines[i])) >= indent {
			last = i + 1
		} else if content != "" && content[0] != '#' {
			break
		}
	}
	return last
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func yamlHook(root *yaml.Node, line int) *yaml.Node {
	if len(root.Content) == 0 {
		return nil
	}
	if _, hooks := yamlValue(root.Content[0], "hooks"); hooks != nil {
		for _, hook := range append(slices.Clip(hooks.Content), hooks) {
			if hook.Line == line && hook.Kind == yaml.MappingNode && len(hook.Content) > 0 {
				return hook
			}
		}
	}
	return nil
}

func yamlValue(m *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; m != nil && i+1 < len(m.Content); i += 2 {
		if strings.EqualFold(m.Content[i].Value, name) {
			return m.Content[i], m.Content[i+1]
		}
	}
	return nil, nil
}

func (c *Case) pythonSnippet(source string) Snippet {
	expected := c.expectation()
	expected = pythonName(source, strings.ToUpper(expected[:1])+expected[1:])
	entry := func(indent string) string {
		var arguments strings.Builder
		for _, f := range pyjson.Fields(c.Input) {
			if fixture := object(pyjson.Fields(f.Value)); f.Key == "file" && fixture != nil {
				fmt.Fprintf(&arguments, "%s    file=%s(name=%s, content=%s),\n", indent,
					pythonName(source, "FileFixture"),
					oneLine(fixture.get("name"), true), oneLine(fixture.get("content"), true))
			} else {
				arguments.WriteString(pythonMember(indent+"    ", f.Key+"=", f.Value))
			}
		}
		return c.comments(indent) + indent + pythonName(source, "Input") +
			"(\n" + arguments.String() + indent + "): " + expected + "(),\n"
	}
	s := Snippet{Extension: ".py"}
	lines := strings.Split(source, "\n")
	line := min(max(c.original.Hook.Source.Line, 1), len(lines))
	last, tests := pythonCall(source, line)
	switch indent := indentOf(lines[line-1]) + "    "; {
	case tests > 0 && strings.HasSuffix(strings.TrimSpace(lines[tests-1]), "{"):
		s.Text, s.Where = entry(indentOf(lines[tests-1])+"    "), after(tests)
	case tests > 0:
		s.Text, s.Where = entry(indent+"    "), fmt.Sprintf("after the `{` of the tests that line %d gives", tests)
	default:
		s.Text, s.Where = indent+"tests={\n"+entry(indent+"    ")+indent+"},\n",
			"as the last argument of the call on line "+fmt.Sprint(line)
		if last > line && strings.TrimSpace(lines[last-1]) == ")" &&
			strings.HasSuffix(strings.TrimSpace(lines[last-2]), ",") {
			s.Where = after(last - 1)
		}
	}
	return s
}

// pythonCall finds the last line of the call that starts at a line, and the line of its tests. Either may be 0.
func pythonCall(source string, line int) (last, tests int) {
	root, _ := astdiff.Parse(source, astdiff.LangOf("hook.py")) // without a tree, nothing is found
	for n := range root.Descendants() {
		if n.Kind() != "argument_list" || n.Match().Line != line {
			continue
		}
		for _, argument := range n.Children() {
			if argument.Kind() == "keyword_argument" && argument.Children()[0].Text() == "tests" {
				tests = argument.Match().Line
			}
		}
		return n.Match().EndLine, tests
	}
	return 0, 0
}

// pythonName is how a file can name a class of captain-hook's without a new import.
func pythonName(source, name string) string {
	imports := `(?m)^from captain_hook\S* import (\*|(\([^)]*|[^#\n]*)\b` + name + `\b)`
	if regexp.MustCompile(imports).MatchString(source) {
		return name
	}
	return `__import__("captain_hook").` + name
}
