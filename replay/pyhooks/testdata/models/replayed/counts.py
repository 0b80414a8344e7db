"""Reports at every event what the queries that keep their answers say."""

import re

from captain_hook import Event, on

EVERY = Event.PreToolUse | Event.PostToolUse | Event.PostToolUseFailure | Event.UserPromptSubmit | Event.Stop


@on(EVERY | Event.SubagentStop, skip_planning_agents=False)
def counts(evt):
    t = evt.ctx.t
    turn = t.current_turn
    numbers = [
        len(t),
        len(turn),
        t.tool_calls.count(),
        t.count_failures(),
        turn.count_failures(),
        turn.tool_calls.named("Read|Edit").count(),
        t.tool_calls.touching("*.py").count(),
        t.tool_calls.named("Bash").where_input(command=re.compile("git")).count(),
        t.recent(7).tool_calls.count(),
        int(t.has_tool("Read")),
    ]
    return evt.warn(str(numbers).replace(",", ""))
