package gitstore

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Commit is a commit, or an entry of the reflog. The zero value stands for none.
type Commit struct {
	Hash, Parent string    // Parent is the first
	Time         time.Time // when it was committed; in the reflog, when HEAD moved to it
	Action       string    // in the reflog, such as "checkout: moving from main to fix"
}

// IsBranchName reports whether name, which may be untrusted, is safe as a branch and as a path below refs/heads.
func IsBranchName(name string) bool {
	odd := func(r rune) bool { return r <= ' ' || r == 0x7f || strings.ContainsRune(`~^:?*[\`, r) }
	badPart := func(part string) bool {
		return part == "" || part[0] == '.' || strings.HasSuffix(part, ".lock") || strings.HasSuffix(part, ".")
	}
	return name != "HEAD" && len(name) < 250 && !strings.HasPrefix(name, "-") && !strings.ContainsFunc(name, odd) &&
		!strings.Contains(name, "..") && !strings.Contains(name, "@{") &&
		!slices.ContainsFunc(strings.Split(name, "/"), badPart)
}

// Find looks up a hash, which may be abbreviated and untrusted.
func (r *Repo) Find(hash string) Commit {
	hash = strings.ToLower(hash)
	if len(hash) < 4 || strings.Trim(hash, "0123456789abcdef") != "" {
		return Commit{}
	}
	found := r.Ancestry(hash+"^{commit}", "--max-count=1")
	if len(found) == 0 || !strings.HasPrefix(found[0].Hash, hash) { // a branch can be named like a hash
		return Commit{}
	}
	return found[0]
}

// Before lists up to n commits that tip had by a time, following first parents, newest first.
func (r *Repo) Before(tip string, t time.Time, n int) []Commit {
	return r.Ancestry(tip, "--max-count="+strconv.Itoa(n), "--min-age="+strconv.FormatInt(max(t.Unix(), 0), 10))
}

// After lists the commits that tip has had since a time, following first parents, newest first.
func (r *Repo) After(tip string, t time.Time) []Commit {
	return r.Ancestry(tip, "--max-age="+strconv.FormatInt(max(t.Unix(), 0), 10))
}

// Ancestry lists tip and its first parents, within the limits that rev-list is given. A tip that the repository
// lacks has none.
func (r *Repo) Ancestry(tip string, limits ...string) (commits []Commit) {
	args := slices.Concat([]string{"rev-list", "--first-parent", "--timestamp", "--parents"}, limits,
		[]string{"--end-of-options", tip, "--"})
	for line := range strings.Lines(r.Line(args...)) {
		fields := append(strings.Fields(line), "")
		commits = append(commits, Commit{Hash: fields[1], Parent: fields[2], Time: unixTime(fields[0])})
	}
	return commits
}

// Reflog lists where this working tree's HEAD has been, oldest first.
func (r *Repo) Reflog() (moves []Commit) {
	log := r.Line("log", "--walk-reflogs", "--no-show-signature", "--no-color", "--date=unix",
		"--format=%gd%x00%H%x00%P%x00%gs", "HEAD", "--")
	for line := range strings.Lines(log) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\x00")
		if len(fields) == 4 {
			parent, _, _ := strings.Cut(fields[2], " ")
			moves = append(moves, Commit{fields[1], parent, unixTime(strings.Trim(fields[0], "HEAD@{}")), fields[3]})
		}
	}
	slices.Reverse(moves)
	return moves
}

// Branch is the branch that is checked out today, or "" if HEAD is detached.
func (r *Repo) Branch() string {
	return strings.TrimPrefix(r.Line("symbolic-ref", "--quiet", "HEAD"), "refs/heads/")
}

func unixTime(seconds string) time.Time {
	n, _ := strconv.ParseInt(seconds, 10, 64)
	return time.Unix(n, 0)
}
