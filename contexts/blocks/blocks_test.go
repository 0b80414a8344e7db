package blocks_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/contexts/blocks"
)

func entry(key string, v blocks.Value) blocks.Entry { return blocks.Entry{Key: key, Value: v} }

func expression(source string, prefix bool) blocks.Value {
	v, err := blocks.Expression(source, prefix)
	if err != nil {
		panic(err)
	}
	return v
}

func Example() {
	stack := blocks.Stack{}.
		With(blocks.Config, entry("policy", blocks.Literal("No secrets", true)), entry("role", blocks.Text("Anyone"))).
		With(blocks.Gate, entry("status", expression("f'{self.done}/{self.total}'", false)),
			entry("role", blocks.Text("Reviewer")))

	all := stack.Render(blocks.Env{Vars: []byte(`{"done": 3, "total": 10}`)}, 0)
	fmt.Printf("%q\n%q\n", blocks.System(all), blocks.Envelope(all))
	// Output:
	// "<policy>\nNo secrets\n</policy>"
	// "<context>\n<role>\nReviewer\n</role>\n<status>\n3/10\n</status>\n</context>"
}

func find(all []blocks.Block, key string) blocks.Block {
	return all[slices.IndexFunc(all, func(b blocks.Block) bool { return b.Key == key })]
}

func TestEachLayerBeatsThoseBelowItInAnyOrderOfAdding(t *testing.T) {
	for top := blocks.Config; top <= blocks.Live; top++ {
		var s blocks.Stack
		for layer := top; layer >= blocks.Config; layer-- {
			s = s.With(layer, entry("k", blocks.Literal(layer.String(), layer != top)))
		}
		if b := find(s.Render(blocks.Env{}, 0), "k"); b.Text != top.String() || b.Prefix || b.Layer != top ||
			len(b.Shadowed) != int(top)-1 {
			t.Errorf("%s: %+v", top, b)
		}
	}
}

func TestOffAndOnRestoresTheSameBytes(t *testing.T) {
	base := blocks.Stack{}.With(blocks.Config, entry("a", blocks.Text("old")), entry("b", blocks.Text("2"))).
		With(blocks.Gate, entry("a", blocks.Text("1")))
	off := base.With(blocks.CommandLine, entry("a", blocks.Off()))
	for want, s := range map[string]blocks.Stack{
		"<context>\n<b>\n2\n</b>\n</context>":               off,
		"<context>\n<a>\n1\n</a>\n<b>\n2\n</b>\n</context>": off.With(blocks.Live, entry("a", blocks.On())),
	} {
		if got := blocks.Envelope(s.Render(blocks.Env{}, 0)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	const known = "system_prompt strategy_prompt execution_context self state"
	if strings.Join(off.AllKeys(), " ") != known+" a b" || strings.Join(off.Disabled(), " ") != known+" a" ||
		off.IsEnabled("a") || !off.IsEnabled("b") || !off.IsEnabled("unheard-of") {
		t.Errorf("keys %v, disabled %v", off.AllKeys(), off.Disabled())
	}
}

func TestValues(t *testing.T) {
	for want, v := range map[string]blocks.Value{
		"rendered <context>\n<k>\n a < b </k>\n\n</k>\n</context>": blocks.Text(" a < b </k>\n"),
		"rendered <context>\n<k>\n\n</k>\n</context>":              blocks.Text(""),
		"rendered <k>\n2\n</k>":                                    expression("1 + 1", true),
		"empty ":                                                   expression("None", false),
		"empty":                                                    expression("' '", true),
		"suppressed ":                                              blocks.Off(),
		"error <context>\n<k>\nEvalError: ":                        expression("[][0]", false),
	} {
		all := blocks.Stack{}.With(blocks.Gate, entry("k", v)).Render(blocks.Env{}, 0)
		got := find(all, "k").Status + " " + blocks.System(all) + blocks.Envelope(all)
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", v, got, want)
		}
	}
}

func TestKeys(t *testing.T) {
	for key, valid := range map[string]bool{"_a-1": true, "execution_context": true, "": false, "1a": false,
		"-a": false, "a b": false, "é": false, "a>": false} {
		if err := entry(key, blocks.Text("x")).Check(); (err == nil) != valid {
			t.Errorf("%q: %v", key, err)
		}
	}
	for _, key := range []string{"system_prompt", "self", "state"} {
		if !slices.Contains(blocks.ProtectedKeys(), key) || entry(key, blocks.Text("x")).Check() == nil ||
			entry(key, blocks.Literal("x", false)).Check() != nil || entry(key, blocks.Off()).Check() != nil {
			t.Errorf("%s is not protected from bare strings alone", key)
		}
	}
}

func TestEvictionGoesFromTheLastSuffixBlockAndSparesThePrefix(t *testing.T) {
	sized := func(key string, tokens int, prefix bool) blocks.Entry {
		return entry(key, blocks.Literal(strings.Repeat("é", 4*tokens), prefix))
	}
	s := blocks.Stack{}.With(blocks.Gate, sized("a", 10, false), sized("b", 1000, false), sized("p", 100, true))
	for budget, want := range map[int]string{0: "", 1110: "", 1109: "b", 110: "b", 109: "ab", 1: "ab"} {
		got := ""
		all := s.Render(blocks.Env{}, budget)
		for _, b := range all {
			if b.Status == blocks.Evicted {
				got += b.Key
			}
		}
		if marker := "<b>\nEVICTED: over context budget (block_tokens=1,000)\n</b>"; got != want ||
			strings.Contains(blocks.Envelope(all), marker) != (want != "") {
			t.Errorf("budget %d evicts %q, want %q", budget, got, want)
		}
	}
	if blocks.Tokens("ab") != 0 || blocks.Tokens("abcdef") != 2 {
		t.Error("halves do not round to even, as Python's do")
	}
}

func TestStabilityNamesTheFirstBlockThatDiffers(t *testing.T) {
	var s blocks.Stability
	for _, call := range []string{"a1 b1", "a1 b1", "a1 b2", "a2 b3", "b3", "b3 c1", "b3 c1"} {
		all := []blocks.Block{{Key: "suffix", Text: fmt.Sprint(s.Calls), Status: blocks.Rendered}}
		for word := range strings.FieldsSeq(call) {
			all = append(all, blocks.Block{Key: word[:1], Text: word, Prefix: true, Status: blocks.Rendered})
		}
		s.Add(all)
	}
	if got := fmt.Sprint(s.Calls, s.Pairs, s.Same, s.Changes); got != "7 6 2 map[a:2 b:1 c:1]" {
		t.Errorf("got %s", got)
	}
	// The tags and their newlines take 9 characters.
	for chars, short := range map[int]bool{4*1023 - 9: true, 4*1024 - 9: false} {
		s.Add([]blocks.Block{{Key: "k", Text: strings.Repeat("x", chars), Prefix: true}})
		if s.TooShort() != short {
			t.Errorf("%d tokens: too short is %v", s.Tokens, !short)
		}
	}
}
