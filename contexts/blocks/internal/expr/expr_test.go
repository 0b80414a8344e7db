package expr

import (
	"encoding/json"
	"os"
	"strings"
	"sync"
	"testing"
)

func constant(text string) func() []byte { return func() []byte { return []byte(text) } }

var sample = Env{
	Event: constant(`{"tool_name": "Bash", "timestamp": "2026-01-02T03:04:05Z", "from": "x",
		"tool_input": {"command": "git push", "env": {"CI": ["1"]}}}`),
	Session: constant(`{"id": "s1", "cwd": "/a/b", "bytes": 4194304, "tokens": 123456, "prompts": 3, ` +
		`"touched_files": ["/a/x.go", "/a/y.md"]}`),
	Gate:  constant(`{"name": "review", "kind": "gate", "events": ["Stop"], "conditions": [], "fires": 2}`),
	Focus: constant(`{"class": "warn", "base": "balanced", "level": "strict", "practical": "off"}`),
	Vars:  []byte(`{"done": 3, "total": 10, "shell": {"run": "runs a command", "tries": 2}, "gate": "hidden"}`),
}

func run(source string, env Env) (string, error) {
	p, err := Compile(source)
	if err != nil {
		return "", err
	}
	text, none, err := p.Eval(env)
	if none {
		return "<none>", err
	}
	return text, err
}

func mustCompile(t testing.TB, source string) *Program {
	t.Helper()
	p, err := Compile(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return p
}

func wantError(t *testing.T, source string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200s: got error %v, want one with %q", source, err, want)
	}
}

