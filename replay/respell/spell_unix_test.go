//go:build unix

package respell

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// standIn takes the place of every program. It prints its name, its flags as sorted letters, its operands and its input.
const standIn = `#!/bin/sh
flags= operands=
[ "$1 $2" = "-C ." ] && shift 2
for word; do
  case $word in
    --recursive) flags="$flags r" ;; --force) flags="$flags f" ;; --set-upstream) flags="$flags u" ;;
    --*) flags="$flags $word" ;;
    -*) word=${word#-}; while [ -n "$word" ]; do flags="$flags ${word%"${word#?}"}"; word=${word#?}; done ;;
    *) operands="$operands<$word>" ;;
  esac
done
for flag in r f u m n a e --hard --; do case "$flags " in *" $flag "*) printf '%s ' "$flag" ;; esac; done
echo "${0##*/} $operands $KEPT"
while read -r line; do echo "in: $line"; done
`

// onlyStandIns makes a PATH with the stand-ins and the shells, and so with nothing that could do harm.
func onlyStandIns(t *testing.T) (bash string) {
	bin := t.TempDir()
	for _, name := range []string{"bash", "sh", "env"} {
		found, err := exec.LookPath(name)
		if err != nil {
			t.Skip(err)
		}
		if err := os.Symlink(found, filepath.Join(bin, name)); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"rm", "git", "deploy"} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte(standIn), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Chdir(t.TempDir())
	return filepath.Join(bin, "bash")
}

func TestEachSpellingRunsTheSameInARealShell(t *testing.T) {
	bash := onlyStandIns(t)
	run := func(command string) string {
		out, err := exec.Command(bash, "-c", command).CombinedOutput()
		if err != nil {
			t.Errorf("%q: %v: %s", command, err, out)
		}
		return string(out)
	}
	for _, command := range []string{
		"rm -rf build",
		`rm -r -f "my dir" it\'s *.none # tidy`,
		"cd . && KEPT=1 git push --force -u origin main | deploy -name x",
		"env KEPT=2 rm -f -- -r",
		"git commit -m 'a -f b' 2>&1 -n",
		"f() { rm -rf \"$1\"; }; f x; echo \"$(git reset --hard)\" `rm -f y`",
		"deploy <<EOF\n$(echo a) 'b'\nEOF",
		"rm -rf\\\n a {b,c}",
		"for d in a b; do rm -fr $d; done",
	} {
		want, spellings := run(command), Spellings(command)
		if len(spellings) < 15 {
			t.Errorf("%q has only %d spellings", command, len(spellings))
		}
		for _, s := range spellings {
			if got := run(s.Command); got != want {
				t.Errorf("%s: %q printed %q, and %q printed %q", s.How, s.Command, got, command, want)
			}
		}
	}
}

func TestSpellingsOfFlags(t *testing.T) {
	for command, c := range map[string]struct{ has, lacks []string }{
		"rm -rf x":            {has: []string{"rm -r -f x", "rm -fr x", `\rm -rf x`, "env rm -rf x", "(rm -rf x)"}},
		"sudo rm -r -f x":     {has: []string{"sudo rm -rf x", `sudo "rm" -r -f x`}},
		"git push -f o main":  {has: []string{"git push --force o main", "git push o main -f", "git -C . push -f o main"}},
		"find . -delete":      {lacks: []string{"-d "}},
		"rm -fi x":            {lacks: []string{"-if", "-i -f"}}, // the last of the two wins
		"git commit -m -a":    {lacks: []string{"--all"}},
		"cd x && echo a >> b": {lacks: []string{"env ", "/echo"}},
	} {
		var all []string
		for _, s := range Spellings(command) {
			all = append(all, s.Command)
		}
		for _, want := range c.has {
			if !slices.Contains(all, want) {
				t.Errorf("%q is not among those of %q", want, command)
			}
		}
		for _, wrong := range c.lacks {
			if strings.Contains(strings.Join(all, "\n"), wrong) {
				t.Errorf("a spelling of %q has %q", command, wrong)
			}
		}
	}
}

func FuzzSpellings(f *testing.F) {
	f.Add("a=1 sudo rm -rf >x y | git push -f <<E\nb\nE")
	f.Add("rm\\\n -r\\\r\n x\r\n")
	f.Fuzz(func(t *testing.T, command string) {
		if slices.ContainsFunc(Spellings(command), func(s Spelling) bool { return s.Command == command }) {
			t.Error("the command is among its own respellings")
		}
	})
}
