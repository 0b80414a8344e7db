"""Hooks of most kinds, which between them meet most reasons for a skip on the recordings."""

from captain_hook import (
    Event,
    FilePath,
    Introduced,
    RanCommand,
    Signal,
    Signals,
    Tool,
    UserMessages,
    block_command,
    gate,
    hook,
    llm_gate,
    llm_nudge,
    nudge,
    on,
    prompt_check,
)

hook(Event.PreToolUse, "Mind the shell.", only_if=[Tool("Bash")], max_fires=2)
block_command(["git", "commit"], reason="Ask first.")
nudge("Run the tests.", events=Event.PostToolUse, only_if=[FilePath("*.py")], skip_if=[RanCommand("pytest")])
llm_nudge(
    "Is the new function needed?",
    label="functions",
    message="Think again: {reasoning}",
    events=Event.PreToolUse,
    contexts=[Introduced(kind="function_definition")],
    max_context=60,
    max_fires=None,
)
llm_nudge(
    "Does the call fit the request?",
    label="fits",
    message="It does not fit.",
    events=Event.PreToolUse | Event.PostToolUse | Event.UserPromptSubmit,
    contexts=[UserMessages()],
    max_fires=None,
)
llm_nudge(
    "Is the claim true?",
    label="claims",
    message="Check it: {reasoning}",
    events=Event.PostToolUse,
    signals=Signals([Signal(pattern=r"(?i)\b(test|done|fix)", weight=2)], threshold=2),
    max_fires=None,
)
llm_gate("Is the work finished?", label="finished", message="Go on: {reasoning}", guards_waiting=False)
gate("Say more.", when=lambda evt: evt.ctx.t.tool_calls.named("Bash").count() % 2 == 1, guards_waiting=False)


@on(Event.PreToolUse, only_if=[Tool("Edit")])
def checked(evt):
    return prompt_check(evt, "Is {file} edited well?", {"file": evt.file.path.name}, prefix="Edit")
