"""Example gate files once more, in Python and with no callback. Each hook sends the same prompts as its YAML twin."""

from __future__ import annotations

from captain_hook import (
    Allow,
    Block,
    Event,
    Input,
    Introduced,
    T,
    TestFile,
    Tool,
    TouchedFile,
    UserMessages,
    Warn,
    WorkflowScript,
    WorkflowScriptSource,
    llm_gate,
    llm_nudge,
)

llm_gate(
    """
    Read the added lines of <diff>. Block if they hold something that was only there to debug:
    a tracing print, a breakpoint, code that is commented out, or a note to remove it later.
    """,
    label="diff_review",
    message="Clean up before you stop: {reasoning}",
    events=Event.Stop,
    only_if=[TouchedFile("**/*.py")],
    diff=True,
    max_fires=1,
    tests={
        Input(transcript=T.tool_turn("Write", file_path="src/app.py", content="a")): Block(),
        Input(transcript=T.tool_turn("Write", file_path="README.md", content="a")): Allow(),
    },
)

llm_gate(
    """
    <user_messages> is what the user asked for, and <after_edit> is a file about to be written.
    Block only if no request calls for this file.
    """,
    label="scope_check",
    message="Nobody asked for this file: {reasoning}",
    events=Event.PreToolUse,
    only_if=[Tool("Write")],
    contexts=[UserMessages(last=2)],
    transcript=False,
    tests={
        Input(file="roadmap.md", content="# Roadmap", transcript=[T.user("Fix the rounding.")]): Block(),
        Input(file="roadmap.md", content="# Roadmap"): Allow(),
    },
)

llm_nudge(
    """
    This edit adds the print calls in <introduced>. Fire if they look like tracing
    that someone forgot, and not if printing is the code's job.
    """,
    label="stray_prints",
    message="Take the tracing prints out: {reasoning}",
    events=Event.PreToolUse,
    only_if=[Tool("Edit", "Write", "MultiEdit")],
    skip_if=[TestFile()],
    contexts=[Introduced(pattern="print($$$)")],
    tests={
        Input(file="src/cart.py", old="return t", content="print(t)\nreturn t"): Warn(pattern="tracing prints"),
        Input(file="src/cart.py", old="print(t)", content="if t:\n    print(t)"): Allow(),
    },
)

llm_nudge(
    """
    <workflow_script> opens with the lines that pin a model. Fire if a stage pinned to the
    largest model only sorts, formats or looks things up.
    """,
    label="workflow_pins",
    message="A smaller model would do for part of this workflow: {reasoning}",
    events=Event.PreToolUse,
    only_if=[Tool("Workflow"), WorkflowScript(model="opus")],
    contexts=[WorkflowScriptSource()],
    max_context=16_000,
    transcript=False,
    tests={
        Input(script="await agent('Sort these names', {model: 'opus'})"): Warn(),
        Input(script="await agent('Sort these names', {model: 'haiku'})"): Allow(),
    },
)
