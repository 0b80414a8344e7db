package app

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/tui/internal/overlays/inspector"
	"github.com/hooktui/hooktui/tui/internal/overlays/overview"
	"github.com/hooktui/hooktui/tui/internal/overlays/playground"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/panes/timeline"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

const (
	helpKey    = "?"
	noticesKey = "!"
)

// bind makes a binding whose action queues its own commands.
func bind(help string, do func(), keys ...string) keymap.Binding {
	return keymap.Bind(help, keymap.Act(do), keys...)
}

// with fixes the argument of an action, as in with(stepHook, -1).
func with[T any](do func(T), arg T) func() { return func() { do(arg) } }

// when is a hint or a refusal if it applies, and otherwise "".
func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// groups is the one table of keys. Dispatch, the footer, the help and docs/keys.md all read it. It is built afresh
// each time, since the hints depend on what is selected.
func (m *model) groups() []keymap.Group {
	help := func() { m.open(sheet.Help(helpKey, timeline.Legend(), m.groups()...)) }
	program := keymap.Group{Title: "Program", Bindings: []keymap.Binding{
		bind("Turn the mouse off, so that the terminal can select text, or on", m.mouse.toggle, "M"),
		bind("Suspend", func() { m.do(tea.Suspend) }, "ctrl+z"),
		bind("Quit", m.quit, "q", "ctrl+c").Hinted("quit"),
		bind("Find an action by a few letters, and run it", m.openPalette, keymap.PaletteKey,
			"ctrl+p").Hinted("actions"),
		bind("Show this help", help, helpKey).Hinted("help"),
	}}
	if m.ws.Session() == nil {
		return []keymap.Group{program}
	}
	first := keymap.Group{Title: "Anywhere", Bindings: m.anywhereKeys()}
	second := keymap.Group{Title: "Run and edit", Bindings: m.runKeys()}
	if second.Bindings[0].Hint != "" { // at a script, the footer's room goes to these first
		first, second = second, first
	}
	focused := m.panes[m.screen.Focus].Keys()
	if m.screen.Focus != frame.Events {
		focused.Bindings = keymap.AllAfter(m.awaitPanes, focused.Bindings...)
	}
	return []keymap.Group{
		focused, first, second,
		{Title: "What if", Bindings: m.whatIfKeys()},
		{Title: "Share", Bindings: keymap.AllAfter(m.awaitRun,
			bind("Export a bug report, prompt, payload, test or bundle", m.exporter.openMenu, "e").Hinted("export"),
			bind("Copy the text of the hook's view, unmasked", m.exporter.copyView, "y"),
		)},
		program,
	}
}

// runKeys run and edit the selected hook. The likely next ones are hinted.
func (m *model) runKeys() []keymap.Binding {
	l := m.loop
	hasRun, run := l.hasRun(), when(l.refusal(l.selection.target()) == "", "run")
	if l.cancels() {
		run = "cancel"
	}
	whyNot := func() string { return when(l.ws.Job() == nil, l.refusal(l.selection.target())) }
	return []keymap.Binding{
		bind("Run the script at this event in the sandbox, or cancel the run",
			l.run, keymap.RunKey).Hinted(run).Unless(whyNot).After(m.awaitDecisionUnless(l.cancels())),
		bind("Open the hook in your editor; a save replays it",
			m.editor.edit, "o").HintedIf(!m.ws.HookSet().Examples, "edit").After(m.awaitSource),
		bind("Trace a shell script line by line, or close the trace",
			l.trace, keymap.TraceKey).HintedIf(hasRun, "trace").Unless(whyNot).After(m.awaitRun),
		bind("Edit the payload in your editor, and run the script on that",
			l.editPayload, keymap.PayloadKey).HintedIf(hasRun, "edit payload").Unless(whyNot).After(m.awaitRun),
		bind("Run the script at every event of the session, or cancel that",
			l.sweep, keymap.SweepKey).HintedIf(hasRun, "all events").After(m.awaitDecisionUnless(l.ws.Job() != nil)),
		bind("Open a shell in the sandbox, with the payload at hand",
			l.shell, "$").HintedIf(hasRun, "shell").Unless(whyNot).After(m.awaitRun),
	}
}

