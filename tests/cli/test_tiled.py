"""Each thing in a map covers what the same sprite, typed, does."""

import base64
import gzip
import struct
import zlib

from harness import COVERAGE, VERSION, Case, pick

FLAG = "maps/tiles.png#3@{},grid=32x32"
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PROBE = '<objectgroup name="probe"><object id="99" x="-900" y="-900" width="1800" height="1800"/></objectgroup>'


def tmx(body, attributes='orientation="orthogonal"', tileset='source="maps/tiles.tsx">'):
    return (f'<map {attributes} width="2" height="2" tilewidth="32" tileheight="16">\n'
            f'<tileset firstgid="1" {tileset}</tileset>\n{body}\n{PROBE}</map>')


def layer(data):
    return f'<layer name="it" width="2" height="2">{data}</layer>'


def objects(attributes, inside=""):
    return f'<objectgroup name="it"><object id="1" {attributes}>{inside}</object></objectgroup>'


def packed(gids, compression="", compress=bytes):
    text = base64.b64encode(compress(struct.pack(f"<{len(gids)}I", *gids))).decode()
    return f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'


def zstd_stored(data):
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + struct.pack("<I", len(data) << 3 | 1)[:3] + data


class Tiled(Case):
    def places(self, file, glob, *sprites):
        found = self.records("scene", file, "--between", glob, "probe", status=1)
        self.assertEqual(pick(found, *COVERAGE), self.typed(*sprites))
        return found

    def map_places(self, content, *sprites):
        return self.places(self.write("test.tmx", content), "it", *sprites)

    def test_the_things_in_our_own_maps(self):
        for glob, sprite in (("part", "walk.png@70,100,crop=40x30+100+5,origin=bottom-left"),
                             ("pond", "circle:1@130,30,size=60x25,origin=top-left,rotate=20"),
                             ("backdrop", "wall.png@15,27,key=a8625a"), ("spot", "rect:1x1@13,24"),
                             ("ships/1,0", "ship.png@36,12,origin=center,size=24x18.666667"),
                             ("banner", FLAG.format("210,120,flip=x,size=64x32,origin=bottom-left,rotate=90"))):
            self.places("maps/features.tmx", glob, sprite)
        everything = self.records("scene", "maps/features.tmx", "--between", "world", "probe", status=1)
        self.assertEqual(pick(everything, "a"), ["backdrop", *(f"things/{i}" for i in range(1, 7))])
        self.assertEqual(everything[5]["bounds"], {"x": 261, "y": 50, "w": 29, "h": 20})

    def test_cells_are_selected_by_name(self):
        for glob, names in (("ground/7,2", ["ground/7,2"]), ("ground/11,4", ["ground/11,4"]),
                            ("*/1?,3", ["ground/10,3", "ground/11,3"])):
            records = self.records("scene", "maps/level.tmx", "--between", glob, "goal",
                                   "--clearance=999", status=1)
            self.assertEqual(pick(records, "a"), names)
        self.refused("selects nothing", "scene", "maps/level.tmx", "--between", "ground/0,0", "goal")

    def selects(self, file, glob, *names):
        self.assertEqual(pick(self.records("scene", file, "--between", glob, "probe", status=1), "a"), list(names), glob)

    def write_classes(self, file, **classes):
        self.write(file, {"propertyTypes": [{"name": name, "type": "class", "members": members,
                                             "useAs": ["property", "layer", "object", "tile"]}
                                            for name, members in classes.items()]})

    def test_class_defaults_come_from_the_nearest_project(self):
        self.write_classes("far.tiled-project", Crate=[{"name": "solid", "value": False}])
        self.write_classes("game/near.tiled-project", Body=[{"name": "mass", "value": 1}, {"name": "drag", "value": 0.1}], Crate=[
            {"name": "solid", "value": True}, {"name": "body", "propertyType": "Body", "value": {"mass": 5}}])
        file = self.write("game/maps/test.tmx", tmx(
            layer(packed([1, 0, 0, 0])) + """<objectgroup name="o"><object id="1" type="Crate"/>
            <object id="2" type="Crate"><properties><property name="solid" value="false"/></properties></object>
            <object id="3"><properties><property name="body" type="class" propertytype="Body"/></properties></object>
            </objectgroup><objectgroup name="p" class="Body"><object id="4"/></objectgroup>""",
            tileset='tilewidth="32" tileheight="32"><image source="../../maps/tiles.png"/><tile id="0" type="Crate">'
                    '<objectgroup><object type="Body" width="2" height="2"/></objectgroup></tile>'))
        self.selects(file, "solid=true", "it/0,0", "o/1")
        self.selects(file, "o & body.mass=5 & body.drag=0.1", "o/1", "o/2")
        self.selects(file, "body.mass=1", "o/3")
        self.selects(file, "shape:mass=1", "shape:it/0,0", "p/4")

    def crates(self):
        """A cell, an object, a layer and a property that are all of one class, and one object that is solid itself."""
        return self.write("test.tmx", tmx(
            layer(packed([1, 0, 0, 0])) + """<objectgroup name="o"><object id="1" type="Crate"/>
            <object id="2"><properties><property name="in" type="class" propertytype="Crate"/></properties></object>
            <object id="3"><properties><property name="solid" value="true"/><property name="in.solid" value="true"/></properties></object>
            </objectgroup><objectgroup name="p" class="Crate"><object id="4"/></objectgroup>""",
            tileset='tilewidth="32" tileheight="32"><image source="maps/tiles.png"/><tile id="0" type="Crate"/>'))

    def test_a_class_serves_only_what_it_is_used_as(self):
        def crate(solid, **more):
            return {"name": "Crate", "type": "class", "members": [{"name": "solid", "value": solid}], **more}

        for classes, solid, inner in (([crate(True, useAs=["tile"])], ["it/0,0", "o/3"], ["o/3"]),
                                      ([crate(True, useAs=["layer", "property"])], ["o/3", "p/4"], ["o/2", "o/3"]),
                                      ([crate(True)], ["o/3"], ["o/2", "o/3"]),
                                      ([crate(True, useAs=["object"]), crate(False, useAs=["tile", "object"])],
                                       ["o/1", "o/3"], ["o/3"])):
            self.write("a.tiled-project", {"propertyTypes": classes})
            self.selects(self.crates(), "solid=true", *solid)
            self.selects(self.crates(), "in.solid=true", *inner)

    def test_object_types_are_classes_for_objects_and_tiles(self):
        self.write("types/a.xml", '<objecttypes><objecttype name="Crate"><property name="solid" type="bool" default="true"/>'
                                  '</objecttype><objecttype name="Bare"/></objecttypes>')
        self.write("types/a.json", [{"name": "Crate", "properties": [{"name": "solid", "type": "bool", "value": True}]}])
        replaced = {"name": "Crate", "type": "class", "useAs": ["object"], "members": [{"name": "solid", "value": False}]}
        for types in ("types/a.xml", "types/a.json"):
            self.write("a.tiled-project", {"objectTypesFile": types, "propertyTypes": [replaced]})
            self.selects(self.crates(), "solid=true", "it/0,0", "o/1", "o/3")
        check = ("scene", "test.tmx", "--between", "solid=true", "probe")
        self.write("types/a.json", "[")
        self.refused(["a.tiled-project", "types/a.json"], *check)
        self.write("a.tiled-project", {"objectTypesFile": "gone.xml"})
        self.assertIn("gone.xml is not there", self.run_command(*check, status=1).stderr)

    def test_a_project_that_cannot_be_read_is_named(self):
        file = self.write("test.tmx", tmx(objects("")))
        self.write_classes("a.tiled-project", Loop=[{"name": "next", "propertyType": "Loop", "value": {}}])
        self.refused(["a.tiled-project", "holds itself"], "scene", file, "--between", "it", "probe")
        self.write("a.tiled-project", "{")
        self.refused("a.tiled-project", "scene", file, "--between", "it", "probe")

    def test_a_list_is_its_items_with_commas(self):
        self.selects(self.write("test.tmx", tmx(objects("", """<properties><property name="tags" type="list">
            <item value="hot"/> <item type="int" value="2"/></property></properties>"""))), "tags=hot,2", "it/1")
        tags = {"name": "tags", "type": "list", "value": [{"type": "string", "value": "hot"}, {"type": "int", "value": 2}]}
        self.selects(self.write("test.tmj", {"tilewidth": 8, "tileheight": 8, "layers": [
            {"type": "objectgroup", "name": "it", "objects": [{"id": 1, "properties": [tags]}, {"id": 2, "name": "probe"}]}]}),
            "tags=hot,2", "it/1")

    def test_each_collision_shape_is_selected_by_its_own_words(self):
        file = self.write("test.tmx", tmx(layer(packed([0, 0, 1, 0])), tileset="""tilewidth="32" tileheight="32">
            <image source="maps/tiles.png"/><tile id="0"><objectgroup><object width="2" height="2"/>
            <object name="tip" x="9" width="3" height="3"/><object type="hurt" y="9" width="4" height="4"/>
            <object x="20" width="5" height="5"><properties><property name="sensor" value="true"/></properties></object>
            <object x="2" width="2" height="2"/></objectgroup></tile>"""))
        for glob, sprite in (("tip", "3x3@9,0"), ("hurt", "4x4@0,9"), ("sensor=true", "5x5@20,0"),
                             ("it & !tip & !hurt & !sensor=true", "4x2@0,0")):
            self.places(file, f"shape:{glob}", f"rect:{sprite}")

    def test_hexagonal_turns(self):
        self.places("maps/hexagonal.tmx", "turns", *(
            FLAG.format(f"{32 + 64 * i},40,origin=center,{keys}") for i, keys in
            enumerate(("rotate=60", "rotate=120", "rotate=180", "flip=x,rotate=60"))))

    def test_every_form_of_layer_data(self):
        gids = [0, 0, 0, 4]
        forms = ['<data encoding="csv">0,0,\r\n0,4</data>', packed(gids),
                 '<data><tile/><tile/><tile gid="0"/><tile gid="4"/></data>',
                 packed(gids, "zlib", zlib.compress), packed(gids, "gzip", gzip.compress),
                 '<data encoding="csv"><chunk x="-1" y="1" width="3" height="1">0,0,4</chunk></data>']
        for data in forms + [packed(gids, "zstd", zstd_stored)] * ("zstd" in VERSION):
            found = self.map_places(tmx(layer(data)), FLAG.format("32,0"))
            self.assertEqual(pick(found, "a"), ["it/1,1"])

    def test_a_json_map_with_an_embedded_tileset(self):
        self.map_places({
            "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 32,
            "tileheight": 32,
            "tilesets": [{"firstgid": 1, "image": "maps/tiles.png", "tilewidth": 32, "tileheight": 32,
                          "tileoffset": {"x": 3, "y": -2}, "tiles": [{"id": 3, "class": "it"}]}],
            "layers": [{"type": "group", "name": "g", "offsetx": 100, "layers": [
                {"type": "tilelayer", "name": "cells", "width": 2, "height": 1, "data": [1, 4 | FLIP_X]}]},
                {"type": "objectgroup", "name": "probe", "objects": [
                    {"id": 1, "x": -900, "y": -900, "width": 1800, "height": 1800}]}]},
            FLAG.format("135,-2,flip=x"))

    def test_flip_bits(self):
        for bits, keys in ((FLIP_X, "flip=x"), (FLIP_Y, "flip=y"), (DIAGONAL | FLIP_X, "rotate=90"),
                           (FLIP_X | FLIP_Y, "rotate=180"), (DIAGONAL | FLIP_Y, "rotate=270"),
                           (DIAGONAL, "flip=y,rotate=90")):
            self.map_places(tmx(layer(packed([4 | bits, 0, 0, 0]))),
                            FLAG.format(f"16,0,origin=center,{keys}"))

    def test_object_alignments(self):
        for origin in ("top-left", "top", "right", "center", "bottom-right"):
            tileset = (f'tilewidth="32" tileheight="32" objectalignment="{origin.replace("-", "")}">'
                       '<image source="maps/tiles.png"/>')
            self.map_places(tmx(objects('gid="4" x="7.25" y="9" width="48" height="20" rotation="30"'),
                                tileset=tileset),
                            FLAG.format(f"7.25,9,size=48x20,origin={origin},rotate=30"))

    def test_other_orientations(self):
        cell = layer(packed([0, 0, 0, 4]))
        for attributes, corner in (
                ('orientation="isometric"', "16,32"),
                ('orientation="staggered" staggeraxis="y" staggerindex="odd"', "48,24"),
                ('orientation="staggered" staggeraxis="x" staggerindex="even"', "16,32"),
                ('orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="odd"', "20,40")):
            self.map_places(tmx(cell, attributes), FLAG.format(f"{corner},origin=bottom-left"))
        self.map_places(tmx(objects('gid="4" x="16" y="0"'), 'orientation="isometric"'),
                        FLAG.format("48,8,origin=bottom"))

    def test_an_oblique_map_shears_places_and_shapes_but_not_art(self):
        oblique = 'orientation="oblique" skewx="8" skewy="-4"'
        self.map_places(tmx(layer(packed([0, 0, 0, 4])), oblique), FLAG.format("48,28,origin=bottom-left"))
        self.map_places(tmx(objects('gid="4" x="32" y="32"'), oblique), FLAG.format("48,28,origin=bottom-left"))
        self.map_places(tmx(objects('x="32" y="16" width="32" height="16"'), oblique), "rect:32x16@32,16,matrix=1:-0.125:0.5:1:0:0")
        for selector, sprite in (("level:bounds", "rect:64x32"), ("box:it", "rect:32x16")):
            file = self.write("test.tmx", tmx(layer(packed([4, 0, 0, 0])), oblique))
            self.assertEqual(self.covered(file, selector), self.typed(f"{sprite}@0,0,matrix=1:-0.125:0.5:1:0:0"))

    def test_a_failure_can_be_found_in_the_editor(self):
        text = self.run_command("scene", "maps/level.tmx", "--between", "coin", "ground", status=1).stdout
        self.assertRegex(text, r"maps/level\.tmx:22 +things/5 \(name bonus, class coin\) +ground/7,2")

    def test_without_a_rule_it_lists_the_map(self):
        message = self.run_command("scene", "maps/level.tmx", status=2).stderr
        self.assertIn("Layers: ground (28), things (6)", message)
        self.assertIn("Classes: coin (4), goal (1)", message)

    def test_a_long_list_of_layers_ends_on_a_whole_name(self):
        layers = "".join(objects("").replace('"it"', f'"{"long name " * 9}{i}"') for i in range(99))
        message = self.run_command("scene", self.write("test.tmx", tmx(layers)), status=2).stderr
        self.assertRegex(message, r"\(1\) and \d+ more\b")

    def test_a_scene_and_a_map_cut_one_animation_each_in_its_own_way(self):
        self.write("s.json", {"sprites": [
            {"name": "it", "image": "formats/walk.png", "grid": [50, 50], "frame": 0},
            {"name": "probe", "rect": [99, 99]}]})
        self.write("test.tmx", tmx(objects('gid="1"'), tileset=(
            'tilewidth="50" tileheight="50"><image source="formats/walk.png"/>')))
        for files in (("s.json", "test.tmx"), ("test.tmx", "s.json")):
            records = self.records("scene", *files, "--between", "it", "probe", status=2)
            self.assertEqual(sorted(pick(records, "file", "type")),
                             [("s.json", "error"), ("test.tmx", "pair")])

    def test_bad_maps_are_refused(self):
        self.write("loop.tsx", '<tileset source="loop.tsx"/>')
        self.write("loop.tx", '<template><object template="loop.tx"/></template>')
        image = '<imagelayer name="it" repeatx="1"><image source="wall.png"/></imagelayer>'
        for words, content in (
                ("gone.tsx", tmx("", tileset='source="gone.tsx">')),
                ("gone.tx", tmx(objects('template="gone.tx"'))),
                ("gone.png", tmx(objects('gid="1"'), tileset='tilewidth="1" tileheight="1"><image source="gone.png"/>')),
                ("loop.tsx", tmx("", tileset='source="loop.tsx">')),
                ("loop.tx", tmx(objects('template="loop.tx"'))),
                ("tile id 5", tmx(objects('gid="5"'))), ("too short", tmx(layer(packed([1])))),
                ("too long", tmx(layer(packed([1] * 99999, "zlib", zlib.compress)))),
                ("spiral", tmx("", 'orientation="spiral"')),
                ("on one line", tmx("", 'orientation="oblique" skewx="32" skewy="16"')), ("repeating", tmx(image)),
                ("entit", '<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(""))):
            self.refused(["test.tmx", words], "scene", self.write("test.tmx", content),
                         "--between", "it", "probe")

    def test_what_is_not_supported_is_harmless_unless_selected(self):
        other = '<imagelayer name="sky" repeatx="1"><image source="wall.png"/></imagelayer><odd/>'
        self.map_places(tmx(other + objects('width="3" height="4"')), "rect:3x4")
        self.write("wall.png", self.read("wall.png")[:-20])
        self.refused("cut short", "scene", "test.tmx", "--between", "it", "probe")
