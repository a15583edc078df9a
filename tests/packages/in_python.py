"""The installed Python package, against sets of pixels."""

import math
import random
import sys
import unittest

from spritehit import Mask, Sprite, check

IMPORTED = set(sys.modules)


def scattered(chance):
    w, h, density = chance.randint(1, 150), chance.randint(1, 40), chance.choice((0.01, 0.3))
    cells = [(x, y) for y in range(h) for x in range(w)]
    solid = {cell for cell in cells if chance.random() < density}
    return Mask.from_array(memoryview(bytes(cell in solid for cell in cells)).cast("?", (h, w))), solid


class Package(unittest.TestCase):
    block = Mask(b"\xff" * 400, (10, 10))

    def test_it_imports_no_peer(self):
        self.assertEqual(IMPORTED & {"pygame", "PIL", "numpy"}, set())

    def test_overlaps_match_sets(self):
        chance = random.Random(1)
        for _ in range(300):
            (a, a_cells), (b, b_cells) = scattered(chance), scattered(chance)
            dx, dy = chance.randint(-70, 70), chance.randint(-20, 20)
            shared = len(a_cells & {(x + dx, y + dy) for x, y in b_cells})
            self.assertEqual((a.overlap_area(b, (dx, dy)), a.overlaps(b, [dx, dy]),
                              bool(check(Sprite(a), Sprite(b, (dx, dy)))), a.count()),
                             (shared, shared > 0, shared > 0, len(a_cells)))
        self.assertFalse(self.block.overlaps(self.block, (2**64, 0)))

    def test_every_source_gives_the_same_mask(self):
        import numpy
        import pygame
        from PIL import Image
        pixels = numpy.random.default_rng(1).integers(0, 256, (30, 140, 4), numpy.uint8)[:, ::2]
        solid = Mask.from_array(pixels[..., 3] > 99)
        for mask in (Mask.from_array(pixels, 99), Mask.from_array(pixels[..., 3], 99),
                     Mask.from_image(Image.fromarray(pixels), 99),
                     Mask.from_surface(pygame.image.fromstring(pixels.tobytes(), (70, 30), "RGBA"), 99)):
            self.assertEqual({mask.count(), mask.overlap_area(solid, (0, 0))}, {(pixels[..., 3] > 99).sum()})

    def test_surfaces_are_read_as_pygame_reads_them(self):
        import pygame
        for depth in (8, 16, 24, 32):
            for key in (None, (0, 0, 0)):
                surface = pygame.Surface((9, 9), 0, depth)
                surface.fill((255, 255, 255), (1, 1, 3, 2))
                surface.set_colorkey(key)
                self.assertEqual(Mask.from_surface(surface).count(),
                                 pygame.mask.from_surface(surface, 0).count(), (depth, key))

    def test_placements_and_measures(self):
        still = Sprite(self.block)
        hit = check(still, Sprite(self.block, (8, 7)), measure=True)
        self.assertEqual((hit.pixels, hit.first, hit.bounds, hit.push), (6, (8, 7), (8, 7, 2, 3), (-2, 0)))
        self.assertEqual(check(still, Sprite(self.block, (13, 14)), measure=True).gap, 5)
        self.assertTrue(check(still, Sprite(self.block, (16, 5), origin=(0.5, 0.5), rotate=45)))
        self.assertEqual(check(still, Sprite(self.block, matrix=(1, 0, 0, 1, 9, 0))).pixels, 10)
        self.assertTrue(check(still, Sprite(self.block, scale=2), inside=True).inside)

    def test_wrong_arguments_raise(self):
        block, still = self.block, Sprite(self.block)
        for call, *arguments in (
                (block.overlaps,), (block.overlaps, None, (0, 0)), (block.overlaps, block, 0),
                (block.overlap_area, block, (0.5, 0)), (block.overlap_area, block, (0, 0, 0)),
                (Mask, b"", (0, 0)), (Mask, b"abc", (1, 1)), (Mask, b"abcd", (1, 1), 255),
                (Mask.from_surface, "a"), (Mask.from_image, None), (Mask.from_array, b"abcd"),
                (check, block, block), (check, still, Sprite(block, (math.nan, 0))),
                (check, still, Sprite(block, matrix=(1, 0))), (check, still, Sprite(block, scale=1e300))):
            with self.assertRaises((TypeError, ValueError), msg=(call, arguments)):
                call(*arguments)


unittest.main()
