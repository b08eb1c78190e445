"""Solves matchstick puzzles and magic squares."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._answer import Answer
from ._count import answer
from ._errors import GridcountError, OptionError
from ._inputs import Input, load, name_of, to_json
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Solutions(Result):
    """The solutions of a matchstick puzzle or a magic square. `status` says how well its picture was read."""

    def __init__(self, line: str, png: bytes | None) -> None:
        super().__init__(line)
        self._png = png

    @property
    def outcome(self) -> str | None:
        """`none`, `one`, `several`, `endless` or `cut_short`. It is None if no figure was found."""
        return self._keys.get("outcome")

    @property
    def solution_count(self) -> int | None:
        """How many solutions there are, if that is known and finite."""
        return self._keys.get("solution_count")

    @property
    def solutions(self) -> list[dict[str, Any]]:
        """The listed solutions: each has `removed` and `added` matches, or a square's `cells` and `sum`."""
        return list(self.to_dict().get("solutions", []))

    def png(self) -> bytes:
        """The answer picture. A typed magic square has none."""
        if self._png is None:
            raise GridcountError("there is no answer picture, since the input was text or had no figure")
        return self._png

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the answer picture to a `.png` file."""
        if Path(path).suffix.lower() != ".png":
            raise OptionError("the file's name must end in .png")
        Path(path).write_bytes(self.png())

    def _repr_png_(self) -> bytes | None:
        """Shows the answer picture in a notebook."""
        return self._png

    def __repr__(self) -> str:
        amount = self.outcome if self.solution_count is None else self.solution_count
        return f"<Solutions {self.status}>" if amount is None else f"<Solutions {self.status}: {amount}>"


class MatchOptions(TypedDict, total=False):
    """The options of `matches`. Give `ask`, or else one kind of change and what it must leave."""

    ask: str
    """The puzzle in words, such as "Move 2 matches to leave 4 squares"."""
    remove: int
    add: int
    move: int
    fewest: bool
    """Take away as few matches as possible. By default that must leave no shape."""
    squares: int
    triangles: int
    loose: bool
    """Allow matches that are part of no shape."""
    limit: int
    """List at most this many solutions. The rest are still counted."""
    effort: int
    """Give up after this many million steps."""


def matches(source: Input | Answer, **options: Unpack[MatchOptions]) -> Solutions:
    """Solves a matchstick puzzle. To crop or correct the picture first, pass its `Answer`."""
    figure = source if isinstance(source, Answer) else answer(source, corrections=False)
    return Solutions(*figure._figure().matches(to_json(options)))


def magic(
    source: Input,
    *,
    rules: str | Sequence[str] = (),
    sum: int | None = None,
    normal: bool = False,
    distinct: bool = False,
    diagonals: bool = True,
    crop: tuple[int, int, int, int] | None = None,
    limit: int | None = None,
    effort: int | None = None,
) -> Solutions:
    """Completes a magic square, from a picture or from a text file with a dot for each blank.

    `rules` are the command's `--where`, such as "a1 < b2". With `normal`, the cells are 1 to n², once each. With
    `distinct`, no two are equal. `limit` and `effort` are as for `matches`.
    """
    options = {
        "rules": [rules] if isinstance(rules, str) else rules,
        "sum": sum,
        "normal": normal,
        "distinct": distinct,
        "diagonals": diagonals,
        "crop": crop,
        "limit": limit,
        "effort": effort,
    }
    return Solutions(*_native.magic(name_of(source), load(source), to_json(options)))
