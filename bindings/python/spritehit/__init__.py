"""Do these sprites, placed like this, really touch?"""

from __future__ import annotations

import math
import sys
from array import array
from collections.abc import Iterator, Sequence, Sized
from typing import Any, Literal, NamedTuple, Protocol, SupportsFloat, SupportsIndex, Union, get_args

from . import _native

__all__ = ["Mask", "Method", "Result", "Sprite", "check"]

Method = Literal["auto", "pixel", "box", "shape", "exact"]


class _Vector(Protocol):
    """A pygame Vector2 or a numpy array, neither of which is a Sequence to a type checker."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[SupportsFloat]: ...


_Numbers = Union[Sequence[SupportsFloat], _Vector]


def _painted(pygame_mask: Any) -> Any:
    """A Surface whose pixels have four equal bytes, so that their order does not matter."""
    return pygame_mask.to_surface(setcolor=(255, 255, 255, 255), unsetcolor=(0, 0, 0, 0))


class Mask(_native.Mask):
    """The pixels of an image whose alpha is above a threshold."""

    __slots__ = ()

    @classmethod
    def from_surface(cls, surface: Any, threshold: SupportsIndex = 0) -> Mask:
        """From a pygame Surface, by its colour key if it has one, and else by its alpha."""
        pygame = sys.modules.get("pygame")
        if not pygame or not isinstance(surface, pygame.Surface):
            raise TypeError(f"expected a pygame Surface, not {type(surface).__name__}")
        alpha_is_fourth_byte = (surface.get_shifts()[3], surface.get_losses()[3]) == (24, 0)
        has_key = surface.get_colorkey() is not None
        if has_key or not alpha_is_fourth_byte or sys.byteorder != "little":
            surface = _painted(pygame.mask.from_surface(surface, threshold))
        elif surface.get_pitch() != 4 * surface.get_width():
            surface = surface.copy()
        return cls(surface.get_buffer().raw, surface.get_size(), threshold)

    @staticmethod
    def _from_pygame_mask(mask: Any) -> Mask:
        """The native methods call this when the other mask is not ours."""
        pygame = sys.modules.get("pygame")
        if not pygame or not isinstance(mask, pygame.mask.Mask):
            raise TypeError(f"expected a Mask, or one of pygame's, not {type(mask).__name__}")
        if 0 in mask.get_size():
            return Mask(bytes(4), (1, 1))
        return Mask(_painted(mask).get_buffer().raw, mask.get_size())

    @classmethod
    def from_image(cls, image: Any, threshold: SupportsIndex = 0) -> Mask:
        """From a Pillow image."""
        if not hasattr(image, "getbands"):
            raise TypeError(f"expected a Pillow image, not {type(image).__name__}")
        return cls(image.convert("RGBA").tobytes(), image.size, threshold)

    @classmethod
    def from_array(cls, pixels: Any, threshold: SupportsIndex = 0) -> Mask:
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
    position: _Numbers = (0, 0)
    size: _Numbers | None = None
    origin: _Numbers = (0, 0)
    scale: SupportsFloat | _Numbers = 1
    rotate: SupportsFloat = 0
    flip_x: bool = False
    flip_y: bool = False
    matrix: _Numbers = (1, 0, 0, 1, 0, 0)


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


def _numbers(sprite: Sprite) -> list[Any]:
    if not isinstance(sprite, Sprite) or not isinstance(sprite.mask, Mask):
        raise TypeError("expected a Sprite that holds a Mask")
    scale: Any = sprite.scale if isinstance(sprite.scale, Sized) else (sprite.scale, sprite.scale)
    size = sprite.mask.get_size() if sprite.size is None else sprite.size
    return [*(number for x, y in (sprite.position, size, sprite.origin, scale) for number in (x, y)),
            sprite.rotate, sprite.flip_x, sprite.flip_y, *sprite.matrix]


def check(a: Sprite, b: Sprite, *, method: Method = "auto", touching: bool = False,
          clearance: SupportsFloat = 0, measure: bool = False, inside: bool = False) -> Result:
    """Checks two placed sprites, as the command does. The result is true if they collide."""
    methods = get_args(Method)
    if method not in methods:
        raise ValueError(f"unknown method {method!r}; valid: {', '.join(methods)}")
    sides = [_numbers(a), _numbers(b)]
    if len(sides[0]) != len(sides[1]):
        raise ValueError("a matrix has six numbers")
    question = array("d", [*sides[0], *sides[1], methods.index(method), touching, clearance,
                           measure, inside])
    collide, used, pixels, gap, within, *rest = array("d", _native.check(a.mask, b.mask,
                                                                         question.tobytes()))

    def reals(start: int, count: int = 2) -> tuple[float, ...] | None:
        return None if math.isnan(rest[start]) else tuple(rest[start:start + count])

    def wholes(start: int, count: int = 2) -> tuple[int, ...] | None:
        return tuple(map(int, reals(start, count) or ())) or None

    return Result(bool(collide), methods[int(used)], None if math.isnan(pixels) else int(pixels),
                  wholes(0), wholes(2, 4), None if math.isnan(gap) else gap, wholes(6), reals(8),
                  reals(10), bool(within) if inside else None)
