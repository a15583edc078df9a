"""The library against pygame's masks."""

import ctypes
import math
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from ctypes import POINTER, c_float, c_int, c_int16, c_int32, c_size_t, c_ssize_t, c_void_p
from functools import partial

import pygame
from common import Row, Setup, race, require
from pygame.surface import Surface

PEER = "pygame's C masks"
Surfaces = Sequence[Surface]


class Trial(ctypes.Structure):
    _fields_ = [("a", c_int16), ("b", c_int16), ("dx", c_int16), ("dy", c_int16),
                ("a_angle", c_float), ("b_angle", c_float)]


class Workload(ctypes.Structure):
    _fields_ = [("trials", POINTER(Trial)), ("count", c_size_t), ("masks", POINTER(c_void_p)),
                ("peer_masks", POINTER(c_void_p)), ("answers", POINTER(c_int32))]


class Contest:
    """The same masks in both libraries."""

    def __init__(self, setup: Setup, surfaces: Surfaces) -> None:
        self.loops = ctypes.CDLL(str(setup.build / "bench/loops.so"))
        self.peer = ctypes.CDLL(pygame.mask.__file__)
        self.surfaces = surfaces
        self.peer_masks = [pygame.mask.from_surface(surface, 0) for surface in surfaces]
        build = self.loops.spritehit_mask_from_rgba
        build.restype = c_void_p
        build.argtypes = [ctypes.c_char_p, c_int, c_int, c_ssize_t, ctypes.c_uint8]
        array = c_void_p * len(surfaces)
        self.ours = array(*(build(pygame.image.tostring(surface, "RGBA"), *surface.get_size(),
                                  surface.get_width() * 4, 0) for surface in surfaces))
        self.theirs = array(*map(self.peer_copy, self.peer_masks))

    def peer_copy(self, mask: pygame.mask.Mask) -> int:
        self.peer.bitmask_create.restype = c_void_p
        copy: int = self.peer.bitmask_create(*mask.get_size())
        words = memoryview(mask).tobytes()  # type: ignore[arg-type]
        ctypes.memmove(copy + 2 * ctypes.sizeof(c_int), words, len(words))
        return copy

    def trials(self, count: int) -> list[Trial]:
        """Random pairs, at random offsets at which their boxes meet."""
        chance = random.Random(1)
        trials = []
        for _ in range(count):
            a, b = (chance.randrange(len(self.surfaces)) for _ in range(2))
            (aw, ah), (bw, bh) = self.surfaces[a].get_size(), self.surfaces[b].get_size()
            trials.append(Trial(a, b, chance.randrange(1 - bw, aw), chance.randrange(1 - bh, ah)))
        return trials

    def loop(self, name: str, trials: Sequence[Trial], *more: object) -> "Loop":
        return Loop(self, getattr(self.loops, name), trials, more)


class Loop:
    def __init__(self, contest: Contest, function: Callable[..., object], trials: Sequence[Trial],
                 more: Sequence[object]) -> None:
        self.slots = (c_int32 * max(len(trials), 3))()
        self.work = Workload((Trial * len(trials))(*trials), len(trials), contest.ours,
                             contest.theirs, self.slots)
        self.run = partial(function, ctypes.byref(self.work), *more)

    def answers(self) -> list[int]:
        self.run()
        return list(self.slots)


def overlap_rows(contest: Contest, name: str, targets: tuple[float, float]) -> Iterator[Row]:
    trials = contest.trials(100_000)
    questions = (("yes/no", "ask_overlap", contest.peer.bitmask_overlap),
                 ("area", "ask_area", contest.peer.bitmask_overlap_area))
    for (question, ask, peer_query), target in zip(questions, targets):
        ours, theirs = contest.loop(ask, trials), contest.loop("ask_peer", trials, peer_query)
        require(ours.answers() == theirs.answers(), f"{question}, {name}")
        our_time, their_time = race([ours.run, theirs.run], 5, in_a_row=3)
        yield Row(f"{question}, {name}", PEER, our_time / len(trials), their_time / len(trials),
                  target)


