/* A finding in words that hold its exact place. Stored baselines have these, so they must never
 * change. */
#include "base/path.h"
#include "finding/identity.h"
#include "record/lint.h"

void say_frame_of(Bytes *text, const ReportedSprite *sprite) {
    if (sprite->has_frame && sprite->frame_name)
        say_between(text, " frame ", sprite->frame_name, "");
    else if (sprite->has_frame)
        say_format(text, " frame %u", sprite->frame_number);
}

static void say_standing(Bytes *text, const ReportedSprite *sprite) {
    SpritehitSprite start;
    sprite_at(&sprite->mover, sprite->mover.motion.start, &start);
    ShExtent box = sh_world_extent(&start);
    say_between(text, "", sprite->source, " ");
    say_format(text, "%.12gx%.12g at %.12g,%.12g", to_hundredths(box.x1 - box.x0),
               to_hundredths(box.y1 - box.y0), to_hundredths(box.x0), to_hundredths(box.y0));
    say_frame_of(text, sprite);
}

/* Which of two things comes first can depend on their order in the file, so they are sorted. */
static void say_pair(Bytes *text, const PairRecord *pair) {
    const Record *record = &pair->record;
    Expect expect = pair->question->expect;
    Bytes sides[2] = {0};
    say_standing(&sides[0], record->a);
    if (pair->joins_cells)
        say_between(&sides[1], "layer ", record->b->layer, "");
    else
        say_standing(&sides[1], record->b);
    bool swapped = expect != EXPECT_INSIDE && strcmp(sides[0].items, sides[1].items) > 0;
    say_format(text, "not %s: ", EXPECT_NAMES[expect]);
    say_between(text, sides[swapped].items, " and ", sides[!swapped].items);
    free(sides[0].items);
    free(sides[1].items);
}

static void say_fault(Bytes *text, const FaultRecord *fault) {
    const Record *record = &fault->record;
    if (!record->a) {
        say(text, fault->known_by ? fault->known_by : record->kind->name);
        return;
    }
    if (fault->why)
        say_between(text, "", fault->why, ": ");
    else
        say_between(text, "not ", fault->expect, ": ");
    say_standing(text, record->a);
    say_between(text, ", ", fault->known_by, "");
}

void say_finding_in_place(Bytes *text, const Record *record) {
    if (record_is_a_group_of_cells(record)) {
        say_between(text, record->kind->name, " of cells", "");
    } else if (record->model) {
        say_between(text, record->kind->name, " of ", record->model);
    } else if (record->kind == &PAIR_RECORD) {
        say_pair(text, as_pair(record));
    } else if (record->kind == &LINT_RECORD) {
        lint_say_frame(text, record);
        say(text, ((const LintRecord *)record)->flaw == FLAW_SIZE
                      ? ((const LintRecord *)record)->words
                      : "");
        say_rect(text, spritehit_bounds(&((const LintRecord *)record)->pixels));
    } else {
        say_fault(text, as_fault(record));
    }
    if (record_lies_in_target(record))
        say_between(text, " in ", record->to_level ? record->to_level : path_base_name(record->to),
                    "");
}
