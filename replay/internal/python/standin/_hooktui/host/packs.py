"""The MCP tools that a pack.toml makes count as built-in ones."""

from __future__ import annotations

from collections.abc import Iterable

from . import unused

_behaves_like: dict[str, str] = {}


def read(manifest: str) -> None:
    import tomllib

    with open(manifest, encoding="utf-8-sig") as file:
        try:
            text = file.read()
            tools = tomllib.loads(text).get("tools", {})
            _behaves_like.update({name: str(tool["behaves_like"]) for name, tool in tools.items()})
        except (ValueError, TypeError, AttributeError) as error:
            raise ValueError(f"{manifest}: {error}") from None
        except KeyError:
            raise ValueError(f"{manifest}: each [tools.NAME] needs behaves_like") from None
    unused.span_edits(manifest, text, [name for name, tool in tools.items() if "span_edit" in tool])


def widen(specs: Iterable[str]) -> list[str]:
    """Add to the tool names every MCP tool that a pack.toml says `behaves_like` one of them."""
    specs = list(specs)
    names = {name for spec in specs if isinstance(spec, str) for name in spec.split("|")}
    return specs + [tool for tool, like in _behaves_like.items() if like in names and tool not in names]
