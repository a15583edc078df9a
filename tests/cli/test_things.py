"""Rules count and name what a designer drags, and tell levels from their parts."""

from harness import EVERYWHERE, Case, pick
from maps import box, level

HEAD = '[gd_scene format=3]\n[ext_resource type="Texture2D" path="res://wall.png" id="art"]\n'
ART = 'texture = ExtResource("art")'
FAR = "position = Vector2(500, 500)"


def node(name, kind, *lines, parent="."):
    """A kind in lower case is an instance of the scene of that name."""
    made = f'type="{kind}"' if kind[0].isupper() else f'instance=ExtResource("{kind}")'
    return "\n".join([f'[node name="{name}" {made} parent="{parent}"]', *lines, ""])


def sprite(name, *lines, parent="."):
    return node(name, "Sprite2D", ART, *lines, parent=parent)


WALL = sprite("Wall")


class Scenes(Case):
    def scene(self, name, *nodes, root="Node2D", uses=(), resources=""):
        resources += "".join(f'[ext_resource type="PackedScene" path="{used}.tscn" id="{used}"]\n'
                             for used in uses)
        return self.write(f"game/{name}.tscn",
                          f'{HEAD}{resources}[node name="Root" type="{root}"]\n' + "".join(nodes))

    def setUp(self):
        super().setUp()
        self.scene("coin", sprite("Face"), sprite("Glow"), root="Area2D")

    def check(self, path, a, b="Wall", *options, status):
        """The findings, and the rule's counts of things, levels and unchecked things."""
        *found, summary = self.records("scene", path, "--between", a, b, *options, status=status)
        return found, [summary["rules"][0][key] for key in ("things", "levels", "unchecked")]


class Things(Scenes):
    def coins(self):
        return self.scene("l", WALL, node("Coins", "Node2D"), node("One", "coin", FAR, parent="Coins"),
                          node("Two", "coin", parent="Coins"), uses=["coin"])

    def test_each_coin_is_one_thing_however_it_is_selected(self):
        for selector in ("coin.tscn", "Coins", "coin", "COIN.TSCN", "cOINS"):
            with self.subTest(selector):
                found, counts = self.check(self.coins(), selector, status=1)
                self.assertEqual((set(pick(found, "thing")), counts), ({"Coins/Two"}, [2, 1, 0]))
                self.assertIn("Coins/Two/Face", pick(found, "a"))

    def test_a_sentence_names_the_thing(self):
        for form in ("html", "github", "junit"):
            with self.subTest(form):
                report = self.run_command("scene", self.coins(), "--between", "coin", "Wall", "--format", form, status=1)
                self.assertRegex(report.stdout, r"Coins/Two(?!/)")

    def test_bodies_areas_and_art_own_all_below_them(self):
        for owner in (node("It", "StaticBody2D"), node("It", "Area2D"), node("It", "Marker2D"), sprite("It")):
            file = self.scene("l", WALL, owner, node("Arm", "Node2D", parent="It"), sprite("Hand", parent="It/Arm"))
            found, counts = self.check(file, "It", status=1)
            self.assertEqual((set(pick(found, "thing")), counts), ({"It"}, [1, 1, 0]), owner)

    def test_an_instance_with_a_tile_layer_is_passed_through(self):
        self.write("game/hill.tscn", self.read("godot/hill.tscn"))
        file = self.scene("l", node("Room", "hill"), uses=["hill"])
        found, counts = self.check(file, "coin", "shape:Ground", status=1)
        self.assertEqual((pick(found, "thing"), counts), (["Room/Coins/Coin2"], [2, 1, 0]))
        _, counts = self.check(file, "Ground", "added", "--add", EVERYWHERE, status=1)
        self.assertEqual(counts, [20, 1, 0])

    def test_an_inner_thing_is_the_thing_of_a_rule_that_names_it(self):
        self.scene("spawn", root="Marker2D")
        self.scene("teleporter", sprite("Pad", FAR), node("Out", "spawn"), root="Area2D", uses=["spawn"])
        file = self.scene("l", WALL, node("Gate", "teleporter"), uses=["teleporter"])
        found, counts = self.check(file, "spawn.tscn", status=1)
        self.assertEqual((pick(found, "thing"), counts), (["Gate/Out"], [1, 1, 0]))
        self.assertEqual(self.check(file, "teleporter.tscn", status=0), ([], [1, 1, 0]))

    def test_tiled_and_ldtk_records_have_a_thing(self):
        file = self.write("l.tmx", level(box(5, 40)))
        self.assertEqual(pick(self.check(file, "coin", "ground", status=1)[0], "thing"), ["things/1"])
        found, _ = self.check("ldtk", "shape:Mob", "walls", status=1)
        self.assertEqual(pick(found, "a"), ["shape:" + thing for thing in pick(found, "thing")])

    def test_a_miss_has_a_thing(self):
        found, _ = self.check(self.coins(), "coin", "Wall", "--expect=hit", status=1)
        self.assertEqual(set(pick(found, "type", "thing")), {("miss", "Coins/One")})

    def test_letter_case_never_matters(self):
        file = self.write("l.tmx", level(box(5, 40), box(50, 40, more='class="Coin"')))
        for selector in ("coin", "Coin", "class:COIN", "layer:Things"):
            self.assertEqual(len(self.check(file, selector, "GROUND", status=1)[0]), 2, selector)

    def test_the_parts_of_one_thing_do_not_collide(self):
        file = self.scene("l", node("One", "coin"), node("Two", "coin", FAR), uses=["coin"])
        self.assertEqual(self.check(file, "coin", "coin", status=0), ([], [2, 1, 0]))
        sheet = ('tilewidth="32" tileheight="32"><image source="maps/tiles.png"/>'
                 f'<tile id="1"><objectgroup>{box(0, 0, more="")}</objectgroup></tile>')
        for x, status in ((64, 0), (5, 1)):
            coins = (box(at, 32, 32, 32, 'gid="2" class="coin"') for at in (0, x))
            self.check(self.write("l.tmx", level(*coins, tileset=sheet)), "coin", "shape:coin", status=status)


