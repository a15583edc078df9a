#!/usr/bin/python3
"""Draws every image in this folder. It needs Pillow; the tests do not."""

import math
import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, PngImagePlugin

HERE = Path(__file__).parent
FINE = 4  # drawn this many times larger, for soft edges
INK = "#20242e"
Point = tuple[float, float]


class Pen:
    def __init__(self, w: int, h: int) -> None:
        self.size = (w, h)
        self.image = Image.new("RGBA", (w * FINE, h * FINE))
        self.draw = ImageDraw.Draw(self.image)

    def polygon(self, colour: str, *points: Point) -> None:
        self.draw.polygon([(x * FINE, y * FINE) for x, y in points], fill=colour)

    def oval(self, colour: str, x: float, y: float, rx: float, ry: float) -> None:
        box = [(x - rx) * FINE, (y - ry) * FINE, (x + rx) * FINE - 1, (y + ry) * FINE - 1]
        self.draw.ellipse(box, fill=colour)

    def block(self, colour: str, x: float, y: float, w: float, h: float) -> None:
        self.draw.rectangle((x * FINE, y * FINE, (x + w) * FINE - 1, (y + h) * FINE - 1), colour)

    def limb(self, colour: str, start: Point, degrees: float, length: float) -> None:
        for along in range(int(length * 2)):
            x = start[0] + math.sin(math.radians(degrees)) * along / 2
            self.oval(colour, x, start[1] + math.cos(math.radians(degrees)) * along / 2, 2.5, 2.5)

    def finish(self) -> Image.Image:
        return self.image.resize(self.size, Image.BOX)


def ship() -> Image.Image:
    pen = Pen(72, 56)
    pen.polygon("#ff9b3d", (12, 23), (1, 28), (12, 33))
    pen.polygon("#c8405a", (12, 2), (22, 2), (42, 22), (42, 34), (22, 54), (12, 54), (20, 28))
    pen.polygon("#dfe6f0", (10, 20), (46, 19), (71, 28), (46, 37), (10, 36))
    pen.polygon("#aab6c8", (10, 31), (63, 31), (46, 37), (10, 36))
    pen.oval("#3f9be0", 46, 26, 9, 4)
    pen.block("#c8405a", 16, 24, 14, 3)
    return pen.finish()


def rock() -> Image.Image:
    pen = Pen(56, 56)
    chance = random.Random(4)
    for colour, radius, centre in (("#7a6a5e", 27, 28), ("#9a8877", 21, 25)):
        reaches = [radius * chance.uniform(0.82, 1) for _ in range(11)]
        pen.polygon(colour, *((centre + reach * math.cos(i * math.tau / 11),
                               centre + reach * math.sin(i * math.tau / 11))
                              for i, reach in enumerate(reaches)))
    for x, y, radius in ((19, 20, 5), (35, 31, 6), (22, 37, 3)):
        pen.oval("#6b5c52", x, y, radius, radius * 0.85)
    return pen.finish()


def ring() -> Image.Image:
    pen = Pen(96, 96)
    for colour, radius in (("#2f8f83", 47), ("#59d3bd", 44), ("#2f8f83", 39), ("#00000000", 36)):
        pen.oval(colour, 48, 48, radius, radius)
    return pen.finish()


def hero(stride: float = 8) -> Image.Image:
    pen = Pen(50, 50)
    pen.limb("#2b4c8c", (25, 34), -stride, 14)
    pen.limb("#c98e66", (25, 21), stride * 1.6, 13)
    pen.limb("#3d6bc4", (25, 34), stride, 14)
    pen.oval("#d9524a", 25, 27, 7, 10)
    pen.limb("#f0b68a", (25, 21), -stride * 1.6, 13)
    pen.oval("#5a3a22", 24, 8, 8, 7)
    pen.oval("#f0b68a", 26, 11, 7, 6.5)
    pen.oval(INK, 29, 10, 1, 1.5)
    return pen.finish()


def coin() -> Image.Image:
    pen = Pen(20, 20)
    pen.oval("#b5701a", 10, 10, 9, 9)
    pen.oval("#e8a72e", 10, 10, 7, 7)
    pen.block("#b5701a", 9, 6, 2, 8)
    return pen.finish()


def wall() -> Image.Image:
    pen = Pen(16, 64)
    pen.block("#5b5560", 0, 0, 16, 64)
    for row in range(8):
        for x in range(-8 * (row % 2), 16, 16):
            pen.block("#a8625a", x + 1, row * 8 + 1, 15, 7)
    return pen.finish()


