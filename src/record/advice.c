#include "record/advice.h"

#include "record/sprite.h"

#include <inttypes.h>

bool is_a_nudge(const Record *record, const ReportedSprite *sprite, SpritehitPixel move) {
    /* Where a door leads is no thing that could be dragged, and nor is a cell. */
    if (!(move.x || move.y) || record_lies_in_target(record) || sprite->layer)
        return false;
    int64_t cell = record->cell_size ? record->cell_size : USUAL_CELL_SIZE;
    SpritehitRect own = sprite_area(&sprite->mover.sprite);
    return imaxabs(move.x) <= sh_max(cell, own.w) && imaxabs(move.y) <= sh_max(cell, own.h);
}

void say_move(Bytes *text, SpritehitPixel move) {
    if (move.y)
        say_format(text, "%s %" PRIdMAX " px", move.y < 0 ? "up" : "down", imaxabs(move.y));
    if (move.y && move.x)
        say(text, " and ");
    if (move.x)
        say_format(text, "%s %" PRIdMAX " px", move.x < 0 ? "left" : "right", imaxabs(move.x));
}

bool say_advice(Bytes *text, const Record *record, const ReportedSprite *sprite,
                SpritehitPixel move) {
    if (record->advice) {
        say_between(text, "; ", record->advice, "");
        return true;
    }
    if (!is_a_nudge(record, sprite, move))
        return false;
    say(text, "; move it ");
    say_move(text, move);
    return true;
}
