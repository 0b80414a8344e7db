package shell

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// outline writes each command's words between commas, after a ">" for each level of nesting.
func outline(line *Line) string {
	var out []string
	for _, cmd := range line.Commands {
		out = append(out, strings.Repeat(">", cmd.Nesting)+strings.Join(cmd.Argv, ","))
	}
	return strings.Join(out, " / ")
}

var valid = map[string]string{
	"":                                       "",
	"# a comment":                            "",
	"A=1 B='x y' go test ./... >o 2>&1":      "go,test,./...",
	`echo "a b" 'c' d"e" \f $'g' "$h" "\"i"`: `echo,a b,c,d"e",\f,$'g',$h,\"i`,
	`"git" push`:                             "git,push",
	"a && b || c; d | e & f\ng |& h":         "a / b / c / d / e / f / g / h",
	"if a; then b; elif c; then d; else e; fi":                    "a / b / c / d / e",
	"for x in $(a); do b; done; while c; do d; done":              ">a / b / c / d",
	"case $x in a) b;; c|d) e;; esac":                             "b / e",
	"f() { a; }; (b; { c; }); ! d":                                "a / b / c / d",
	"a $(b `c`) \"x$(d)\"; e":                                     "a,$(b `c`),x$(d) / >b,`c` / >>c / >d / e",
	"X=$(a) b; Y=$(c)":                                            "b / >a / >c",
	"a ${x:-$(b)} $((1+$(c))) >$(d)":                              "a,${x:-$(b)},$((1+$(c))) / >b / >c / >d",
	"diff <(a $(b)) c":                                            "diff,<(a $(b)),c / >b",
	"export A=$(a) B; declare -r C; local d; readonly e; unset f": ">a",
	"[[ -f $(a) ]] && [ -d b ] && test -e c; ((i++))":             ">a / test,-e,c",
	"time -p A=1 a b | c":                                         "time,-p,A=1,a,b / c",
	"time (a; b); time":                                           "a / b / time",
	"let i=1+2 j; coproc a b":                                     "let,i=1+2,j / coproc,a,b",
	"cat <<EOF | a\nb $(c)\nEOF\nd":                               "cat / >c / a / d",
	"cat <<'A' <<-B\n$(a)\nA\n\tb\n\tB\nc":                        "cat / c",
	"git commit -m \"$(cat <<'E'\nit's\nE\n)\"":                   "git,commit,-m,$(cat <<'E'\nit's\nE\n) / >cat",
	"a >b c":                      "a,c",
	"a \\\n  b\\\n  c\r\nd e\r\n": "a,b,c / d,e",
	"echo é☃ 'ü'":                 "echo,é☃,ü",
	`sudo /bin/bash -o pipefail -lc 'a; b' c`: "sudo,/bin/bash,-o,pipefail,-lc,a; b,c / >a / >b",
	`sh -c "a \"b c\""`:                       `sh,-c,a \"b c\" / >a,b c`,
	`sh -c "a $b"; sh file -c a; sh -c`:       "sh,-c,a $b / sh,file,-c,a / sh,-c",
	`eval a 'b c'`:                            "eval,a,b c / >a,b,c",
	"eval eval eval eval a":                   "eval,eval,eval,eval,a / >eval,eval,eval,a / >>eval,eval,a / >>>eval,a",
}

var broken = map[string]string{
	`a && git push "origin`:            "a / git,push,origin",
	"a | b $(c d":                      "a / b,$(c d / >c,d",
	"if a; then rm -r b":               "a / rm,-r,b",
	"a; fi; b; ) ; c &&":               "a / b / c",
	"for x in y; do a 2>&1 # b; c\nd":  "a / d",
	"case x in\n a) b;;\n c) d":        "b / d",
	"f() { a 'b; c'":                   "a,b; c",
	"cat <<EOF >f && a\nb\nc":          "cat / a",
	"cat <<EOF\nit's\nEOF\na; done; b": "cat / a / b",
	"A=1 a ${b c} d; e":                "a,${b,c},d / e",
	"sh -c 'a; (b'; c":                 "sh,-c,a; (b / >a / >b / c",
	"a \xff; b":                        "a,\xff / b",
}

func TestCommands(t *testing.T) {
	for isValid, cases := range map[bool]map[string]string{true: valid, false: broken} {
		for text, want := range cases {
			if line := Parse(text); outline(line) != want || (line.Err == nil) != isValid {
				t.Errorf("%q:\n got %q, %v\nwant %q", text, outline(line), line.Err, want)
			}
		}
	}
}

func TestCommandFields(t *testing.T) {
	line := Parse(`<in A="x y" B= run a\ b"c" $d 2>>"log"`)
	want := Command{
		Argv:      []string{"run", `a\ b"c"`, "$d"},
		Words:     []Word{{"run", true, "run"}, {`a\ b"c"`, true, "a bc"}, {Text: "$d"}},
		Raw:       `<in A="x y" B= run a\ b"c" $d`,
		Start:     4,
		End:       29,
		Env:       [][2]string{{"A", "x y"}, {"B", ""}},
		Redirects: []Redirect{{"<", "in", -1}, {">>", `"log"`, 2}},
	}
	if got := *line.Primary(); !reflect.DeepEqual(got, want) {
		t.Errorf(" got %+v\nwant %+v", got, want)
	}
}

