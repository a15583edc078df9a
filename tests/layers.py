"""Fails if a folder of src includes or links against one above it: layers.py BUILD_FOLDER."""

import re
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src"


def folders_from_the_lowest():
    listed = re.search(r"foreach folder : \[(.*?)\]", (SOURCE / "meson.build").read_text(), re.S)[1]
    return ["core", *re.findall(r"'(\w+)'", listed), "cli"]


def includes():
    """Each file of the source, with each folder that it includes from."""
    for path in SOURCE.rglob("*.[ch]"):
        name = path.relative_to(SOURCE)
        for folder in re.findall(r'#include "(\w+)/', path.read_text()):
            yield name.parts[0], folder, f"{name} includes from {folder}"


def links(build):
    """Meson names an object after the path of its source, so the name starts with the folder."""
    objects = list(build.glob("src/libinner.a.p/*.o"))
    listing = subprocess.check_output(["nm", "-A", "-P", "-g", *objects], text=True)
    symbols = re.findall(r"/([a-z]+)_([^/\s]+): (\S+) (\w)", listing)
    homes = {symbol: folder for folder, _, symbol, kind in symbols if kind != "U"}
    for folder, file, symbol, kind in symbols:
        if kind == "U" and symbol in homes:
            yield folder, homes[symbol], f"{folder}/{file} uses {symbol} of {homes[symbol]}"


def main():
    rank = {folder: index for index, folder in enumerate(folders_from_the_lowest())}
    linked = list(links(Path(sys.argv[1])))
    upward = [words for user, used, words in [*includes(), *linked] if rank[used] > rank[user]]
    sys.exit("\n".join(upward) or (0 if linked else "No symbol of the build could be read."))


main()
