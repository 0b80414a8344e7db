package astdiff

import (
	"strings"
	"testing"
)

func TestHints(t *testing.T) {
	for _, c := range []struct {
		l    Lang
		q    *Query
		want string // a part of the hint; "" for no hint
		dead bool
	}{
		{"go", Pattern("fmt.Println($$$)"), `as in "fmt.Println($$$)\n"`, false},
		{"go", Pattern("os.Exit($CODE)"), "type_conversion_expression", false},
		{"go", Pattern("os.Args"), "selector_expression", false},
		{"c", Pattern("puts($$$)"), "write `puts($$$);`", false},
		{"py", Pattern("print($a)"), "write `$A`", false},
		{"js", Pattern("f($$$args)"), "write `$$$ARGS`", false},
		{"php", Pattern("f($$$args)"), "write `$$$ARGS`", false},
		{"py", Pattern("get_$NAME()"), "only a part of one identifier", false},
		{"py", Pattern("# TODO $WHAT"), "only a part of one comment", false},
		{"py", Pattern("print("), "ERROR", false},
		{"py", Pattern("verify=False"), "`$F($$$, verify=False)`", false},
		{"tsx", Pattern("style={$S}"), "jsx_attribute", false},
		{"js", Pattern("{ a, $$$ }"), "object", false},
		{"ts", Pattern("unknown"), "`kind: unknown`", false},
		{"py", Pattern("f($$$HEAD, $LAST)"), "takes no items", false},
		{"py", Pattern("run($$$, shell=True, $$$)"), "comma before `$$$`", false},
		{"py", Pattern("f($A,)"), "trailing comma", false},
		{"js", Pattern("require('fs')"), "misses `require(\"fs\")`", false},
		{"py", Pattern("def $F($$$): $$$"), "-> $R", false},
		{"rs", Pattern("fn $F($$$) -> $R { $$$ }"), "pub fn", false},
		{"go", Pattern("func ($R *$T) $M($$$) { $$$ }"), "$M($$$) $R {", false},
		{"py", Pattern("import $M"), "also finds", false},
		{"rs", Pattern("$X.unwrap()"), "macro", false},
		{"py", Pattern(""), "empty", true},
		{"py", Pattern("$$$"), "cannot stand alone", true},
		{"py", Pattern("a = 1\nb = 2"), "2 nodes", true},
		{"rs", Kinds("comment"), "`block_comment` and `line_comment`", true},
		{"md", Kinds(CommentTypes()...), "no comment nodes", true},
		{"py", Kinds("expression"), "supertype", true},
		{"go", Kinds("statement"), "supertype", true},
		{"py", Kinds("banana"), "nor one like it", true},
		{"py", Kinds("call_expression"), "nearest is `call`", true},
		{"py", Kinds("ERR"), "no kind `ERR`", true},
		{"py", Kinds("call", "fnuction_definition"), "nearest is `function_definition`", false},
		{"py", Kinds("module"), "root", false},
		{"py", Kinds(), "no kind", true},

		{"py", Pattern("print($$$)"), "", false},
		{"py", Pattern("$A == $A"), "", false},
		{"py", Pattern("$N = $V"), "", false},
		{"js", Pattern("console.log($$$)"), "", false},
		{"js", Pattern("function $F($$$) { $$$ }"), "", false},
		{"go", Pattern("panic($$$)"), "", false},
		{"go", Pattern("fmt.Println($$$)\n"), "", false},
		{"c", Pattern("printf($$$);"), "", false},
		{"php", Pattern("var_dump($user)"), "", false},
		{"bash", Pattern("rm $$$"), "", false},
		{"py", Kinds(CommentTypes()...), "", false},
		{"py", Kinds("call", "call_expression", "ERROR"), "", false},
		{"dart", Pattern("$$$"), "", false},
	} {
		got := c.q.Hint(c.l)
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s %q: hint %q, want %q", c.l, c.q, got, c.want)
		}
		if c.q.Dead(c.l) != c.dead {
			t.Errorf("%s %q: Dead is %v", c.l, c.q, !c.dead)
		}
	}
}

func TestSuggestedPatternsWork(t *testing.T) {
	for _, c := range []struct {
		l               Lang
		pattern, source string
		want            int
	}{
		{"go", "fmt.Println($$$A, $$$B)", "func f() {\nfmt.Println(1)\nfmt.Println(1, 2, 3)\nfmt.Println()\n}\n", 2},
		{"py", "$F($$$, verify=False)", "get(url, verify=False)\nget(verify=False)\nget(url, verify=False, n=1)\n", 2},
		{"go", "fmt.Println($$$)\n", "func f() {\nfmt.Println(1)\nfmt.Println(1, 2, 3)\nfmt.Println()\n}\n", 3},
		{"tsx", "<$T $$$ style={$S} />", "<a b style={c} />", 1},
		// A fragment with no final newline is misread just as the pattern is.
		{"go", "fmt.Println($$$)", "\tfmt.Println(x)", 1},
	} {
		if found, err := NewEdit("", c.source, c.l).Introduced(c.pattern); len(found) != c.want {
			t.Errorf("%s: got %+v, %v; want %d matches", c.pattern, found, err, c.want)
		}
	}
}
