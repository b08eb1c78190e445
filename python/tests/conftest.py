"""Fixtures for testing an installed wheel against the command. `.ci/packages` runs these tests."""

import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture(scope="session")
def repository() -> Path:
    return Path(os.environ.get("GRIDCOUNT_REPOSITORY", Path(__file__).parents[2]))


@pytest.fixture(scope="session")
def samples(repository: Path) -> Path:
    return repository / "samples"


@pytest.fixture(scope="session")
def command(repository: Path) -> Callable[..., list[dict[str, Any]]]:
    """Runs the binary that cargo built, and returns its lines of JSON."""

    def run(*arguments: object) -> list[dict[str, Any]]:
        quiet = [] if arguments[0] == "make" else ["--no-image"]
        words = [repository / "target/release/gridcount", *map(str, arguments), "--json", *quiet]
        return [json.loads(line) for line in subprocess.run(words, capture_output=True).stdout.splitlines()]

    return run
