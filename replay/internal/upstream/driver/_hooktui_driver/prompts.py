"""Watches prompts being built: their blocks, what was clipped, and the constructs that an edit introduced."""

from __future__ import annotations

import importlib
import re
from collections.abc import Callable, Iterable
from typing import Any

from . import checks, release
from .account import MAYBE, NO, YES, Account, watching

EVIDENCE = re.compile(r'\A<transcript evidence="[^"]*">')
LABELLED_EVIDENCE = '<transcript evidence="(an id that the running host gives)">'


def install() -> None:
    release.wrap("contexts:apply_contexts", watching(on_contexts))
    release.wrap("contexts:introduced", watching(on_introduced))
    release.wrap("contexts:clip", watching(on_clip))
    vars(importlib.import_module("cc_transcript.render"))["clip"] = release.get("contexts:clip")
    release.wrap("prompt:Prompt.context", watching(on_block))
    release.wrap("context:HookContext.transcript_block", watching(on_window))


def absent(now: Account, tag: str, status: str, detail: str, required: bool = False) -> None:
    now.blocks[tag] = {"tag": tag, "status": status, "detail": detail, "required": required}


class Watched:
    """Stands in for one of a hook's contexts."""

    def __init__(self, now: Account, context: Any) -> None:
        self.now, self.context, self.tag = now, context, context.tag
        self.required = context.required and self.tag not in now.off

    def content(self, evt: Any) -> Any:
        now, tag = self.now, self.tag
        if tag in now.off:
            return absent(now, tag, "suppressed", now.off[tag], self.context.required)
        doubts, constructs = len(now.doubts), len(now.constructs)
        text = self.context.content(evt)
        if not text and isinstance(self.context, release.get("contexts:Introduced")):
            del now.doubts[doubts:]  # whatever the file was before, nothing can have been introduced
        if len(now.doubts) > doubts:
            del now.constructs[constructs:]
            return self.unknown(doubts)
        has_text = bool(text and text.strip())
        detail = self.place(now.constructs[constructs:], text or "", evt)
        absent(now, tag, "empty", detail, self.required)
        if self.required:
            size = f"it has {len(text)} characters" if has_text else f"<{tag}> is empty"
            now.step("required_context", has_text, detail or size, f"<{tag}>")
        return text

    def unknown(self, first_doubt: int) -> None:
        now, why = self.now, self.now.doubts[first_doubt][1]
        absent(now, self.tag, "unknown", why, self.required)
        now.partial = True
        if self.required:
            now.step("required_context", MAYBE, why, f"<{self.tag}>")
        else:
            del now.doubts[first_doubt:]

    def place(self, constructs: list[dict[str, Any]], text: str, evt: Any) -> str:
        """Say which block each construct is of and where it lies in the edit, and count them in a sentence."""
        if not constructs:
            return ""
        lines = (evt.content or "").encode(errors="replace").split(b"\n")
        for each in constructs:
            line_start = sum(len(line) + 1 for line in lines[: each["line"] - 1])
            found = each["text"].encode(errors="replace")
            start = line_start + max(b"\n".join(lines[each["line"] - 1 : each["endline"]]).find(found), 0)
            each.update(tag=self.tag, start=start, end=start + len(found))
            if each["status"] == "introduced" and each["text"] not in text:
                each["status"] = "dropped"
        new = sum(each["status"] == "introduced" for each in constructs)
        return f"{new} of the {len(constructs)} found in the new text count as introduced"


def on_contexts(now: Account, original: Callable[..., Any], prompt: Any, evt: Any, contexts: Any, **limit: Any) -> Any:
    checks.pass_signals(now)
    return original(prompt, evt, [Watched(now, context) for context in contexts], **limit)


def on_introduced(now: Account, original: Callable[..., Any], old: Iterable[Any], new: Iterable[Any]) -> Any:
    matches = list(new)
    introduced = list(original(old, matches))
    fresh = set(map(id, introduced))
    for match in matches:
        status = "introduced" if id(match) in fresh else "existing"
        construct = {"line": match.line, "endline": match.end_line, "text": match.text, "status": status}
        now.constructs.append(construct)
    return iter(introduced)


def on_clip(now: Account, original: Callable[..., Any], text: str, limit: int) -> Any:
    clipped = original(text, limit)
    now.clips.append((text, clipped, limit))
    return clipped


def on_block(now: Account, original: Callable[..., Any], prompt: Any, tag: str, content: str | None) -> Any:
    if tag in now.off:
        if content:
            absent(now, tag, "suppressed", now.off[tag])
        return prompt
    grown = original(prompt, tag, content)
    if content and len(grown.contexts) > len(prompt.contexts):
        text = release.get("prompt:escape_tag_delimiters")(tag, grown.contexts[-1][1])
        block = now.blocks.pop(tag, {"tag": tag})
        now.blocks[tag] = block | {"status": "rendered", "text": text} | sizes(now, content, text)
    return grown


def sizes(now: Account, content: str, text: str) -> dict[str, Any]:
    """The size of a block before its clip, and the markers that its text holds."""
    found: dict[str, Any] = {"chars": len(content), "clips": []}
    for whole, clipped, limit in now.clips:
        kept = len(clipped.rpartition("\n... [")[0]) if clipped.endswith("] ...") else limit
        marker = clipped[kept:].strip()
        if clipped == content:
            found |= {"chars": len(whole), "limit": limit, "clipped": len(whole) - kept if clipped != whole else 0}
        if clipped != whole and clipped in content and marker in text:
            found["clips"].append({"marker": marker, "cut": whole[kept:]})
    return found


def on_window(now: Account, original: Callable[..., Any], context: Any, **keywords: Any) -> Any:
    if "transcript" in now.off:
        now.blocks = {"transcript": {}} | now.blocks
        absent(now, "transcript", "suppressed", now.off["transcript"])
        return ""
    block, labelled = EVIDENCE.subn(LABELLED_EVIDENCE, original(context, **keywords))
    text, window = block.partition("\n")[2].rpartition("\n")[0], keywords.get("window")
    detail = f"a window of {window}" if window else "the whole transcript"
    if labelled:
        detail += "; `evidence=` is an id that only the running host can give"
    shown = {"tag": "transcript", "status": "rendered", "text": text, "chars": len(text), "detail": detail}
    now.blocks = {"transcript": {}} | now.blocks | {"transcript": shown | {"origin": "recorded"}}
    return block


def note_diff(now: Account, command: str, whole: str | None, bounded: str | None, limit: int, doubts: int) -> None:
    """Show the diff that a hook has asked for. A primitive is skipped where it is empty."""
    required = bool(now.hook.arguments)
    if len(now.doubts) > doubts:
        status, ok, detail = "unknown", MAYBE, now.doubts[doubts][1]
    elif whole and bounded and whole.strip():
        status, ok, detail = "empty", YES, f"`{command}` has {len(whole)} characters"
        now.clips.append((whole, bounded, limit))
    else:
        status, ok, detail = "empty", NO, f"`{command}` is empty"
    if required:
        absent(now, "diff", status, detail, required)
        now.step("empty_diff", ok, detail, "<diff>")
