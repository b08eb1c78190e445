"""Makes 1,000 puzzles with their answers, as a test for vision models: python labelled_puzzles.py FOLDER [COUNT]"""

import json
import sys
from pathlib import Path

import gridcount

folder = Path(sys.argv[1])
count = int(sys.argv[2]) if len(sys.argv) > 2 else 1000
folder.mkdir(parents=True)

with (folder / "metadata.jsonl").open("w") as labels:
    for number, puzzle in enumerate(gridcount.make(count, seed=1), 1):
        name = f"{number:04}.png"
        (folder / name).write_bytes(puzzle.png())
        print(json.dumps({"file_name": name, "question": puzzle.question, "answer": puzzle.answer}), file=labels)
