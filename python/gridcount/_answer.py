"""The answer for one figure: its counts, its pictures, and corrections to it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import _native
from ._errors import GridcountError, OptionError
from ._inputs import to_json
from ._result import Result


class Answer(Result):
    """The answer for one figure, or for an input that has none. A correction returns a new answer."""

    def __init__(self, line: str, native: _native.Answer | None = None) -> None:
        super().__init__(line)
        self._native = native

    @classmethod
    def _wrap(cls, native: _native.Answer) -> Answer:
        return cls(native.json(), native)

    @classmethod
    def _failed(cls, name: str, cause: str) -> Answer:
        empty: dict[str, Any] = {"counts": None, "doubts": [], "notes": [], "note_kinds": [], "answer": None}
        return cls(json.dumps({"file": name, "status": "error", **empty, "error": cause}))

    @property
    def counts(self) -> dict[str, int | float | None]:
        """The total of each shape, by its plural name. It is empty without a figure. A count cut short is None."""
        return dict(self._keys["counts"] or {})

    @property
    def reply(self) -> int | float | str | None:
        """The answer to `ask` or `only`: a number, or text such as `3/8`. It is None if that was not understood."""
        reply: int | float | str | None = self._keys.get("asked", {}).get("answer")
        return reply

    @property
    def page(self) -> int | None:
        """From `answer_each`: the page that the figure is on, from 1."""
        return self._keys.get("page")

    @property
    def number(self) -> int | None:
        """From `answer_each`: the figure's number within its input, from 1."""
        return self._keys.get("number")

    @property
    def error(self) -> str | None:
        """What went wrong, if the status is `error`."""
        return self._keys.get("error")

    def png(self) -> bytes:
        """The answer picture: the lines that were found, beside the count and its working."""
        return self._render("png")

    def sheet(self) -> bytes:
        """A PNG file with a numbered panel for each shape."""
        return self._render("sheet")

    def gif(self) -> bytes:
        """An animation that shows the shapes one by one."""
        return self._render("gif")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the answer picture to a `.png` file, the animation to a `.gif`, or the figure to a `.json`."""
        kind = {".png": "png", ".gif": "gif", ".json": "figure"}.get(Path(path).suffix.lower())
        if kind is None:
            raise OptionError("the file's name must end in .png, .gif or .json")
        Path(path).write_bytes(self._render(kind))

    def flip(self, doubt: int) -> Answer:
        """Gives the other answer to a doubt. Its number is the one after `--flip` in the doubt's sentence."""
        return self._corrected(to_json({"flip": doubt}))

    def add(self, x1: float, y1: float, x2: float, y2: float) -> Answer:
        """Draws a line that was missed. Each end snaps to a nearby corner or line."""
        return self._corrected(to_json({"add": [x1, y1, x2, y2]}))

    def drop(self, x: float, y: float) -> Answer:
        """Removes the line nearest to a point, from one corner to the next."""
        return self._corrected(to_json({"drop": [x, y]}))

    def dot(self, x: float, y: float) -> Answer:
        """Adds a dot that was missed in a puzzle made of dots."""
        return self._corrected(to_json({"dot": [x, y]}))

    def checked(self) -> Answer:
        """Says that you have checked the lines and they are right. Any doubts become notes."""
        return self._corrected(json.dumps("checked"))

    def _corrected(self, correction: str) -> Answer:
        return Answer._wrap(self._figure().corrected(correction))

    def _figure(self) -> _native.Answer:
        if self._native is None:
            raise GridcountError(f"there is no figure: {self.error}")
        return self._native

    def _render(self, kind: str) -> bytes:
        file = self._figure().render(kind)
        if file is None:
            raise GridcountError(f"there is nothing to draw, since the status is {self.status}")
        return file

    def _repr_png_(self) -> bytes | None:
        """Shows the answer picture in a notebook."""
        return self._native.render("png") if self._native else None

    def __repr__(self) -> str:
        detail = self.error or (self._native and self._native.summary())
        return f"<Answer {self.status}: {detail}>" if detail else f"<Answer {self.status}>"


def corrections_json(answers: Answer | Iterable[Answer]) -> str:
    """The corrections in the answers of one input, as the text of the file that `--save-corrections` writes."""
    answers = [answers] if isinstance(answers, Answer) else answers
    return _native.corrections_json([answer._native for answer in answers if answer._native])
