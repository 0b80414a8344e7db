"""Hooks that ask at every chance. prompts.jsonl has what captain-hook 12.51.1 sent for them at some events."""

from captain_hook import Event, GateVerdict, Prompt, Signal, Signals, Tool, approve, llm_gate, llm_nudge, on
from captain_hook.primitives.llm import llm_evaluate

ALL = Event.PreToolUse | Event.PostToolUse | Event.UserPromptSubmit | Event.Stop | Event.SubagentStop

llm_gate("Is the work finished?", message="No.", label="window", events=ALL, guards_waiting=False)
llm_gate("Is it tidy?", message="No.", label="whole", events=Event.Stop, guards_waiting=False, transcript="full")
llm_nudge(
    "Is it a guess?",
    message="Check.",
    label="signals",
    signals=Signals([Signal(pattern=r"\bthe\b")], threshold=1),
    transcript=False,
)
approve("reading is fine", only_if=[Tool("Read")])


@on(Event.Stop)
def by_event(evt):
    evt.llm("  Was it quick?", bool)


@on(Event.Stop)
def by_parts(evt):
    llm_evaluate(evt, Prompt().system("Weigh it.").ask("Well?"), GateVerdict, hook="parts")


@on(Event.Stop)
def by_format(evt):
    evt.ctx.call_llm("  Is {x} {0}? {{y}}\n", "fine", x="A", transcript=2)
    return evt.warn("")
