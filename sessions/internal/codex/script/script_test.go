package script

import (
	"encoding/json"
	"testing"
)

// arguments has what JavaScript would pass, or "" where only running it could tell.
var arguments = map[string]string{
	`tools.a("x\n\u00e9\x41\u{1F600}\ud83d\ude00\'")`:     `"x\néA😀😀'"`,
	"const p = `a\n\\`b`; tools.a(p)":                     "\"a\\n`b\"",
	"tools.a(String.raw`a\\n`)":                           `"a\\n"`,
	`tools.a('a' + "b")`:                                  `"ab"`,
	`const cmd = "ls"; tools.a({cmd, 'n': 1, x: [true]})`: `{"cmd":"ls","n":1,"x":[true]}`,
	`tools.a({cmd: "ls", workdir: f(a, {b}), n: 2})`:      `{"cmd":"ls","n":2}`,
	`const r = /["']/; tools.a("x")`:                      `"x"`,
	"text(`${await tools.a('x')}`)":                       `"x"`,
	"tools.a(`a${b}`)":                                    "",
	`tools.a("a" + b)`:                                    "",
	`tools.a("a".repeat(2))`:                              "",
	`tools.a({cmd: "a", ...rest})`:                        "",
	`let p = "a"; p += "b"; tools.a(p)`:                   "",
	`let p = "a"; p = "b"; tools.a(p)`:                    "",
	`const p = ["a"]; p.push("b"); tools.a(p)`:            "",
	`const o = {cmd: "a"}; o.cmd = "b"; tools.a(o)`:       "",
}

func TestArguments(t *testing.T) {
	for source, want := range arguments {
		if sites := Read(source).Sites; len(sites) != 1 || string(sites[0].Argument) != want {
			t.Errorf("%s: got %+v, want %s", source, sites, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for source := range arguments {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, site := range Read(source).Sites {
			if site.Argument != nil && !json.Valid(site.Argument) {
				t.Fatalf("the argument is %s", site.Argument)
			}
		}
	})
}
