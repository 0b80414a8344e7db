"""Reports the task store."""

from captain_hook import Event, on


@on(Event.PostToolUse | Event.Stop)
def tasks(evt):
    return evt.warn("tasks:" + "".join(f" {t.id}/{t.subject}/{t.status}/{'+'.join(t.blocked_by)}" for t in evt.tasks))