def pygame_turned(surfaces: Surfaces, trial: Trial) -> bool:
    a = pygame.mask.from_surface(pygame.transform.rotate(surfaces[trial.a], -trial.a_angle), 0)
    b = pygame.mask.from_surface(pygame.transform.rotate(surfaces[trial.b], -trial.b_angle), 0)
    (aw, ah), (bw, bh) = a.get_size(), b.get_size()
    return a.overlap(b, (trial.dx + (aw - bw) // 2, trial.dy + (ah - bh) // 2)) is not None


def turned_row(contest: Contest) -> Row:
    chance = random.Random(2)
    count = len(contest.surfaces)
    trials = [Trial(chance.randrange(count), chance.randrange(count), chance.randrange(-127, 128),
                    chance.randrange(-127, 128), chance.uniform(0, 360), chance.uniform(0, 360))
              for _ in range(2000)]

    def theirs() -> list[bool]:
        return [pygame_turned(contest.surfaces, trial) for trial in trials]

    ours = contest.loop("ask_turned", trials)
    drawn = contest.loop("ask_turned_pixel_by_pixel", trials).answers()
    require(all(our >= shared for our, shared in zip(ours.answers(), drawn)), "turned")
    # pygame rounds a turned sprite's size and place, so grazing pairs may differ.
    agreed = sum(our == their for our, their in zip(ours.answers(), theirs()))
    require(agreed > 0.97 * len(trials), "turned, against pygame")
    our_time, their_time = race([ours.run, theirs], 7)
    return Row("a pair of turned 128 px sprites", "pygame: rotate, from_surface, overlap",
               our_time / len(trials), their_time / len(trials), 40)


def verify_measure(contest: Contest, trial: Trial, answers: Sequence[int]) -> None:
    a, b = contest.peer_masks[trial.a], contest.peer_masks[trial.b]
    x, y, gap_squared = answers
    if a.overlap(b, (trial.dx, trial.dy)):
        require(not a.overlap(b, (trial.dx - x, trial.dy - y)), "a push does not part them")
        return
    # Some move of the gap's length, and a pixel more each way, must make them overlap.
    sides = ((x, math.isqrt(gap_squared - x * x)) for x in range(math.isqrt(gap_squared) + 1))
    moves = [(x, y) for x, y in sides if x * x + y * y == gap_squared]
    require(any(a.overlap(b, (trial.dx + i * (x + 1), trial.dy + j * (y + 1)))
                for x, y in moves for i in (-1, 0, 1) for j in (-1, 0, 1)), "a gap")


def measure_rows(contest: Contest) -> Iterator[Row]:
    times: dict[str, list[list[float]]] = {"gap": [], "push": []}
    repeats = 50
    for trial in contest.trials(300):
        ours = contest.loop("ask_measure", [trial])
        theirs = contest.loop("ask_peer", [trial] * repeats, contest.peer.bitmask_overlap_area)
        verify_measure(contest, trial, ours.answers())
        times["push" if theirs.answers()[0] else "gap"].append(race([ours.run, theirs.run], 1))
    for name, pairs in times.items():
        our_time, their_time = (statistics.median(pair[i] for pair in pairs) for i in (0, 1))
        yield Row(f"{name}, 1024 px sprites, median", "one area query of pygame's", our_time,
                  their_time / repeats, 1000, ceiling=True)


def checkerboard(side: int, phase: int) -> Surface:
    pixels = b"\xff\xff\xff\xff\0\0\0\0" * (side // 2 + 1)
    rows = (pixels[(y + phase) % 2 * 4:][:side * 4] for y in range(side))
    return pygame.image.frombuffer(b"".join(rows), (side, side), "RGBA")


def load_sprites(setup: Setup) -> Surfaces:
    loaded = [pygame.image.load(path) for path in setup.sprites]
    return [pygame.image.fromstring(pygame.image.tostring(surface, "RGBA"), surface.get_size(), "RGBA")
            for surface in loaded]


def rows(setup: Setup) -> Iterator[Row]:
    sprites = load_sprites(setup)

    def resized(side: int) -> Contest:
        return Contest(setup, [pygame.transform.scale(sprite, (side, side)) for sprite in sprites])

    enlarged = [pygame.transform.scale(sprite, (sprite.get_width() * 8, sprite.get_height() * 8))
                for sprite in sprites]
    boards = [checkerboard(1024, phase) for phase in (0, 1)]
    yield from overlap_rows(resized(32), "32 px", (1.5, 2))
    yield from overlap_rows(Contest(setup, sprites), "sprites as they are", (2, 4.5))
    yield from overlap_rows(Contest(setup, enlarged), "enlarged 8 times", (50, 27))
    yield from overlap_rows(Contest(setup, boards), "1024 px checkerboards", (2.5, 7))
    yield turned_row(resized(128))
    yield from measure_rows(resized(1024))
