"""Writes drawn scenes with their true counts, for fitting the reader's margin and score.

The counts are those that gridcount gives for each scene's exact figure. `docs/method.md` has the commands.
"""

import argparse
import json
import subprocess
from pathlib import Path

import cv2

from dice import seed
from scenes import scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--bin", default="target/release/gridcount")
    args = parser.parse_args()
    seed(args.seed)
    args.folder.mkdir(parents=True, exist_ok=True)

    manifest: list[str] = []
    while len(manifest) < args.count:
        if (drawn := scene()).sides is None:
            continue
        figure = json.dumps({"segments": drawn.sides.reshape(-1, 4).tolist()})
        run = subprocess.run([args.bin, "--json", "--no-image", "-"], input=figure, capture_output=True, text=True)
        answer = json.loads(run.stdout)
        if answer["status"] == "sure" and any(answer["counts"].values()):
            name = f"scene-{len(manifest)}.png"
            cv2.imwrite(str(args.folder / name), drawn.picture[..., ::-1])
            manifest.append(json.dumps({"file": name, "tags": [], "expect": answer["counts"]}) + "\n")
    (args.folder / "manifest.jsonl").write_text("".join(manifest))


if __name__ == "__main__":
    main()
