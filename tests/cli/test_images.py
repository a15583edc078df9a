"""Every format gives the mask that its file means, or an error."""

import random
import struct
import unittest
import zlib

import pngs
from harness import VERSION, Case, capped, pick
from pngs import GREY, GREY_ALPHA, INDEXED, RGB, RGBA, chunk

CHANCE = random.Random(1)
MASK = [[CHANCE.random() < 0.5 for _ in range(11)] for _ in range(9)]


def painted(solid, clear):
    return [[solid if pixel else clear for pixel in row] for row in MASK]


def bmp(depth, pixel_bytes, masks=b"", info_size=40, compression=0, top_down=False):
    rows = [b"".join(row) for row in pixel_bytes]
    body = b"".join(row + bytes(-len(row) % 4) for row in (rows if top_down else rows[::-1]))
    info = struct.pack("<IiiHHI20x", info_size, 11, -9 if top_down else 9, 1, depth, compression)
    info = (info + masks).ljust(info_size, b"\0")
    return b"BM" + struct.pack("<I4xI", 0, 14 + len(info)) + info + body


def tga(depth, descriptor, pixel_bytes):
    return (struct.pack("<2xB9xHHBB", 2, 11, 9, depth, descriptor)
            + b"".join(b"".join(row) for row in pixel_bytes))


