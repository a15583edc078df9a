"""Installs the Python package both ways, and runs in_python.py there."""

import zipfile
from pathlib import Path

from downloads import ROOT, Case, download, output_of


class Python(Case):
    def holds_after(self, *install):
        python = self.folder / "bin/python"
        output_of("/usr/bin/python3", "-m", "venv", "--system-site-packages", "--without-pip", self.folder)
        output_of(python, "-m", "pip", "install", "--no-index", *install)
        output_of(python, Path(__file__).with_name("in_python.py"))

    def test_the_wheel(self):
        wheel = download("*-abi3-*.whl")
        names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
        self.assertLessEqual({"LICENSE", "py.typed", "_native.pyi"}, names)
        self.holds_after(wheel)

    def test_the_checkout(self):
        self.holds_after("--no-build-isolation", ROOT)
