package playground

import (
	"os"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

// settle runs a command and all that follows from it.
func settle(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case Msg:
		settle(msg())
	case tea.BatchMsg:
		for _, cmd := range msg {
			settle(cmd)
		}
	}
}

func paste(p *Playground, text string) tea.Cmd {
	p.field.Set("")
	cmd, _ := p.Press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
	return cmd
}

func screen(p *Playground) string {
	var b strings.Builder
	for _, line := range p.View(true).Lines {
		b.WriteString(line.String() + "\n")
	}
	return b.String()
}

func open(t *testing.T, tool string, input fixture.Object) *Playground {
	ev, err := sessions.NewEvent([]byte(fixture.Payload(sessions.PreToolUse, tool, input)), sessions.Inputs{Number: 1})
	if err != nil {
		t.Fatal(err)
	}
	p := new(Playground)
	p.Resize(300, 30)
	settle(p.Open([]*sessions.Event{ev}, ev, nil))
	return p
}

func edit(path, text string) fixture.Object {
	return fixture.Object{"file_path": path, "old_string": "x", "new_string": text}
}

func TestAnswers(t *testing.T) {
	goCall := edit("/a.go", "func f() {\n\tfmt.Println(1)\n}\n")
	for _, c := range []struct {
		tool  string
		input fixture.Object
		query string
		want  []string
	}{
		{"Edit", goCall, "fmt.Println($$$)", []string{"✗ Misses", "end the pattern with a newline", "0 of 1 edit"}},
		{"Edit", goCall, `fmt.Println($$$)\n`, []string{"✓ Catches", "1 of 1 edit"}},
		{"Edit", goCall, "func $F() {\r\n$$$\r\n}\r\n", []string{"› func $F() {↵$$$↵} ", "✓ Catches"}},
		{"Edit", goCall, "comment, call_expression", []string{"kind ›", "✓ Catches"}},
		{"Edit", edit("/a.py", "print(1, 2)"), "print($X)", []string{"✗ Misses", "`print($$$)` matches"}},
		{"Edit", edit("/a.py", "f(1)"), "a; b", []string{"✗ Cannot match in Python", "0 of 1 edit"}},
		{"Edit", edit("/a.txt", "f(1)"), "f($A)", []string{"✗ Misses", "no language"}},
		{"Edit", edit("/a.dart", "f(1)"), "f($A)", []string{"? Unknown", "1 unknown"}},
		{"Write", fixture.Object{"file_path": "/a.py", "content": "f(1)"}, "f($A)", []string{"? Unknown", "1 unknown"}},
		{"Bash", fixture.Object{"command": "f"}, "f", []string{"is not an edit", "0 of 0 edits"}},
	} {
		p := open(t, c.tool, c.input)
		settle(paste(p, c.query))
		for _, want := range c.want {
			if got := screen(p); !strings.Contains(got, want) {
				t.Errorf("%q: %q is not in\n%s", c.query, want, strings.TrimSpace(got))
			}
		}
	}
}

func TestAnOlderQuerysAnswerIsDropped(t *testing.T) {
	p := open(t, "Edit", edit("/a.py", "f(1)"))
	inFlight := paste(p, "f($A)")().(Msg)()
	settle(paste(p, "g($A)"))
	settle(inFlight)
	if got := screen(p); !strings.Contains(got, "✗ Misses") || len(p.tally.hits) > 0 {
		t.Error(got)
	}
}

// BenchmarkKeystroke judges all the edits of $HOOKTUI_TRANSCRIPT, or of the shop recording.
func BenchmarkKeystroke(b *testing.B) {
	path := os.Getenv("HOOKTUI_TRANSCRIPT")
	if path == "" {
		path = fixture.Shop
	}
	s, err := sessions.Open(path, sessions.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	for _, query := range []string{"print($$$)", "$F($$$)"} {
		b.Run(query, func(b *testing.B) {
			p := new(Playground)
			settle(p.Open(s.Events(), nil, nil))
			for b.Loop() {
				settle(paste(p, query))
			}
			b.ReportMetric(float64(p.tally.total), "edits")
		})
	}
}
