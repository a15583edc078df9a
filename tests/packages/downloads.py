"""What scripts/package left in dist/."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"


def download(glob):
    return max((ROOT / "dist").glob(glob), key=lambda path: path.stat().st_mtime)


def output_of(*command, **more):
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **more)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def unpacked(self, glob):
        into = Path(tempfile.mkdtemp(dir=self.folder))
        shutil.unpack_archive(download(glob), into)
        return next(into.iterdir())
