"""What every part of the benchmark needs."""

import os
import shutil
import statistics
import subprocess
import timeit
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]


@dataclass
class Setup:
    build: Path
    scratch: Path
    shared: Path | None

    @property
    def spritehit(self) -> Path:
        return self.build / "spritehit"

    @property
    def sprites(self) -> list[Path]:
        folder = self.shared / "data/sprites" if self.shared else ROOT / "testdata"
        return sorted(folder.glob("*.png"))

    def many_images(self) -> Path:
        """A folder of 2,000, called 0.png and so on."""
        folder, sprites = self.scratch / "art", self.sprites
        if not folder.exists():
            folder.mkdir()
            for i in range(2000):
                shutil.copy(sprites[i % len(sprites)], folder / f"{i}.png")
        return folder


@dataclass
class Row:
    """`ratio` is theirs over ours, with a floor; or with `ceiling`, ours over theirs."""

    work: str
    against: str
    ours: float
    theirs: float
    target: float | None = None
    ceiling: bool = False
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.ceiling else self.theirs / self.ours

    @property
    def met(self) -> bool:
        if self.target is None:
            return True
        return self.ratio <= self.target if self.ceiling else self.ratio >= self.target


def require(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"wrong answer: {what}")


def race(runners: Sequence[Callable[[], object]], rounds: int, in_a_row: int = 1) -> list[float]:
    """The median seconds of each. They take turns, so that a busy moment slows them all.

    A turn counts its fastest of `in_a_row` runs: the first warms the caches again.
    """
    times: list[list[float]] = [[] for _ in runners]
    for _ in range(rounds):
        for runner, taken in zip(runners, times):
            taken.append(min(timeit.repeat(runner, repeat=in_a_row, number=1)))
    return [statistics.median(taken) for taken in times]


def output_of(command: Command) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    require(result.returncode < 2, f"{command[0]} failed: {result.stderr}")
    return result.stdout


def silently(command: Command) -> Callable[[], object]:
    words = [str(word) for word in command]
    mute = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = dict(os.environ)
    return lambda: os.waitpid(os.posix_spawn(words[0], words, environment, file_actions=mute), 0)


def race_commands(commands: Sequence[Command], rounds: int) -> list[float]:
    return race([silently(command) for command in commands], rounds)


def peak_bytes(command: Command) -> float:
    """GNU time starts it, since a child of this process would inherit this one's peak."""
    timed: Command = ["time", "--format=%M", *command]
    result = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    return int(result.stderr.split()[-1]) * 1024
