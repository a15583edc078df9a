"""What people type first: folders, origins in pixels, slices as frames, wrong spellings, and help."""

import ase
import pngs
from harness import Case, pick


def bar(length):
    return pngs.encode([[(0, 0, 0, 255)] * length])


class Folders(Case):
    def setUp(self):
        super().setUp()
        for number in (10, 2, 1):
            self.write(f"attack/hit_{number}.png", bar(number))
        self.write("attack/notes.txt", "not a frame")
        self.write("attack/below/hit_0.png", bar(99))

    def test_its_images_are_frames_in_natural_order(self):
        self.assertEqual(pick(self.records("attack", "rect:99x1", status=1), "a_frame", "pixels"),
                         [("hit_1.png", 1), ("hit_2.png", 2), ("hit_10.png", 10)])

    def test_frames_are_chosen_and_placed(self):
        self.assertEqual(pick(self.records("attack/#hit_1*@5,0", "rect:1x1@9,0", status=1), "a_frame"), ["hit_10.png"])
        self.run_command("attack#hit_2", "rect:1x1@2,0", status=0)

    def test_reach_takes_a_folder_and_info_keeps_to_files(self):
        self.assertEqual(len(self.records("reach", "attack/", "rect:1x1", status=0)), 3)
        self.assertIn("attack/below/hit_0.png", pick(self.records("info", "attack", status=0), "source"))

    def test_a_damaged_frame_is_named(self):
        self.write("attack/hit_3.png", "no image")
        self.refused("hit_3.png", "attack", "rect:1x1")

    def test_a_pass_under_hit_names_what_each_sprite_hit(self):
        said = self.run_command("attack/hit_1.png", "attack/hit_2.png", "attack/hit_10.png", "--expect=hit", status=0).stdout
        self.assertRegex(said, r"hit  attack/hit_1.png hits attack/hit_\d+.png")
        self.assertEqual(said.count(" hits "), 3)


class Origins(Case):
    def test_pixels(self):
        self.assert_same_pixels("rect:16x8@4,4,origin=8px:2px", "rect:16x8@-4,2")
        self.assert_same_pixels("ship.png@0,0,size=56x56,origin=14px:28px,rotate=90",
                                "ship.png@0,0,size=56x56,origin=0.25:0.5,rotate=90")

    def test_fractions_that_were_meant_as_pixels(self):
        self.refused("origin=8px:8px", "rect:16x16@4,4,origin=8:8", "rect:2x2")
        self.run_command("rect:16x16@4,4,origin=2:-1", "rect:2x2", status=0)

    def test_a_stored_batch_still_opens_and_is_told(self):
        done = self.run_command("batch", self.write("rows.txt", "rect:2x2@16,16,origin=8:8 rect:1x1\n"), status=1)
        self.assertIn("origin=8px:8px", done.stderr)


class Slices(Case):
    def test_the_art_within_each_slice_is_a_frame(self):
        self.write("a.ase", ase.encode(8, 8, [ase.layer("art"), ase.cel(0, 2, 2, 4, 4),
                                            ase.slice_of("arm", (0, 0, 0, 3, 4)), ase.slice_of("leg", (0, 4, 4, 4, 4))]))
        self.assertEqual(pick(self.records("a.ase#slice:*", "rect:9x9", status=1), "a_frame", "pixels"), [("arm", 2), ("leg", 4)])
        self.assert_same_pixels("a.ase#slice:arm@10,10", "rect:1x2@12,12")
        self.refused("'leg'", "a.ase#slice:lag", "rect:1x1")


class Spellings(Case):
    def test_each_gets_the_one_that_works(self):
        for typed, answer in (("ship.png 0 0 rock.png 10 10", "spritehit ship.png@0,0 rock.png@10,10"),
                              ("reach ship.png 1,2 rock.png", "spritehit reach ship.png@1,2 rock.png"),
                              ("ship.png rock.png --x 10", "ship.png@10,20"),
                              ("ship.png rock.png --at 3,4", "ship.png@10,20"),
                              ("ship.png rock.png --rotate 45", "@0,0,rotate=45"),
                              ("ship.png rock.png --angle=45", "@0,0,rotate=45"),
                              ("ship.png:3,4 rock.png", "ship.png@X,Y"),
                              ("walk.png@0,0,frame=3 rock.png", "run.png#5@0,0"),
                              ("ship.png 24x24", "rect:24x24"),
                              ("chek", "'spritehit check'"),
                              ("ship.png rock.png -o out.png", "--picture")):
            with self.subTest(typed):
                self.changes_nothing(answer, *typed.split())

    def test_the_first_help_is_short_and_each_command_has_its_own(self):
        first = self.run_command("help", status=0).stdout
        self.assertEqual(first, self.run_command("--help", status=0).stdout)
        self.assertLess(first.count("\n"), 40)
        for topic, own, foreign in (("init", "--walls", "--between"), ("lint", "--ignore", "--steps"), ("sprites", "--first", "--walls")):
            text = self.run_command("help", topic, status=0).stdout
            self.assertIn(own, text)
            self.assertNotIn(foreign, text)
