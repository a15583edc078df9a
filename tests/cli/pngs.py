"""Writes any PNG, valid or not, and reads plain ones."""

import struct
import zlib

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def header(w, h, depth=8, kind=RGBA, interlaced=False):
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", w, h, depth, kind, 0, 0,
                                                             interlaced))


def compress(rows, depth=8, interlaced=False):
    """Each pixel is a tuple of its samples."""
    data = b""
    for x, y, step_x, step_y in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[y::step_y]:
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[x::step_x] for sample in pixel)
            bits += "0" * (-len(bits) % 8)
            data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big") if bits else b""
    return zlib.compress(data)


def encode(rows, depth=8, kind=RGBA, interlaced=False, before=b"", after=b""):
    return (header(len(rows[0]), len(rows), depth, kind, interlaced) + before
            + chunk(b"IDAT", compress(rows, depth, interlaced)) + after + chunk(b"IEND"))


def from_mask(mask):
    return encode([[(0, 0, 0, 255 * bool(solid)) for solid in row] for row in mask])


def decode(data):
    """The rows of an 8-bit RGB or RGBA file."""
    w, _, _, kind = struct.unpack(">IIBB", data[16:26])
    size = 4 if kind == RGBA else 3
    packed, at = b"", 8
    while at < len(data):
        length, = struct.unpack(">I", data[at:at + 4])
        packed += data[at + 8:at + 8 + length] if data[at + 4:at + 8] == b"IDAT" else b""
        at += length + 12
    raw, pitch = zlib.decompress(packed), w * size + 1
    rows, above = [], bytes(size + w * size)
    for start in range(0, len(raw), pitch):
        row = bytearray(size) + raw[start + 1:start + pitch]
        for i in range(size, len(row)) if raw[start] else ():
            left, up, corner = row[i - size], above[i], above[i - size]
            guess = (0, left, up, (left + up) // 2)[raw[start]] if raw[start] < 4 else min(
                (left, up, corner), key=lambda near: abs(left + up - corner - near))
            row[i] = (row[i] + guess) % 256
        rows.append([tuple(row[i:i + size]) for i in range(size, len(row), size)])
        above = row
    return rows