// each checks what describe says of the commands of each line.
func each(t *testing.T, cases map[string]string, describe func(*Line, Command) any) {
	t.Helper()
	for text, want := range cases {
		line := Parse(text)
		var got []string
		for _, cmd := range line.Commands {
			got = append(got, fmt.Sprint(describe(line, cmd)))
		}
		if got := strings.Join(got, " / "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRedirects(t *testing.T) {
	each(t, map[string]string{
		"a | b":                  "[] / []",
		"a 2>&1 | b":             "[{>& 1 2}] / []",
		"{ a; b; } >f; c":        "[{> f -1}] / [{> f -1}] / []",
		"while a; do b; done <f": "[{< f -1}] / [{< f -1}]",
		"a && b >f && c":         "[{> f -1}] / [{> f -1}] / []",
		">f":                     "[{> f -1}]",
		"a <<<b; c <<E\nE":       "[] / []",
		"cat <<E >f\nE":          "[{> f -1}]",
	}, func(_ *Line, c Command) any { return c.Redirects })
}

func TestOperators(t *testing.T) {
	each(t, map[string]string{
		"a && b | c; d\ne": "[ && false] / [&& | true] / [| ; true] / [;  false] / [  false]",
		"a |& b":           "[  true] / [  true]",
		"a | b || c (":     "[ | true] / [| || true] / [||  false]",
	}, func(_ *Line, c Command) any { return []any{c.PrevOp, c.NextOp, c.Piped} })
}

func TestSpans(t *testing.T) {
	each(t, map[string]string{
		"é; >f A=1 b c >g":   "é / A=1 b c",
		"a $(b); X=$(c)":     "a $(b) / - / c",
		"a >f b":             "-",
		"sh -c 'a; b c'":     "sh -c 'a; b c' / a / b c",
		`sh -c "a \"b\""`:    `sh -c "a \"b\"" / -`,
		"time a; then b c ;": "time a / b c",
	}, func(l *Line, c Command) any {
		if c.Start < 0 {
			return "-"
		}
		return l.Raw[c.Start:c.End]
	})
}

func TestHugeInputIsBounded(t *testing.T) {
	for _, unit := range []string{"(", "$(", `"$(`, "${a:-", "{ ", "if ", "a&&", "a;", "a>b|", "$((", "time ", "[[ ! ", "((1+"} {
		line := Parse("first; " + strings.Repeat(unit, 200_000/len(unit)))
		if line.Err == nil || len(line.Commands) > maxCommands+1 || line.Commands[0].Raw != "first" {
			t.Errorf("%q: %d commands, %v", unit, len(line.Commands), line.Err)
		}
	}
	for _, text := range []string{"a $((" + strings.Repeat("1+", 100_000) + "1))", "a " + strings.Repeat("b", maxSize)} {
		if line := Parse(text); !errors.Is(line.Err, ErrLimit) || line.Commands[0].Argv[0] != "a" {
			t.Errorf("%.20q: %v", text, line.Err)
		}
	}
	if line := Parse(strings.Repeat("a && ", 5000) + "b"); line.Err != nil || len(line.Commands) != 5001 {
		t.Errorf("a long chain: %d commands, %v", len(line.Commands), line.Err)
	}
}

func TestUnwrap(t *testing.T) {
	for argv, want := range map[string]string{
		"git push": "git push",
		"/usr/bin/sudo -u root -E env -u A B=1 go vet": "go vet",
		"timeout -k 5s --foreground 1.5m nice -n 3 a":  "a",
		"timeout .5 30s a":                            "30s a",
		"nohup 30s":                                   "30s",
		"xargs -0 -I {} -P 4 rm -f {}":                "rm -f {}",
		"time -f %e exec -a x command -p doas -u y a": "a",
		"uv run pytest":                               "uv run pytest",
		"sudo -u":                                     "",
	} {
		if got := strings.Join(Unwrap(strings.Fields(argv)), " "); got != want {
			t.Errorf("%s: got %q, want %q", argv, got, want)
		}
	}
}

func TestRuns(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"git push -f", "git push"}:                       true,
		{"git -C dir -c a=b --no-pager push", "git push"}: true,
		{"git -C dir push", "git -C"}:                     true,
		{"git -C push status", "git push"}:                false,
		{"make -s test", "make test"}:                     false,
		{"sudo git push", "git push"}:                     false,
		{"git", "git push"}:                               false,
		{"git -C", "git push"}:                            false,
		{"git", ""}:                                       false,
		{"", "git"}:                                       false,
	} {
		if Runs(strings.Fields(pair[0]), strings.Fields(pair[1])) != want {
			t.Errorf("%q: want %t", pair, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for word, want := range map[string]string{
		"a/b-c.go": "a/b-c.go", "--x=1": "--x=1", "": "''", "A=1": "'A=1'", "~": "'~'", "$(a) é": "'$(a) é'",
		"it's": `'it'\''s'`, "a\x1b'\n": `$'a\033\047\012'`,
	} {
		if got := Quote(word); got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}

func checkInvariants(t *testing.T, line *Line) {
	for _, cmd := range line.Commands {
		placed := 0 <= cmd.Start && cmd.Start < cmd.End && cmd.End <= len(line.Raw)
		if len(cmd.Argv) != len(cmd.Words) || !placed && (cmd.Start != -1 || cmd.End != -1) ||
			placed && !strings.Contains(cmd.Raw, line.Raw[cmd.Start:cmd.End]) {
			t.Errorf("%q: %+v", line.Raw, cmd)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, cases := range []map[string]string{valid, broken} {
		for text := range cases {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkInvariants(t, Parse(text))
		quoted := Parse("a " + Quote(text))
		if quoted.Err != nil || len(quoted.Commands) != 1 || len(quoted.Commands[0].Words) != 2 ||
			!slices.Contains([]string{text, ""}, quoted.Commands[0].Words[1].Value) {
			t.Errorf("%q quoted gives %+v", text, quoted)
		}
	})
}
