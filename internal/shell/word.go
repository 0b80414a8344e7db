package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// wordText returns a word as written. The parser counts into a word the line
// continuation or carriage return that follows it.
func (w *walker) wordText(word *syntax.Word) string {
	text := strings.TrimSuffix(w.written(word), "\r")
	for {
		rest, ok := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r"), `\`)
		if !ok || !strings.HasSuffix(text, "\n") {
			return text
		}
		text = rest
	}
}

// argument returns a word, which may be nil, as it is in Argv.
func (w *walker) argument(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	if len(word.Parts) > 1 {
		return w.wordText(word)
	}
	return dequote(w.wordText(word))
}

// dequote removes an opening quote, and the closing one if there is one.
func dequote(text string) string {
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		return strings.TrimSuffix(text[1:], text[:1])
	}
	return text
}

func (w *walker) word(word *syntax.Word) Word {
	value, literal := unquote(word.Parts, false)
	return Word{Text: w.wordText(word), Literal: literal, Value: value}
}

func unquote(parts []syntax.WordPart, inQuotes bool) (value string, literal bool) {
	pieces := make([]string, 0, 4)
	for _, part := range parts {
		piece, ok := "", false
		switch part := part.(type) {
		case *syntax.Lit:
			piece, ok = Unescape(part.Value, inQuotes), true
		case *syntax.SglQuoted:
			piece, ok = part.Value, !part.Dollar
		case *syntax.DblQuoted:
			if !part.Dollar {
				piece, ok = unquote(part.Parts, true)
			}
		}
		if !ok {
			return "", false
		}
		pieces = append(pieces, piece)
	}
	return strings.Join(pieces, ""), true
}

// Unescape drops the backslashes that a shell would from literal text, which is within double quotes or not.
func Unescape(s string, inQuotes bool) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (!inQuotes || strings.IndexByte("$`\"\\", s[i+1]) >= 0) {
			i++
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

// payload collects the commands in the text that cmd gives to eval or a shell.
func (w *walker) payload(cmd Command, args []*syntax.Word) {
	name := len(cmd.Argv) - len(Unwrap(cmd.Argv))
	if name == len(cmd.Argv) || w.payloads >= maxPayloads {
		return
	}
	from, to := name+1, len(args)
	switch path.Base(cmd.Words[name].Value) {
	case "eval":
	case "sh", "bash", "dash", "ash", "ksh", "zsh", "fish", "csh", "tcsh":
		from += scriptIndex(cmd.Words[from:])
		to = min(from+1, to)
	default:
		return
	}
	if from >= to || slices.ContainsFunc(cmd.Words[from:to], func(w Word) bool { return !w.Literal }) {
		return
	}
	var values []string
	for _, word := range cmd.Words[from:to] {
		values = append(values, word.Value)
	}
	src := source{text: strings.Join(values, " "), offset: -1, nesting: w.nesting + 1, payloads: w.payloads + 1}
	if written := w.slice(args[from].Pos(), args[to-1].End()); w.offset >= 0 && dequote(written) == src.text {
		src.offset = w.offset + int(args[from].Pos().Offset()) + min(len(written)-len(src.text), 1)
	}
	w.parse(src)
}

// scriptIndex returns the index of the word after a shell's -c, or len(args).
// The flag may end a cluster, as in -lc, and must come before any operand.
func scriptIndex(args []Word) int {
	for i := 0; i < len(args); i++ {
		letters, option := strings.CutPrefix(args[i].Value, "-")
		switch {
		case !option || letters == "-":
			return len(args)
		case strings.HasSuffix(letters, "c") && strings.Trim(letters, "abcdefghijklmnopqrstuvwxyz") == "":
			return i + 1
		case strings.HasSuffix(letters, "o") || strings.HasSuffix(letters, "O"):
			i++ // its value, such as pipefail
		}
	}
	return len(args)
}
