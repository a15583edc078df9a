#include "record/outline.h"

const char *const HIT_BOX_NAMES[HIT_BOX_COUNT] = {"polygon", "hull", "rect", "circle"};

static void add_values(Values *values, const Record *record) {
    const OutlineRecord *outline = (const OutlineRecord *)record;
    add_frame_view(values, frame_of(record));
    if (outline->is_a_union)
        add_value(values, FIELD_FRAME, VALUE_NULL, false);
    add_json(values, FIELD_SHAPES, outline->json);
    add_count(values, FIELD_SOLID, (uint64_t)llround(outline->solid));
    add_real(values, FIELD_EXTRA, true, outline->extra);
}

static void say_row(Bytes *text, const Record *record) {
    const OutlineRecord *outline = (const OutlineRecord *)record;
    frame_say_subject(text, record);
    say_next_cell(text);
    if (outline->solid > 0)
        say_format(text, "%.0f%% extra", 100 * outline->extra / outline->solid);
    say_next_cell(text);
    say(text, outline->solid > 0 ? outline->typed : "empty: it has no hit box");
}

static Focus focus(const Record *record) {
    SpritehitRect box = sprite_area(&frame_of(record)->sprite.mover.sprite);
    return (Focus){.window = sh_rect_grow(box, 1 + sh_max(box.w, box.h) / 8)};
}

static void draw(Painter *painter, const Record *record) {
    const SpritehitOutline *drawn = ((const OutlineRecord *)record)->shapes;
    const ReportedSprite *sprite = &frame_of(record)->sprite;
    painter->outline(painter, sprite_area(&sprite->mover.sprite), A_COLOUR, false);
    paint_sprite(painter, &sprite->mover.sprite, &sprite->pixels, PLAIN_COLOUR);
    for (size_t i = 0, first = 0; i < drawn->count; first = drawn->ends[i++])
        painter->trace(painter, drawn->points + first, drawn->ends[i] - first, true);
}

const RecordKind OUTLINE_RECORD = {
    "outline",  FIELD_SHAPES,       only_describes,
    add_values, .say_row = say_row, .picture = {frame_say_caption, focus, .draw = draw}};
