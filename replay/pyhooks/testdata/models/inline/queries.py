"""Transcript queries."""

import re

from captain_hook import Event, Input, T, Warn, on
from cc_transcript.models import AssistantEvent, SystemEvent, ToolUseBlock, UserEvent

LINES = [
    {"type": "summary", "summary": "Earlier work"},  # 0
    T.user("Fix the TOTAL."),  # 1
    *T.tool_turn("Read", file_path="/p/src/cart.py", offset=3, result="total = 0"),  # 2, 3
    *T.tool_turn("Edit", file_path="/p/src/cart.py", old_string="0", new_string="1"),  # 4, 5
    *T.tool_turn("Bash", command="pytest -x", result="1 failed", is_error=True),  # 6, 7
    T.assistant("  It fails.  "),  # 8
    T.user("Skill loaded.", isMeta=True),  # 9
    T.user("Now the", "tests."),  # 10
    *T.tool_turn("Create", file_path="/p/tests/test_cart.py", content=""),  # 11, 12
    *T.tool_turn("Execute", command="cd /p && sudo -u dev make check", result="SHIP-IT"),  # 13, 14
    *T.tool_turn("mcp__fs__Read", path="x"),  # 15, 16
    *T.tool_turn("Skill", skill="review"),  # 17, 18
    {"type": "system", "subtype": "informational", "content": "WAIVED"},  # 19
    T.assistant("Done", T.tool("MultiEdit", file_path="/p/src/tax.py", edits=[])),  # 20
]


def check(function, lines=LINES):
    def handler(evt):
        function(evt.ctx.t)
        return evt.warn("ok")

    handler.__name__ = function.__name__
    on(Event.Stop, tests={Input(transcript=lines): Warn()})(handler)


def names(calls):
    return [use.call.name for use in calls]


@check
def windows(t):
    assert (len(t), len(t.current_turn), len(t.recent(3)), len(t.recent(99)), len(t.prior())) == (21, 11, 3, 21, 20)
    assert len(t.prior().prior()) == 18
    assert len(t.after(tool="Write")) == 9 and len(t.after(tool="Bash")) == 7
    assert len(t.after(tool="Read|Edit", file="cart")) == 16
    assert not t.after(tool="Edit", file="tax") and not t.after(tool="Grep")
    assert len(t.before(tool="Edit")) == 4 and len(t.before(tool="Grep")) == 21
    assert names(t.before(tool="Write").after(tool="Read").tool_calls.with_errors) == ["Edit", "Bash"]


@check
def prompts(t):
    assert (t.first_prompt, t.user_text) == ("Fix the TOTAL.", "Now the tests.")
    assert (t.recent(3).first_prompt, t.recent(3).user_text) == (None, "")
    assert t.user_said("nothing", "Total") and not t.current_turn.user_said("total") and not t.user_said("loaded")
    assert [(turn.index, turn.prompt, len(turn.events)) for turn in t.turns] == [
        (0, "", 1),
        (1, "Fix the TOTAL.", 9),
        (2, "Now the tests.", 11),
    ]
    assert [(turn.index, turn.prompt) for turn in t.recent(12).turns] == [(1, ""), (2, "Now the tests.")]
    assert names(t.turns[1].tool_uses) == names(t.tool_calls.with_errors.in_turns(1)) == ["Read", "Edit", "Bash"]


@check
def answers(t):
    assert t.count_failures() == 1 and t.current_turn.count_failures() == 0
    assert t.has_tool("Grep|Write") and t.has_tool("MultiEdit") and not t.has_tool("Grep")
    assert t.has_skill("plan", "review") and not t.has_skill("plan")
    assert t.has_command("make", "check") and not t.has_command("make check") and not t.has_command("pytest")
    assert t.has_edit_to("test_*.py") and not t.has_edit_to("tax.py") and not t.current_turn.has_edit_to("cart.py")
    assert t.has_read("src/cart") and not t.has_read("tax")
    assert t.commands() == ("cd /p && sudo -u dev make check",)
    assert [(str(f), f.is_test) for f in t.edited_files] == [("/p/src/cart.py", False), ("/p/tests/test_cart.py", True)]
    assert not hasattr(t, "all_edits_under") and not hasattr(t, "extract_files") and not hasattr(t.tool_calls, "list")
    assert [f.path for f in t.tool_calls.named("Read").files()] == ["/p/src/cart.py"] and len(t.files_touched) == 3
    assert t.assistant_text() == "It fails.\n---\nDone" and t.assistant_text(n=1, max_per_msg=2) == "Do"


@check
def overrides(t):
    assert t.has_override("SHIP-IT") and t.has_override("WAIVED") and not t.has_override("absent")
    assert not t.has_override("It fails") and t.before(tool="Write").has_override("It fails")
    assert not t.has_override("SHIP-IT", invalidated_by=["Skill"]) and not t.recent(4).has_override("SHIP-IT")


@check
def filters(t):
    calls = t.tool_calls
    assert (calls.count(), len(calls.with_errors), names(calls.failed())) == (7, 8, ["Bash"])
    assert names(calls.named("Read")) == ["Read", "mcp__fs__Read"] and names(calls.named("Edit")) == ["Edit"]
    assert names(calls.named("Bash")) == ["Execute"] and names(calls.named("Bash").with_errors) == ["Bash", "Execute"]
    assert names(calls.touching("cart.py")) == ["Read", "Edit"] and names(calls.under("tests/")) == ["Create"]
    assert names(calls.where_input(file_path=re.compile("cart"), offset=3)) == ["Read"]
    assert names(calls.where_input(command=lambda text: "e" in text)) == ["Execute"]
    assert names(calls.where_input(command=lambda text: "e" in text).failed()) == ["Bash"]
    assert names(calls.where(lambda use: use.result is None).named("MultiEdit")) == ["MultiEdit"]
    assert (calls.first().result.content, calls.last().result) == ("total = 0", None)
    failure = calls.failed().first()
    assert failure.call.raw == {"command": "pytest -x"} and failure.result.is_error
    assert calls.failed().where(lambda use: use.result.content == "1 failed").count() == 1
    nothing = calls.named("Grep")
    assert not nothing and not nothing.any() and nothing.first() is None and nothing.files() == ()


@check
def lines(t):
    events = t.events
    assert len(events) == 21 and events[0].type == "summary" and getattr(events[0], "text", None) is None
    assert [e.text for e in events[8:11] if isinstance(e, UserEvent)] == ["Skill loaded.", "Now the tests."]
    assert events[9].meta.is_meta and events[9].meta.timestamp.year == 2026
    assert isinstance(events[-2], SystemEvent) and events[-2].content == "WAIVED"
    match events[-1]:
        case AssistantEvent(blocks=[text, ToolUseBlock(name=name, input=fields)]):
            assert (text.text, name, fields["edits"]) == ("Done", "MultiEdit", [])
            assert events[3].blocks[0].content == "total = 0"
        case other:
            raise AssertionError(other)


def empty(t):
    assert not t and not t.current_turn and not t.prior() and len(t.turns) == 0 and t.path is None
    assert (t.user_text, t.first_prompt, t.assistant_text(), t.count_failures()) == ("", None, "", 0)
    assert not t.has_tool("Read") and not t.has_override("x") and not t.user_said("x") and t.tool_calls.last() is None


check(empty, [])
