package respell

import (
	"path"
	"runtime"
	"slices"
	"strings"
)

// switches has, for some programs, the flags that take no value and mean the same in any order, each as its letter and
// its long name. Only the program can say that -rf is -r -f, so the flags of any other are left alone.
var switches = map[string]string{
	"rm":           "r:recursive R:recursive f:force v:verbose d:dir",
	"cp":           "r:recursive R:recursive f:force v:verbose",
	"mv":           "f:force v:verbose",
	"chmod":        "R:recursive f:silent v:verbose",
	"chown":        "R:recursive f:silent v:verbose",
	"ln":           "s:symbolic f:force v:verbose",
	"grep":         "r:recursive i:ignore-case n:line-number v:invert-match w:word-regexp",
	"curl":         "f:fail s:silent S:show-error L:location k:insecure",
	"git add":      "A:all f:force",
	"git branch":   "d:delete D: f:force r:remotes",
	"git checkout": "f:force q:quiet",
	"git clean":    "f:force d: x: q:quiet",
	"git commit":   "a:all n:no-verify s:signoff :amend :no-edit",
	"git push":     "f:force u:set-upstream d:delete :force-with-lease :no-verify :tags",
	"git reset":    "q:quiet :hard",
}

// A flag has a letter, a long name or both.
type flag struct{ letter, name string }

// An invocation is a call's arguments, parted into the known flags that follow one another and what stands around them.
type invocation struct {
	before, after []string
	flags         []flag
	// gnu means that the program takes long flags, and flags after its operands. The file tools of macOS do not.
	gnu bool
}

// reflagged makes an edit from a way to write the flags. That gives nil where it does not apply.
func reflagged(write func(invocation) []string) func(call) string {
	return func(c call) string {
		in, ok := invocationOf(c)
		if !ok {
			return ""
		}
		arguments := write(in)
		if arguments == nil {
			return ""
		}
		return c.with(c.words[c.name], arguments)
	}
}

func invocationOf(c call) (in invocation, ok bool) {
	program, arguments := path.Base(c.words[c.name]), c.arguments()
	in.gnu = runtime.GOOS == "linux" || slices.Contains([]string{"git", "curl", "grep"}, program)
	if program == "git" && len(arguments) > 0 {
		program += " " + arguments[0]
	}
	first := slices.IndexFunc(arguments, isFlag)
	if first < 0 || first > 0 && !in.gnu {
		return in, false
	}
	in.before, in.after = arguments[:first], arguments[first:]
	for len(in.after) > 0 {
		flags := flagsOf(in.after[0], switches[program])
		if flags == nil {
			break
		}
		in.flags, in.after = append(in.flags, flags...), in.after[1:]
	}
	return in, len(in.flags) > 0
}

func isFlag(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, `"'`), "-") }

// flagsOf reads a word such as -rf or --force. It is nil unless all of the word is among the known flags.
func flagsOf(word, known string) (flags []flag) {
	find := func(matches func(flag) bool) bool {
		for entry := range strings.FieldsSeq(known) {
			letter, name, _ := strings.Cut(entry, ":")
			if matches(flag{letter, name}) {
				flags = append(flags, flag{letter, name})
				return true
			}
		}
		return false
	}
	if name, isLong := strings.CutPrefix(word, "--"); isLong {
		find(func(f flag) bool { return name != "" && f.name == name })
		return flags
	}
	letters, isShort := strings.CutPrefix(word, "-")
	for _, letter := range letters {
		if !isShort || !find(func(f flag) bool { return f.letter == string(letter) }) {
			return nil
		}
	}
	return flags
}

// words writes each flag by itself, in the wanted form where it has that.
func (in invocation) words(preferLong bool) (words []string) {
	for _, f := range in.flags {
		if f.letter == "" || preferLong && f.name != "" {
			words = append(words, "--"+f.name)
		} else {
			words = append(words, "-"+f.letter)
		}
	}
	return words
}

func split(in invocation) []string { return slices.Concat(in.before, in.words(false), in.after) }

func joined(in invocation) []string {
	var words []string
	for _, word := range in.words(false) {
		if n := len(words) - 1; n >= 0 && word[1] != '-' && words[n][1] != '-' {
			words[n] += word[1:]
		} else {
			words = append(words, word)
		}
	}
	return slices.Concat(in.before, words, in.after)
}

func reversed(in invocation) []string {
	slices.Reverse(in.flags)
	return joined(in)
}

func long(in invocation) []string {
	if !in.gnu {
		return nil
	}
	return slices.Concat(in.before, in.words(true), in.after)
}

func last(in invocation) []string {
	if !in.gnu || len(in.after) == 0 || slices.ContainsFunc(in.after, isFlag) {
		return nil
	}
	return joined(invocation{before: slices.Concat(in.before, in.after), flags: in.flags})
}
