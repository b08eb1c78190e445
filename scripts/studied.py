"""Copies the "studied" two thirds of a test set, whose mistakes may be looked at, into a new folder.

The other third is held out: it is scored but never inspected. It is every third line of the manifest, after a seeded
shuffle.

Usage: studied.py FROM TO
"""

import json
import random
import shutil
import sys
from pathlib import Path

SEED = 20261225


def main() -> None:
    source, target = (Path(argument) for argument in sys.argv[1:])
    lines = (source / "manifest.jsonl").read_text().splitlines()
    random.Random(SEED).shuffle(lines)
    del lines[::3]
    target.mkdir(parents=True, exist_ok=True)
    for line in lines:
        shutil.copyfile(source / (name := json.loads(line)["file"]), target / name)
    (target / "manifest.jsonl").write_text("".join(line + "\n" for line in lines))


if __name__ == "__main__":
    main()
