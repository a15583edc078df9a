"""Do these sprites, placed like this, really touch?"""

from __future__ import annotations

import math
import sys
from array import array
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

from . import _native

__all__ = ["Mask", "Method", "Result", "Sprite", "check"]

Method = Literal["auto", "pixel", "box", "shape", "exact"]


class Mask(_native.Mask):
    """The pixels of an image whose alpha is above a threshold."""

    __slots__ = ()

    @classmethod
    def from_surface(cls, surface: Any, threshold: int = 0) -> Mask:
        """From a pygame Surface, by its alpha or colour key."""
        pygame = sys.modules.get("pygame")
        if not pygame or not isinstance(surface, pygame.Surface):
            raise TypeError(f"expected a pygame Surface, not {type(surface).__name__}")
        return cls(pygame.image.tostring(surface, "RGBA"), surface.get_size(), threshold)

    @classmethod
    def from_image(cls, image: Any, threshold: int = 0) -> Mask:
        """From a Pillow image."""
        if not hasattr(image, "getbands"):
            raise TypeError(f"expected a Pillow image, not {type(image).__name__}")
        return cls(image.convert("RGBA").tobytes(), image.size, threshold)

    @classmethod
    def from_array(cls, pixels: Any, threshold: int = 0) -> Mask:
        """From bytes in rows: RGBA as (height, width, 4); alpha or booleans as (height, width)."""
        view = memoryview(pixels)
        shape = view.shape or ()
        if view.format not in ("B", "?") or len(shape) < 2 or shape[2:] not in ((), (4,)):
            raise ValueError("expected uint8 or bool, shaped (height, width) or (height, width, 4)")
        data = view.tobytes()
        if len(shape) == 2:
            rgba = bytearray(4 * len(data))
            rgba[3::4] = data.replace(b"\1", b"\xff") if view.format == "?" else data
            data = bytes(rgba)
        return cls(data, (shape[1], shape[0]), threshold)


class Sprite(NamedTuple):
    """A mask, placed by the keys of the command. `rotate` is in degrees, clockwise."""

    mask: Mask
    position: Sequence[float] = (0, 0)
    size: Sequence[float] | None = None
    origin: Sequence[float] = (0, 0)
    scale: float | Sequence[float] = 1
    rotate: float = 0
    flip_x: bool = False
    flip_y: bool = False
    matrix: Sequence[float] = (1, 0, 0, 1, 0, 0)


class Result(NamedTuple):
    """The fields of the command's record. What is not known is None."""

    collide: bool
    method: Method
    pixels: int | None
    first: tuple[int, ...] | None
    bounds: tuple[int, ...] | None
    gap: float | None
    push: tuple[int, ...] | None
    centroid: tuple[float, ...] | None
    normal: tuple[float, ...] | None
    inside: bool | None

    def __bool__(self) -> bool:
        return self.collide


def _numbers(sprite: Sprite) -> list[float]:
    if not isinstance(sprite, Sprite) or not isinstance(sprite.mask, Mask):
        raise TypeError("expected a Sprite that holds a Mask")
    scale = (sprite.scale, sprite.scale) if isinstance(sprite.scale, (int, float)) else sprite.scale
    size = sprite.mask.get_size() if sprite.size is None else sprite.size
    return [*(number for x, y in (sprite.position, size, sprite.origin, scale) for number in (x, y)),
            sprite.rotate, sprite.flip_x, sprite.flip_y, *sprite.matrix]


def check(a: Sprite, b: Sprite, *, method: Method = "auto", touching: bool = False,
          clearance: float = 0, measure: bool = False, inside: bool = False) -> Result:
    """Checks two placed sprites, as the command does. The result is true if they collide."""
    methods = get_args(Method)
    if method not in methods:
        raise ValueError(f"unknown method {method!r}; valid: {', '.join(methods)}")
    sides = [_numbers(a), _numbers(b)]
    if len(sides[0]) != len(sides[1]):
        raise ValueError("a matrix has six numbers")
    question = array("d", [*sides[0], *sides[1], methods.index(method), touching, clearance, measure,
                           inside])
    collide, used, pixels, gap, within, *rest = array("d", _native.check(a.mask, b.mask,
                                                                         question.tobytes()))

    def reals(start: int, count: int = 2) -> tuple[float, ...] | None:
        return None if math.isnan(rest[start]) else tuple(rest[start:start + count])

    def wholes(start: int, count: int = 2) -> tuple[int, ...] | None:
        return tuple(map(int, reals(start, count) or ())) or None

    return Result(bool(collide), methods[int(used)], None if math.isnan(pixels) else int(pixels),
                  wholes(0), wholes(2, 4), None if math.isnan(gap) else gap, wholes(6), reals(8),
                  reals(10), bool(within) if inside else None)
