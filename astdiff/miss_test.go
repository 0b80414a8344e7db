package astdiff

import (
	"strings"
	"testing"
)

func TestMiss(t *testing.T) {
	for _, c := range []struct {
		l                    Lang
		pattern, text, cause string
	}{
		{"py", "print($X)", "v = 1\nprint(\"coupon\", v)",
			"`$X` stands for exactly one node; `print($$$)` matches here"},
		{"py", "print($X)", "print()", "`print($$$)` matches"},
		{"js", "$O.log($M)", "console.log(1, 2)", "`$M` stands for exactly one node; `$O.log($$$)`"},
		{"py", "f($A).g($B)", "f(1, 2).g()", "each metavariable stands for exactly one node; `f($$$).g($$$)`"},
		{"go", "fmt.Println($$$)", "func f() {\n\tfmt.Println(1)\n}", "newline"},
		{"py", "run($A, $$$)", "run(1)", "comma before"},
		{"py", "run($A,)", "run(1)", "trailing comma"},
		{"py", "run($$$HEAD, $LAST)", "run(1, 2, 3)", "takes no items"},
		{"js", "require('fs')", `require("fs")`, "quotes must match"},
		{"js", "require('fs')", `require("os")`, ""},
		{"rs", "$X.unwrap()", `println!("{}", a.unwrap());`, "macro"},
		{"rs", "fn $F() { $$$ }", "pub fn f() { a }", "pub fn"},
		{"py", "print($X)", "blueprint(1, 2)", ""},
		{"py", "print($X)", "pass", ""},
		{"py", "f($A, $A)", "f(1, 2)", ""},
	} {
		_, cause, _ := strings.Cut(NewEdit("", c.text, c.l).Miss(Pattern(c.pattern)), "in the new text")
		if !strings.Contains(cause, c.cause) || (cause == "") != (c.cause == "") {
			t.Errorf("%s in %q: got %q, want %q", c.pattern, c.text, cause, c.cause)
		}
	}
}
