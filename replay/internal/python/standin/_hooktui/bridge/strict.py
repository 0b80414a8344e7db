"""What a stand-in does when a hook asks for something that it lacks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar, overload

from . import faults

T = TypeVar("T")


class Strict:
    """A base class for which reading a missing attribute makes the hook unknown, since captain-hook may have it."""

    __slots__ = ()

    # Names that captain-hook is known to lack too. Hooks probe for them with getattr and hasattr.
    _absent: ClassVar[frozenset[str]] = frozenset()

    if not TYPE_CHECKING:  # keeps our own misspellings visible to the type checker

        def __getattr__(self, name: str) -> NoReturn:
            lack(self, name, self._absent)


def lack(owner: object, name: str, absent: frozenset[str] = frozenset()) -> NoReturn:
    """Fail for a missing attribute: with AttributeError if captain-hook lacks it too, and otherwise as unknown."""
    if name.startswith("_") or name in absent:
        raise AttributeError(f"{type(owner).__name__!r} object has no attribute {name!r}")
    faults.unsupported(f"{type(owner).__name__}.{name}")


def no_options(function: str, options: dict[str, Any]) -> None:
    """Make the hook unknown when it passes a keyword that only another release has."""
    for name in options:
        faults.unsupported(f"{function}({name}=)")


class LazyTuple(Sequence[T]):
    """A tuple whose items are made when they are read."""

    def __init__(self, places: range, make: Callable[[int], T]) -> None:
        self._places, self._make = places, make

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> LazyTuple[T]: ...
    def __getitem__(self, index: int | slice) -> T | LazyTuple[T]:
        if isinstance(index, slice):
            return LazyTuple(self._places[index], self._make)
        return self._make(self._places[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | LazyTuple) and len(self) == len(other) and tuple(self) == tuple(other)

    def __add__(self, other: Sequence[T]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[T]) -> tuple[T, ...]:
        return (*other, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))
