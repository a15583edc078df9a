"""Aseprite's own files, against what their cels and slices say."""

import random

import ase
from harness import Case, capped, pick
from maps import box, level, tile_layer

DUEL = ase.encode(
    8, 8,
    [ase.layer("body"), ase.layer("gear", kind=ase.GROUP), ase.layer("sword", level=1),
     ase.layer("a+b", flags=0, level=1), ase.layer("sketch", flags=ase.VISIBLE | ase.REFERENCE),
     ase.tags(("run", 0, 2, 0), ("back", 0, 2, 1)), ase.slice_of("feet", (0, 2, 6, 2, 2, 1, 2)),
     ase.slice_of("hitbox", (1, 6, 1, 5, 2), (2, 0, 0, 0, 0)),
     ase.cel(0, 0, 0, 1, 1), ase.cel(2, 0, 1, 2, 1), ase.cel(3, 0, 2, 4, 1), ase.cel(4, 0, 3, 8, 1)],
    [ase.link(2, 7, 7, 0)], [])


class Aseprite(Case):
    def solid(self, content, ending=""):
        return pick(self.records("info", self.write("a.ase", content) + ending, status=0), "solid")

    def test_layers(self):
        for terms, solid in (("gear", 2), ("gear/*", 6), ("!sword", 1), ("*+!gear", 1), ("body+a?b", 5)):
            self.assertEqual(self.solid(DUEL, f"#0@layers={terms}"), [solid], terms)
        self.assertEqual(self.solid(DUEL), [3, 1, 0])
        row = '{"a": {"image": "a.ase", "frame": 0, "layers": ["a+b"]}, "b": "rect:9x9"}'
        self.assertEqual(pick(self.records("batch", "--input=jsonl", stdin=row, status=1), "pixels"), [4])
        self.refused(["'swrod'", "gear/sword"], "info", "a.ase@layers=swrod")
        self.refused("Aseprite", "info", "ship.png@layers=a")

    def test_slices_hold_until_their_next_key_and_may_leave_the_canvas(self):
        self.assertEqual(self.solid(DUEL, "@slice=hitbox"), [0, 10, 0])
        self.assert_same_pixels("a.ase#1@20,20,slice=hitbox,origin=pivot", "rect:5x2@23,13")
        self.assert_same_pixels("a.ase#1@slice=hitbox,flip=x", "rect:5x2@-3,1")
        self.refused("'hitbox'", "info", "a.ase@slice=hitbx")

    def test_tags_play_in_their_direction(self):
        self.write("a.ase", DUEL)
        found = self.records("a.ase#tag:run@slice=feet", "a.ase#tag:back@slice=feet", "--lockstep", status=1)
        self.assertEqual(pick(found, "a_frame", "b_frame"), [(0, 2), (1, 1), (2, 0)])

    def test_info_lists_what_it_holds(self):
        self.assertEqual(self.records("info", self.write("a.ase", DUEL), status=0)[-1]["slices"], ["feet", "hitbox"])
        self.assertRegex(self.run_command("info", "a.ase", status=0).stdout, 'tags +"run", "back"')

    def test_alpha_is_composed_with_two_roundings(self):
        dice = random.Random(15)

        def times(a, b):
            return (a * b + 127) // 255

        for _ in range(20):
            chunks, canvas, threshold = [], [0] * 64, dice.randrange(120)
            for number in range(3):
                x, y, *opacities = dice.randint(-3, 6), dice.randint(-3, 6), *dice.choices(range(256), k=2)
                pixels = dice.randbytes(100)
                chunks += [ase.layer("l", opacity=opacities[0]), ase.cel(number, x, y, 5, 5, pixels, opacities[1])]
                for i, alpha in enumerate(pixels[3::4]):
                    if 0 <= x + i % 5 < 8 and 0 <= y + i // 5 < 8:
                        own, at = times(alpha, times(*opacities)), x + i % 5 + 8 * (y + i // 5)
                        canvas[at] += own - times(own, canvas[at])
            self.assertEqual(self.solid(ase.encode(8, 8, chunks), f"@threshold={threshold}"),
                             [sum(alpha > threshold for alpha in canvas)])

    def test_indices_replace_each_other_and_a_background_is_solid(self):
        colours = ase.palette((9, 9, 9, 255), (9, 9, 9, 255), (9, 9, 9, 0))
        for flags, solid in ((ase.VISIBLE, 2), (ase.VISIBLE | ase.BACKGROUND, 4)):
            self.assertEqual(self.solid(ase.encode(4, 1, [
                colours, ase.layer("a", flags), ase.layer("b", opacity=0), ase.cel(0, 0, 0, 3, 1, b"\1\1\1"),
                ase.cel(1, 0, 0, 3, 1, b"\0\2\7")], depth=8)), [solid])

    def test_tilemaps(self):
        corner = bytes(4) + b"\xff" * 4 + bytes(8)
        for value, place in ((1, "1,0"), (257, "0,0"), (513, "1,1"), (1025, "0,1")):
            self.write("a.ase", ase.encode(4, 2, [ase.tileset(2, 2, corner), ase.layer("m", kind=ase.TILEMAP),
                                                  ase.tilemap(0, [value, 9])]))
            self.assert_same_pixels("a.ase", f"rect:1x1@{place}")

    def test_linked_cels_are_cheap(self):
        side = 1024
        layers = [ase.layer(str(number)) for number in range(10)]
        stripes = (b"\xff" * 2048 + bytes(2048)) * side
        faint = bytes([9, 9, 9, 9]) * side * side
        for pixels, own, solid in ((faint, ase.cel(0, 5, 5, 8, 8), side * side),
                                   (stripes, ase.cel(0, 0, 0, side, side, stripes), side * side // 2)):
            first = layers + [own] + [ase.cel(number, 0, 0, side, side, pixels) for number in range(1, 10)]
            later = [own] + [ase.link(number, 0, 0, 0) for number in range(1, 10)]
            self.write("a.ase", ase.encode(side, side, first, *[later] * 99))
            found = self.records("info", "a.ase", status=0, preexec_fn=capped(cpu_seconds=4))
            self.assertEqual(pick(found, "solid"), [solid] * 100)

    def test_a_frame_does_not_depend_on_the_one_before(self):
        dice = random.Random(5)
        for depth in (8, 16, 32) * 4:
            head = [ase.palette((9, 9, 9, 255), (9, 9, 9, 255), (9, 9, 9, 0))] + [ase.layer(name) for name in "abc"]
            frames, alone, sources = [], [], {}
            for frame in range(8):
                chunks, copies = [], []
                for number in range(3):
                    if number not in sources or dice.random() < 0.3:
                        w, h = dice.randint(1, 40), dice.randint(1, 6)
                        values = dice.choice([(0, 1, 2)] if depth == 8 else [(255,), (0,), (0, 90, 255)])
                        pixels = bytes(dice.choices(values, k=w * h * depth // 8))
                        sources[number] = frame, dice.randint(-9, 30), dice.randint(-3, 7), w, h, pixels
                    source, x, y, *picture = sources[number]
                    if source == frame or dice.random() < 0.8:
                        x += source != frame and dice.random() < 0.2
                        copies.append(ase.cel(number, x, y, *picture))
                        chunks.append(copies[-1] if source == frame else ase.link(number, x, y, source))
                frames.append(chunks)
                alone += self.solid(ase.encode(40, 8, head + copies, depth=depth), "@threshold=99")
            self.assertEqual(self.solid(ase.encode(40, 8, head + frames[0], *frames[1:], depth=depth),
                                        "@threshold=99"), alone)

    def test_as_the_image_of_a_tileset(self):
        self.write("a.ase", DUEL)
        self.write("l.tmx", level(box(0, 0, 99, 99), layers=tile_layer("ground", ["1"]),
                                  tileset='tilewidth="4" tileheight="4"><image source="a.ase"/>'))
        self.assertEqual(pick(self.records("scene", "l.tmx", "--between", "coin", "ground", status=1), "pixels"), [3])

    def test_damage_and_limits(self):
        for size in range(1, len(DUEL), 7):
            self.refused("a.ase", "info", self.write("a.ase", DUEL[:size]))
        for words, content in (("limit", ase.encode(65535, 65535, [])), ("limit", ase.encode(9999, 9999, *[[]] * 99)),
                               ("limit", ase.encode(1, 1, [ase.layer("a"), ase.cel(0, 0, 0, 65535, 65535, b"x")])),
                               ("damaged", ase.encode(1, 1, [ase.layer("a"), ase.cel(0, 0, 0, 9999, 9999, b"x")]))):
            self.refused(words, "info", self.write("a.ase", content), preexec_fn=capped(mebibytes=100))
