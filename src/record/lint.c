#include "record/lint.h"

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

/* The record's place names the file. */
static void say_frame(Bytes *text, const Record *record) {
    const ReportedSprite *sprite = &frame_of(record)->sprite;
    if (sprite->frame_name && as_lint(record)->flaw != FLAW_EMPTY)
        say_between(text, "frame ", sprite->frame_name, ": ");
    else if (sprite->has_frame && as_lint(record)->flaw != FLAW_EMPTY)
        say_format(text, "frame %u: ", sprite->frame_number);
}

static void say_sentence(Bytes *text, const Record *record) {
    static const char *const FAULTS[FLAW_COUNT] = {
        "no pixel is solid, so it hits nothing", " too faint to see, far from the art, within ",
        " apart from the rest of the art, within ", " of the art in another cell, within "};
    Flaw flaw = as_lint(record)->flaw;
    say_frame(text, record);
    if (flaw != FLAW_EMPTY)
        say_count(text, count_of(record), "pixel");
    say(text, FAULTS[flaw]);
    if (flaw != FLAW_EMPTY)
        say_rect(text, spritehit_bounds(&as_lint(record)->pixels));
}

static void identify(Identity *identity, const Record *record) {
    say_frame(&identity->text, record);
    say_rect(&identity->text, spritehit_bounds(&as_lint(record)->pixels));
    identity->measures[MEASURE_PIXELS] = (double)count_of(record);
}

static Panel depict(const Record *record, int w, int h) {
    const SpritehitSprite *pixels = &as_lint(record)->pixels;
    Panel panel = frame_depict(frame_of(record), 0, w, h);
    panel_paint_sprite(&panel, pixels, MARK_COLOUR, INK_MARKED);
    panel_point_out(&panel, spritehit_bounds(pixels), MARK_COLOUR, false);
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
    .identify = identify,
    .say_caption = frame_say_caption,
    .depict = depict,
};
