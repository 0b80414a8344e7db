// Package shelltext reads a shell command or script without running it: which variables it takes from its environment,
// and what in it needs bash.
package shelltext

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// MaxSize is the most bytes that are read. A longer text has no findings.
const MaxSize = 128 << 10

// Finding is a piece of syntax or the name of a variable, and the line on which it first stands.
type Finding struct {
	Text string
	Line int
}

// Report is what a text holds, with the texts that it gives to `sh -c` and `bash -c`.
type Report struct {
	// Bashisms are the constructs that only bash has, in the parts that sh runs.
	Bashisms []Finding
	// Unsplit are the words that have a no-break space outside quotes, as text from a web page may.
	Unsplit []Finding
	// Reads are the variables that are expanded.
	Reads []Finding
	// StdinKeys are the first keys of the paths that jq plainly reads from the stdin of the text itself.
	StdinKeys []Finding
	// Sets has the variables that are assigned anywhere. Optional has those that have a default, or are tested for
	// being empty.
	Sets, Optional map[string]bool
	// Sources means that other code runs in the same shell, and may set any variable.
	Sources bool
	// Err says why no shell can parse the text.
	Err error
}

// Read reads a text. underSh means that a POSIX sh runs it.
func Read(text string, underSh bool) *Report {
	r := &Report{Sets: map[string]bool{}, Optional: map[string]bool{}}
	if len(text) <= MaxSize {
		var file *syntax.File
		file, r.Err = r.read(text, underSh, 0)
		if r.Err == nil {
			r.StdinKeys = stdinKeys(file, text)
		}
	}
	return r
}

// read adds a text that starts after that many lines.
func (r *Report) read(text string, underSh bool, lines int) (*syntax.File, error) {
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(text), "")
	if err != nil {
		var posixErr error
		file, posixErr = syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), "")
		if posixErr != nil {
			return nil, err
		}
	}
	// A text that asks which shell runs it is taken to cope with the answer.
	underSh = underSh && !strings.Contains(text, "BASH_VERSION") && !strings.Contains(text, "exec bash")
	for n := range syntax.Preorder(file) {
		line := lines + int(n.Pos().Line())
		if what := bashism(n); what != "" && underSh {
			r.Bashisms = addOnce(r.Bashisms, Finding{what, line})
		}
		r.variables(n, line)
		if call, ok := n.(*syntax.CallExpr); ok {
			r.findUnsplit(call, line)
			r.nested(literals(call), line-1)
		}
	}
	return file, nil
}

func (r *Report) findUnsplit(call *syntax.CallExpr, line int) {
	for _, arg := range call.Args {
		for _, part := range arg.Parts {
			if lit, ok := part.(*syntax.Lit); ok && strings.ContainsRune(lit.Value, '\u00a0') {
				r.Unsplit = addOnce(r.Unsplit, Finding{lit.Value, line})
			}
		}
	}
}

// nested reads the text of a command such as `bash -lc 'TEXT'`.
func (r *Report) nested(words []string, lines int) {
	shell := slices.IndexFunc(words, func(word string) bool { return IsShell(path.Base(word)) })
	flag := slices.IndexFunc(words[shell+1:], func(word string) bool {
		return strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.HasSuffix(word, "c")
	})
	if text := shell + flag + 2; shell >= 0 && flag >= 0 && text < len(words) {
		_, _ = r.read(words[text], IsSh(path.Base(words[shell])), lines) // it may be in a dialect that is not read here
	}
}

// IsSh reports whether a program may be a shell with nothing but POSIX syntax.
func IsSh(program string) bool { return program == "sh" || program == "dash" }

// IsShell reports whether a program runs texts that [Read] can read.
func IsShell(program string) bool { return IsSh(program) || program == "bash" }

func addOnce(findings []Finding, f Finding) []Finding {
	if slices.ContainsFunc(findings, func(other Finding) bool { return other.Text == f.Text }) {
		return findings
	}
	return append(findings, f)
}

// literals are a command's words without their quotes. One that holds an expansion is "".
func literals(call *syntax.CallExpr) []string {
	words := make([]string, len(call.Args))
	for i, arg := range call.Args {
		words[i], _ = literal(arg.Parts, false)
	}
	return words
}

var inDoubleQuotes = strings.NewReplacer(`\"`, `"`, `\$`, `$`, `\\`, `\`, "\\`", "`")

func literal(parts []syntax.WordPart, quoted bool) (string, bool) {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if quoted {
				text.WriteString(inDoubleQuotes.Replace(part.Value))
			} else {
				text.WriteString(strings.TrimPrefix(part.Value, `\`))
			}
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			inner, ok := literal(part.Parts, true)
			if !ok {
				return "", false
			}
			text.WriteString(inner)
		default:
			return "", false
		}
	}
	return text.String(), true
}
