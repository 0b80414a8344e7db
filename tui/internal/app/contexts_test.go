package app

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

const layered = `version: 1
blocks:
  role: Anyone
  policy: {value: No secrets, prefix: true}
hooks:
  - name: judge
    kind: llm_nudge
    events: [PreToolUse]
    only_if: [{tool: Edit}]
    prompt: Is this edit sound?
    message: Think again.
    contexts: [before_edit]
    blocks:
      role: Reviewer
      call: {expr: event.tool_use_id, prefix: true}
      broken: {expr: "[][0]"}
`

// deskWith saves a whole gate file, and forgets what that changed.
func deskWith(t *testing.T, file string, width, height int) *desk {
	k := newDesk(t, width, height)
	k.save(judge, file)
	k.restart()
	k.toast = ""
	k.settle()
	return k
}

// expectRow fails unless a line has these words in order, with only spaces between.
func (d *driver) expectRow(words string) {
	d.Helper()
	if !regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(words), " ", " +")).MatchString(d.text()) {
		d.Errorf("no row %q in\n%s", words, d.text())
	}
}

// point moves the inspector's cursor to a key.
func (d *driver) point(key string) *driver {
	d.Helper()
	d.keys("g")
	for range 20 {
		if regexp.MustCompile("▌[■□] " + key + " ").MatchString(d.text()) {
			return d
		}
		d.keys("j")
	}
	d.Fatalf("no key %s in\n%s", key, d.text())
	return d
}

func TestBlocksStandInTheirPlaces(t *testing.T) {
	k := deskWith(t, layered, 160, 60)
	text := k.keys("2 z").pane(frame.Hook)
	if !regexp.MustCompile(`(?s)<policy> · prefix · config.*No secrets.*▾ <before_edit>.*<role> · suffix · `+
		`gate.*Reviewer.*EvalError`).MatchString(text) || strings.Contains(text, "system_prompt") {
		t.Error(text)
	}
	k.expect(k.text(), "b inspect ")
}

func TestTheInspectorExplainsEachKey(t *testing.T) {
	for _, size := range [][2]int{{160, 45}, {80, 24}} {
		k := deskWith(t, layered, size[0], size[1])
		k.keys("b").point("role").checkSize()
		k.expectRow("■ role suffix gate 2 rendered over config")
		k.expectRow(`shadows config: "Anyone"`)
		k.expect(k.text(), "Prefix unchanged in 0 of", "changed by <call>", "Too short to cache")
		k.point("system_prompt").expectRow("□ system_prompt prefix defaults suppressed")
		k.point("call").expectRow("expr ┆ event.tool_use_id")
		k.keys("space")
		s := k.ws.Run().Stability(k.selection.hook())
		k.expect(k.text(), fmt.Sprintf("Prefix unchanged in %d of %[1]d", s.Calls-1))
	}
}

func TestASwitchChangesThePromptFollowsItsHookAndIsUndone(t *testing.T) {
	k := deskWith(t, layered, 160, 45)
	before := *k.presenter.decided()
	k.keys("b").point("policy").keys("space")
	k.expectRow("▌□ policy prefix live suppressed")
	k.expect(k.text(), "1 block switched", "<policy> is off")
	if strings.Contains(k.presenter.decided().System, "No secrets") || !k.ws.Run().Changed(k.timeline.Event()) {
		t.Errorf("the system part is %q", k.presenter.decided().System)
	}
	k.keys("space").expectRow("▌■ policy prefix config")
	k.point("state").keys("space").point("before_edit").keys("space")
	k.expectRow("▌□ before_edit context live suppressed")
	k.save(judge, strings.Replace(layered, "judge", "umpire", 1))
	k.expect(k.text(), "2 blocks switched", "umpire · event 13")
	k.expectRow("■ state suffix live")
	k.keys("V")
	if d := k.presenter.decided(); d.System != before.System || d.Prompt != before.Prompt ||
		strings.Contains(k.text(), "switched") {
		t.Errorf("not undone:\n%s", k.text())
	}
}

func TestSwitchingOffARequiredContextSkipsTheHook(t *testing.T) {
	d := shop(t, "55", 80, 24)
	d.keys("b").point("diff").keys("space")
	if strings.Contains(d.presenter.decided().Prompt, "</diff>") {
		t.Error("the diff is still sent")
	}
	k := deskWith(t, strings.Replace(layered, "[before_edit]", "[{before_edit: {required: true}}]", 1), 80, 24)
	k.keys("b").point("before_edit").keys("space")
	k.expect(k.text(), "skipped · required_context")
	if k.keys("space"); k.presenter.decided().Outcome == replay.Skipped {
		t.Errorf("still skipped:\n%s", k.text())
	}
}

func TestTheInspectorFollowsTheSelectionAtAnySize(t *testing.T) {
	k := deskWith(t, layered, 80, 24)
	k.expect(k.keys("i").text(), "Nothing to plot")
	k.expect(k.keys("b J").text(), "No hook listens to event 14")
	k.expect(k.keys("space").text(), "no block here")
	k.save(judge, strings.Replace(layered, "tool: Edit", "tool: Bash", 1))
	k.expect(k.keys("K").text(), "skipped · only_if · preview, not sent")
	for size := range 24 {
		k.screen.Width, k.screen.Height = 3*size, size
		k.keys("j ]").checkSize()
	}
}

func TestFocusShowsWhereTheSessionCrossedAThreshold(t *testing.T) {
	const file = "version: 1\nhooks:\n  - name: focus\n    kind: focus\n    context_focus: {level: knowledge}\n    " +
		"practical_focus: {enabled: false}\n"
	k := deskWith(t, file, 160, 45)
	sizes := k.ws.Run().Growth(nil).Sizes
	k.save(judge, file+fmt.Sprintf("    thresholds: {warn_bytes: %d, critical_bytes: %d}\n", sizes[1].Bytes,
		sizes[2].Bytes))
	k.expect(k.keys("i g ]").text(),
		fmt.Sprintf("Prompt 2, event %d · △ rose to warn · knowledge → balanced", sizes[1].Event), "╌", "═", "↑")
	k.checkSize()
	if k.keys("enter"); len(k.overlays) > 0 || k.timeline.Event().Number != sizes[1].Event ||
		k.timeline.Event().Name != sessions.UserPromptSubmit {
		t.Fatalf("enter did not go to the prompt:\n%s", k.text())
	}
	k.expect(k.pane(frame.Events), "△ warn")
	k.keys("2 z")
	for _, row := range []string{"class △ warn", "level knowledge → balanced", "✓ size injected · class-rose",
		"· practical skipped · disabled", "Context focus: BALANCED", "before the prompt · rebuilt", "i plot "} {
		k.expectRow(row)
	}
	k.expect(k.keys("i ]").text(), "▲ rose to critical · knowledge → strict-local")
	k.expect(k.keys("]").text(), "No later prompt crossed")
}
