"""Makes a folder of the pictures that may be studied. The rest are put aside: they are scored, and never looked at.

Usage: studied.py FROM TO. Those put aside are every third line of the manifest, after a seeded shuffle.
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