func TestValues(t *testing.T) {
	for source, want := range map[string]string{
		`event.tool_input.get("command", "")`:                  "git push",
		`[p.split("/")[-1] for p in session.touched_files][1]`: "y.md",
		`"a" if "push" in event.tool_input["command"] else 0`:  "a",
		`sorted([1, 3, 2], key=lambda x: -x)`:                  "[3, 2, 1]",
		`sorted(["bb", "a"], len)`:                             "['a', 'bb']",
		`any([0, 1]), max(1, 5), min(["bb", "a"], key=len)`:    "(True, 5, 'a')",
		`"{}/{}".format(1, 2) + "%d" % 3`:                      "1/23",
		`0 and fail("no") or 2 not in [1]`:                     "True",
		`(lambda *a, **k: (a, k))(1, x=3, *[2], **{"y": 4})`:   "((1, 2), {'x': 3, 'y': 4})",
		`{k: v for k, v in [(1, 2)]} | dict(a=-1)`:             "{1: 2, 'a': -1}",
		`f'{self.done}/{self.total}'`:                          "3/10",
		`f'{session.tokens:,} {self.done / self.total:.0%}'`:   "123,456 30%",
		`f"{event.tool_input["env"]["CI"][0]}"`:                "1",
		`focus.class + f' {self.focus.class}' + event. from`:   "warn warnx",
		`"focus.class is 1_0 ** {1}" # f'{`:                    "focus.class is 1_0 ** {1}",
		`1. if gate.fires else 0`:                              "1.0",
		`self.gate.name`:                                       "review",
		`event.timestamp`:                                      "2026-01-02T03:04:05Z",
		`[session.other for session in [event]]`:               "[None]",
		`event.prompt`:                                         "<none>",
		`"x" if event.prompt != None else None`:                "<none>",
		`f'{event.prompt}'`:                                    "None",
		`""`:                                                   "",
		`print("quiet")`:                                       "<none>",
		`json.encode(json.decode('{"a": [1]}'))`:               `{"a":[1]}`,
		`json.encode(focus)`: `{"base":"balanced","class":"warn",` +
			`"level":"strict","practical":"off"}`,
		`json.encode_indent([1], indent=" ")`: "[\n 1\n]",
		`focus`: "{'class': 'warn', 'base': 'balanced', " +
			"'level': 'strict', 'practical': 'off'}",
		`pformat({"b": [1, 2], "a": "x"}, width=14)`: "{'b': [1, 2],\n 'a': 'x'}",
		`doc(self.shell)`:             "run: runs a command\ntries: 2",
		`doc(gate.events) + doc("!")`: "- Stop!",
		`doc(focus)`: "focus.class: string\nfocus.base: string\n" +
			"focus.level: string\nfocus.practical: string",
		`[c for c in "hé".codepoints()]`: "['h', 'é']",
		`len("héllo")`:                   "6",
		`"héllo"[:2]`:                    "h\uFFFD",
		`clip("héllo", 2) + clip("x", 5) + clip("y", 0)`: "héx",
		`clip(event.prompt, 5)`:                          "<none>",
		`clip([1, 2], 3)`:                                "[1,",
		`str(["a"])`:                                     `["a"]`,
		`r"\d"`:                                          `\d`,
		"\uFEFF  'é' +\r\n\r\n  f'''\r\n{1}''' + f'{2}'\r\n": "é\n12",
	} {
		if got, err := run(source, sample); got != want || err != nil {
			t.Errorf("%s = %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestPythonsAnswers(t *testing.T) {
	data, err := os.ReadFile("testdata/answers.json")
	if err != nil {
		t.Fatal(err)
	}
	var answers [][2]*string
	if err := json.Unmarshal(data, &answers); err != nil {
		t.Fatal(err)
	}
	for _, answer := range answers {
		source, want := *answer[0], answer[1]
		got, err := run(source, Env{})
		switch {
		case want == nil && (err == nil || strings.Contains(err.Error(), "internal error")):
			t.Errorf("%s = %q, %v; Python refuses it", source, got, err)
		case want != nil && (err != nil || got != *want):
			t.Errorf("%s = %q, %v; want %q", source, got, err, *want)
		}
	}
}

func TestLoadErrors(t *testing.T) {
	for source, want := range map[string]string{
		`event.prompt is None`:           "column 14: `is` is not supported; write == None",
		`f'é{event.prompt is not None}'`: "column 18: `is`",
		`1 < gate.fires < 5`:             "join them with `and`",
		`2 ** 3`:                         "** is not supported",
		`",".join(i for i in ["a"])`:     "[... for x in y]",
		`{1, 2}`:                         "write a list: [...]",
		`{x for x in [1]}`:               "write a list: [...]",
		`set([1])`:                       "write a list: [...]",
		`{**{}}`:                         "a | b",
		`(x := 1)`:                       ":= is not supported",
		`100_000`:                        "write 100000",
		`"\d"`:                           `r"\d"`,
		`f"\d{1}"`:                       `r"\d"`,
		`gate.fires = 1`:                 "unexpected '='; compare with ==",
		`gate fires`:                     "unexpected identifier",
		`1 && 2`:                         "`and`",
		`"a" f"b"`:                       "put + between",
		`map(str, [1])`:                  "comprehension",
		`isinstance(1, int)`:             "type(x)",
		`datetime.now()`:                 "event.timestamp",
		`open("f")`:                      `unknown name "open"`,
		`load("m", "x")`:                 "got load",
		`sesion.id`:                      `column 1: unknown name "sesion"; did you mean session?`,
		"[\n f'{evnt}']":                 `line 2, column 5: unknown name "evnt"; did you mean event?`,
		`true`:                           "did you mean True?",
		`[pth for path in []]`:           "did you mean path?",
		`[0 for path in []] + path`:      "only inside",
		`session.tokns`:                  "did you mean session.tokens?",
		`f'{self.focus.klass}'`:          "did you mean focus.class?",
		`json.dumps(1)`:                  "did you mean json.encode?",
		`f'{gate.fires=}'`:               "{x=} is not supported",
		`f'{1:{2}}'`:                     "inside a format spec",
		`f'{f"{1}"}'`:                    "inside an f-string",
		`f'{1!a}'`:                       "!r or !s",
		`f'{1:.2q}'`:                     `".2q" is not supported`,
		`f'{}'`:                          "missing",
		`f'{1'`:                          "write {{",
		`f'}'`:                           "write }}",
		`f'a`:                            "never closed",
		`'a\`:                            "never closed",
		`[1`:                             "column 1: [ is never closed",
		`1) + (2`:                        ") closes nothing",
		`1 +`:                            "ends too early, after +",
		" # nothing\n":                   "missing",
		"'\xff'":                         "UTF-8",
		`[0 for {}[0] in [1]]`:           "must be a name",
		strings.Repeat("9", 700):         "2048 bits",
		strings.Repeat("1+", 9000) + "1": "16 KiB",
		strings.Repeat("-", 9000) + "1":  "nesting",
	} {
		_, err := Compile(source)
		wantError(t, source, err, want)
	}
}

func TestEvalErrors(t *testing.T) {
	for source, want := range map[string]string{
		`"{:.1f}".format(1.0)`:                 "use an f-string",
		`"%5d" % 1`:                            "use an f-string",
		`"{0.name}".format(gate)`:              "use an f-string",
		`[c for c in "ab"]`:                    ".codepoints()",
		`list("ab")`:                           ".codepoints()",
		`"a".ljust(3)`:                         "f-string width",
		`"1".zfill(3)`:                         "f-string width",
		`event.tool_input.command`:             `.get("command")`,
		`1 // 0`:                               "division by zero",
		`self.totl`:                            "did you mean .total?",
		`f'{event.prompt:>5}'`:                 "NoneType",
		`clip("a", -1)`:                        "0 or more",
		`session.touched_files.append("x")`:    "frozen",
		`event.tool_input["env"].clear()`:      "frozen",
		`self.shell.pop("run")`:                "frozen",
		`(lambda f: f(f))(lambda f: f(f))`:     "recursively",
		`fail("é" * 100000)`:                   "é…",
		`max([[]], key=lambda x: x.append(1))`: "may not change",
	} {
		_, _, err := mustCompile(t, source).Eval(sample)
		wantError(t, source, err, want)
	}
}

func TestMissingInputs(t *testing.T) {
	const source = `[event.tool_input, event.prompt, focus.class, session.id]`
	for _, event := range []func() []byte{nil, constant(""), constant("[]"), constant(`{"tool_input": null}`),
		constant(`{"tool_input": "x"}`)} {
		if got, err := run(source, Env{Event: event}); got != "[{}, None, None, None]" || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestInputsAreFetchedOnceAndOnlyIfRead(t *testing.T) {
	calls := 0
	unread := func() []byte { t.Error("fetched an input that is not read"); return nil }
	env := Env{Event: unread, Focus: unread, Session: unread, Vars: sample.Vars,
		Gate: func() []byte { calls++; return sample.Gate() }}
	got, err := run(`self.done + gate.fires + self.gate.fires if True else session.id`, env)
	if got != "7" || err != nil || calls != 1 {
		t.Errorf("got %q, %v after %d fetches", got, err, calls)
	}
}

func TestCheckVars(t *testing.T) {
	if err := mustCompile(t, `[self.done, self.event.x, [self.y for self in []]]`).CheckVars(sample.Vars); err != nil {
		t.Error(err)
	}
	const source = `f'{self.totl}'`
	wantError(t, source, mustCompile(t, source).CheckVars(sample.Vars), "did you mean self.total?")
}

func TestConcurrentUse(t *testing.T) {
	p := mustCompile(t, `f'{sum(sorted(range(self.total), key=lambda x: -x))} {focus.class}'`)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				if got, _, err := p.Eval(sample); got != "45 warn" || err != nil {
					t.Errorf("got %q, %v", got, err)
				}
			}
		})
	}
	group.Wait()
}

func BenchmarkEval(b *testing.B) {
	p := mustCompile(b, `f'{self.done}/{self.total} at {session.tokens:,} tokens'`)
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := p.Eval(sample); err != nil {
			b.Fatal(err)
		}
	}
}

func TestOneProgramFollowsItsEnvironment(t *testing.T) {
	lists := [][]byte{[]byte(`["a"]`), []byte(`["b"]`)}
	for _, c := range []struct {
		source string
		want   [3]string
	}{
		{"self.team", [3]string{"red", "red", "blue"}},
		{"session.touched_files[0]", [3]string{"a", "b", "a"}},
		{"[x for x in [self]][0].session.touched_files[0]", [3]string{"a", "b", "a"}},
		{"str(len([i for i in range(5000)]) + len(session.touched_files))", [3]string{"5001", "5001", "5001"}},
	} {
		p, err := Compile(c.source)
		if err != nil {
			t.Fatal(err)
		}
		for i, team := range []string{"red", "red", "blue"} {
			field := func(string, string) []byte { return lists[i%2] }
			got, _, err := p.Eval(Env{Field: field, Vars: []byte(`{"team":"` + team + `"}`)})
			if got != c.want[i] {
				t.Errorf("%s, run %d: %q, %v, want %q", c.source, i, got, err, c.want[i])
			}
		}
	}
}
