package cli

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
)

// A check is one row of a report for a CI system. Any of its texts may come from a transcript or a hook.
type check struct {
	name   string
	source replay.Source
	// status is one of an inline test's.
	status          string
	message, detail string
}

// ciFormats are the writers of checks, by the value of --format. The title is the command, such as "hooktui test".
var ciFormats = map[string]func(w io.Writer, title string, checks []check) error{
	"junit": printJUnit, "github": printAnnotations,
}

// file is the check's file as a CI system names it: from the top of the repository.
func (c check) file() string {
	here, _ := os.Getwd() // without one, the path stays as it is
	absolute, _ := filepath.Abs(c.source.File)
	name, err := filepath.Rel(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), repo.Root(here)), absolute)
	if c.source.File == "" || err != nil || !filepath.IsLocal(name) {
		name = c.source.File
	}
	return display.Line(filepath.ToSlash(name))
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name   string `xml:"name,attr"`
	Class  string `xml:"classname,attr"`
	File   string `xml:"file,attr,omitempty"`
	Line   int    `xml:"line,attr,omitempty"`
	Ending *junitEnding
}

type junitEnding struct {
	XMLName xml.Name
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

func countChecks(title string, checks []check) junitCounts {
	of := map[string]int{}
	for _, c := range checks {
		of[c.status]++
	}
	return junitCounts{title, len(checks), of[inline.Fail], of[inline.Error], of[inline.Skip]}
}

func printJUnit(w io.Writer, title string, checks []check) error {
	elements := map[string]string{inline.Fail: "failure", inline.Error: "error", inline.Skip: "skipped"}
	suite := junitSuite{junitCounts: countChecks(title, checks)}
	for _, c := range checks {
		file := c.file()
		row := junitCase{Name: display.Line(c.name), Class: cmp.Or(file, title), File: file, Line: c.source.Line}
		if element := elements[c.status]; element != "" {
			row.Ending = &junitEnding{xml.Name{Local: element}, display.Line(c.message), display.Text(c.detail)}
		}
		suite.Cases = append(suite.Cases, row)
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suite junitSuite `xml:"testsuite"`
	}{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

// printAnnotations writes a workflow command of GitHub Actions for each check that did not pass, and then the totals.
// Each stays on one line, so no text can start a command of its own.
func printAnnotations(w io.Writer, title string, checks []check) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := func(text string) string {
		return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(text))
	}
	levels := map[string]string{inline.Fail: "error", inline.Error: "error", inline.Skip: "warning"}
	var out strings.Builder
	for _, c := range slices.DeleteFunc(slices.Clone(checks), func(c check) bool { return c.status == inline.Pass }) {
		place := ""
		if c.source.File != "" {
			place = fmt.Sprintf("file=%s,line=%d,", property(c.file()), max(c.source.Line, 1))
		}
		fmt.Fprintf(&out, "::%s %stitle=%s::%s\n", levels[c.status], place, property(display.Line(c.name)),
			data.Replace(display.Text(strings.TrimSpace(c.message+"\n"+c.detail))))
	}
	n := countChecks(title, checks)
	fmt.Fprintf(&out, "%s: %d passed, %d failed, %d errors, %d skipped\n", title,
		n.Tests-n.Failures-n.Errors-n.Skipped, n.Failures, n.Errors, n.Skipped)
	_, err := io.WriteString(w, out.String())
	return err
}