class Images(Case):
    def gives_mask(self, content, keys=""):
        self.assert_same_pixels(self.write("test.img", content) + keys,
                                self.write("mask.png", pngs.from_mask(MASK)))

    def solid_count(self, content):
        return self.records("info", self.write("test.img", content), status=0)[0]["solid"]

    def rejects(self, words, content):
        self.refused(["test.img", words], self.write("test.img", content), "wall.png@9999,0")

    def test_every_kind_of_png(self):
        kinds = [(GREY, depth, (1,), (0,), chunk(b"tRNS", bytes(2))) for depth in (1, 2, 4, 8, 16)]
        kinds += [(INDEXED, depth, (1,), (0,), chunk(b"PLTE", bytes(6)) + chunk(b"tRNS", b"\0"))
                  for depth in (1, 2, 4, 8)]
        for depth in (8, 16):
            kinds += [(RGB, depth, (1, 2, 4), (1, 2, 3), chunk(b"tRNS", b"\0\1\0\2\0\3")),
                      (GREY_ALPHA, depth, (9, 1), (9, 0), b""),
                      (RGBA, depth, (9, 9, 9, 1), (9, 9, 9, 0), b"")]
        for kind, depth, solid, clear, chunks in kinds:
            for interlaced in (False, True):
                with self.subTest(kind=kind, depth=depth, interlaced=interlaced):
                    self.gives_mask(pngs.encode(painted(solid, clear), depth, kind, interlaced,
                                                chunks))

    def test_16_bit_alpha_is_compared_with_257_times_the_threshold(self):
        self.gives_mask(pngs.encode(painted((0, 2571), (0, 2570)), 16, GREY_ALPHA), "@threshold=10")

    def test_transparency_that_libpng_would_drop_is_an_error(self):
        rows, palette = painted((1,), (0,)), chunk(b"PLTE", bytes(6))
        clear = chunk(b"tRNS", b"\0")
        self.rejects("tRNS", pngs.encode(rows, 8, INDEXED, before=palette + clear[:-1] + b"?"))
        self.rejects("tRNS", pngs.encode(rows, 8, INDEXED, before=palette, after=clear))
        self.rejects("tRNS", pngs.encode(rows, 8, INDEXED, before=palette + chunk(b"tRNS", bytes(3))))
        self.rejects("palette", pngs.encode(painted((2,), (0,)), 8, INDEXED, before=palette))

    def test_faults_that_change_no_pixel_pass_in_silence(self):
        stray = chunk(b"tRNS", bytes(6)) + chunk(b"iCCP", b"bad") + chunk(b"bKGD", b"?")
        self.gives_mask(pngs.encode(painted((0, 0, 0, 1), (0, 0, 0, 0)), before=stray))
        self.assertEqual(self.run_command("info", "test.img", status=0).stderr, "")

    def test_the_layouts_of_bmp(self):
        pixels = painted(b"\1\2\3\xff", b"\1\2\3\0")
        masks = struct.pack("<4I", 0xff0000, 0xff00, 0xff, 0xff000000)
        for info_size in (56, 108, 124):
            self.gives_mask(bmp(32, pixels, masks, info_size, 3, top_down=info_size == 108))
        self.gives_mask(bmp(32, pixels))
        self.gives_mask(bmp(24, painted(b"\1\2\3", b"\xff\0\xfe")), "@key=fe00ff")
        self.gives_mask(bmp(8, painted(b"\0", b"\1"), b"\1\2\3\0\4\5\6\0"), "@key=060504")
    def test_the_layouts_of_tga(self):
        top_down = 0x20
        self.gives_mask(tga(16, top_down | 1, painted(b"\0\x80", b"\0\0")))
        self.gives_mask(tga(32, 8, painted(b"\0\0\0\1", bytes(4))[::-1]))
        self.gives_mask(tga(32, top_down | 0x18, painted(b"\0\0\0\1", bytes(4))), "@flip=x")
        self.assertEqual(self.solid_count(tga(16, top_down, painted(b"\0\x80", b"\0\0"))), 99)
        self.assert_same_pixels("formats/coin-rle.tga", "coin.png")

    def test_a_jpeg_is_turned_as_its_exif_says(self):
        jpeg = self.read("formats/coin.jpg")
        size_at = jpeg.index(b"\xff\xc0") + 5
        jpeg = jpeg[:size_at] + struct.pack(">HH", 18, 20) + jpeg[size_at + 4:]
        exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIH6x", 8, 1, 0x112, 3, 1, 6)
        turned = jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]
        sizes = self.records("info", self.write("a.jpg", jpeg), self.write("b.jpg", turned), status=0)
        self.assertEqual(pick(sizes, "w", "h"), [(20, 18), (18, 20)])

    def test_files_that_are_no_image_are_named(self):
        self.rejects("empty", b"")
        self.rejects("cut short", self.read("ship.png")[:-20])
        self.rejects("Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n")
        self.rejects("Photoshop", b"8BPS" + bytes(40))
        self.rejects("SVG", "<svg/>")
        self.rejects("not an image", bytes(range(200)))

    def test_animations_give_the_frames_of_the_sheet(self):
        for name, extension in (("PNG", "png"), ("GIF", "gif"), ("WebP", "webp")):
            if name not in VERSION:
                self.refused(f"reads no {name}", "info", f"formats/walk.{extension}")
                continue
            for frame in range(4):
                self.assert_same_pixels(f"formats/walk.{extension}#{frame}",
                                        f"walk.png#{frame}@grid=50x50")

    def test_apng_frames_are_blended_and_disposed_of(self):
        keep, clear, restore, replace, over = 0, 1, 2, 0, 1
        frames = [(0, [1, 1, 0, 0], keep, replace), (1, [0, 1], restore, over),
                  (0, [0], clear, over), (1, [0, 0, 1], keep, replace)]
        body, sequence = chunk(b"acTL", struct.pack(">II", 4, 0)), iter(range(99))
        for i, (x, solid, disposal, blend) in enumerate(frames):
            body += chunk(b"fcTL", struct.pack(">5I4xBB", next(sequence), len(solid), 1, x, 0,
                                               disposal, blend))
            data = pngs.compress([[(0, 0, 0, 255 * pixel) for pixel in solid]])
            body += chunk(b"fdAT", struct.pack(">I", next(sequence)) + data) if i else chunk(
                b"IDAT", data)
        name = self.write("test.png", pngs.header(4, 1) + body + chunk(b"IEND"))
        spans = [(box["x"], box["w"]) for box in pick(self.records("info", name, status=0), "bounds")]
        self.assertEqual(spans, [(0, 2), (0, 3), (0, 2), (3, 1)])

    @unittest.skipUnless("GIF" in VERSION, "built without GIF")
    def test_gif_frames_are_disposed_to_transparent(self):
        def dot(x, disposal):
            return (b"!\xf9\4" + bytes([disposal << 2, 0, 0, 0, 0])
                    + b"," + struct.pack("<4HB", x, 0, 1, 1, 0) + b"\2\2\x44\1\0")
        start = b"GIF89a" + struct.pack("<HHB2x", 4, 1, 0x80) + bytes(6)
        name = self.write("test.gif", start + dot(0, 1) + dot(1, 2) + dot(2, 3) + dot(3, 1) + b";")
        self.assertEqual(pick(self.records("info", name, status=0), "solid"), [1, 2, 2, 2])

    def test_the_largest_pngs_are_never_held_whole(self):
        side = 16384
        packer = zlib.compressobj(1)
        rows = b"".join(packer.compress(b"\0" + b"\xff" * (side // 8)) for _ in range(side))
        content = pngs.header(side, side, 1, GREY) + chunk(b"IDAT", rows + packer.flush())
        pair = [self.write(name, content + chunk(b"IEND")) for name in ("a.png", "b.png")]
        record, = self.records(*pair, preexec_fn=capped(mebibytes=200), status=1)
        self.assertEqual(record["pixels"], side * side)

    def test_wildcards_that_the_shell_left_are_expanded(self):
        for name in ("a/one.png", "b/TWO.PNG", "b/.hidden.png"):
            self.write(f"art/{name}", self.read("coin.png"))
        self.assertEqual(pick(self.records("info", "art/?/*.png", status=0), "source"),
                         ["art/a/one.png", "art/b/TWO.PNG"])
        self.refused("no such file", "info", "art/*.gif")
