"""Exact geometry against GEOS, on pairs that are within a pixel of touching."""

import ctypes
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from common import Row, Setup, race, require
from masks import Contest, Trial, load_sprites
from pygame.mask import Mask
from shapely import affinity, geometry, ops, prepared

Matrix = tuple[float, float, float, float, float, float]


@dataclass
class Brink:
    trial: Trial
    matrices: tuple[Matrix, Matrix]
    a: Any
    b: Any


def polygon_of(mask: Mask) -> Any:
    """Its solid texels, with no corner that it does not need."""
    w, h = mask.get_size()
    runs = []
    for y in range(h):
        edges = [x for x in range(w + 1)
                 if (x < w and mask.get_at((x, y))) != (x > 0 and mask.get_at((x - 1, y)))]
        runs += [geometry.box(start, y, end, y + 1) for start, end in zip(edges[::2], edges[1::2])]
    return ops.unary_union(runs).simplify(0)


def placed(polygon: Any, m: Matrix) -> Any:
    return affinity.affine_transform(polygon, [m[0], m[2], m[1], m[3], m[4], m[5]])


def random_matrix(chance: random.Random, polygon: Any) -> Matrix:
    """Half are upright at 20 to 50 px, as in the dodge game; half turned, near their own size."""
    x0, y0, x1, y1 = polygon.bounds
    small = chance.random() < 0.5
    scale = chance.uniform(20, 50) / max(x1 - x0, y1 - y0) if small else chance.uniform(0.5, 1.5)
    angle = 0 if small else chance.uniform(0, math.tau)
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    return cos, sin, -sin, cos, chance.random(), chance.random()


def brinks(polygons: list[Any], count: int) -> Iterator[Brink]:
    chance = random.Random(3)
    for _ in range(count):
        i, j = (chance.randrange(len(polygons)) for _ in range(2))
        first, second = random_matrix(chance, polygons[i]), random_matrix(chance, polygons[j])
        angle = chance.uniform(0, math.tau)
        second = (*second[:4], 2000 * math.cos(angle), 2000 * math.sin(angle))
        a = placed(polygons[i], first)
        near, far = ops.nearest_points(a, placed(polygons[j], second))
        share = 1 - chance.uniform(-1, 1) / near.distance(far)
        second = (*second[:4], second[4] + (near.x - far.x) * share,
                  second[5] + (near.y - far.y) * share)
        yield Brink(Trial(i, j), (first, second), a, placed(polygons[j], second))


def rows(setup: Setup) -> Iterator[Row]:
    contest = Contest(setup, [sprite for sprite in load_sprites(setup)
                              if sprite.get_bounding_rect().width])
    pairs = list(brinks([polygon_of(mask) for mask in contest.peer_masks], 600))

    def loop(chosen: list[Brink], measure: bool) -> tuple[Any, Any]:
        numbers = [number for pair in chosen for matrix in pair.matrices for number in matrix]
        gaps = (ctypes.c_double * len(chosen))()
        return contest.loop("ask_placed", [pair.trial for pair in chosen],
                            (ctypes.c_double * len(numbers))(*numbers), measure, gaps), gaps

    ours, _ = loop(pairs, False)
    for pair, collide in zip(pairs, ours.answers()):
        require(collide == pair.a.intersects(pair.b) or pair.a.intersection(pair.b).area < 1e-3,
                "a verdict, against GEOS")
    ready = [(prepared.prep(pair.a), pair.b) for pair in pairs]
    times = race([ours.run, lambda: [pair.a.intersects(pair.b) for pair in pairs],
                  lambda: [a.intersects(b) for a, b in ready]], 7)
    for kind, time in zip(("plain", "prepared"), times[1:]):
        yield Row(f"exact check of a near miss, against {kind} polygons", "GEOS: intersects",
                  times[0] / len(pairs), time / len(pairs))

    apart = [pair for pair in pairs if not pair.a.intersects(pair.b)]
    ours, gaps = loop(apart, True)
    ours.run()
    require(all(abs(gap - pair.a.distance(pair.b)) < 1e-6 for gap, pair in zip(gaps, apart)), "a gap")
    our_time, their_time = race([ours.run, lambda: [pair.a.distance(pair.b) for pair in apart]], 7)
    yield Row("exact gap, within a pixel of touching", "GEOS: distance", our_time / len(apart),
              their_time / len(apart))