def ground(left: float, right: float) -> Image.Image:
    """A tile whose grass runs from one height to another."""
    pen = Pen(32, 32)
    for colour, depth in (("#5fae4e", 0), ("#7d5a3c", 7)):
        pen.polygon(colour, (0, left + depth), (32, right + depth), (32, 40), (0, 40))
    return pen.finish()


def flag() -> Image.Image:
    """It has no symmetry, so every flip and turn shows."""
    pen = Pen(32, 32)
    pen.block("#d8dce4", 6, 2, 3, 30)
    pen.polygon("#d9524a", (9, 3), (29, 8), (9, 16))
    return pen.finish()


def flagstone() -> Image.Image:
    pen = Pen(32, 32)
    pen.block("#3a3f4a", 0, 0, 32, 32)
    pen.block("#484e5b", 1, 1, 30, 30)
    return pen.finish()


def bricks(height: int) -> Image.Image:
    pen = Pen(32, 32)
    pen.block("#5b5560", 0, 0, 32, height)
    for row in range(height // 8):
        for x in range(-8 * (row % 2), 32, 16):
            pen.block("#a8625a", x + 1, row * 8 + 1, 15, 7)
    return pen.finish()


def strip(frames: Sequence[Image.Image]) -> Image.Image:
    sheet = Image.new("RGBA", (sum(frame.width for frame in frames), frames[0].height))
    for i, frame in enumerate(frames):
        sheet.paste(frame, (i * frame.width, 0))
    return sheet


def as_palette(frame: Image.Image) -> Image.Image:
    clear = 15
    indexed = frame.convert("RGB").quantize(clear)
    indexed.paste(clear, mask=frame.getchannel("A").point(lambda alpha: 0 if alpha else 255))
    indexed.info["transparency"] = clear
    return indexed


def save_formats(walk: Sequence[Image.Image]) -> None:
    folder = HERE / "formats"
    small = coin()
    note = PngImagePlugin.PngInfo()
    note.add_text("Title", "A coin")
    as_palette(small).save(folder / "coin-palette.png", bits=4, pnginfo=note)
    small.save(folder / "coin.tga")
    small.save(folder / "coin-rle.tga", compression="tga_rle")
    small.save(folder / "coin.webp", lossless=True)
    small.convert("RGB").save(folder / "coin.bmp")
    small.convert("RGB").save(folder / "coin.jpg")
    small.convert("RGB").save(folder / "coin-progressive.jpg", progressive=True)
    walk[0].save(folder / "walk.png", save_all=True, append_images=walk[1:])
    walk[0].save(folder / "walk.webp", save_all=True, append_images=walk[1:], lossless=True)
    first, *rest = map(as_palette, walk)
    first.save(folder / "walk.gif", save_all=True, append_images=rest, disposal=2, optimize=False)


def save_gamemaker_frames(sprite: str, frames: Sequence[Image.Image]) -> None:
    folder = HERE / "gamemaker/sprites" / sprite
    names = re.findall(r'"([0-9a-f-]{36})"', (folder / f"{sprite}.yy").read_text())
    for name, frame in zip(names, frames):
        frame.save(folder / f"{name}.png")


def main() -> None:
    drawings: list[Callable[[], Image.Image]] = [ship, rock, ring, hero, coin, wall]
    for drawing in drawings:
        drawing().save(HERE / f"{drawing.__name__}.png")
    walk = [hero(stride) for stride in (0, 22, 42, -30)]
    strip(walk).save(HERE / "walk.png")
    strip([*walk[:3], ImageChops.offset(walk[3], 2, 0)]).save(HERE / "walk-old.png")
    strip([ground(0, 0), ground(-9, -9), ground(32, 0), flag()]).save(HERE / "maps/tiles.png")
    for folder in ("keep", "tower/art"):
        strip([flagstone(), bricks(32), bricks(16)]).save(HERE / folder / "stones.png")
    coin().save(HERE / "tower/art/coin.png")
    save_formats(walk)
    save_gamemaker_frames("sHero", walk)
    save_gamemaker_frames("sCoin", [coin()])
    save_gamemaker_frames("sStone", [strip([flagstone(), bricks(32), bricks(16)])])


if __name__ == "__main__":
    main()
