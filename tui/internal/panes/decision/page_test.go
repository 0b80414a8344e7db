package decision

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

func drawn(p *page) string {
	var b strings.Builder
	for item := range p.Len() {
		for _, row := range p.Rows(item, 200) {
			b.WriteString(row.String() + "\n")
		}
	}
	return b.String()
}

func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in\n%s", part, text)
		}
	}
}

func TestEveryPromptOfAnEventShowsAndIsCopied(t *testing.T) {
	var p Pane
	p.page.subject = &replay.Decision{}
	p.page.subject.System, p.page.subject.Prompt = "be brief", "last?"
	p.page.subject.EarlierPrompts = []string{"first?", "second?"}
	p.page.addPrompts()
	_, text := p.Text()
	for _, text := range []string{drawn(&p.page), text} {
		inOrder(t, text, "System", "be brief", "1 of 2", "first?", "2 of 2", "second?", "would get", "last?")
	}
}

func TestEachCutFollowsItsOwnMarker(t *testing.T) {
	b := contexts.Block{Tag: "a", Status: contexts.BlockRendered, Text: "one…(+3ch) two\nquoted …(+4ch) end…(+4ch)",
		Clipped: 4,
		Clips:   []contexts.Clip{{Marker: "…(+3ch)", Cut: "AAA"}, {Marker: "…(+4ch)", Cut: "BBBB"}}}
	p := page{look: look{reveal: true}, subject: &replay.Decision{}}
	p.subject.Blocks, p.subject.Prompt = []contexts.Block{b}, "<a>\n"+b.Text+"\n</a>"
	p.addPrompts()
	inOrder(t, drawn(&p), "one…(+3ch)\n", "✂ AAA\n", " two\n", "quoted …(+4ch) end…(+4ch)\n", "✂ BBBB\n", "</a>")
}

func TestOnlyShallowJSONIsIndented(t *testing.T) {
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	for text, indented := range map[string]bool{deep: false, `{"a":"\"` + deep + `","b":1}`: true, "not JSON": false} {
		var p page
		p.addJSON(text)
		if got := drawn(&p); strings.Contains(got, "\n   ") != indented || len(got) > 2*len(text)+2 {
			t.Errorf("%.20s is drawn as %.100s", text, got)
		}
	}
}

func TestAHeadlineKeepsAToolsNameAndEndsOnce(t *testing.T) {
	payload := `{"hook_event_name": "PreToolUse", "tool_name": "mcp__auth__consent", "tool_input": {}}`
	ev, err := sessions.NewEvent([]byte(payload), sessions.Inputs{})
	if err != nil {
		t.Fatal(err)
	}
	d := &replay.Decision{Hook: &replay.Hook{Name: "guard"}, Outcome: replay.Fired}
	d.Action, d.Run = replay.Block, &replay.Run{}
	for got, want := range map[string]string{
		runHeadline(ev, d).String():                 "guard would block this mcp__auth__consent call.",
		says("guard", "failed", "a long…").String(): "guard failed: a long…",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
