"""Files as tools and people really save them."""

import json
import struct

import pngs
from harness import Case, pick
from maps import box, level

# Cell N of this sheet, which is 4x4, has N + 1 solid pixels.
SHEET = pngs.from_mask([[x % 4 + 4 * y <= x // 4 for x in range(32)] for y in range(4)])
QOI = b"qoif" + struct.pack(">IIBB", 3, 2, 4, 0) + b"\xc1\xff\1\2\3\0\x7f\xa0\x88\x35" + bytes(7) + b"\1"
PLIST = """<plist><dict><key>frames</key><dict><key>f</key><dict>%s</dict></dict>
<key>metadata</key><dict><key>textureFileName</key><string>sheet.png</string></dict></dict></plist>"""


def cell(number, **more):
    return {"frame": {"x": 4 * number, "y": 0, "w": 4, "h": 4}, **more}


def sparrow(attributes, sheet="sheet.png"):
    return f'<TextureAtlas imagePath="{sheet}"><SubTexture {attributes}/></TextureAtlas>'


def members(**values):
    return "".join(f"<key>{key}</key>" + ("<true/>" if value is True else f"<string>{value}</string>")
                   for key, value in values.items())


def bmp(depth, compression, body, palette=b""):
    return (b"BM" + struct.pack("<I4xI", 0, 54 + len(palette))
            + struct.pack("<IiiHHI20x", 40, 4, 2, 1, depth, compression) + palette + body)


RLE = bmp(8, 1, b"\2\1\0\2\0\1\1\1\0\1", bytes(8))


class Dialects(Case):
    def setUp(self):
        super().setUp()
        self.write("sheet.png", SHEET)

    def solid(self, content, ending=""):
        return pick(self.records("info", self.write("a.txt", content) + ending, status=0), "solid")

    def test_a_cut_that_hangs_out_is_kept_and_origins_measure_the_declared_frame(self):
        self.write("a.xml", sparrow('name="f" x="12" width="4" height="1" frameX="2" frameY="-5" '
                                    'frameWidth="6" frameHeight="2"'))
        for keys, place in (("", "-2,5"), (",origin=center", "-5,4"), (",flip=xy", "4,-4")):
            self.assert_same_pixels(f"a.xml@0,0{keys}", f"rect:4x1@{place}")
        self.assertEqual(pick(self.records("info", "a.xml", status=0), "w", "bounds"),
                         [(6, {"x": -2, "y": 5, "w": 4, "h": 1})])

    def test_sparrow(self):
        plain = sparrow('name="<&" x="28" y="0" w="5" h="4"')
        self.assertEqual(self.solid(plain, "#<&"), [8])
        self.assertIn("runs over", self.run_command("info", "a.txt", status=0).stderr)
        wide = '<?xml version="1.0" encoding="%s"?>' + plain.replace("<&", "f")
        self.assertEqual(self.solid((wide % "utf-16").encode("utf-16")), [8])
        self.refused("encoding", "info", self.write("a.txt", (wide % "utf-8").encode("utf-16")))
        self.write("a.txt", sparrow('name="f" x="4" w="4" h="4" flipX="true" flipY="true"'))
        self.assert_same_pixels("a.txt", "rect:2x1@2,3")

    def test_cocos2d_and_animate(self):
        for entry in (members(x=8, y=0, width=3, height=1, offsetX=1, offsetY=2, originalWidth=9, originalHeight=9),
                      members(frame="{{8,0},{3,1}}", offset="{1,2}", sourceSize="{9,9}"),
                      members(textureRect="{{8, 0}, {3, 1}}", spriteOffset="{1,2}", spriteSourceSize="{9,9}")):
            self.assert_same_pixels(self.write("a.plist", PLIST % entry), "rect:3x1@4,2")
        self.write("a.plist", PLIST % members(frame="{{8,0},{1,3}}", offset="{0,0}", sourceSize="{1,3}", rotated=True))
        self.assert_same_pixels("a.plist", "rect:1x3")
        sprite = {"name": "f", "x": 8, "y": 0, "w": 3, "h": 1, "rotated": True}
        self.write("a.json", {"ATLAS": {"SPRITES": [{"SPRITE": sprite}]}, "meta": {"image": "sheet.png"}})
        self.assert_same_pixels("a.json", "rect:1x3")

    def test_a_polygon_leaves_out_its_neighbours(self):
        entry = cell(7, vertices=[], verticesUV=[[28, 0], [31.2, 0], [28, 3.2]], triangles=[[0, 1, 2]])
        self.assertEqual(self.solid({"frames": {"f": entry}, "meta": {"image": "sheet.png"}}), [5])

    def test_tags_of_exports(self):
        def export(*names):
            return {"frames": {name: cell(i) for i, name in enumerate(names)}, "meta": {
                "image": "sheet.png", "layers": [{"name": "arm"}, {"name": "leg"}], "frameTags": [
                    {"name": "idle", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 2}]}}

        for names, solid in (("a 0.ase|a 1.ase|a 2.ase", [2, 3]), ("a 1.ase|a 2.ase", [1, 2]), ("0|2", [2]),
                             ("a (x) 0.ase|a (x) 1.ase|a (y) 0.ase|a (y) 2.ase", [2, 4]), ("a1|a2|a3", [2, 3]),
                             ("arm0|arm1|arm2|leg0|leg1|leg2", [2, 3, 5, 6]), ("idle 0|run 0|run 1", [2, 3]),
                             ("a #run 0.ase|a #run 1.ase|a #idle 0.ase", [1, 2])):
            self.assertEqual(self.solid(export(*names.split("|")), "#tag:run"), solid, names)
        self.write("a.txt", export("a 0.ase", "b 0.ase", "b 1.ase", "b 2.ase"))
        self.refused("do not tell", "info", "a.txt#tag:run")

    def test_scale_and_repeated_names_are_not_guessed(self):
        atlas = {"frames": {"a": cell(0), "b": cell(1)}, "animations": {"run": ["b"]},
                 "meta": {"image": "sheet.png", "scale": "0.5"}}
        self.assertEqual(self.solid(atlas, "#tag:run"), [2])
        self.refused(["scale=2", "scale=1"], "a.txt#a", "rect:1x1")
        self.assert_same_pixels("a.txt#a@scale=2", "rect:2x2")
        self.refused('"a" is repeated', "info", self.write("a.txt", json.dumps(atlas).replace('"b"', '"a"')))

    def test_a_stale_sheet_gives_way(self):
        self.write("own.png", SHEET)
        for sheet, others in (("coin.png", []), ("ring.png", ["ring.xml"])):
            for name in ("own.xml", *others):
                self.write(name, sparrow('name="f" x="28" w="4" h="4"', sheet))
            self.assertEqual(pick(self.records("info", "own.xml", status=0), "solid"), [8])

    def test_names_that_held_on_another_machine(self):
        def run(source, *options, status):
            self.write("w/l.tmx", level(box(0, 40), tileset=f'source="{source}">'))
            return self.run_command("scene", "w/l.tmx", "--between", "coin", "ground", *options, status=status).stderr

        self.assertEqual(run("../maps/tiles.tsx", status=1), "")
        for source in ("..\\maps\\tiles.tsx", "../Maps/TILES.tsx"):
            self.assertIn("using w/../maps/tiles.tsx", run(source, status=1))
        self.assertIn("no such file", run("D:/art/tiles.tsx", status=2))
        self.assertIn("using ./maps/tiles.tsx", run("D:/art/tiles.tsx", "--search=.", status=1))
        self.write("old/tiles.tsx", "")
        self.assertIn("could be meant", run("D:/art/tiles.tsx", "--search=.", status=2))
        run("D:/maps/tiles.tsx", "--search=.", status=1)
        self.write("s.json", {"sprites": ["C:\\art\\Ship.png", "rock.png"]})
        self.run_command("scene", "s.json", status=1)

    def test_the_tiles_for_automapping_cover_nothing(self):
        self.write("l.tmx", level(box(0, 40), tileset='source=":/automap-tiles.tsx">'))
        self.run_command("scene", "l.tmx", "--between", "coin", "ground", status=0)

    def test_a_fourth_byte_is_alpha_unless_it_is_all_zero(self):
        for pixels, solid in ((bytes(32), 8), (bytes(31) + b"\1", 1)):
            self.assertEqual(self.solid(bmp(32, 0, pixels)), [solid])
            tga = struct.pack("<2xB9x2H2B", 2, 4, 2, 32, 0) + pixels
            self.assertEqual(self.solid(tga), [solid])
        extension = struct.pack("<H492xB2I", 495, 2, len(tga), 0) + b"TRUEVISION-XFILE.\0"
        self.assertEqual(self.solid(tga + extension), [8])

    def test_qoi_rle_and_lenient_pngs(self):
        for content, solid in ((QOI, 3), (RLE, 3), (bmp(4, 2, b"\0\3\x11\x10\0\1", bytes(8)), 3)):
            self.assertEqual(self.solid(content), [solid])
            for size in range(1, len(content)):
                self.refused("a.txt", "info", self.write("a.txt", content[:size]))
        grey = pngs.encode([[(1,), (0,)]], 1, pngs.GREY, before=pngs.chunk(b"tRNS", b"\0\xff"))
        self.assertEqual(self.solid(grey[:-12]), [1])

    def test_a_point_may_part_thousands_where_semicolons_part_fields(self):
        self.refused("1.200", "batch", "--input=csv", stdin="a;ax;b\nship.png;1.200;ship.png\n")
        self.run_command("batch", "--input=csv", stdin="a,ax,b\nship.png,1.200,ship.png\n", status=1)

    def test_what_is_not_read_is_named(self):
        for words, content in (("Unity", "fileFormatVersion: 2\n"), ("PSD", b"8BPS\0\1"), ("SVG", "<svg/>")):
            self.refused(words, "info", self.write("a.txt", content))
        for content in ("<html/>", '{"name": 1}'):
            self.assertNotIn("scene", self.run_command("info", self.write("a.txt", content), status=2).stderr)