func (m *model) anywhereKeys() []keymap.Binding {
	focus, d, f := m.screen.Focus, m.presenter.decided(), m.finder
	onEvents := focus == frame.Events
	hasFocus := d != nil && d.Focus != nil
	hasBlocks := d != nil && !hasFocus &&
		slices.ContainsFunc(d.Layered, func(b blocks.Block) bool { return b.Layer != blocks.Defaults })
	return slices.Concat([]keymap.Binding{
		bind("Show an overview of what each hook really did, and what went wrong",
			with(m.tools.openOverview, f.startFiltered), overview.Key).Hinted("overview").After(m.awaitHooks),
		bind("Next event", with(m.timeline.Step, 1), "J").HintedIf(!onEvents, "event"),
		bind("Previous event", with(m.timeline.Step, -1), "K").HintedIf(!onEvents, "event"),
		bind("Previous hook", with(m.selection.stepHook, -1), "h", "left").Hinted("hook").After(m.awaitDecision),
		bind("Next hook", with(m.selection.stepHook, 1), "l", "right").Hinted("hook").After(m.awaitDecision),
		bind("Next pane", with(m.focus, (focus+1)%frame.Slots), "tab", "enter").Hinted("pane"),
		bind("Previous pane", with(m.focus, (focus+frame.Slots-1)%frame.Slots), "shift+tab"),
		bind("Inspect the prompt's blocks, and switch them off or on",
			with(m.tools.openInspector, m.underInspector), inspector.Key).HintedIf(hasBlocks, "inspect").
			Unless(m.tools.whyNoInspector).After(m.awaitDecision),
		bind("Plot the session's size against the focus thresholds",
			m.tools.openPlot, keymap.PlotKey).HintedIf(hasFocus, "plot").Unless(m.tools.whyNoPlot).
			After(m.awaitDecision),
	}, m.jumpKeys(), keymap.AllAfter(m.awaitDecision, m.decision.ViewKeys(m.showDecision)...), []keymap.Binding{
		bind("Search payloads and hooks' names, reasons, messages and prompts",
			f.begin(f.searchQuery), "/").HintedIf(onEvents, "search").After(m.awaitHooks),
		bind("Filter, as in tool:Edit outcome:skipped !file:test",
			f.begin(f.filterQuery), "&").HintedIf(onEvents, "filter").After(m.awaitHooks),
		bind("Go to an event: a number, a tool_use_id, Stop:2 or Stop:last",
			f.begin(f.eventQuery), ":").After(m.awaitHooks),
		bind("Try a pattern or a node kind on this edit and on the session",
			m.tools.openPlayground, "*").HintedIf(playground.HasQuery(m.selection.hook()), "try pattern").
			After(m.awaitDecision),
	}, keymap.AllAfter(m.awaitPanes, m.changeKeys()...), []keymap.Binding{
		bind("Go to the events", with(m.focus, frame.Events), "1"),
		bind("Go to the hooks", with(m.focus, frame.Hook), "2"),
		bind("Go to the change", with(m.focus, frame.Change), "3"),
		bind("Give the pane the whole screen, or undo that",
			func() { m.screen.Zoom = !m.screen.Zoom }, "z").Hinted("zoom"),
		bind("Go back: end the run, trace, search, zoom, focus, filter or choice of hook", m.back, "esc"),
		bind("Follow the session as it grows, or stop", m.follower.toggle, "T").Unless(m.follower.whyNot),
		bind("Show notices about the hooks and the transcript", with(m.status().showNotices, m.window), noticesKey),
	})
}

