package effects

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// A word is an argument without its quotes.
type word struct {
	text   string // with * for each part that is not known
	glob   bool   // the shell expands it against the file system
	vague  bool   // it has a variable or a substitution
	lost   bool   // and starts with one, so that it could be any path
	braced bool   // it may have alternatives in braces
}

var (
	braces  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*(,|\.\.)[^{}]*\}`) })
	homeDir = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(/root|(/[a-z])?/(home|Users)/[^/]+)`)
	})
)

func (r *reader) word(w *syntax.Word) word {
	var out word
	r.addParts(&out, w.Parts, false)
	return out
}

// alternatives expands a word's braces. A range, or more than a few dozen, leaves it vague.
func (w word) alternatives() []word {
	if !w.braced {
		return []word{w}
	}
	w.braced = false
	words := []word{w}
	for i := 0; i < len(words); {
		text := words[i].text
		at := braces().FindStringIndex(text)
		if at == nil {
			i++
			continue
		}
		choices := strings.Split(text[at[0]+1:at[1]-1], ",")
		if len(choices) == 1 || len(words)+len(choices) > 64 {
			w.text, w.vague = w.text[:strings.Index(w.text, "{")]+"*", true
			return []word{w}
		}
		expanded := make([]word, len(choices))
		for j, choice := range choices {
			w := w
			w.text = text[:at[0]] + choice + text[at[1]:]
			expanded[j] = w
		}
		words = slices.Replace(words, i, i+1, expanded...)
	}
	return words
}

func (r *reader) addParts(w *word, parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		known := ""
		switch p := part.(type) {
		case *syntax.SglQuoted:
			if !p.Dollar {
				w.text += p.Value
				continue
			}
		case *syntax.DblQuoted:
			r.addParts(w, p.Parts, true)
			continue
		case *syntax.Lit:
			text := p.Value
			if !quoted {
				if w.text == "" && (text == "~" || strings.HasPrefix(text, "~/")) {
					text = r.home() + text[1:]
				}
				w.glob = w.glob || strings.ContainsAny(text, "*?[")
				w.braced = w.braced || strings.Contains(text, "{")
			}
			w.text += shell.Unescape(text, quoted)
			continue
		case *syntax.ParamExp:
			if p.Param != nil && p.Exp == nil && p.Repl == nil && p.Slice == nil {
				known = map[string]string{
					"HOME": r.home(), "CLAUDE_PROJECT_DIR": r.log.Root(), "TMPDIR": "/tmp",
				}[p.Param.Value]
			}
		case *syntax.CmdSubst:
			c := calls(p)
			if len(c) == 1 && gitVerb(c[0]) == "rev-parse" && c[0].Args[len(c[0].Args)-1].Lit() == "--show-toplevel" {
				known = r.log.Root()
			}
		}
		if known == "" {
			known, w.vague, w.lost = "*", true, w.lost || w.text == ""
		}
		w.text += known
	}
}

// home is the home folder that the repository lies in, or else a folder outside it.
func (r *reader) home() string {
	if home := homeDir().FindString(r.log.Root()); home != "" {
		return home
	}
	return "/~"
}

// locate turns a word into an absolute path or glob, if it is known where it starts.
func (s scope) locate(w word) (string, bool) {
	return Path(s.dir, w.text), !w.lost && (s.dir != "" || strings.HasPrefix(w.text, "/"))
}

// paths selects the files that words name. It fails if one could be anywhere.
func (s scope) paths(words []word) (p worktree.Paths, ok bool) {
	for _, w := range words {
		name, ok := s.locate(w)
		switch {
		case !ok:
			return p, false
		case w.text == "":
		case w.vague:
			p.Include, p.Unsure = append(p.Include, worktree.Pathspec(name), worktree.Pathspec(name+"/*")), true
		case w.glob:
			p.Include = append(p.Include, worktree.ShellGlob(name))
		default:
			p.Include = append(p.Include, worktree.Literal(name))
		}
	}
	return p, true
}

// options is a command's arguments, split in the usual way.
type options struct {
	flags    []string // each letter of a cluster apart, and without values
	values   map[string]word
	operands []word
	dashes   int // how many operands come before "--"; -1 without it
}

// parseOptions splits args. valued lists the flags that take a value, with spaces between them.
func parseOptions(args []word, valued string) options {
	o := options{dashes: -1, values: map[string]word{}}
	for i := 0; i < len(args); i++ {
		text := args[i].text
		take := func(flag, attached string, has bool) bool {
			o.flags = append(o.flags, flag)
			if has {
				o.values[flag] = word{text: attached, vague: args[i].vague, lost: args[i].vague}
				return true
			}
			has = oneOf(flag, valued)
			if has && i+1 < len(args) {
				i++
				o.values[flag] = args[i]
			}
			return has
		}
		switch {
		case o.dashes >= 0 || len(text) < 2 || text[0] != '-':
			o.operands = append(o.operands, args[i])
		case text == "--":
			o.dashes = len(o.operands)
		case text[1] == '-':
			take(strings.Cut(text, "="))
		default:
			for j := 1; j < len(text); j++ {
				if flag := "-" + text[j:j+1]; take(flag, text[j+1:], j+1 < len(text) && oneOf(flag, valued)) {
					break
				}
			}
		}
	}
	return o
}

// has reports whether one of the flags, which have spaces between them, was given.
func (o options) has(flags string) bool {
	return slices.ContainsFunc(o.flags, func(flag string) bool { return oneOf(flag, flags) })
}

// only reports whether no other flags than these were given.
func (o options) only(flags string) bool {
	return !slices.ContainsFunc(o.flags, func(flag string) bool { return !oneOf(flag, flags) })
}

// oneOf reports whether name is among the words of list.
func oneOf(name, list string) bool {
	for at := 0; name != "" && !strings.Contains(name, " "); at++ {
		i := strings.Index(list[at:], name)
		if i < 0 {
			break
		}
		at += i
		if end := at + len(name); (at == 0 || list[at-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
	}
	return false
}
