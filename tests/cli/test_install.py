"""What `meson install` gives, and the library as others would take it in."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, SANITIZED, needs_programs

BUILD = os.environ.get("SPRITEHIT_BUILD", str(ROOT / "build/test"))
EXAMPLE = ROOT / "examples/game.c"
EXAMPLE_SAYS = "two rings 20 pixels apart: hit\nthe bullet hits at step 1.7\n"


@unittest.skipIf(SANITIZED, "other programs cannot link a sanitized library")
class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir",
                        cls.folder / "root"], check=True)

    def installed(self, pattern):
        path, = (path for path in (self.folder / "root").rglob(pattern) if path.is_file())
        return path

    def shell(self, line, **variables):
        result = subprocess.run(line, shell=True, cwd=self.folder, capture_output=True, text=True,
                                env={**os.environ, **{k: str(v) for k, v in variables.items()}})
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_help_man_page_and_completions_have_the_same_options(self):
        helps = "".join(self.shell(f"{self.installed('bin/spritehit')} help {topic}")
                        for topic in ("sprites", "init", "accept", "scene", "batch", "outline", "lint"))
        options = set(re.findall(r"^ +(?:-., )?--([a-z-]+)", helps, re.MULTILINE))
        self.assertGreater(len(options), 20)
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        texts = [self.installed(name).read_text().replace("\\-", "-").replace(" -l ", " --")
                 for name in ("spritehit.1", "completions/spritehit", "_spritehit", "spritehit.fish")]
        for text in [manual, *texts]:
            self.assertEqual([name for name in options if not re.search(f"--{name}\\b", text)], [])
        self.installed("scene.schema.json")
        self.installed("project.schema.json")

    @needs_programs("bash", "zsh", "fish", "man")
    def test_the_shells_and_man_take_their_files(self):
        self.assertEqual(self.shell(
            "bash -c 'source $FILE; COMP_WORDS=(spritehit --format j); COMP_CWORD=2; _spritehit; "
            "echo ${COMPREPLY[@]}'", FILE=self.installed("completions/spritehit")), "json junit\n")
        self.assertEqual(self.shell("fish -c 'source $FILE; complete -C \"spritehit --expect in\"'",
                                    FILE=self.installed("spritehit.fish"), HOME=self.folder).split()[0],
                         "inside")
        self.shell(f"zsh -n {self.installed('_spritehit')}")
        self.assertEqual(self.shell(f"man --warnings -l {self.installed('spritehit.1')} 2>&1 >/dev/null",
                                    LC_ALL="C.UTF-8"), "")

    @needs_programs("nm")
    def test_only_the_api_is_exported(self):
        exported = self.shell(f"nm -D --defined-only {self.installed('libspritehit.so')}").split()[2::3]
        declared = re.findall(r"\b(spritehit_\w+)\(", self.installed("spritehit.h").read_text())
        self.assertEqual(sorted(exported), sorted(declared))

    @needs_programs("cc", "c++", "pkg-config")
    def test_the_example_builds_through_pkg_config_as_c_and_cpp(self):
        for compiler, linking in (("cc -std=c11", ""), ("c++ -std=c++11 -x c++", ""),
                                  ("cc -static", "--static")):
            self.assertEqual(self.shell(
                f"{compiler} -Wall -Wextra -Wpedantic -Werror {EXAMPLE} -o game "
                f"$(pkg-config {linking} --cflags --libs spritehit) && ./game",
                PKG_CONFIG_PATH=self.installed("spritehit.pc").parent,
                PKG_CONFIG_SYSROOT_DIR=self.folder / "root",
                LD_LIBRARY_PATH=self.installed("libspritehit.so").parent), EXAMPLE_SAYS)

    def test_as_a_subproject_it_needs_no_other_library(self):
        project = self.folder / "project"
        (project / "subprojects").mkdir(parents=True)
        (project / "subprojects/spritehit").symlink_to(ROOT)
        (project / "game.c").write_text(EXAMPLE.read_text())
        (project / "meson.build").write_text(
            "project('game', 'c')\nexecutable('game', 'game.c', dependencies: dependency('spritehit', "
            "fallback: 'spritehit'))\n")
        self.assertEqual(self.shell("(meson setup out project && ninja -C out game) >&2 && out/game",
                                    PKG_CONFIG_LIBDIR="/nonexistent"), EXAMPLE_SAYS)
