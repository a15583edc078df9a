"""The schemas and the readers take the same scenes and project files."""

import importlib.util
import json

from harness import ROOT, Case, needs

SCHEMA = json.loads((ROOT / "data/scene.schema.json").read_text())
PROJECT_SCHEMA = json.loads((ROOT / "data/project.schema.json").read_text())
PARTS = {"scene": SCHEMA, **{name: SCHEMA["definitions"][name] for name in ("sprite", "rule")}}
VALUES = [None, True, -1, 0, 1, 2.5, 255, "x", "center", "hit", "box", "ff00ff", "0", [], ["x"], ["*"],
          "enclosed", [1, 1], [-1, 1], [1.5, 1], [1, 1, 1], [1, 1, 1, 1], [1, 0, 0, 1, 0, 0],
          [[0, 1, 1]], [[0, 0], [9, 0], [0, 9]], {}]
# What only the files, or the other sprites, can tell.
BEYOND_THE_SCHEMA = ("own files", "no slice", "no such file", "no frame", "selects nothing", "no pair", "motion needs",
                     "no whole", "not one of the selectors of b")


@needs(importlib.util.find_spec("jsonschema"), "the jsonschema module")
class Schema(Case):
    def scene_with(self, part, key, value):
        scene = {"steps": 1, "sprites": [{"image": "wall.png"}, "rect:1x1"],
                 "rules": [{"a": "*", "b": "*"}]}
        owner = scene if part == "scene" else scene[part + "s"][0]
        if key in ("rect", "circle", "ellipse", "capsule", "polygon", "polyline"):
            del owner["image"]
        if key in ("margin", "spacing"):
            owner["grid"] = [8, 8]
        if key == "at":
            owner["as"] = "rect:1x1"
        if key in ("from", "platforms", "hazards", "jump", "climbs"):
            owner.update({"expect": "reachable", "as": "rect:1x1", "jump": {"height": 1, "distance": 1}})
        owner[key] = value
        return scene

    def test_they_know_the_same_keys(self):
        for part, schema in PARTS.items():
            name = self.write("scene.json", self.scene_with(part, "odd", 0))
            valid = self.records("scene", name, status=2)[0]["message"].split("valid: ")[1]
            self.assertEqual(set(valid.split(", ")), set(schema["properties"]))

    def test_they_take_the_same_values(self):
        import jsonschema
        validator = jsonschema.Draft7Validator(SCHEMA)
        validator.check_schema(SCHEMA)
        scenes = {self.write(f"{part}-{key}-{i}.json", scene): scene
                  for part, schema in PARTS.items() for key in schema["properties"]
                  if key != "$schema" for i, value in enumerate(VALUES)
                  for scene in [self.scene_with(part, key, value)]}
        errors = {record["file"]: record["message"] for record in self.records("scene", *scenes, status=2)
                  if record["type"] == "error"}
        disputed = [(name, errors.get(name)) for name, scene in scenes.items()
                    if validator.is_valid(scene) == (name in errors)
                    and not any(words in errors.get(name, "") for words in BEYOND_THE_SCHEMA)]
        self.assertEqual(disputed, [])
        for name in ("yard.json", "dodge.json"):
            validator.validate(json.loads(self.read(name)))


@needs(importlib.util.find_spec("jsonschema"), "the jsonschema module")
class ProjectSchema(Case):
    RULE = {"a": "door", "b": "walls"}

    def setUp(self):
        import jsonschema
        super().setUp()
        jsonschema.Draft7Validator.check_schema(PROJECT_SCHEMA)
        resolver = jsonschema.RefResolver("file:///project.schema.json", PROJECT_SCHEMA,
                                          {"file:///scene.schema.json": SCHEMA})
        self.validator = jsonschema.Draft7Validator(PROJECT_SCHEMA, resolver=resolver)

    def errors_in(self, changes):
        """What the reader says of a project with these keys, and whether the schema takes it."""
        project = {"levels": ["maps"], "rules": [self.RULE], **changes}
        records = self.records("check", self.write("tower/project.json", project), status=(0, 1, 2))
        errors = [record["message"] for record in records if record["type"] == "error"]
        return errors, self.validator.is_valid(project)

    def test_it_takes_what_init_writes(self):
        for game in ("tower", "keep", "maps", "ldtk", "godot"):
            with self.subTest(game):
                self.run_command("init", game, "--force", "--exclude", "draft-*", "--search", ".", status=0)
                self.validator.validate(json.loads(self.read(f"{game}/spritehit.json")))

    def test_they_know_the_same_keys(self):
        (message,), is_valid = self.errors_in({"odd": 0})
        self.assertFalse(is_valid)
        self.assertEqual(set(message.split("valid: ")[1].split(", ")), set(PROJECT_SCHEMA["properties"]))

    def test_they_know_the_same_roles_and_checks(self):
        for key in ("game", "checks"):
            (message,), _ = self.errors_in({"spritehit": 2, key: {"odd": 0}})
            self.assertEqual(set(message.split("valid: ")[1].split(", ")) | {"note"}, set(PROJECT_SCHEMA["properties"][key]["properties"]))

    def test_they_take_the_same_values(self):
        values = [None, 1, 2, "", "maps", [], [""], ["maps"], [1], {}]
        cases = [{key: value} for key in ("spritehit", "levels", "search", "rules", "note") for value in values]
        cases += [{"exclude": value} for value in (1, "", "old", [], [""], ["old"])]
        cases += [{"rules": [{**self.RULE, "to": to}]} for to in (
            {}, "map", {"level": "map", "note": "Why."}, {"level": 1}, {"level": "map", "x": "x"},
            {"level": "map", "unit": "cell"}, {"level": "map", "odd": "x"},
            {"level": "map", "x": "x", "y": "y", "unit": "cell"}, {"x": "x", "y": "y", "unit": "inch"})]
        cases += [{"rules": [{**self.RULE, "note": "Why.", "as": {"rect": [2, 2], "note": "Why."}}]}]
        game = {"walls": "walls", "body": "rect:9x9"}
        second = [{"game": {**game, key: value}} for key in ("starts", "doors", "odd") for value in values]
        second += [{"game": {**game, "doors": [door]}} for door in ({"a": "door"}, {"a": "door", "to": {"level": "map"}})]
        settings = {"except": "coin", "warn": ["coin"], "for": "coin", "attached": "coin", "tolerance": 1, "clearance": 1,
                    "method": "box", "except_levels": "a*", "severity": "warning", "odd": 1}
        checks = set(PROJECT_SCHEMA["properties"]["checks"]["properties"]) - {"note"}
        second += [{"game": game, "checks": {check: {key: value}}} for check in checks for key, value in settings.items()]
        second += [{"game": game, "checks": {"leak": value}} for value in (*values, "off", "warning")]
        cases += [{"spritehit": 2, **each} for each in second] + [{"game": game}]
        for changes in cases:
            with self.subTest(changes):
                errors, is_valid = self.errors_in(changes)
                self.assertEqual(is_valid, not errors, errors)
