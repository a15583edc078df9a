"""Runs the command in a scratch copy of testdata/."""

import json
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SPRITEHIT = os.environ.get("SPRITEHIT", str(ROOT / "build/test/spritehit"))
SANITIZED = os.environ.get("SPRITEHIT_SANITIZED") == "true"
SLOW = os.environ.get("SPRITEHIT_SLOW") == "true"
# Whoever has followed the manual in testdata/ has left these files there.
LEFT_BY_EXAMPLES = shutil.ignore_patterns("spritehit.*", ".git")
EVERYWHERE = "rect:1800x1800@-900,-900"
COVERAGE = ("pixels", "first", "bounds")
VERSION = subprocess.run([SPRITEHIT, "--version"], capture_output=True, text=True).stdout


def needs(available, what):
    """Skips for want of a tool, except in CI, where all of them are installed."""
    return unittest.skipUnless(available or os.environ.get("SPRITEHIT_TEST_ALL"), f"needs {what}")


def needs_programs(*names):
    return needs(all(map(shutil.which, names)), ", ".join(names))


def capped(mebibytes=None, cpu_seconds=None, file_bytes=None):
    """For preexec_fn. Processor time is capped, which a busy machine does not stretch."""
    def apply():
        if mebibytes and not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)
        if cpu_seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds * (20 if SLOW else 1),) * 2)
        if file_bytes:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes,) * 2)
    return apply


def pick(records, *keys):
    """These fields of every record but the summary."""
    rows = [tuple(record.get(key) for key in keys) for record in records
            if record["type"] != "summary"]
    return [row[0] for row in rows] if len(keys) == 1 else rows


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        shutil.copytree(ROOT / "testdata", self.folder, dirs_exist_ok=True,
                        ignore=LEFT_BY_EXAMPLES)

    def write(self, name, content):
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=1)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def run_command(self, *arguments, status, stdin=b"", within=".", **more):
        """`status` is the exit status that it must have, or a tuple of them."""
        more.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run([SPRITEHIT, *arguments], cwd=self.folder / within, stderr=subprocess.PIPE,
                                input=stdin.encode() if isinstance(stdin, str) else stdin,
                                timeout=300, **more)
        result.stdout = (result.stdout or b"").decode()
        result.stderr = result.stderr.decode()
        self.assertIn(result.returncode, status if isinstance(status, tuple) else (status,),
                      f"{arguments}\n{result.stdout[:2000]}{result.stderr[:2000]}")
        return result

    def records(self, *arguments, **more):
        lines = self.run_command("--json", *arguments, **more).stdout.split("\n")[:-1]
        return [json.loads(line) for line in lines]

    def refused(self, words, *arguments, **more):
        """Exit 2, no verdict, and a message that holds all the words."""
        result = self.run_command("--json", *arguments, status=2, **more)
        self.assertNotIn('"type":"pair"', result.stdout)
        for word in [words] if isinstance(words, str) else words:
            self.assertIn(word, result.stderr)

    def covered(self, file, glob, *keys):
        """What each thing that the glob selects in a level covers; or these fields of it."""
        found = self.records("scene", file, "--add", EVERYWHERE, "--between", glob, "added",
                             "--method=pixel", status=1)
        return pick(found, *keys or COVERAGE)

    def typed(self, *sprites):
        return pick([self.records(sprite, EVERYWHERE, "--method=pixel", status=1)[0]
                     for sprite in sprites], *COVERAGE)

    def snapshot(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def changes_nothing(self, words, *arguments, **more):
        before = self.snapshot()
        self.assertIn(words, self.run_command(*arguments, status=2, **more).stderr)
        self.assertEqual(self.snapshot(), before)

    def assert_same_pixels(self, sprite, other):
        counts = [self.records(*pair, "--method=pixel", status=1)[0]["pixels"]
                  for pair in ((sprite, sprite), (other, other), (sprite, other))]
        self.assertEqual(counts, counts[:1] * 3, f"{sprite} and {other}")
        self.assertGreater(counts[0], 0)
