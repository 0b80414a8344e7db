package effects

import "github.com/hooktui/hooktui/sessions/internal/worktree"

// move puts in doubt what a git command that is not followed may reach.
func (c call) move(verb string) {
	o := parseOptions(c.args, "-m --message -e --exclude")
	done := c.ends == Succeeded && !c.says("CONFLICT")
	m := worktree.Move{Paths: c.everything(), Worktree: true, Index: true, Head: true}
	first := ""
	if len(o.operands) > 0 {
		first = o.operands[0].text
	}
	switch verb {
	case "stash":
		if oneOf(first, "list show drop clear create store") {
			return
		}
		m.Head, m.InStep = first == "branch", done && !oneOf(first, "pop apply branch")
	case "reset":
		m.Worktree, m.Index = o.has("--hard --merge --keep"), !o.has("--soft")
		refs := c.refs(o)
		toHead := refs == 0 || first == "HEAD"
		m.Paths = c.pathspecs(o.operands[refs:])
		m.Head = refs == len(o.operands) && !toHead
		m.InStep = done && (m.Worktree || toHead)
	case "rm", "mv":
		if verb == "mv" {
			o.operands = withDestinations(o.operands)
		}
		m.Paths, m.Head, m.Worktree = c.pathspecs(o.operands), false, !o.has("--cached")
		if o.has("-n") || c.refused() {
			return
		}
	case "clean":
		if !o.has("-n") {
			c.log.Move(worktree.Move{Paths: c.everything(), Worktree: true, Untracked: true}, c.what())
		}
		return
	case "apply":
		if o.has("--check --stat --numstat --summary") && !o.has("--apply") {
			return
		}
		m.Head, m.Index, m.Worktree = false, o.has("--index --cached -3 --3way"), !o.has("--cached")
	case "checkout", "switch", "merge", "pull", "rebase", "cherry-pick", "revert", "am":
		if done && c.says("Already up to date.", "Already on '") && c.alone() {
			return
		}
		m.InStep = done && !o.has("-n --no-commit --squash")
	}
	c.log.Move(m, c.what())
}
