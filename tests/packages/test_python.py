"""Installs the Python package both ways, and runs in_python.py there."""

import os
import zipfile
from pathlib import Path

from downloads import ROOT, TESTDATA, Case, download, output_of

# Under --strict, an `ignore` that is not needed is an error, so the last line must be refused.
TYPED_GAME = """
import numpy
from spritehit import Mask, Sprite, check

mask = Mask(bytes(4), (1, 1), numpy.uint8(9))
point: tuple[int, int] | None = mask.overlap(mask, offset=(0.5, numpy.float32(1)))
check(Sprite(mask, numpy.zeros(2), scale=numpy.float32(2)), Sprite(mask, [1, 2]))
mask.get_at(3)  # type: ignore[arg-type]
"""


class Python(Case):
    def holds_after(self, *install):
        python = self.folder / "bin/python"
        output_of("/usr/bin/python3", "-m", "venv", "--system-site-packages", "--without-pip", self.folder)
        output_of(python, "-m", "pip", "install", "--no-index", *install)
        output_of(python, Path(__file__).with_name("in_python.py"))
        (self.folder / "game.py").write_text(TYPED_GAME)
        output_of(python, "-m", "mypy", "--strict", "game.py", cwd=self.folder)

    def test_the_wheel(self):
        wheel = download("*-abi3-*.whl")
        names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
        self.assertLessEqual({"LICENSE", "py.typed", "_native.pyi", "RELINKING", "LGPL-2.1", "libc6"}, names)
        self.holds_after(wheel)
        archived = self.unpacked("*-linux-*.tar.gz") / "spritehit"
        self.assertEqual((self.folder / "bin/spritehit").read_bytes(), archived.read_bytes())
        only_the_venv = {**os.environ, "PATH": str(self.folder / "bin")}
        self.assertIn("hero.png", output_of("spritehit", "info", TESTDATA / "hero.png", env=only_the_venv))

    def test_the_checkout(self):
        self.holds_after("--no-build-isolation", ROOT)
