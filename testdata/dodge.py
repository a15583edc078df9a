#!/usr/bin/env python3
"""Records a game of dodging rocks as a scene: dodge.py [STEPS] > dodge.json."""

import json
import random
import sys

WIDTH, HEIGHT, HERO = 800, 600, 50
WALK, JUMP, GRAVITY = 5, -15, 0.5
FLOOR = HEIGHT - HERO


def hero_path(steps: int, chance: random.Random) -> list[list[float]]:
    """A player who changes keys now and then. Only the corners of the path are kept."""
    x, y, rise, heading = (WIDTH - HERO) / 2, float(FLOOR), 0.0, 0
    points = [[0, x, y]]
    for step in range(1, steps + 1):
        if chance.random() < 0.03:
            heading = chance.choice((-1, 0, 1))
        if y == FLOOR and chance.random() < 0.004:
            rise = JUMP
        x = min(max(x + heading * WALK, 0), WIDTH - HERO)
        y = min(y + rise, FLOOR)
        rise = rise + GRAVITY if y < FLOOR else 0
        points.append([step, x, y])
    return [point for before, point, after in zip([None, *points], points, [*points[1:], None])
            if not before or not after
            or any(point[axis] * 2 != before[axis] + after[axis] for axis in (1, 2))]


def rock(step: int, chance: random.Random) -> dict[str, object]:
    size = round(chance.uniform(20, 50), 2)
    speed = round(chance.uniform(2, 5), 2)
    return {"name": f"rock{step}", "group": "rocks", "image": "rock.png",
            "x": round(chance.uniform(0, WIDTH - size), 2), "y": -size, "size": [size, size],
            "velocity": [0, speed], "start": step, "end": step + int((HEIGHT + size) / speed)}


def scene(steps: int) -> str:
    chance = random.Random(7)
    hero = {"name": "hero", "image": "hero.png", "path": hero_path(steps, chance)}
    rocks = [rock(step, chance) for step in range(steps) if chance.random() < 0.05]
    sprites = ",\n  ".join(json.dumps(sprite) for sprite in [hero, *rocks])
    return (f'{{"steps": {steps},\n "rules": [{{"a": "hero", "b": "rocks"}}],\n'
            f' "sprites": [\n  {sprites}]}}\n')


if __name__ == "__main__":
    sys.stdout.write(scene(int(sys.argv[1]) if len(sys.argv) > 1 else 2400))
