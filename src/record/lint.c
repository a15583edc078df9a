#include "record/lint.h"

#include "core/runs.h"

const char *const FLAW_NAMES[FLAW_COUNT] = {"empty", "halo", "stray", "bleed"};

static const LintRecord *as_lint(const Record *record) {
    return (const LintRecord *)record;
}

static uint64_t count_of(const Record *record) {
    return spritehit_mask_count(as_lint(record)->pixels.figure.mask);
}

static const char *verdict(const Record *record) {
    return FLAW_NAMES[as_lint(record)->flaw];
}

static void add_values(Values *values, const Record *record) {
    add_frame_view(values, frame_of(record));
    add_word(values, FIELD_CHECK, verdict(record));
    add_count(values, FIELD_PIXELS, count_of(record));
    add_rect(values, FIELD_BOUNDS, spritehit_bounds(&as_lint(record)->pixels));
}

void lint_say_frame(Bytes *text, const Record *record) {
    const ReportedSprite *sprite = &frame_of(record)->sprite;
    if (sprite->frame_name && as_lint(record)->flaw != FLAW_EMPTY)
        say_between(text, "frame ", sprite->frame_name, ": ");
    else if (sprite->has_frame && as_lint(record)->flaw != FLAW_EMPTY)
        say_format(text, "frame %u: ", sprite->frame_number);
}

/* The places of a flaw, each holding pixels that lie near each other. */
typedef struct Spots {
    SpritehitRect items[8];
    size_t count;
} Spots;

static bool add_to_spots(Spots *spots, SpritehitRect run) {
    enum { NEAR = 8 };
    for (size_t i = 0; i < spots->count;) {
        if (sh_rect_meet(sh_rect_grow(run, NEAR), spots->items[i]).w) {
            run = sh_rect_join(run, spots->items[i]);
            spots->items[i] = spots->items[--spots->count];
        } else {
            i++;
        }
    }
    if (spots->count == COUNT_OF(spots->items))
        return false;
    spots->items[spots->count++] = run;
    return true;
}

/* Pixels that are strewn over too many places are given as one box round them all. */
static Spots spots_of(const Record *record) {
    const SpritehitSprite *pixels = &as_lint(record)->pixels;
    SpritehitRect all = spritehit_bounds(pixels);
    Spots spots = {0};
    ShRuns runs;
    bool are_few = sh_runs_find(&runs, sh_sprite(pixels), all);
    for (int64_t y = all.y; are_few && y < all.y + all.h; y++)
        for (ShRow row = sh_runs_row(&runs, y); are_few && row.run < row.end; row.run += 2)
            are_few = add_to_spots(
                &spots, (SpritehitRect){all.x + row.run[0], y, row.run[1] - row.run[0], 1});
    sh_runs_free(&runs);
    return are_few ? spots : (Spots){{all}, 1};
}

static void say_spots(Bytes *text, const Spots *spots) {
    for (size_t i = 0; i < spots->count; i++) {
        SpritehitRect spot = spots->items[i];
        say(text, i && i + 1 == spots->count ? " and " : ", ");
        if (sh_rect_area(spot) == 1) {
            say_format(text, "at %.0f,%.0f", (double)spot.x, (double)spot.y);
        } else {
            say(text, "within ");
            say_rect(text, spot);
        }
    }
}

static void say_sentence(Bytes *text, const Record *record) {
    static const struct {
        const char *noun, *what;
    } FAULTS[FLAW_COUNT] = {[FLAW_HALO] = {"pixel", " too faint to see, far from the art"},
                            [FLAW_STRAY] = {"stray pixel", ", not joined to the rest of the art"},
                            [FLAW_BLEED] = {"pixel", " of the art in another cell"}};
    Flaw flaw = as_lint(record)->flaw;
    if (flaw == FLAW_EMPTY) {
        say(text, "no pixel is solid, so it hits nothing");
        return;
    }
    lint_say_frame(text, record);
    say_count(text, count_of(record), FAULTS[flaw].noun);
    say(text, FAULTS[flaw].what);
    Spots spots = spots_of(record);
    say_spots(text, &spots);
}

static bool is_at_fault(const void *pixels, int64_t x, int64_t y) {
    return spritehit_covers(pixels, x, y);
}

static Panel depict(const Record *record, int w, int h) {
    const SpritehitSprite *pixels = &as_lint(record)->pixels;
    Panel panel = frame_depict(frame_of(record), 0, w, h);
    panel_paint_sprite(&panel, pixels, MARK_COLOUR, INK_MARKED);
    Spots spots = as_lint(record)->flaw == FLAW_EMPTY ? (Spots){0} : spots_of(record);
    for (size_t i = 0; i < spots.count; i++) {
        /* A shrunken picture's samples can miss every pixel of a small spot. */
        panel_paint(&panel, spots.items[i], is_at_fault, pixels, MARK_COLOUR, INK_MARKED);
        panel_point_out(&panel, spots.items[i], MARK_COLOUR, false);
    }
    return panel;
}

const RecordKind LINT_RECORD = {
    .name = "lint",
    .known_by = FIELD_CHECK,
    .outcome = always_fails,
    .add_values = add_values,
    .verdict = verdict,
    .say_subject = frame_say_subject,
    .say_sentence = say_sentence,
    .say_row = say_sentence,
    .picture = {frame_say_caption, .close_up = depict},
};
