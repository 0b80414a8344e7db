package syntax

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"github.com/hooktui/hooktui/astdiff/internal/grammars"
	"github.com/hooktui/hooktui/astdiff/internal/langs"
	"github.com/hooktui/hooktui/internal/fixture"
)

// sources returns the oracle's distinct source texts, which span all the languages.
func sources(t *testing.T) []string {
	all := []string{"", "\ufeff# é\r\n", "1😀 <<É\n\xff\x00\nÉ\n"}
	for _, c := range fixture.ReadLines[struct{ Source string }](t, "../../testdata/astgrep.jsonl") {
		all = append(all, c.Source)
	}
	return slices.Compact(all)
}

// viaBinding builds the same array through go-tree-sitter's own methods.
func viaBinding(key, source string, visit func(*sitter.Node)) []Node {
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(sitter.NewLanguage(grammars.Language(key)))
	tree := parser.Parse([]byte(source), nil)
	defer tree.Close()
	cursor := tree.Walk()
	defer cursor.Close()

	var nodes []Node
	var walk func()
	walk = func() {
		n, at := cursor.Node(), len(nodes)
		visit(n)
		nodes = append(nodes, Node{uint32(n.StartByte()), uint32(n.EndByte()), 0, n.KindId(), n.IsNamed(), n.IsExtra(),
			n.IsMissing(), n.NamedChildCount() > 0})
		if cursor.GotoFirstChild() {
			for walk(); cursor.GotoNextSibling(); {
				walk()
			}
			cursor.GotoParent()
		}
		nodes[at].Next = uint32(len(nodes))
	}
	walk()
	return nodes
}

// Every grammar reads the start of every source, so most of these trees are full of errors.
func TestTreesEqualTheBindings(t *testing.T) {
	all := sources(t)
	for _, l := range langs.All {
		g := Load(l.Key)
		if g == nil || l.UnsetScanner { // without the guard, such a scanner reads stray memory
			continue
		}
		for _, source := range all {
			source = source[:min(len(source), 200)]
			tree, err := g.Parse(source)
			if err != nil {
				t.Fatalf("%s %q: %v", l.Key, source, err)
			}
			want := viaBinding(l.Key, source, func(n *sitter.Node) {
				if row, _ := tree.Row(uint32(n.EndByte())); row != int(n.EndPosition().Row) ||
					g.KindName(n.KindId()) != n.Kind() {
					t.Errorf("%s %q: wrong row or kind for %s", l.Key, source, n.Kind())
				}
			})
			if !slices.Equal(tree.Nodes, want) {
				t.Errorf("%s %q: the trees differ", l.Key, source)
			}
		}
	}
}

func TestSlowParseIsRefusedAndForgotten(t *testing.T) {
	g := Load("py")
	if _, err := g.parse(strings.Repeat("f(a, b)\n", 200_000), time.Millisecond); !errors.Is(err, ErrLimit) {
		t.Fatalf("got %v, want ErrLimit", err)
	}
	tree, err := g.Parse("x")
	if err != nil || len(tree.Nodes) != 3 || tree.Text(2) != "x" {
		t.Errorf("the next parse gave %+v, %v", tree, err)
	}
}

// residentOutsideGo returns the process's resident bytes, less what Go holds.
func residentOutsideGo(t *testing.T) int64 {
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip("this system does not show resident memory")
	}
	var size, resident int64
	if _, err := fmt.Sscan(string(statm), &size, &resident); err != nil {
		t.Fatal(err)
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return resident*int64(os.Getpagesize()) - int64(stats.HeapSys-stats.HeapReleased)
}

func TestNoCMemoryLeak(t *testing.T) {
	runtime.LockOSThread() // malloc keeps an arena for each thread
	defer runtime.UnlockOSThread()
	g, source := Load("py"), strings.Repeat("f(a, b)\n", 200)
	churn := func(times int) {
		for range times {
			g.Parse(source)
			g.parse(source, 0)
		}
	}
	churn(50)
	before := residentOutsideGo(t)
	churn(400) // the flat arrays alone come to 13 MB
	if grown := residentOutsideGo(t) - before; grown > 4<<20 {
		t.Errorf("C memory grew by %d bytes", grown)
	}
}

func BenchmarkParse(b *testing.B) {
	source := strings.Repeat("def f(a, b):\n    total = g(a) + b\n    print(total)\n    return total\n\n", 1000)
	b.Run("one call", func(b *testing.B) {
		for b.Loop() {
			Load("py").Parse(source)
		}
	})
	b.Run("binding", func(b *testing.B) {
		sitter.SetAllocator(nil, nil, nil, nil) // as the binding sets it up
		for b.Loop() {
			viaBinding("py", source, func(*sitter.Node) {})
		}
	})
}

func TestAnOpenRawStringInSwiftLeavesNothingForTheNextParse(t *testing.T) {
	g := Load("swift")
	for _, source := range []string{`#"a"#`, `let s = ##"a\##(b`, `#"a"#`} {
		tree, err := g.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		if source[0] == '#' && tree.KindName(1) != "raw_string_literal" {
			t.Errorf("%s is a %s", source, tree.KindName(1))
		}
	}
}
