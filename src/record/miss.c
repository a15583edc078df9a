#include "record/pair.h"

static Outcome outcome(const Record *record) {
    (void)record;
    return OUTCOME_FAILED;
}

static const char *verdict(const Record *record) {
    (void)record;
    return "miss";
}

static void add_values(Values *values, const Record *record) {
    pair_add_question(values, as_pair(record));
}

static void say_subject(Bytes *text, const Record *record) {
    say_sprite(text, as_pair(record)->a, record->line);
}

static void say_why(Bytes *text, const Record *record) {
    say(text, as_pair(record)->question->expect == EXPECT_INSIDE
                  ? "is inside none of its counterparts"
                  : "hits none of its counterparts");
}

static void say_sentence(Bytes *text, const Record *record) {
    say_subject(text, record);
    say(text, " ");
    say_why(text, record);
}

static void say_row(Bytes *text, const Record *record) {
    say_subject(text, record);
    say_next_cell(text);
    say_next_cell(text);
    say_why(text, record);
    say_next_cell(text);
    say_between(text, "rule: ", record->rule, "");
}

static void say_caption(Bytes *text, const Record *record) {
    say_sprite_briefly(text, as_pair(record)->a);
}

static void mark(Panel *panel, double time, const Record *record) {
    SpritehitSprite sprite;
    if (!sprite_at(&as_pair(record)->a->mover, time, &sprite))
        return;
    SpritehitRect bounds = spritehit_bounds(&sprite);
    panel_point_out(panel, bounds.w ? bounds : sprite.box, MARK_COLOUR, true);
}

const RecordKind MISS_RECORD = {
    .name = "miss",
    .telltale = FIELD_EXPECT,
    .outcome = outcome,
    .add_values = add_values,
    .verdict = verdict,
    .say_subject = say_subject,
    .say_sentence = say_sentence,
    .say_row = say_row,
    .say_caption = say_caption,
    .depict = pair_depict,
    .mark = mark,
};
