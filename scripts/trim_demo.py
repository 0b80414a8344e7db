#!/usr/bin/env python3
"""Copy a recording for embedding, without the bulk that no hook reads and without the client's own prompts.

usage: trim_demo.py RECORDING OUT

Every line stays, since a transcript window counts lines of all types.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

BULK_KEYS = {"shape", "rendered", "hookTextLead", "addedLines", "systemPrompt", "tools"}
BULK_ATTACHMENTS = {"prompt_snapshot", "skill_listing"}


def trim(record: dict[str, Any]) -> dict[str, Any]:
    if record.get("type") == "api-request-blob":
        record.pop("message", None)
    attachment = record.get("attachment") or {}
    if attachment.get("type") in BULK_ATTACHMENTS:
        for key in attachment.keys() - {"type", "names", "skillCount", "isInitial"}:
            del attachment[key]
    if attachment.get("type") == "model":
        attachment.pop("text", None)
    if status := attachment.get("context", {}).get("gitStatus"):
        attachment["context"]["gitStatus"] = status[status.index("\nStatus:\n") :]
    for holder in (record, attachment):
        for key in BULK_KEYS & holder.keys():
            del holder[key]
    return record


def main(recording: Path, out: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    for folder in ("projects", "file-history"):
        shutil.copytree(recording / folder, out / folder)
    for path in out.rglob("*.jsonl"):
        records = [trim(json.loads(line)) for line in path.read_bytes().splitlines()]
        lines = [json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records]
        path.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
