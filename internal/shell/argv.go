package shell

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// valueFlags returns the flags of a wrapper that take the next word.
func valueFlags(program string) (flags string, wrapper bool) {
	switch program {
	case "command", "nohup":
		return "", true
	case "doas":
		return "-u -C", true
	case "env":
		return "-u -C --unset --chdir", true
	case "exec":
		return "-a", true
	case "nice":
		return "-n --adjustment", true
	case "sudo":
		return "-u -g -p -U -R -D -C -T -r -t -c -a --user --group --prompt --other-user --chroot --chdir " +
			"--close-from --command-timeout --role --type --login-class --auth-type", true
	case "time":
		return "-f -o --format --output", true
	case "timeout":
		return "-k -s --kill-after --signal", true
	case "xargs":
		return "-I -n -P -s -d -a -E -L --max-args --max-procs --max-chars --delimiter --arg-file", true
	}
	return "", false
}

func among(word, words string) bool {
	for w := range strings.FieldsSeq(words) {
		if w == word {
			return true
		}
	}
	return false
}

// Unwrap returns the end of argv that is left without leading wrappers such as
// sudo, env and timeout, and their options.
func Unwrap(argv []string) []string {
	for len(argv) > 0 {
		program := path.Base(argv[0])
		flags, wrapper := valueFlags(program)
		if !wrapper {
			break
		}
		needsDuration := program == "timeout"
	options:
		for argv = argv[1:]; len(argv) > 0; argv = argv[1:] {
			switch word := argv[0]; {
			case among(word, flags) && len(argv) > 1:
				argv = argv[1:]
			case needsDuration && isDuration(word):
				needsDuration = false
			case !strings.HasPrefix(word, "-") && !isNumber(word) && !isAssignment(word):
				break options
			}
		}
	}
	return argv
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func isDuration(word string) bool {
	if n := len(word) - 1; n > 0 && strings.IndexByte("smhd", word[n]) >= 0 {
		word = word[:n]
	}
	return isNumber(strings.Replace(word, ".", "", 1))
}

func isAssignment(word string) bool {
	i := strings.IndexFunc(word, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return i > 0 && word[i] == '='
}

// GitValued are the options before git's verb that take the next word as their value, as in `git -C src status`.
const GitValued = "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix"

// Runs reports whether argv starts with prefix, which must not be empty, either
// as it is or once git's leading global options are skipped.
func Runs(argv, prefix []string) bool {
	starts := func(argv, prefix []string) bool { return slices.Equal(argv[:min(len(argv), len(prefix))], prefix) }
	if len(prefix) == 0 || !starts(argv, prefix[:1]) {
		return false
	}
	args := argv[1:]
	if starts(args, prefix[1:]) {
		return true
	}
	for path.Base(argv[0]) == "git" && len(args) > 1 && strings.HasPrefix(args[0], "-") {
		if among(args[0], GitValued) {
			args = args[1:]
		}
		args = args[1:]
	}
	return starts(args, prefix[1:])
}

// Quote returns word as one shell word that is safe to paste. Characters that a
// terminal would act on are written as escapes in $'…'.
func Quote(word string) string {
	special := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) &&
			!strings.ContainsRune("_@%+=:,./-", r)
	}
	if word != "" && word[0] != '=' && !isAssignment(word) && !strings.ContainsFunc(word, special) {
		return word
	}
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }
	if !strings.ContainsFunc(word, unprintable) {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	var b strings.Builder
	for i := range len(word) {
		if c := word[i]; c < ' ' || c > '~' || c == '\'' || c == '\\' || c == '!' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return "$'" + b.String() + "'"
}
