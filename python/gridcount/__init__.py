"""Reads a picture of a "how many squares?" puzzle, and answers it with proof.

    answer = gridcount.answer("photo.jpg", ask="How many squares?")
    print(answer.status, answer.counts["squares"])
    answer.save("answer.png")

Always read `status` with a count: `unsure` means that the picture could be read another way.
"""

import sys
from pathlib import Path

from . import _native
from ._answer import Answer, corrections_json
from ._count import CountOptions, answer, answer_each, answer_many
from ._errors import CorrectionError, GridcountError, InputError, OptionError, PuzzleError
from ._inputs import Input
from ._make import Puzzle, make, worksheet
from ._result import Status
from ._solve import MatchOptions, Solutions, magic, matches

__all__ = [
    "Answer",
    "CorrectionError",
    "CountOptions",
    "GridcountError",
    "Input",
    "InputError",
    "MatchOptions",
    "OptionError",
    "Puzzle",
    "PuzzleError",
    "Solutions",
    "Status",
    "answer",
    "answer_each",
    "answer_many",
    "corrections_json",
    "magic",
    "make",
    "matches",
    "worksheet",
]
__version__: str = _native.VERSION

# An AVIF file is decoded in a child process first, since a crash in that decoder would end the interpreter.
# In a frozen program, sys.executable is the program itself and cannot run a script.
if sys.executable and not getattr(sys, "frozen", False):
    _native.set_child_command(sys.executable, [str(Path(__file__).with_name("__main__.py"))])
