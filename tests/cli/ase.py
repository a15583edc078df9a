"""Writes Aseprite files."""

import struct
import zlib

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
GROUP, TILEMAP = 1, 2


def text(words):
    return struct.pack("<H", len(words)) + words.encode()


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(name, flags=VISIBLE, kind=0, level=0, opacity=255):
    return chunk(0x2004, struct.pack("<3H4xHB3x", flags, kind, level, 0, opacity) + text(name)
                 + bytes(4) * (kind == TILEMAP))


def cel_of(kind, number, x, y, opacity, data):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, x, y, opacity, kind, 0) + data)


def cel(number, x, y, w, h, pixels=None, opacity=255):
    return cel_of(2, number, x, y, opacity,
                  struct.pack("<2H", w, h) + zlib.compress(pixels or b"\xff" * 4 * w * h))


def link(number, x, y, frame):
    return cel_of(1, number, x, y, 255, struct.pack("<H", frame))


def tilemap(number, values):
    return cel_of(3, number, 0, 0, 255, struct.pack("<3H4I10x", len(values), 1, 32, 255, 256, 512, 1024)
                  + zlib.compress(struct.pack(f"<{len(values)}I", *values)))


def tileset(w, h, pixels):
    packed = zlib.compress(bytes(4 * w * h) + pixels)
    return chunk(0x2023, struct.pack("<3I2H16x", 0, 6, 2, w, h) + text("") + struct.pack("<I", len(packed)) + packed)


def palette(*colours):
    return chunk(0x2019, struct.pack("<3I8x", len(colours), 0, len(colours) - 1)
                 + b"".join(bytes([0, 0, *colour]) for colour in colours))


def tags(*rows):
    return chunk(0x2018, struct.pack("<H8x", len(rows)) + b"".join(
        struct.pack("<2HB12x", *numbers) + text(name) for name, *numbers in rows))


def slice_of(name, *keys):
    """A key is its frame, x, y, w and h, and perhaps a pivot."""
    return chunk(0x2022, struct.pack("<2I4x", len(keys), 2 * (len(keys[0]) == 7)) + text(name)
                 + b"".join(struct.pack(f"<{len(key)}i", *key) for key in keys))


def encode(w, h, *frames, depth=32):
    body = b"".join(struct.pack("<I2H8x", 16 + len(b"".join(chunks)), 0xf1fa, len(chunks)) + b"".join(chunks)
                    for chunks in frames)
    return struct.pack("<I5HI110x", 128 + len(body), 0xa5e0, len(frames), w, h, depth, 1) + body
