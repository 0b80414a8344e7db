package effects

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// gitLooks are the verbs that leave the files, the index and HEAD alone, and whose output is not read.
const gitLooks = `annotate archive blame branch bundle cat-file check-attr check-ignore cherry clone config
	count-objects describe diff-files diff-index diff-tree difftool fetch for-each-ref format-patch fsck gc grep
	hash-object help init lfs ls-files ls-remote ls-tree maintenance merge-base merge-tree name-rev notes prune
	push range-diff reflog remote rev-list rev-parse shortlog show show-branch show-ref tag var verify-commit version
	whatchanged worktree`

// gitVerb is the verb of a git command, and "" for any other.
func gitVerb(c *syntax.CallExpr) string {
	if path.Base(c.Args[0].Lit()) == "git" {
		for i := 1; i < len(c.Args); i++ {
			if arg := c.Args[i].Lit(); oneOf(arg, shell.GitValued) {
				i++
			} else if !strings.HasPrefix(arg, "-") {
				return arg
			}
		}
	}
	return ""
}

func (c call) git() Outcome {
	c.scope = &scope{c.dir}
	for c.args = c.args[1:]; len(c.args) > 0 && strings.HasPrefix(c.args[0].text, "-"); c.args = c.args[1:] {
		flag := c.args[0].text
		if oneOf(flag, shell.GitValued) && len(c.args) > 1 {
			c.args = c.args[1:]
		}
		if flag == "-C" {
			c.enter(c.args[0])
		} else if strings.HasPrefix(flag, "--git-dir") || strings.HasPrefix(flag, "--work-tree") {
			c.dir = ""
		}
	}
	if len(c.args) == 0 || oneOf(c.args[0].text, gitLooks) || c.dir != "" && !c.log.Governs(c.dir) {
		return c.presumed()
	}
	if c.dir == "" || c.says("running in background with ID", "moved to the background") {
		c.flow, c.run.Outcome = c.perhaps(), Unknown
	}
	exit := c.ends
	c.ends = c.presumed()
	verb := c.args[0].text
	c.args = c.args[1:]
	if slices.Contains(c.args, word{text: "--help"}) || slices.Contains(c.args, word{text: "--dry-run"}) {
		return c.ends
	}
	switch verb {
	case "status":
		c.status()
	case "diff":
		c.diff()
	case "log":
		c.history()
	case "add", "stage":
		c.add()
	case "commit":
		return c.commit(exit)
	case "restore":
		c.restore()
	case "checkout", "switch":
		c.checkout(verb)
	default:
		c.move(verb)
	}
	return c.ends
}

// presumed is how a command that says so when it fails ended.
func (c call) presumed() Outcome {
	if c.ends == Unknown && c.sure && !c.muted && !c.says("fatal:", "error:", "The following paths are ignored") {
		return Succeeded
	}
	return c.ends
}

// pathspecs selects what git's path arguments do. With none, that is the whole repository.
func (c call) pathspecs(words []word) worktree.Paths {
	var all worktree.Paths
	for _, w := range words {
		in, exclude := *c.scope, false
		for _, magic := range []string{":!", ":^", ":(exclude)"} {
			if rest, ok := strings.CutPrefix(w.text, magic); ok {
				w.text, exclude = rest, true
			}
		}
		if rest, ok := strings.CutPrefix(w.text, ":/"); ok {
			w.text, in.dir = cmp.Or(rest, "."), c.log.Root()
		}
		p, ok := in.paths([]word{w})
		if !ok || strings.HasPrefix(w.text, ":") || exclude && w.vague {
			return c.everything()
		}
		if name, _ := in.locate(w); !w.glob && !w.vague && strings.ContainsAny(w.text, "*?[") {
			p.Include = []worktree.Pattern{worktree.Pathspec(name)}
		}
		all.Unsure = all.Unsure || p.Unsure
		if exclude {
			all.Exclude = append(all.Exclude, p.Include...)
		} else {
			all.Include = append(all.Include, p.Include...)
		}
	}
	if len(all.Include) == 0 {
		all.Include = worktree.Only(c.log.Root()).Include
	}
	all.Unsure = all.Unsure || c.ends != Succeeded
	return all
}

// refused reports whether git turned the command down before it changed anything.
func (c call) refused() bool {
	return c.ends == Failed && c.says("did not match any file", "not a git repository", "index.lock", "usage: git")
}

// byHand are the options with which the person or a file picks what a command reaches.
const byHand = "-p --patch --interactive --pathspec-from-file"