class Points(Scenes):
    def test_a_thing_with_no_visible_art_is_its_point(self):
        for spawn in (node("Spawn", "Marker2D"), node("Spawn", "Area2D"), sprite("Spawn", "visible = false")):
            for place, status in (("", 1), (FAR + "\n", 0)):
                with self.subTest(spawn + place):
                    _, counts = self.check(self.scene("l", WALL, spawn + place), "Spawn", status=status)
                    self.assertEqual(counts, [1, 1, 0])

    def test_neither_a_star_nor_b_takes_a_point(self):
        file = self.scene("l", WALL, sprite("Rock", FAR), node("Spawn", "Marker2D"))
        self.assertEqual(self.check(file, "*", status=0)[0], [])
        self.refused("Spawn", "scene", file, "--between", "Wall", "Spawn")


class Hidden(Scenes):
    def test_things_below_a_canvas_layer_are_unchecked(self):
        file = self.scene("l", WALL, node("One", "coin", FAR), node("Hud", "CanvasLayer"),
                          node("Icon", "coin", parent="Hud"), uses=["coin"])
        self.assertEqual(self.check(file, "coin", status=0), ([], [1, 1, 1]))

    def test_a_sub_viewport_is_a_level_of_its_own(self):
        for place, things in ((FAR, set()), ("", {"View/Two"})):
            file = self.scene("l", WALL, node("One", "coin", FAR), node("View", "SubViewport"),
                              sprite("Wall", "position = Vector2(-500, 0)", parent="View"),
                              node("Two", "coin", "" if place else "position = Vector2(-500, 0)", parent="View"),
                              uses=["coin"])
            found, counts = self.check(file, "coin", status=len(things))
            self.assertEqual((set(pick(found, "thing")), counts), (things, [2, 2, 0]))

    def test_an_unread_instance_is_an_error_even_if_no_rule_names_it(self):
        self.write("game/damaged.tscn", "[gd_scene format=3]\n[node name=")
        for room in ("gone", "damaged"):
            file = self.scene("l", WALL, node("One", "coin", FAR), node("Room", room), uses=["coin", room])
            self.refused(f"{room}.tscn", "scene", file, "--between", "coin", "Wall")

    def test_art_of_a_plug_in_is_an_error_only_if_it_is_selected(self):
        self.write("game/bat.kra", "paint")
        for kind, made, key in (("Texture2D", "Sprite2D", "texture"), ("SpriteFrames", "AnimatedSprite2D", "sprite_frames")):
            file = self.scene("l", WALL, sprite("Rock", FAR), node("Bat", made, f'{key} = ExtResource("bat")', FAR),
                              resources=f'[ext_resource type="{kind}" path="bat.kra" id="bat"]\n')
            self.refused("bat.kra", "scene", file, "--between", "Bat", "Wall")
            self.check(file, "Rock", status=0)


class Parts(Scenes):
    """gem.tscn holds something that the rule selects, but no wall, which only a part may lack."""

    def gem(self, root="Node2D", *more):
        self.scene("l", WALL, sprite("Gem", FAR))
        self.scene("gem", sprite("Gem"), *more, root=root)

    def test_a_plain_scene_is_a_level_whatever_a_glob_matches(self):
        self.gem()
        for selector in ("Gem", "gem*", "*"):
            self.refused(["gem.tscn", "Wall"], "scene", "game", "--between", selector, "Wall")

    def test_by_its_root(self):
        for root in ("CharacterBody2D", "Area2D", "Marker2D", "Sprite2D"):
            self.gem(root)
            self.assertEqual(self.check("game", "Gem", status=0), ([], [1, 1, 0]), root)

    def test_by_being_instanced(self):
        self.gem()
        self.scene("m", WALL, node("Prize", "gem", FAR), uses=["gem"])
        self.assertEqual(self.check("game", "Gem", status=0), ([], [2, 2, 0]))

    def test_by_its_whole_file_name(self):
        self.gem()
        run = ("scene", "game/gem.tscn", "--optional=a", "--rules=rules.json")
        for name, status in (("gem.tscn", 0), ("gem.*", 2), ("*.tscn", 2)):
            self.write("rules.json", {"rules": [{"a": [name, "Gem"], "b": "Wall"}]})
            self.run_command(*run, status=status)

    def test_a_scene_with_a_tile_layer_is_never_a_part(self):
        self.scene("l", WALL, sprite("Hero", FAR))
        self.write("game/hill.tscn", self.read("godot/hill.tscn").replace(b'"Hill" type="Node2D"', b'"Hill" type="Area2D"'))
        self.refused(["hill.tscn", "Wall"], "scene", "game", "--between", "Hero", "Wall")

    def test_the_root_of_a_part_is_the_thing(self):
        found, counts = self.check("game/coin.tscn", "Root", "added", "--add", EVERYWHERE, status=1)
        self.assertEqual((set(pick(found, "thing")), counts), ({"."}, [1, 1, 0]))
