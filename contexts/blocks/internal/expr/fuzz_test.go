package expr

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// FuzzCompile checks that nothing panics, and that rewriting keeps the meaning
// of what plain Starlark accepts.
func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		`f'{self.done}/{self.total:>5,.1f} {{a}} {"}"!r}'`, "rf'''\\{focus.class # c\n}'''", `f"\n{ {1: 2}[1] :é^9}"`,
		`[x * 2 for x, y in [(1.e1, 0x1f)] if not x in ()][::-1]`, `"f'{a}'" + r'\'' + "%s" % b"a"`,
		`(lambda a=1, *b: -a)(*[2])`,
		`sorted({"a": 1}.items(), key=len)`, `round(sum([1.5]), 1), clip(doc(self), 3), pformat(event, width=1)`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		p, err := Compile(source)
		if err != nil {
			return
		}
		text, none, err := p.Eval(sample)
		if err != nil && strings.HasPrefix(err.Error(), "internal error") || !utf8.ValidString(text) {
			t.Fatalf("got %q, %v", text, err)
		}
		if err != nil || none {
			return
		}
		thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
		plain, err := starlark.EvalOptions(&syntax.FileOptions{}, thread, "", source, nil)
		if err != nil {
			return
		}
		want, ok := starlark.AsString(plain)
		if !ok {
			m := newMeter()
			m.fill(0)
			want = m.pretty(plain, lineWidth)
		}
		if utf8.ValidString(want) && text != want {
			t.Fatalf("got %q, plain Starlark gives %q", text, want)
		}
	})
}

// FuzzFString checks that any text survives as an f-string's own and in a field.
func FuzzFString(f *testing.F) {
	f.Add(`a {b} "c" \ é`, "'}:!r\n{")
	f.Fuzz(func(t *testing.T, text, value string) {
		if !utf8.ValidString(text) || !utf8.ValidString(value) || len(text)+len(value) > 1000 {
			return
		}
		quoted := strings.NewReplacer("{", "{{", "}", "}}").Replace(strconv.Quote(text))
		source := "f" + quoted[:len(quoted)-1] + "{" + strconv.Quote(value) + "}" + quoted[1:]
		if got, err := run(source, Env{}); got != text+value+text || err != nil {
			t.Fatalf("%s = %q, %v", source, got, err)
		}
	})
}
