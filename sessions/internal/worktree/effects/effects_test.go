package effects

import (
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// after runs a command in a clean repository at /home/dev/repo, in which three files have just been edited.
func after(run Run) (*worktree.Tree, worktree.Moment) {
	log := worktree.NewLog("/home/dev/repo")
	log.Status(worktree.ShortStatus("", log.Root()), "the status")
	for _, name := range []string{"README.md", "main.go", "src/a.py"} {
		path := log.Root() + "/" + name
		log.See(path, "the result", func() worktree.Observation { return worktree.Observation{Text: "old\n", Whole: true} })
		log.Edit(path, "the edit", func(string) (string, bool) { return "new\n", true })
	}
	run.Dir = log.Root()
	Record(log, run)
	now := log.Now()
	return log.Tree(), now
}

func silence() string { return "" }

func TestWhatCommandsPutInDoubt(t *testing.T) {
	const all = "README.md main.go src/a.py"
	for want, commands := range map[string][]string{
		"": {
			"ls -la | grep x > /dev/null 2>&1", "sed -n 1,5p main.go", "npm test", "npm run test:unit && make test", "ruff check --no-fix --output-format=json", "sort x | uniq -c", "go test ./... > /tmp/log",
			"python3 -m pytest -x", "uv run ruff check .", "cargo fmt --check", "gofmt -l .", "mix format --check-formatted",
			"npm run format:check", "(source .venv/bin/activate && pytest)", "git log -3; git diff; git push", "git stash list",
			"git switch -c topic", "cd /elsewhere && git reset --hard", "cd /elsewhere && gofmt -w .", "git -C .claude/worktrees/x stash",
			"cp main.go /tmp/", "echo 'sed -i s/a/b/ main.go'", "command -v black", "git apply --check x.patch", "rm -rf ~/.cache/x",
			"git clean -fd", "find . -name '*.go' -exec grep x {} +", "gh pr create --title x", "bash -n x.sh",
			"git --config-env core.pager=PAGER log", "git --attr-source HEAD diff", "git --super-prefix sub/ show",
		},
		"main.go": {
			"sed -i 's/a/b/' main.go", "sed -i '' -e s/a/b/ main.go", "sed -i.bak s/a/b/ ~/repo/main.go", "sed -Ei s/a/b/ *.go", "gofmt -w .",
			"go fmt ./...", "echo x >> main.go", "cd src && cat x | tee ../main.go", "cp /tmp/x main.go", "cp /tmp/main.go .",
			"mv main.go /tmp/x", "perl -pi -e s/a/b/ main.go", "sudo sh -c 'echo x > main.go'", "(cd src); sort -o main.go x", "uniq x main.go",
			"awk -i inplace '{print}' main.go", `echo > "$CLAUDE_PROJECT_DIR/main.go"`, "git restore --source other main.go",
		},
		"src/a.py":           {"black .", "uv run ruff format src", "ruff check --fix", "ruff check --fix-only", "python3 -m black src/a.py", "rm -f src/$name.py"},
		"README.md":          {"npx prettier --write '**/*.{md,json}'"},
		"app.go main.go":     {"mv main.go app.go", "git mv main.go app.go"},
		"package.json":       {"npm install left-pad"},
		"notes.txt":          {"cat > notes.txt <<EOF\ngit stash\nEOF"},
		"main.go other/x.go": {"sed -i s/a/b/ main.go other/x.go"},
		all: {
			"./generate.sh", "python3 fix.py", "make", "npm run format", "npm run lint:fix", "npx eslint --fix", "npx jest -u", "git stash",
			"git pull --rebase", "git checkout other", "patch -p1 < x.patch", "ls | xargs sed -i s/a/b/", `sed -i s/a/b/ "$f"`,
			`cd "$dir" && git restore .`, "make test 'unclosed", "npm run lint -- --fix", "npm run lint", "npm run build",
			"biome lint --apply", "tox -e format", "make test fmt", "npm test -- -u", "UPDATE_SNAPSHOTS=1 pytest", "go test ./... -update",
			"eslint --fix-type layout --fix .", `awk '{print > "main.go"}' x`, "sed -n 's/a/b/w main.go' x", "make install",
		},
	} {
		for _, command := range commands {
			tree, now := after(Run{Command: command, Outcome: Succeeded, Output: silence})
			if d, _ := tree.Diff("uncommitted", now); !slices.Equal(d.Uncertain, strings.Fields(want)) {
				t.Errorf("%s: uncertain %q, want %q", command, d.Uncertain, want)
			}
		}
	}
}

func TestWhenATreeIsKnownToBeClean(t *testing.T) {
	for _, c := range []struct {
		command, output string
		outcome         Outcome
		clean           bool
	}{
		{"git add -A && git commit -m x", "[main 1234567] x", Succeeded, true},
		{"npm test && git commit -am x && git push", "[main 1234567] x\nfatal: no remote", Failed, true},
		{"git commit -am x && npm test", "[main 1234567] x", Succeeded, false},
		{"npm test && git commit -am x", "1 failing", Failed, false},
		{"git commit -am x | tail -1", "lint failed", Succeeded, false},
		{"git commit -am x", "", Unknown, false},
		{"make && git add README.md main.go src/a.py && git commit -m x", "[main 1234567] x", Succeeded, false},
		{"make; git status", "On branch main\nnothing to commit, working tree clean", Succeeded, true},
		{"git status --short | head -0", "", Succeeded, false},
		{"git status --short src", "", Succeeded, false},
	} {
		tree, now := after(Run{Command: c.command, Outcome: c.outcome, Output: func() string { return c.output }})
		if d, _ := tree.Diff("HEAD", now); (d.Complete && d.Text == "" && d.Uncertain == nil) != c.clean {
			t.Errorf("%s: clean should be %v in %+v", c.command, c.clean, d)
		}
	}
}

func FuzzRecord(f *testing.F) {
	for _, command := range slices.Concat(followed, unfollowed) {
		f.Add(strings.ReplaceAll(command, "@", "main.go"), "On branch main\nChanges to be committed:\n\trenamed: a -> b\n[main 1234567] x\n M a", uint8(1))
	}
	f.Fuzz(func(t *testing.T, command, output string, outcome uint8) {
		tree, now := after(Run{Command: command, Outcome: Outcome(outcome % 3), Output: func() string { return output }})
		for _, source := range []string{"uncommitted", "staged", "HEAD"} {
			if d, err := tree.Diff(source, now); err != nil || !slices.IsSorted(d.Uncertain) {
				t.Errorf("%s: %v, uncertain %q", source, err, d.Uncertain)
			}
		}
	})
}
