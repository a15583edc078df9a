"""outline against GEOS, reach against pygame, and lint against info."""

import itertools
import json
import statistics
from collections.abc import Iterator
from typing import Any

from common import Command, Row, Setup, output_of, race, race_commands, require
from exact import polygon_of
from masks import Contest, load_sprites
from shapely import geometry, ops

POINTS = 16


def grown_and_simplified(solid: Any) -> float:
    """The least area of any that holds the solid within the points, over a sweep of both lengths."""
    least = float(solid.envelope.area)
    for step, join in itertools.product(range(40), (geometry.JOIN_STYLE.round, geometry.JOIN_STYLE.mitre)):
        distance = 0.5 * 1.1**step
        grown = solid.buffer(distance, join_style=join)
        if grown.area > 1.5 * least:
            break
        for share in (0.75, 1, 1.25, 1.5, 2):
            simple = grown.simplify(distance * share)
            rings = [part.exterior for part in getattr(simple, "geoms", [simple])]
            filled = ops.unary_union([geometry.Polygon(ring) for ring in rings])
            if sum(len(ring.coords) - 1 for ring in rings) <= POINTS and filled.covers(solid):
                least = min(least, filled.area)
    return least


def outline_row(setup: Setup, contest: Contest) -> Row:
    shares = []
    lines = output_of([setup.spritehit, "outline", "--json", *setup.sprites]).splitlines()
    for record, mask in zip(map(json.loads, lines), contest.peer_masks, strict=True):
        solid = polygon_of(mask)
        ours = geometry.MultiPolygon([geometry.Polygon(shape["polygon"]) for shape in record["shapes"]])
        require(ours.is_valid and ours.covers(solid), f"the outline of {record['source']}")
        theirs = grown_and_simplified(solid) - solid.area
        if theirs:
            shares.append((record["extra"] / theirs, record["extra"], theirs))
    _, our_extra, their_extra = statistics.median_high(shares)
    return Row(f"extra area of an outline of {POINTS} points, median sprite",
               "GEOS: buffer and simplify", our_extra, their_extra, 0.6, ceiling=True, unit="px")


def reach_row(contest: Contest) -> Row:
    trials = contest.trials(200)
    pairs = [(contest.peer_masks[trial.a], contest.peer_masks[trial.b]) for trial in trials]
    ours = contest.loop("ask_reach", trials)
    require(ours.answers() == [b.convolve(a).count() for a, b in pairs], "reach")
    our_time, their_time = race([ours.run, lambda: [b.convolve(a) for a, b in pairs]], 7)
    return Row("reach", "pygame: convolve", our_time / len(pairs), their_time / len(pairs), 20)


def lint_row(setup: Setup) -> Row:
    folder = setup.many_images()
    commands: list[Command] = [[setup.spritehit, name, "--json", folder] for name in ("lint", "info")]
    require(json.loads(output_of(commands[0]).splitlines()[-1])["sprites"] == 2000, "lint")
    lint, info = race_commands(commands, 11)
    return Row("lint over 2,000 images", "info", lint, info, 2, ceiling=True)


def rows(setup: Setup) -> Iterator[Row]:
    contest = Contest(setup, load_sprites(setup))
    yield outline_row(setup, contest)
    yield reach_row(contest)
    yield lint_row(setup)
