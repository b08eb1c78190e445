"""Matchstick puzzles, magic squares and new puzzles give what the command gives."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import gridcount

Command = Callable[..., list[dict[str, Any]]]


def test_matches(command: Command, samples: Path) -> None:
    path = samples / "five-squares.jpg"
    solved = gridcount.matches(path, move=2, squares=4)
    assert [solved.to_dict()] == command("matches", path, "--move=2", "--squares=4")
    assert solved.solution_count == len(solved.solutions) > 0
    assert solved.png().startswith(b"\x89PNG")
    in_words = gridcount.matches(gridcount.answer(path), ask="Move 2 matches to leave 4 squares")
    assert in_words.to_dict() == solved.to_dict()
    assert [gridcount.matches(path, fewest=True).to_dict()] == command("matches", path, "--fewest")
    with pytest.raises(gridcount.OptionError, match="one of squares and triangles"):
        gridcount.matches(path, move=2)


def test_magic(command: Command, samples: Path) -> None:
    path, rule = samples / "birthday-square.jpg", "100*a3 + a4 + sum = 2007"
    solved = gridcount.magic(path, rules=rule)
    assert [solved.to_dict()] == command("magic", path, "--where", rule)
    assert (solved.outcome, solved.solutions[0]["sum"]) == ("one", 65)
    assert solved.png().startswith(b"\x89PNG")
    assert gridcount.magic(b". . .\n. . .\n. . .", normal=True).solution_count == 8
    with pytest.raises(gridcount.PuzzleError):
        gridcount.magic(path, rules="a1 +")


def test_make(command: Command, tmp_path: Path) -> None:
    puzzles = list(gridcount.make(3, shape="squares", answers=(5, 30), choices=4, seed=7))
    lines = command("make", "--count=3", "--squares=5..30", "--choices=4", "--seed=7", "--out", tmp_path)
    assert len(lines) == 3
    for puzzle, line in zip(puzzles, lines, strict=True):
        assert puzzle.to_dict().items() <= line.items()
        assert puzzle.answer == line["counts"]["squares"]
        for file in puzzle.png(), puzzle.svg().encode(), puzzle.figure().encode():
            assert gridcount.answer(file).counts["squares"] == puzzle.answer
    assert "Class 4 &#60;b&#62;" in gridcount.worksheet(puzzles, "Class 4 <b>")


def test_make_says_when_it_cannot() -> None:
    with pytest.raises(gridcount.OptionError, match="The kinds are: grid"):
        gridcount.make(kinds="hexagons")
    with pytest.raises(gridcount.PuzzleError, match="of 500 different puzzles"):
        list(gridcount.make(500, shape="squares", answers=1, kinds="offset", seed=1))


def test_the_example_labels_its_puzzles(repository: Path, tmp_path: Path) -> None:
    folder = tmp_path / "set"
    subprocess.run([sys.executable, repository / "python/examples/labelled_puzzles.py", folder, "8"], check=True)
    labels = [json.loads(line) for line in (folder / "metadata.jsonl").read_text().splitlines()]
    assert len(labels) == 8
    for label in labels:
        assert gridcount.answer(folder / label["file_name"], ask=label["question"]).reply == label["answer"]
