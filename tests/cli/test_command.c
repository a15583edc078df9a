/* The command as a shell sees it, for one pair. The other tests of it are in Python. */
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char output[8192];

/* Its stderr is in the output too. */
static int run(const char *arguments) {
    char line[512];
    snprintf(line, sizeof line, "\"$SPRITEHIT\" %s 2>&1", arguments);
    FILE *pipe = popen(line, "r");
    HOLDS(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    return WEXITSTATUS(pclose(pipe));
}

static void expect(const char *arguments, int status, const char *words) {
    if (run(arguments) != status || !strstr(output, words))
        fail_msg("spritehit %s: wanted %d and '%s', got: %s", arguments, status, words, output);
}

TEST(the_status_says_whether_it_came_out_as_expected) {
    expect("wall.png wall.png@15,62", 1, "2 pixels shared, first at 15,62");
    assert_memory_equal(output, "collide", 7);
    expect("wall.png wall.png@16,0", 0, "check ");
    assert_memory_equal(output, "clear", 5);
    assert_null(strchr(output, '\033'));
    expect("wall.png wall.png@15,62 --expect hit", 0, "as expected");
    expect("wall.png wall.png@16,0 --expect=hit", 1, "a hit was expected");
    expect("--expect any wall.png wall.png", 0, "collide");
    expect("ring.png coin.png@38,38", 0, "20x20 at 38,38");
}

TEST(json_has_the_region_the_pixels_and_the_times) {
    expect("wall.png@-3,-3 wall.png@10,60 --json", 1,
           "\"collide\":true,\"ok\":false,\"method\":\"pixel\","
           "\"region\":{\"x\":10,\"y\":60,\"w\":3,\"h\":1},\"pixels\":3,"
           "\"first\":{\"x\":10,\"y\":60},\"bounds\":{\"x\":10,\"y\":60,\"w\":3,\"h\":1},"
           "\"check_ns\":");
    expect("wall.png wall.png --json --verdict", 1, "\"pixels\":null,\"first\":null");
    expect("wall.png wall.png --json --repeat 9", 1, "\"check_min_ns\":");
}

TEST(quiet_prints_nothing_but_errors) {
    assert_int_equal(run("-q wall.png wall.png"), 1);
    assert_string_equal(output, "");
    expect("-q wall.png gone.png", 2, "gone.png");
}

TEST(thresholds_and_keys_decide_what_is_solid) {
    expect("coin.png rect:99x99 --json", 1, "\"pixels\":276");
    expect("coin.png rect:99x99 --json --threshold 254", 1, "\"pixels\":224");
    expect("coin.png@threshold=0 rect:99x99 --json --threshold 254", 1, "\"pixels\":276");
    expect("wall.png@key=a8625a rect:1x1@4,4", 0, "clear");
    expect("wall.png@key=a8625a rect:1x1@4,0", 1, "collide");
}

TEST(an_image_can_come_from_stdin) {
    expect("- -@15,0,threshold=9 <wall.png", 1, "64 pixels");
    expect("- wall.png </dev/null", 2, "empty");
}

TEST(bad_input_gets_one_line_that_names_it) {
    static const char *const CASES[][2] = {
        {"wall.png gone.png", "gone.png: no such file"},
        {"wall.png tower", "tower: this is a folder with no image"},
        {"wall.png draw.py", "draw.py: not an image"},
        {"wall.png wall.png@1,two", "'two' is not a finite number"},
        {"wall.png wall.png@1,2,rotat=3", "unknown key 'rotat'; valid: threshold"},
        {"wall.png wall.png@1,2,scale=2,scale=2", "scale: this key is given twice"},
        {"wall.png wall.png@1,2,size=-1x1", "size: a size cannot be negative"},
        {"wall.png wall.png@1,2,rotate=nan", "rotate"},
        {"wall.png wall.png@crop=9x9+8+0", "crop: 9x9+8+0 lies outside the 16x64 frame"},
        {"wall.png wall.png@velocity=1:0", "--steps"},
        {"wall.png wall.png --jsno", "unknown option '--jsno'; the nearest: '--json'"},
        {"wall.png wall.png --expect hti", "'hti'; valid: clear, hit, inside, any"},
        {"wall.png wall.png --threshold 255", "--threshold: 255"},
        {"wall.png wall.png --output --json", "--output needs FILE"},
        {"wall.png wall.png --between a b", "it is for 'spritehit scene'"},
        {"wall.png wall.png --method shape", "only rectangles and circles"},
        {"wall.png", "no pair"},
        {"-- --json wall.png", "--json: no such file"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        expect(CASES[i][0], 2, CASES[i][1]);
        assert_ptr_equal(strchr(output, '\n'), output + strlen(output) - 1);
    }
}

TEST(it_describes_itself) {
    expect("", 2, "Usage: spritehit");
    expect("--help", 0, "--clearance D");
    expect("--version", 0, "images: PNG");
    setenv("SPRITEHIT_KERNEL", "plain", true);
    expect("--version", 0, "kernel: plain");
    setenv("SPRITEHIT_KERNEL", "fast", true);
    expect("--version", 2, "'fast' runs here; valid: plain");
    unsetenv("SPRITEHIT_KERNEL");
}

RUN_TESTS(cmocka_unit_test(the_status_says_whether_it_came_out_as_expected),
          cmocka_unit_test(json_has_the_region_the_pixels_and_the_times),
          cmocka_unit_test(quiet_prints_nothing_but_errors),
          cmocka_unit_test(thresholds_and_keys_decide_what_is_solid),
          cmocka_unit_test(an_image_can_come_from_stdin),
          cmocka_unit_test(bad_input_gets_one_line_that_names_it),
          cmocka_unit_test(it_describes_itself))
