package effects

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// A call is one simple command.
type call struct {
	*reader
	*scope
	flow
	text string // as typed, with its here-document
	args []word
}

// harmless are the programs that change no file of a repository, redirects aside.
const harmless = `: [ [[ ack ag alias base64 basename bat bc cat cksum cloc cmp column comm cut date declare df
	diff dig dirname du echo egrep export false fgrep file fold free grep head hexdump hostname id jobs jq kill
	killall less local ls lsof man md5 md5sum mkdir mktemp more netstat nl nproc od open paste pgrep ping pkill
	printenv printf ps pwd read readlink realpath rev rg rmdir seq sha1sum sha256sum shasum sleep ss stat strings tac
	tail test tokei top tr tree true type umask uname unset uptime wait wc whereis which whoami`

func (c call) what() string { return quote(c.text) }

func (c *call) redirect(r *syntax.Redirect) {
	target := c.word(r.Word)
	switch r.Op {
	case syntax.DplOut:
		if strings.Trim(target.text, "0123456789-") == "" {
			c.muted = c.muted || c.hidden
			return
		}
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll, syntax.RdrInOut:
	default:
		return
	}
	errors := r.N != nil && r.N.Value == "2"
	c.hidden = c.hidden || !errors
	c.muted = c.muted || errors || r.Op == syntax.RdrAll || r.Op == syntax.AppAll
	c.change([]word{target})
}

// change records that the files which words name were written.
func (c call) change(words []word) {
	if p, ok := c.paths(words); !ok {
		c.log.Run(c.what())
	} else if len(p.Include) > 0 && !slices.Equal(words, []word{{text: "/dev/null"}}) {
		c.log.Change(p, c.what())
	}
}

// rewrite is change for a program whose purpose is to edit sources, so that files it does not name are in doubt too.
func (c call) rewrite(words []word) {
	if p, ok := c.paths(words); ok && len(words) > 0 {
		c.log.Change(p, c.what())
	} else {
		c.log.Change(c.everything(), c.what())
	}
}

func (s *scope) enter(w word) {
	dir, ok := s.locate(w)
	s.dir = dir
	if !ok || w.vague || w.glob || w.text == "-" {
		s.dir = ""
	}
}

// unwrap takes off sudo, env, xargs and the like.
func (c *call) unwrap() {
	texts := make([]string, len(c.args))
	for i, arg := range c.args {
		texts[i] = arg.text
	}
	n := len(texts) - len(shell.Unwrap(texts))
	if len(texts) > 1 && texts[0] == "command" && oneOf(texts[1], "-v -V") {
		n = len(texts)
	}
	c.args = c.args[n:]
	if slices.Contains(texts[:n], "xargs") && len(c.args) > 0 {
		c.args = append(slices.Clip(c.args), anyPath)
	}
}

var anyPath = word{text: "*", vague: true, lost: true}

// follow records the command's effects, and returns how it ended.
func (c call) follow() Outcome {
	c.unwrap()
	if len(c.args) == 0 {
		return c.simple()
	}
	name, args := path.Base(c.args[0].text), c.args[1:]
	switch name {
	case "git":
		return c.git()
	case "cd", "pushd":
		if o := parseOptions(args, ""); len(o.operands) == 0 {
			c.dir = c.home()
		} else if c.ends != Failed {
			c.enter(o.operands[0])
		}
		return c.simple()
	case "popd":
		c.dir = ""
	case "exit", "return", "set":
		c.exits = true
	case "bash", "sh", "zsh":
		if o := parseOptions(args, "-o"); o.has("-c") && len(o.operands) > 0 && !o.operands[0].vague {
			return c.script(o.operands[0].text, &scope{c.dir}, c.flow)
		} else if !o.has("-n") {
			c.program()
		}
	case "echo", "printf", "true", "pwd", "sleep", "mkdir", "export":
		return c.simple()
	default:
		if !oneOf(name, harmless) && !c.fileTool(name, args) {
			c.program()
		}
	}
	return c.ends
}

// simple is how a command that hardly ever fails ended.
func (c call) simple() Outcome {
	if c.ends == Unknown && c.sure && !c.says("o such file or directory") {
		return Succeeded
	}
	return c.ends
}

