package core

import "github.com/hooktui/hooktui/sessions/internal/worktree"

// Files is what a session shows of its project's files at one event. To rebuild the project, start from the commit
// that Base names, make the Commits, stage what Staged lists, and write what All lists. For a later event, Since gives
// just the files to write again. Files is a small value: texts are fetched when a method lists them.
type Files struct {
	tree   *worktree.Tree // nil if nothing is known
	moment worktree.Moment
	of     *Worktree
	event  *Event
}

// A File is one file of [Files]. Its Origin is Unknown if it changed and no record shows the text. The client turns
// CRLF into LF in its records, so line ends are exact only where the session has its file history.
type File struct {
	Path string // relative to the root, with slashes
	Input
	Absent bool // there is no such file
	// Certain is false if the text is only the best guess, as after a script that may have changed the file.
	Certain bool
}

// A Commit is a git commit that the session made or moved to.
type Commit struct {
	Hash    string // as abbreviated in the transcript; "" if it is never shown
	Subject string // likewise
	Files   []File // what it changes
}

// FilesAt is the project's files as the hooks of e found them: at a PreToolUse, the call has not run yet.
func (s *Session) FilesAt(e *Event) Files {
	if s.contents.Worktree == nil || s.Root() == "" {
		return Files{}
	}
	tree := s.contents.Worktree.Tree()
	return Files{tree, tree.Moment(e.Number), s.contents.Worktree, e}
}

// Base is the abbreviated hash that HEAD had when the session began, or "" if the transcript does not show it.
func (f Files) Base() string {
	if f.tree == nil {
		return ""
	}
	return f.tree.Base()
}

// A Head is the commit of the project's repository that the [Files.Commits] of an event build on.
type Head struct {
	Hash  string // in full; "" if no repository is in use, or if it has no commit
	Note  string // how it was found
	Guess bool   // it only stands in for a commit that was not found
}

// Head needs [Session.UseProject]. It follows the commits made during the session that the repository still has.
func (f Files) Head() Head {
	if f.tree == nil || f.tree.HeadAt(f.moment) == nil {
		return Head{}
	}
	h := f.tree.HeadAt(f.moment)
	return Head{h.Hash, h.Note, h.Guess}
}

// Branch is the branch that the transcript names: "HEAD" if none was checked out, and "" if it does not say.
func (f Files) Branch() string {
	if f.tree == nil {
		return ""
	}
	return f.of.branchAt(f.event)
}

// All lists each file of the working tree that the session knows something about, sorted by path.
func (f Files) All() []File { return f.Since(Files{}) }

// Unlisted names what may have changed or added files that All does not list, such as "`./generate.sh`" or "work
// before the session". It is "" if the record shows that they are as in the Base commit. A changed file that the record
// names, as the status at the start or a formatter's trace does, is in All, and is not Certain.
func (f Files) Unlisted() string {
	if f.tree == nil {
		return "work that the session does not show"
	}
	return f.tree.Unlisted(f.moment)
}

// Since lists the files of the working tree that differ from those at another event of the same session.
func (f Files) Since(other Files) []File {
	switch {
	case f.tree == nil:
		return nil
	case f.tree != other.tree:
		return filesOf(f.tree.Files(f.moment))
	}
	return filesOf(f.tree.Changed(other.moment, f.moment))
}

// Staged lists the files in which git's index differs from HEAD, as the index holds them.
func (f Files) Staged() []File {
	if f.tree == nil {
		return nil
	}
	return filesOf(f.tree.Staged(f.moment))
}

// SameGit reports whether Head, Commits and Staged are the same as at another event of the session. It is quick.
func (f Files) SameGit(other Files) bool {
	return f.tree == other.tree && (f.tree == nil || f.tree.SameGit(f.moment, other.moment))
}

// Commits lists the commits from Head, or without one from Base, up to HEAD, oldest first.
func (f Files) Commits() (commits []Commit) {
	if f.tree == nil {
		return nil
	}
	for _, c := range f.tree.Commits(f.moment) {
		commits = append(commits, Commit{c.Hash, c.Subject, filesOf(c.Files)})
	}
	return commits
}

func filesOf(listed []worktree.File) (files []File) {
	for _, f := range listed {
		files = append(files, FileOf(f.Path, f.Text))
	}
	return files
}

// FileOf is the file at path, from what a tree says of its text.
func FileOf(path string, t worktree.Text) File {
	f := File{
		Path: path, Input: Input{Text: t.Text, Origin: Rebuilt, Note: t.Note}, Absent: t.Absent, Certain: t.Certain,
	}
	if !t.Known {
		f.Origin = Unknown
	} else if t.Recorded {
		f.Origin = Recorded
	}
	return f
}
