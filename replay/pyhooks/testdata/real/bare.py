"""Dispatches events by captain-hook with nothing watched: what hooktui's driver is held against, and timed against.

usage: python bare.py FOLDER_OF_HOOKS SCRATCH < events. It prints a line of JSON for each event. The model passes, but
for the events that say `fires`.
"""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import spawnllm
from captain_hook import cli, dispatch, events, session
from captain_hook.types import Event

hooks, scratch = sys.argv[1], Path(sys.argv[2])
event: dict = {}
sent: list[str] = []


def model(prompt, shape, **_):
    sent.append(prompt)
    fires, text = event["fires"], "inline test stub"
    return shape(block=fires, fire=fires, action="block" if fires else "ok", reason=text, reasoning=text)


def classifier(state, questions, **_):
    sent.append(state)
    yes, label = spawnllm.BinaryAnswer(event["fires"], 1), spawnllm.LabelAnswer(["ok", "block"][event["fires"]], {}, 1)
    return spawnllm.Decision({name: label if name == "action" else yes for name in questions}, "assumed", 0, 0)


spawnllm.extract_sync, spawnllm.decide_sync, spawnllm.select_backend = model, classifier, lambda **_: None
events.disk_pre_image = lambda _: event["before"]
dispatch.ThreadPoolExecutor = lambda **_: ThreadPoolExecutor(1)
cli.CliState(root=scratch, hooks=hooks).discover(scope="hooks")
if (Path(cli.__file__).parent / "snapshots").exists():
    from captain_hook.snapshots import client, validation
    from captain_hook.testing import snapshots

    validation.validate = lambda *_, **__: None
    client.CURRENT_CLIENT.set(snapshots.FixtureOwner().client)

for line in sys.stdin:
    event, sent, start = json.loads(line), [], time.perf_counter()
    payload = event["payload"]
    for name, size in event["transcripts"].items():
        cut = Path(f"{scratch}{name}")
        cut.parent.mkdir(parents=True, exist_ok=True)
        with open(name, "rb") as whole, open(cut, "ab") as part:
            whole.seek(part.tell())
            part.write(whole.read(max(size - part.tell(), 0)))
    payload |= {key: f"{scratch}{path}" for key, path in payload.items() if key.endswith("transcript_path")}
    os.environ["CLAUDE_PROJECT_DIR"] = event["root"]
    folder = session.ensure_session(event["session"])
    output, _ = cli.dispatch_event(Path(event["root"]), Event[event["name"]], payload, session_dir=folder)
    print(json.dumps({"stdout": json.dumps(output) if output else "", "sent": sent, "s": time.perf_counter() - start}))
sys.stdout.flush()
os._exit(0)
