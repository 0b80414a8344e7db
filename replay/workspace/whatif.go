package workspace

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
)

// Flip reverses the model's verdict in a decision at the event with that number, or undoes an earlier flip there. It
// reports whether it did; if not, the owner has heard why.
func (w *Workspace) Flip(d *replay.Decision, event int) bool {
	if !w.canRestart() {
		return false
	}
	flips, at := w.choices.flips, w.choices.site(replay.Choice{Hook: d.Hook.Name, Event: event})
	_, flipped := flips[at]
	cause := "Flip undone"
	switch {
	case flipped:
		delete(flips, at)
	case d.Verdict != nil && d.Verdict.Fires:
		flips[at], cause = false, "The model now passes"
	case d.Verdict != nil:
		flips[at], cause = true, "The model now fires"
	case d.Hook.AsksModel():
		w.say("The model was not asked here, so there is no verdict to flip")
		return false
	default:
		w.say("This hook asks no model, so there is no verdict to flip")
		return false
	}
	w.restart(cause, nil)
	return true
}

// Toggle switches one block or context of a hook's prompt on or off. If that one is switched already, Toggle undoes
// the switch. It reports whether it did either; if not, the owner has heard why.
func (w *Workspace) Toggle(hook *replay.Hook, key string, on bool) bool {
	if !w.canRestart() {
		return false
	}
	if !slices.Contains(w.hooks.Hooks, hook) {
		w.say("The hooks have just been reloaded: try again")
		return false
	}
	toggles, b := w.choices.toggles, block{w.choices.hooks.idOf(hook.Name), key}
	_, switched := toggles[b]
	cause := "Switch undone"
	switch {
	case switched:
		delete(toggles, b)
	case on:
		toggles[b], cause = true, "<"+key+"> is on"
	default:
		toggles[b], cause = false, "<"+key+"> is off"
	}
	w.restart(cause, nil)
	return true
}

// Undo drops every flip, toggle and answer. Under --verdict ask the answers stay, since the replay began with them.
func (w *Workspace) Undo() {
	o := w.choices.options()
	flips, toggles := len(o.Verdicts.Chosen), len(o.Toggles)
	if o.Verdicts.Default != replay.VerdictsAsk {
		flips += len(o.Verdicts.Answers)
		o.Verdicts.Answers = nil
	}
	cause := "Flips and switches undone"
	switch {
	case flips+toggles == 0:
		w.say("No verdict is flipped, and no block switched")
		return
	case !w.canRestart():
		return
	case toggles == 0:
		cause = "Flips undone"
	case flips == 0:
		cause = "Switches undone"
	}
	o.Verdicts.Chosen, o.Toggles = nil, nil
	w.choices = choicesOf(o)
	w.restart(cause, nil)
}

// Reset starts the replay again with these options in place of the choices so far. It marks no event as changed.
func (w *Workspace) Reset(o replay.Options) {
	w.choices = choicesOf(o)
	if w.owner == nil {
		w.rewind()
	} else {
		w.restart("", nil)
	}
}

// canRestart reports whether a new replay could begin, and tells the owner if not.
func (w *Workspace) canRestart() bool {
	broken := w.reloader.brokenPython()
	if broken {
		w.say("A new replay imports the Python files again, so mend the broken one first (o)")
	}
	return !broken
}
