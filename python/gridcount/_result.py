"""What every result has in common: a line of the command's JSON."""

import json
from typing import Any, Literal, TypeAlias

Status: TypeAlias = Literal["sure", "unsure", "no_figure", "error"]


class Result:
    """The keys that counts, matchstick puzzles and magic squares share."""

    def __init__(self, line: str) -> None:
        self._line = line
        self._keys = self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """The line of JSON that the command prints with `--json --no-image`."""
        line: dict[str, Any] = json.loads(self._line)
        return line

    @property
    def file(self) -> str:
        """The input's path, or `-` if it had none."""
        return str(self._keys["file"])

    @property
    def status(self) -> Status:
        """`sure`, `unsure` if there are doubts, `no_figure`, or `error` for one bad page or input among several."""
        status: Status = self._keys["status"]
        return status

    @property
    def doubts(self) -> list[str]:
        """What could change the result, a sentence each."""
        return list(self._keys["doubts"])

    @property
    def notes(self) -> list[str]:
        """What was assumed, and what else to try."""
        return list(self._keys["notes"])