func (c call) add() {
	o := parseOptions(c.args, "--chmod --pathspec-from-file")
	p := c.pathspecs(o.operands)
	switch {
	case o.has("-n --refresh") || c.refused():
	case o.has("-N --intent-to-add"):
		p.Unsure = true
		c.log.Add(p, false, c.what())
	case o.has(byHand + " -i -e --edit --no-all --ignore-removal"):
		p.Unsure = true
		c.log.Add(p, o.has("-p --patch"), c.what())
	case len(o.operands) > 0 || o.has("-A --all -u --update"):
		c.log.Add(p, o.has("-u --update"), c.what())
	}
}

// commit follows git commit. exit is how it ended, if the line's exit status shows that.
func (c call) commit(exit Outcome) Outcome {
	o := parseOptions(c.args, "-m -F -C -c -t --message --file --reuse-message --reedit-message "+
		"--template --author --date --cleanup --fixup --squash --trailer --pathspec-from-file")
	commit := worktree.Commit{Amend: o.has("--amend")}
	// Only the line's exit status or the output vouch for a commit: a hook that refuses one may print anything.
	hashes, quiet := c.hashes(), o.has("-q --quiet")
	empty := c.says("nothing to commit", "no changes added to commit", "nothing added to commit")
	switch left := len(hashes) - c.commits; {
	case exit == Failed:
		c.ends = Failed
	case c.dir == "" || o.has(byHand):
		c.ends = Unknown
	case left > 0 && !quiet && (exit == Succeeded || len(hashes) >= c.count(c.file, "commit")):
		c.ends, commit.Hash = Succeeded, hashes[c.commits]
		_, rest, _ := strings.Cut(c.output(), commit.Hash+"] ")
		subject, _, _ := strings.Cut(rest, "\n")
		commit.Subject = strings.Clone(subject)
		c.commits++
	case exit == Succeeded:
	case left == 0 && empty && c.count(c.file, "commit") == 1:
		return Failed
	case left == 0 && !quiet && !c.hidden && c.run.Outcome != Unknown && !c.says("truncated", "<persisted-output>"):
		c.ends = Failed
	default:
		c.ends = Unknown
	}
	p := c.pathspecs(o.operands)
	adds := o.has("-a --all -i --include")
	switch c.ends {
	case Failed:
		if !empty {
			c.log.Run(c.what()) // a pre-commit hook may have reformatted files
		}
	case Unknown:
		if adds || len(o.operands) > 0 {
			c.log.Add(p, true, c.what())
		}
		c.log.Move(worktree.Move{Paths: c.everything(), Head: true, InStep: true}, c.what())
	case Succeeded:
		if adds {
			c.log.Add(p, true, c.what())
		} else if len(o.operands) > 0 {
			commit.Only = &p
		} else if o.has("-o --only") {
			commit.Only = &worktree.Paths{}
		}
		c.log.Commit(commit, c.what())
	}
	return c.ends
}

func (c call) restore() {
	o := parseOptions(c.args, "-s --source --pathspec-from-file")
	r := worktree.Restore{
		Paths: c.pathspecs(o.operands), Source: cmp.Or(o.values["-s"].text, o.values["--source"].text),
		Staged: o.has("-S --staged"),
	}
	r.Worktree = o.has("-W --worktree") || !r.Staged
	r.Unsure = r.Unsure || o.has(byHand+" --ours --theirs -m --merge")
	if !c.refused() && (len(o.operands) > 0 || o.has(byHand)) {
		c.log.Restore(r, c.what())
	}
}

func (c call) checkout(verb string) {
	o := parseOptions(c.args, "-b -B -c -C --create --force-create --orphan --pathspec-from-file")
	branches := o.has("-b -B -c -C --create --force-create")
	if c.refused() || branches && len(o.operands) == 0 && !o.has("-f --force --discard-changes") {
		return
	}
	refs := c.refs(o)
	if verb == "switch" || branches || refs == len(o.operands) && !o.has(byHand) {
		c.move(verb)
		return
	}
	r := worktree.Restore{Paths: c.pathspecs(o.operands[refs:]), Worktree: true, Staged: refs > 0}
	if r.Staged {
		r.Source = o.operands[0].text
	}
	r.Unsure = r.Unsure || o.has(byHand+" --ours --theirs -m --merge")
	c.log.Restore(r, c.what())
}

// refs is how many operands of a checkout or reset come before the paths.
func (c call) refs(o options) int {
	if o.dashes >= 0 || len(o.operands) == 0 {
		return max(o.dashes, 0)
	}
	w := o.operands[0]
	name, _ := c.locate(w)
	if w.glob || w.text == "." || strings.HasPrefix(w.text, "./") || strings.HasSuffix(w.text, "/") ||
		c.log.Knows(name) || c.says(" from the index") {
		return 0
	}
	return 1
}