// jumpKeys come in pairs: a letter goes forward, and its capital back. During a search, n and N go to matches.
func (m *model) jumpKeys() []keymap.Binding {
	pair := func(key, hint string, g goal) []keymap.Binding {
		jump := func(which string, step int, key string) keymap.Binding {
			return bind(which+" event where a hook "+g.did, func() { m.selection.jump(g, step) }, key).
				After(func() string { return m.awaitJump(g, step) })
		}
		return []keymap.Binding{jump("Next", 1, key).Hinted(hint), jump("Previous", -1, strings.ToUpper(key))}
	}
	next := pair("n", "next hit", toHit)
	if m.finder.search != nil {
		next = []keymap.Binding{
			bind("Next match", with(m.finder.stepMatch, 1), "n").Hinted("match"),
			bind("Previous match", with(m.finder.stepMatch, -1), "N").Hinted("match"),
		}
	}
	return slices.Concat(next, pair("a", "", toAsked), pair("f", "", toFired), pair("s", "", toSkipped),
		pair("c", "", toClipped), pair("u", "", toFailed))
}

// changeKeys are the Change pane's keys that work from any pane. Each brings that pane into view first.
func (w *window) changeKeys() []keymap.Binding {
	keys := w.change.ViewKeys(w.screen.Focus == frame.Change)
	for i, b := range keys {
		keys[i].Do = func() tea.Cmd {
			if w.hidden(frame.Change) {
				w.focus(frame.Change)
				w.resize()
			}
			return b.Do()
		}
	}
	return keys
}

func (m *model) whatIfKeys() []keymap.Binding {
	d, run := m.presenter.decided(), m.ws.Run()
	changed := when(run != nil && len(run.Changes()) > 0, "changed")
	return []keymap.Binding{
		bind("Next event that the last flip, switch or reload changed",
			with(m.selection.hopChange, 1), ".").Hinted(changed).Unless(m.selection.whyNoChange).
			After(func() string { return m.awaitChange(1) }),
		bind("Previous event that the last flip, switch or reload changed",
			with(m.selection.hopChange, -1), ",").Hinted(changed).Unless(m.selection.whyNoChange).
			After(func() string { return m.awaitChange(-1) }),
		bind("Flip the model's verdict here, or undo that",
			m.whatIf.flip, "v").HintedIf(d != nil && d.Verdict != nil, "flip").
			Unless(m.whatIf.whyNoModel(", so there is no verdict to flip")).After(m.awaitDecision),
		bind("Ask the real model for this verdict, or cancel that", m.whatIf.ask, "@").
			Unless(m.whatIf.whyNoModel("")).After(m.awaitDecisionUnless(m.ws.Asking())),
		bind("Try other spellings of a blocked command on the hook",
			m.exporter.openSpellings, sheet.SpellingsKey).HintedIf(m.exporter.canRespell(), "respell").
			Unless(m.exporter.whyNoSpellings).After(m.awaitRun),
		bind("Mark that the hook should fire here, or take that mark away",
			with(m.marker.toggle, marks.Fire), "m").After(m.awaitDecision),
		bind("Mark that it should not, or take that mark away",
			with(m.marker.toggle, marks.Pass), "X").After(m.awaitDecision),
		bind("Undo all flips and answers, and all switches of blocks", m.ws.Undo, "V"),
		bind("Load the hooks again", m.ws.Reload, "R"),
	}
}

// underInspector picks the screen's keys that still work while the inspector is open.
func (m *model) underInspector() (kept []keymap.Binding) {
	undo := when(len(m.ws.Run().Engine.Options().Toggles) > 0, "undo all")
	hints := map[string]string{"V": undo, "n": "event", "N": "event", "h": "hook", "l": "hook"}
	all := slices.Concat(m.anywhereKeys(), m.whatIfKeys())
	for key := range strings.FieldsSeq("V n N J K . , h l") {
		if b, ok := keymap.Find(all, key); ok {
			kept = append(kept, b.Hinted(hints[key]))
		}
	}
	return kept
}