// fileTool follows the programs whose arguments say what they write, and reports whether name is one.
func (c call) fileTool(name string, args []word) bool {
	switch name {
	case "rm", "unlink", "trash":
		o := parseOptions(args, "")
		if p, ok := c.paths(o.operands); ok {
			p.Unsure = p.Unsure || c.ends != Succeeded && (!c.sure || c.ends == Failed || c.says("rm: "))
			c.log.Remove(p, c.what())
		} else {
			c.log.Run(c.what())
		}
	case "mv", "cp", "ln", "install", "rsync":
		o := parseOptions(args, "-t --target-directory -m --exclude --include -e")
		for _, flag := range []string{"-t", "--target-directory"} {
			if dir, ok := o.values[flag]; ok && name != "rsync" {
				o.operands = append(o.operands, dir)
			}
		}
		written := withDestinations(o.operands)
		if name != "mv" && len(o.operands) > 1 {
			written = written[len(o.operands)-1:]
		}
		c.change(written)
	case "tee", "sponge", "touch", "truncate", "shred", "dos2unix", "unix2dos":
		c.change(parseOptions(args, "-s --size -d -t -r").operands)
	case "chmod":
		c.change(parseOptions(args[min(1, len(args)):], "").operands)
	case "sed", "gsed", "awk", "gawk", "perl", "ruby", "yq":
		return c.streamEditor(name, args)
	case "sort", "curl", "wget":
		o := parseOptions(args, "-o --output"+map[string]string{"wget": " -O"}[name])
		for _, flag := range []string{"-o", "--output", "-O"} {
			if target, ok := o.values[flag]; ok && target.text != "-" {
				c.change([]word{target})
			}
		}
		if name == "wget" || name == "curl" && o.has("-O --remote-name") {
			c.log.Run(c.what()) // the address names the file
		}
	case "uniq", "xxd": // the second operand is the output
		if o := parseOptions(args, "-f -s -w -g -l"); len(o.operands) > 1 {
			c.change(o.operands[1:])
		}
	case "dd":
		for _, w := range args {
			if target, ok := strings.CutPrefix(w.text, "of="); ok {
				c.change([]word{{text: target, vague: w.vague, lost: w.vague}})
			}
		}
	case "patch":
		if !parseOptions(args, "").has("--dry-run") {
			c.rewrite(nil)
		}
	case "find", "fd":
		c.find(args)
	case "gh":
		if len(args) > 1 && args[0].text == "pr" && oneOf(args[1].text, "checkout merge") &&
			(c.dir == "" || c.log.Governs(c.dir)) {
			c.log.Move(worktree.Move{
				Paths: c.everything(), Worktree: true, Index: true, Head: true, InStep: c.ends == Succeeded,
			}, c.what())
		}
	default:
		return false
	}
	return true
}

// withDestinations takes the operands of a copy or move, and puts the files that it may write in place of the last.
func withDestinations(operands []word) []word {
	if len(operands) < 2 {
		return operands
	}
	sources, target := operands[:len(operands)-1], operands[len(operands)-1]
	base := path.Base(target.text)
	if len(sources) == 1 && !sources[0].glob && !strings.HasSuffix(target.text, "/") && base != "." && base != ".." {
		return operands // a file, or a folder with all that is in it
	}
	all := slices.Clone(sources)
	for _, w := range sources {
		name := path.Base(w.text)
		if strings.HasSuffix(w.text, "/") {
			name = "."
		}
		all = append(all, word{
			text: target.text + "/" + name, lost: target.lost,
			glob: target.glob || w.glob, vague: target.vague || w.vague,
		})
	}
	return all
}

// scriptWrites finds awk's print > "file" and system(), and sed's w command.
var scriptWrites = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`print[^;}]*[>|]|system *\(|(^|[;/\d$])g?w \S`)
})

func (c call) streamEditor(name string, args []word) bool {
	valued := "-e -f --expression --file"
	if strings.HasSuffix(name, "awk") {
		valued = "-f -v -F -i"
	}
	// The suffix for a backup is attached to -i, or on macOS the word after it.
	args = slices.Clone(args)
	for i, w := range args {
		if flags, _, found := strings.Cut(w.text, "i."); found && strings.HasPrefix(flags, "-") {
			args[i].text = flags + "i"
		}
	}
	o := parseOptions(args, valued)
	if !o.has("-i --in-place --inplace") {
		writes := func(w word) bool { return scriptWrites().MatchString(w.text) }
		return name != "perl" && name != "ruby" && !slices.ContainsFunc(args, writes)
	}
	files := o.operands
	if len(files) > 0 && oneOf("<"+files[0].text+">", "<> <.bak>") {
		files = files[1:]
	}
	if len(files) > 0 && !o.has("-e -f --expression --file") {
		files = files[1:]
	}
	c.rewrite(files)
	return true
}

// find follows what find or fd does to the files that it finds.
func (c call) find(args []word) {
	for i, w := range args {
		if w.text == "-delete" {
			c.log.Run(c.what())
		} else if oneOf(w.text, "-exec -execdir -ok -x -X --exec --exec-batch") {
			c.args, c.flow = nil, c.perhaps()
			for _, arg := range args[i+1:] {
				if arg.text == ";" || arg.text == "+" {
					break
				} else if !strings.Contains(arg.text, "{}") {
					c.args = append(c.args, arg)
				}
			}
			if len(c.args) > 0 && c.args[0].text != "find" {
				c.args = append(c.args, anyPath)
				c.follow()
			}
			return
		}
	}
}
