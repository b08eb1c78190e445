"""Makes new puzzles whose answers are known."""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from . import _native
from ._inputs import as_list, to_json


class Puzzle:
    """A new puzzle. Its answer is exact, and gridcount has also read it back from the picture."""

    def __init__(self, native: _native.Puzzle) -> None:
        self._native = native

    def to_dict(self) -> dict[str, Any]:
        """The line of JSON that `gridcount make` prints, without the paths of files."""
        line: dict[str, Any] = json.loads(self._native.json())
        return line

    @property
    def question(self) -> str:
        """The question in words, such as "How many squares?"."""
        return self._native.question()

    @property
    def answer(self) -> int | str:
        """A count, or for a shaded share a fraction such as "3/8"."""
        answer = self._native.answer()
        return int(answer) if answer.isdigit() else answer

    def png(self) -> bytes:
        """The picture of the figure alone."""
        return self._native.png()

    def svg(self) -> str:
        """The same picture as an SVG file."""
        return self._native.svg()

    def key(self) -> bytes:
        """The answer picture, as a PNG file."""
        return self._native.key()

    def figure(self) -> str:
        """The exact lines, as the text of a figure file."""
        return self._native.figure()

    def _repr_png_(self) -> bytes:
        """Shows the puzzle in a notebook."""
        return self.png()

    def __repr__(self) -> str:
        return f"<Puzzle {self.question} {self.answer}>"


def make(
    count: int = 1,
    *,
    shape: str | None = None,
    answers: int | tuple[int, int] | None = None,
    kinds: str | Sequence[str] | None = None,
    graded: bool = False,
    choices: int | None = None,
    question: str | None = None,
    seed: int | None = None,
) -> Iterator[Puzzle]:
    """Yields `count` puzzles, no two alike. The same `seed` gives the same puzzles as in the command.

    `shape` is what they ask for, such as "squares". `answers` is the answer that they must have, or its least and
    greatest value. `kinds` are any of "grid", "offset", "triangles" and "matches". `graded` orders them from easy to
    hard, and `choices` adds that many numbers to choose from. If no more can be found, it raises `PuzzleError`.
    """
    options = {
        "count": count,
        "shape": shape,
        "answers": (answers, answers) if hasattr(answers, "__int__") else answers,
        "kinds": as_list(kinds),
        "graded": graded,
        "choices": choices,
        "question": question,
        "seed": random.SystemRandom().randrange(1_000_000) if seed is None else seed,
    }
    return map(Puzzle, iter(_native.Maker(to_json(options)).make_next, None))


def worksheet(puzzles: Iterable[Puzzle], title: str | None = None) -> str:
    """A web page to print, with the puzzles first and their key last."""
    return _native.worksheet([puzzle._native for puzzle in puzzles], title)
