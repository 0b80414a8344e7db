package expr

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// grown applies step to x forty times, starting from first.
func grown(first, step string) string {
	return fmt.Sprintf(`[[l.append(%s) for i in range(40) for x in [l[-1]]] and l[-1] for l in [[%s]]][0]`, step, first)
}

// often evaluates body thousands of times with x bound to value.
func often(value, body string) string {
	return fmt.Sprintf(`len([%s for x in [%s] for i in range(5000)])`, body, value)
}

const (
	work  = "more than 32 MiB"
	steps = "more than 100,000 steps"
	bits  = "larger than 2048 bits"
	depth = "more than 200 deep"
)

// runaways maps expressions to the limit that must stop them.
func runaways() map[string]string {
	all := map[string]string{
		`[0 for i in range(1000000000)]`:                       steps,
		`[0 for i in range(999) for j in range(999) if False]`: steps,
		`max(range(500000), key=lambda x: x)`:                  steps,
		`"x" * 1048577`:                                        "larger than 1 MiB",
		`"é"[:1] * 1000000`:                                    "larger than 1 MiB",
		`1 << 1000000000`:                                      "too large",
		grown("3", "x * x"):                                    bits,
		grown("1", "x << 500"):                                 bits,
		`int("9" * 5000000)`:                                   bits,
		`json.decode("9" * 5000000)`:                           bits,
		`json.decode("[" * 5000000)`:                           depth,
		`[l.append(l) or l for l in [[]]]`:                     depth,
		`[d.update(a=d) or f"{d}" for d in [{}]]`:              depth,
	}
	for _, source := range []string{
		`"x" * 500000000`, `500000000 * b"x"`, `[0] * 1000000000`, `(0,) * (1 << 100)`,
		`f'{1:999999999999999999999}'`, `f'{1.0:.999999999f}'`, `f'{"a":😀^15000000}'`, `f'{1:0500000000,}'`,
		`("x" * 100000).replace("", "y" * 100000)`, `("x" * 100000).join([""] * 100000)`,
		`("{0}" * 100000).format("x" * 100000)`, `"%(a)s" * 50000 % {"a": "x" * 100000}`,
		`"%f" * 400000 % ((1e308,) * 400000)`,
		`("," * 9000000).split(",")`, `("a " * 4000000).split()`, `("\n" * 9000000).splitlines()`,
		`"a".rsplit(None, 2000000000)`,
		`list(("x" * 9000000).codepoints())`, `("é" * 500000).strip("ü" * 500000 + "é")`, `repr("\x00" * 15000000)`,
		`json.decode("[" + "{}," * 1000000 + "0]")`, `json.indent("[" + "0," * 9999 + "0]", indent="x" * 99999)`,
		`json.encode_indent([0] * 9999, prefix="x" * 99999)`, `json.encode_indent([[0] * 9999], indent="x" * 99999)`,
		`fail(sep="x" * 99999, *([0] * 9999))`, `pformat({"k" * 99999: [0] * 9999})`,
		`dict(zip(range(0, 100000 << 32, 1 << 32), range(100000)))`, `dict([{(0,) * 9999: 0, 1: 1}] * 99999)`,
		`list(range(-(1 << 62), 1 << 62, 1))`, `sum([[0] * 999] * 9999, [])`, `sorted(["x" * 999999] * 9999, key=repr)`,
		`sorted(["x" * 999999] * 9999, lambda s: s)`, `max([range(999999)] * 9999, key=list)`,
		`getattr("x" * 9999, "join")([""] * 99999)`,
	} {
		all[source] = work
	}
	for _, use := range strings.Fields(`list(R) tuple(R) sum(R) sorted(R) max(R) all(R) reversed(R)
		enumerate(R) zip(R,R) dict(R) [].extend(R) "".join(R) len(*R)`) {
		all[strings.ReplaceAll(use, "R", "range(1, 1000000000)")] = work
	}
	for _, step := range []string{`x + x`, `x * 2`, `"".join([x, x])`, `x.replace("a", "aa")`, `"%s%s" % (x, x)`,
		`"{0}{0}".format(x)`, `f'{x}{x}'`, `str([x, x])`} {
		all["len("+grown(`"a"`, step)+")"] = work
	}
	all[grown(`[0]`, `x + x`)] = work
	all[grown(`[0]`, `x.extend(x) or x`)] = work
	for _, use := range strings.Fields(`x str(x) repr(x) json.encode(x) pformat(x) doc(x) clip(x,1)
		f'{x}' "%r"%(x,) "{}".format(x) print(x) fail(x) {x:1} {}[x] {}.get(x) {}.setdefault(x)
		{}.pop(x) dict([(x,1)]) x==x x<x [x].index(x) [x].remove(x) max(x,x)`) {
		all[fmt.Sprintf(`[%s for x in [%s]]`, use, grown("(0,)", "(x, x)"))] = work
	}
	for _, body := range strings.Fields(`x[::-1] x.upper() x.find("y") ("y")in(x) x==x hash(x) bytes(x)
		{x:0} clip(x,9999999)`) {
		all[often(`"x" * 1000000`, body)] = work
	}
	for _, body := range strings.Fields(`x[:] (1)in(x) list(x) x.insert(0,0) x.index(0,99999)`) {
		all[often(`[0] * 100000`, body)] = work
	}
	for _, body := range strings.Fields(`x|x x.items() x.keys() dict(x) dict(**x)`) {
		all[often(`{str(i): i for i in range(999)}`, body)] = work
	}
	return all
}

func TestRunawaysEndInBoundedMemory(t *testing.T) {
	for source, want := range runaways() {
		p := mustCompile(t, source)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := p.Eval(sample)
		runtime.ReadMemStats(&after)
		wantError(t, source, err, want)
		if used := after.TotalAlloc - before.TotalAlloc; used > 4*maxWork {
			t.Errorf("%s allocated %d MiB", source, used>>20)
		}
	}
}

func TestLargeHonestWorkFits(t *testing.T) {
	content := strings.Repeat(`a line of some source file, é\n`, 60_000)
	env := Env{Event: constant(`{"deep": ` + strings.Repeat("[", 999) + strings.Repeat("]", 999) +
		`, "tool_input": {"content": "` + content + `"}}`)}
	for source, want := range map[string]string{
		`len(event.tool_input["content"].splitlines())`:                                "60000",
		`len([i for i in range(50) if str(i) in event.tool_input.get("content")])`:     "0",
		`clip(event.tool_input["content"].upper().replace("A", "the"), 8)`:             "the LINE",
		`clip(pformat(event.tool_input), 14) + clip(json.encode(event.tool_input), 2)`: `{'content': 'a{"`,
		`len({i: i for i in range(2000)}), sum(range(100000))`:                         "(2000, 4999950000)",
		`sorted([str(i) for i in range(3000)], key=int)[-1]`:                           "2999",
		`"x" * 1048576`: strings.Repeat("x", 1<<20),
	} {
		if got, err := run(source, env); got != want || err != nil {
			t.Errorf("%s = %.50q, %v; want %.50q", source, got, err, want)
		}
	}
	_, err := run("event.deep", env)
	wantError(t, "event.deep", err, depth)
}

func BenchmarkRunaways(b *testing.B) {
	for source := range runaways() {
		p := mustCompile(b, source)
		b.Run(source, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _, _ = p.Eval(sample)
			}
		})
	}
}
