"""The examples in the README and the manual do what they show.

A `console` block is run, and a block whose first line ends in `file=NAME` is saved for the later
ones. A `cd` lasts to the end of its page. In an output, `...` stands for any text, and times may
differ.
"""

import os
import re
import shutil
import subprocess

from harness import LEFT_BY_EXAMPLES, ROOT, SPRITEHIT, Case, needs_programs

BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def timeless(text):
    return re.sub(r'\b[\d.]+ (ns|µs|ms|s)\b|(?<=_ns":)\d+', "TIME", text)


def anchors_of(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)]


class Manual(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "testdata").symlink_to(".")
        for name in ("bin/spritehit", "scripts/run"):
            (self.folder / name).parent.mkdir()
            (self.folder / name).symlink_to(SPRITEHIT)
        self.here = self.folder
        self.environment = {**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}",
                            "HOME": str(self.folder), "MAKEFLAGS": "--no-print-directory"}
        for role in ("AUTHOR", "COMMITTER"):
            self.environment.update({f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@localhost"})

    def shell(self, line):
        return subprocess.run(["bash", "-c", line], cwd=self.here, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              stdin=subprocess.DEVNULL)

    def start_afresh(self):
        """Several pages change the game of the walkthrough."""
        self.here = self.folder
        shutil.rmtree(self.folder / "tower")
        shutil.copytree(ROOT / "testdata/tower", self.folder / "tower", ignore=LEFT_BY_EXAMPLES)

    def follow(self, page):
        commands = 0
        self.start_afresh()
        for language, file, body in BLOCK.findall(page.read_text()):
            if file and (ROOT / "testdata" / file).exists():
                self.assertEqual(body, self.read(file).decode())
            elif file:
                self.write(file, body)
            for command, shown in COMMAND.findall(body) if language == "console" else ():
                commands += 1
                output = timeless(self.shell(command).stdout)
                pattern = re.escape(timeless(shown)).replace(re.escape("..."), ".*")
                self.assertTrue(re.fullmatch(pattern, output, re.DOTALL),
                                f"{page.name}: {command}\n{output}")
                if command.startswith("cd "):
                    self.here /= command[3:]
        return commands

    def test_the_examples(self):
        self.assertGreater(sum(self.follow(page) for page in PAGES if page.stem != "recipes"), 15)

    def test_the_table_of_questions(self):
        commands = re.findall(r"\| `(spritehit .*)` \|", PAGES[0].read_text())
        self.assertGreater(len(commands), 5)
        for command in commands:
            self.assertIn(self.shell(command).returncode, (0, 1), command)

    @needs_programs("jq", "make", "git", "parallel", "python3")
    def test_the_recipes(self):
        self.assertGreater(self.follow(ROOT / "docs/recipes.md"), 7)
        step, = re.findall(r"- run: (.*)", self.read("step.yml").decode())
        self.here = self.folder / "tower"
        self.assertEqual(self.shell(step).returncode, 1)
        self.assertRegex(self.read("tower/spritehit.sarif").decode(), r'"uri":"maps/library\.tmx".*"startLine":35')

    @needs_programs("git", "pre-commit")
    def test_the_hook_for_pre_commit(self):
        self.start_afresh()
        self.here = self.folder / "tower"
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", self.here)
        files = {file: body for _, file, body in BLOCK.findall((ROOT / "docs/recipes.md").read_text())}
        self.write("tower/.pre-commit-config.yaml",
                   re.sub(r"repo: .*\n(.*rev:).*", r"repo: .\n\1 hooks", files[".pre-commit-config.yaml"]))
        self.shell("spritehit init && git init -q && git add . && git commit -qm hooks && git tag hooks")
        for changed in ("", "--files art/coin.png", "--files maps/hall.tmx"):
            result = self.shell(f"pre-commit run {changed}")
            self.assertEqual(result.returncode, 1, result.stdout)
            self.assertIn("error  maps/library.tmx:35", result.stdout)
        result = self.shell("spritehit check --update-baseline && pre-commit run")
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / file if file else page
                self.assertTrue(target.exists(), f"{page.name}: {file}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), f"{page.name}: {file}")
