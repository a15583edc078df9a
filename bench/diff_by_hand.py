"""What someone would write in place of `spritehit diff`: diff_by_hand.py OLD NEW."""

import json
import sys
from pathlib import Path

import numpy
from PIL import Image


def main(old: Path, new: Path) -> None:
    for path in sorted(new.glob("*.png")):
        before, after = (numpy.asarray(Image.open(each).convert("RGBA"))[:, :, 3] > 0 for each in (old / path.name, path))
        gained, lost = int((after & ~before).sum()), int((before & ~after).sum())
        if gained or lost:
            print(json.dumps({"source": str(path), "gained": gained, "lost": lost}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
