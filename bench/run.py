"""Prints the benchmark's table: run.py BUILD_FOLDER [PART...]."""

import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path

import answers
import art
import bindings
import commands
import exact
import growth
import masks
import jumps
import project
import pygame
import scaling
import walking
from common import ROOT, Row, Setup, output_of

PARTS = {"masks": masks.rows, "exact": exact.rows, "answers": answers.rows, "bindings": bindings.rows,
         "commands": commands.rows, "growth": growth.rows, "scaling": scaling.rows,
         "walking": walking.rows, "project": project.rows, "jumps": jumps.rows, "art": art.rows}


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


def amount(value: float, kind: str) -> str:
    if kind != "s":
        return f"{value / 2**20:.1f} MiB" if kind == "bytes" else f"{value:.0f} {kind}"
    scale, unit = next((scale, unit) for scale, unit in (
        (1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")) if value >= scale or unit == "ns")
    return f"{value / scale:.3g} {unit}"


def line(row: Row) -> str:
    rounded = float(f"{row.ratio:.3g}")
    ratio = f"{rounded:,g}x {'as much' if row.ceiling else 'faster'}"
    cells = [row.work, amount(row.ours, row.unit), row.against,
             amount(row.theirs, row.unit), ratio]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    shared = ROOT.parent / "shared"
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(Path(sys.argv[1]).resolve(), Path(scratch),
                      shared if (shared / "peers").is_dir() else None)
        shutil.copytree(ROOT / "testdata", scratch, dirs_exist_ok=True)
        kernel = output_of([setup.spritehit, "--version"]).splitlines()[1]
        print(f"{processor()}, {os.cpu_count()} cores; {kernel}; pygame {pygame.version.ver}; "
              f"{len(setup.sprites)} sprites"
              f"{'' if setup.shared else ' of our own, and no rival scripts'}\n")
        print("| work | spritehit | against | which takes | ratio |\n" + "|---" * 5 + "|")
        for part in sys.argv[2:] or PARTS:
            for row in PARTS[part](setup):
                print(line(row), flush=True)
                if not row.met:
                    print(f"{row.work}: the aim is {row.target:g}x", file=sys.stderr)


if __name__ == "__main__":
    main()
