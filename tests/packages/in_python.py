"""The installed Python package, against sets of pixels and against pygame."""

import copy
import math
import pickle
import random
import sys
import unittest
from unittest import mock

from spritehit import Mask, Sprite, check

IMPORTED = set(sys.modules)


def scattered(chance):
    w, h, density = chance.randint(1, 150), chance.randint(1, 40), chance.choice((0.01, 0.3))
    cells = [(x, y) for y in range(h) for x in range(w)]
    solid = {cell for cell in cells if chance.random() < density}
    return Mask.from_array(memoryview(bytes(cell in solid for cell in cells)).cast("?", (h, w))), solid


def twins(chance):
    """Our mask, and pygame's of the same pixels."""
    import pygame
    ours, cells = scattered(chance)
    theirs = pygame.mask.Mask(ours.get_size())
    for cell in cells:
        theirs.set_at(cell)
    return ours, theirs


def sprite_of(mask, position):
    import pygame
    sprite = pygame.sprite.Sprite()
    sprite.mask, sprite.rect = mask, pygame.Rect(position, mask.get_size())
    return sprite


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

    def test_answers_match_pygame(self):
        import pygame
        chance = random.Random(2)
        for _ in range(200):
            (a, their_a), (b, their_b) = twins(chance), twins(chance)
            self.assertEqual((a.get_size(), a.count()), (their_a.get_size(), their_a.count()))
            for _ in range(20):
                x, y = chance.uniform(-130, 130), chance.uniform(-20, 20)
                offset = chance.choice(((x, y), [round(x), y], pygame.Vector2(x, y), (x // 64 * 64, y)))
                for other in (b, their_b):
                    self.assertEqual((a.overlap(other, offset), a.overlap_area(other, offset)),
                                     (their_a.overlap(their_b, offset), their_a.overlap_area(their_b, offset)))
                point = [chance.uniform(-0.99, side - 0.01) for side in a.get_size()]
                self.assertEqual(a.get_at(point), their_a.get_at(point))
        for outside in ((-1, 0), (0, -1), (10, 0), (0, 10), (math.inf, 0)):
            self.assertRaises(IndexError, self.block.get_at, outside)

    def test_arguments_have_pygames_names(self):
        block = self.block
        self.assertEqual((block.overlap(offset=(3, 4), other=block), block.overlap_area(block, offset=(9, 8)),
                          block.get_at(pos=(0, 0))), ((3, 4), 2, 1))
        self.assertRaises(TypeError, block.overlap, block, other=block)
        self.assertRaises(TypeError, block.overlap, block, ofset=(0, 0))

    def test_it_serves_as_the_mask_of_a_pygame_sprite(self):
        from pygame.sprite import Group, collide_mask, spritecollide
        chance = random.Random(3)
        placed = [(twins(chance), (chance.randint(0, 200), chance.randint(0, 60))) for _ in range(30)]

        def hits(side):
            sprites = [sprite_of(masks[side], position) for masks, position in placed]
            return [{sprites.index(other): collide_mask(sprite, other)
                     for other in spritecollide(sprite, Group(sprites), False, collide_mask)}
                    for sprite in sprites]

        self.assertEqual(hits(0), hits(1))
        self.assertGreater(sum(map(len, hits(0))), 2 * len(placed))

    def test_only_the_first_sprite_needs_our_mask(self):
        import pygame
        ours, plain = sprite_of(self.block, (0, 0)), pygame.sprite.Sprite()
        plain.image, plain.rect = pygame.Surface((5, 5), 0, 32), pygame.Rect(8, 7, 5, 5)
        self.assertEqual(pygame.sprite.collide_mask(ours, plain), (8, 7))
        self.assertRaises(TypeError, pygame.sprite.collide_mask, plain, ours)
        self.assertIsNone(self.block.overlap(pygame.mask.Mask((0, 0)), (0, 0)))

    def test_numpy_scalars_are_numbers(self):
        import numpy
        block = Mask(b"\xff" * 400, numpy.array((10, 10)), numpy.uint8(9))
        for kind in (numpy.uint8, numpy.int64, numpy.float32, numpy.float64):
            self.assertEqual(block.overlap(block, numpy.array((3, 4), kind)), (3, 4))
            scaled = Sprite(block, (kind(8), kind(7)), scale=kind(2), rotate=kind(0), flip_x=numpy.True_)
            self.assertEqual(check(Sprite(block), scaled, clearance=kind(0), measure=numpy.True_).pixels, 6)

    def test_copies_are_equal(self):
        mask, cells = scattered(random.Random(4))
        for twin in (copy.copy(mask), copy.deepcopy(Sprite(mask)).mask, pickle.loads(pickle.dumps(mask))):
            self.assertEqual((type(twin), twin.get_size(), twin.count(), twin.overlap_area(mask, (0, 0))),
                             (Mask, mask.get_size(), len(cells), len(cells)))

    def test_every_source_gives_the_same_mask(self):
        import numpy
        import pygame
        from PIL import Image
        pixels = numpy.random.default_rng(1).integers(0, 256, (30, 140, 4), numpy.uint8)[:, ::2]
        solid = Mask.from_array(pixels[..., 3] > 99)
        for mask in (Mask.from_array(pixels, 99), Mask.from_array(pixels[..., 3], 99),
                     Mask.from_image(Image.fromarray(pixels), 99),
                     Mask.from_surface(pygame.image.frombuffer(pixels.tobytes(), (70, 30), "RGBA"), 99)):
            self.assertEqual({mask.count(), mask.overlap_area(solid, (0, 0))}, {(pixels[..., 3] > 99).sum()})

    def test_surfaces_are_read_as_pygame_reads_them(self):
        import pygame
        self.enterContext(mock.patch.object(pygame.image, "tostring", None))  # pygame-ce deprecates it.
        for flags, depth in ((0, 8), (0, 16), (0, 24), (0, 32), (pygame.SRCALPHA, 16), (pygame.SRCALPHA, 32)):
            for key in (None, (0, 0, 0), (255, 255, 255)):
                sheet = pygame.Surface((9, 9), flags, depth)
                sheet.fill((255, 255, 255), (1, 1, 3, 2))
                sheet.set_colorkey(key)
                for surface in (sheet, sheet.subsurface(2, 2, 5, 7), sheet.subsurface(0, 2, 9, 3)):
                    ours, theirs = Mask.from_surface(surface), pygame.mask.from_surface(surface, 0)
                    self.assertEqual({ours.count(), ours.overlap_area(theirs, (0, 0))}, {theirs.count()},
                                     (surface, key))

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
                (block.overlap_area, block, ("1", 0)), (block.overlap_area, block, (0, 0, 0)),
                (block.overlap, block, (math.nan, 0)), (block.overlap, (), (0, 0)), (block.get_at, 0, 0),
                (Mask, b"", (0, 0)), (Mask, b"abc", (1, 1)), (Mask, b"abcd", (1, 1), 255),
                (Mask.from_surface, "a"), (Mask.from_image, None), (Mask.from_array, b"abcd"),
                (check, block, block), (check, still, Sprite(block, (math.nan, 0))),
                (check, still, Sprite(block, matrix=(1, 0))), (check, still, Sprite(block, scale=1e300))):
            with self.assertRaises((TypeError, ValueError), msg=(call, arguments)):
                call(*arguments)


unittest.main()
