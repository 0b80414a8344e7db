package effects

import (
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// cut reports whether the client kept only part of the output.
func (r *reader) cut() bool { return r.says(" truncated", "<persisted-output>") }

func (c call) status() {
	o := parseOptions(c.args, "")
	if c.hidden || c.ends != Succeeded || len(o.operands) > 0 || !o.only("-s --short -b --branch --porcelain --long") {
		return
	}
	var s worktree.Status
	switch version := o.values["--porcelain"].text; {
	case !o.has("-s --short --porcelain"):
		var found bool
		s, found = worktree.LongStatus(c.output(), c.dir)
		if !found || strings.Count(c.output(), "On branch ") > 1 || c.count(c.file, "status") > 1 {
			return
		}
	case !c.alone() || version != "" && version != "v1":
		return
	case o.has("--porcelain"):
		s = worktree.ShortStatus(c.output(), c.log.Root())
	default:
		s = worktree.ShortStatus(c.output(), c.dir)
	}
	if !c.cut() {
		c.log.Status(s, c.what())
	}
}

var newestCommit = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:commit )?([0-9a-f]{7,64})\s`)
})

// history learns from a plain git log which commit HEAD is.
func (c call) history() {
	o := parseOptions(c.args, "-n --max-count")
	plain := len(o.operands) == 0 && o.only("--oneline --stat --decorate -n --max-count -0 -1 -2 -3 -4 -5 -6 -7 -8 -9")
	if !plain || c.hidden || c.ends != Succeeded || !c.alone() {
		return
	}
	if m := newestCommit().FindStringSubmatch(c.output()); m != nil {
		c.log.Status(worktree.Status{Partial: true, Head: strings.Clone(m[1])}, c.what())
	}
}

const summaries = "--stat --name-only --name-status --numstat"

// diff learns from git diff which files have changes, and what they are.
func (c call) diff() {
	o := parseOptions(c.args, "")
	d := worktree.ShownDiff{Source: "uncommitted", Partial: c.hidden || c.cut()}
	refs := c.refs(o)
	if refs == 1 && o.dashes < 0 && c.says("diff --git a/"+o.operands[0].text+" ") {
		refs = 0
	}
	switch {
	case c.ends != Succeeded || !o.only(summaries+" --cached --staged --no-color --no-ext-diff"),
		refs > 1 || refs == 1 && o.operands[0].text != "HEAD":
		return
	case o.has("--cached --staged"):
		d.Source = "staged"
	case refs == 1:
		d.Source = "HEAD"
	}
	d.Paths = c.pathspecs(o.operands[refs:])
	var understood bool
	switch {
	case o.has(summaries) && c.alone():
		d.Patches, understood = c.summarised()
	case o.has(summaries) || !c.alone() && c.othersPrintPatches():
		return
	default:
		d.Patches, understood = c.patches(d.Partial)
	}
	d.Partial = d.Partial || !understood
	c.log.Diff(d, c.what())
}

// othersPrintPatches reports whether the output may hold a patch that is not that of the line's one git diff.
func (c call) othersPrintPatches() bool {
	return c.count(c.file, "diff") != 1 || c.count(c.file, "show") > 0 || c.nesting > 1 ||
		otherPatches().MatchString(c.run.Command)
}

var (
	otherPatches = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` -p\b|patch|\.diff\b|pr diff`) })
	patchHeader  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^diff --git (.*?)\r?$(\n(?:new|deleted) file)?`)
	})
	summaryLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?: ?(.*?) +\| +(?:\d+|Bin).*|(?:[ADMT]\t|[\d-]+\t[\d-]+\t)?([^\t]+))$`)
	})
)

// patches finds each file's part of the output. It reports whether they are all that git diff printed.
func (c call) patches(namesOnly bool) (found map[string]func() string, understood bool) {
	found = map[string]func() string{}
	output, reread := c.output(), c.run.Output
	headers := patchHeader().FindAllStringSubmatchIndex(output, -1)
	understood = len(headers) > 0 || strings.TrimSpace(output) == ""
	for i, at := range headers {
		names := output[at[2]:at[3]] // "a/x.py b/x.py"
		name, ok := strings.CutPrefix(unquoted(names[:len(names)/2]), "a/")
		if !ok || unquoted(names[len(names)/2+1:]) != "b/"+name {
			understood = false
			continue
		}
		end := len(output)
		if i+1 < len(headers) {
			end = headers[i+1][0]
		}
		name = path.Join(c.log.Root(), name)
		found[name] = nil
		if !namesOnly && at[4] < 0 && strings.Contains(output[at[0]:end], "\n@@ -") {
			found[name] = func() string {
				if again := reread(); len(again) >= end {
					return again[at[0]:end]
				}
				return "" // the transcript has changed or been closed
			}
		}
	}
	return found, understood
}

// summarised finds the files in the output of git diff --stat and the like. It reports whether it could read all.
func (c call) summarised() (found map[string]func() string, understood bool) {
	found, understood = map[string]func() string{}, true
	for line := range strings.Lines(c.output()) {
		line = strings.TrimRight(line, "\r\n")
		m := summaryLine().FindStringSubmatch(line)
		switch {
		case line == "" || strings.Contains(line, " changed, ") || strings.HasPrefix(line, "warning: "):
		case m == nil || strings.Contains(line, "...") || strings.Contains(line, " => "):
			understood = false
		default:
			found[path.Join(c.log.Root(), unquoted(m[1]+m[2]))] = nil
		}
	}
	return found, understood
}

// unquoted is a path as git prints it, without the quotes that it puts around an unusual one.
func unquoted(name string) string {
	plain, err := strconv.Unquote(name)
	if err != nil || name[0] != '"' {
		return name
	}
	return plain
}

// alone reports whether all of the line's output is this command's.
func (c call) alone() bool {
	printing := 0
	for _, other := range calls(c.file) {
		if other.Args[0].Lit() != "cd" && gitVerb(other) != "add" {
			printing++
		}
	}
	return printing == 1 && c.nesting == 1
}
