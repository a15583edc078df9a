#include "finding/identity.h"

#include "base/path.h"
#include "record/lint.h"
#include "record/pair.h"

#include <assert.h>

/* Editors round what they save, and may round it anew when they save again. */
static double rounded(double value) {
    return round(value * 100) / 100 + 0.0;
}

/* Says where it stands and which frame it is, in words that only a move or another frame changes.
 */
static void say_standing(Bytes *text, const ReportedSprite *sprite) {
    SpritehitSprite start;
    sprite_at(&sprite->mover, sprite->mover.motion.start, &start);
    ShExtent box = sh_world_extent(&start);
    say_between(text, "", sprite->source, " ");
    say_format(text, "%.12gx%.12g at %.12g,%.12g", rounded(box.x1 - box.x0),
               rounded(box.y1 - box.y0), rounded(box.x0), rounded(box.y0));
    if (sprite->has_frame && sprite->frame_name)
        say_between(text, " frame ", sprite->frame_name, "");
    else if (sprite->has_frame)
        say_format(text, " frame %u", sprite->frame_number);
}

static uint64_t digest_point(uint64_t digest, SpritehitVector point) {
    const uint64_t prime = 1099511628211U;
    digest = (digest + (uint64_t)llround(point.x * 100) + 1) * prime;
    return (digest + (uint64_t)llround(point.y * 100) + 1) * prime;
}

/* A number that changes with the course of the sprite's line or its motion; 0 if it has neither. */
static uint64_t path_digest(const ReportedSprite *sprite, int32_t steps) {
    enum { MOMENTS = 256 };
    const SpritehitMover *mover = &sprite->mover;
    const SpritehitFigure *figure = &mover->sprite.figure;
    SpritehitMatrix matrix = sh_world_matrix(&mover->sprite);
    uint64_t digest = 0;
    for (size_t i = 0; figure->kind == SPRITEHIT_POLYLINE && i < figure->point_count; i++)
        digest = digest_point(digest,
                              sh_transform(&matrix, sh_minus(figure->points[i], figure->corner)));
    for (int64_t moment = 0; steps >= 0 && moment <= MOMENTS; moment++)
        digest = digest_point(
            digest, spritehit_motion_offset(&mover->motion, (int32_t)(moment * steps / MOMENTS)));
    return digest;
}

static void measure_pair(double *measures, const PairRecord *pair) {
    const SpritehitResult *result = &pair->encounter.result;
    const Question *question = pair->question;
    if (question->expect == EXPECT_INSIDE) {
        measures[MEASURE_PIXELS] = (double)result->outside;
        return;
    }
    measures[MEASURE_PIXELS] = (double)result->pixels;
    measures[MEASURE_CELLS] = (double)pair->cells;
    if (question->expect == EXPECT_HIT) {
        measures[MEASURE_GAP] = pair->gap;
        return;
    }
    measures[MEASURE_SHORTFALL] = sh_most(0, question->query.clearance - pair->gap);
    if (!looks_at_pixels(result->method))
        measures[MEASURE_DEPTH] = (double)pair->overlap;
}

/* Which of two things comes first can depend on their order in the file, so they are sorted. */
static void identify_pair(Identity *identity, const PairRecord *pair) {
    const Record *record = &pair->record;
    Expect expect = pair->question->expect;
    Bytes sides[2] = {0};
    say_standing(&sides[0], record->a);
    if (pair->joins_cells)
        say_between(&sides[1], "layer ", record->b->layer, "");
    else
        say_standing(&sides[1], record->b);
    bool swapped = expect != EXPECT_INSIDE && strcmp(sides[0].items, sides[1].items) > 0;
    say_format(&identity->text, "not %s: ", EXPECT_NAMES[expect]);
    say_between(&identity->text, sides[swapped].items, " and ", sides[!swapped].items);
    free(sides[0].items);
    free(sides[1].items);
    identity->path = path_digest(record->a, pair->steps) + path_digest(record->b, pair->steps);
    measure_pair(identity->measures, pair);
}

static void identify_fault(Identity *identity, const FaultRecord *fault) {
    const Record *record = &fault->record;
    if (!record->a) {
        say(&identity->text, fault->known_by ? fault->known_by : record->kind->name);
        memcpy(identity->measures, fault->measures, sizeof identity->measures);
        return;
    }
    if (fault->why)
        say_between(&identity->text, "", fault->why, ": ");
    else
        say_between(&identity->text, "not ", fault->expect, ": ");
    say_standing(&identity->text, record->a);
    say_between(&identity->text, ", ", fault->known_by, "");
    if (fault->is_of_one_frame)
        identity->path = path_digest(record->a, fault->steps);
    memcpy(identity->measures, fault->measures, sizeof identity->measures);
}

static void identify_flaw(Identity *identity, const LintRecord *lint) {
    lint_say_frame(&identity->text, &lint->common.record);
    say_rect(&identity->text, spritehit_bounds(&lint->pixels));
    identity->measures[MEASURE_PIXELS] = (double)spritehit_mask_count(lint->pixels.figure.mask);
}

static void identify_merged(Identity *identity, const Record *record) {
    /* The first copy of a tile may move, and the tile still be what is wrong. */
    if (record->model) {
        say_between(say_anew(&identity->text), record->kind->name, " of ", record->model);
        identity->path = 0;
    }
    if (record->count > 1 && !record->model)
        identity->measures[MEASURE_CELLS] = (double)record->count;
    /* A group is known by its area, as any of its cells may be mended and leave another first. */
    if (record_is_a_group_of_cells(record)) {
        say_between(say_anew(&identity->text), record->kind->name, " of cells", "");
        *identity = (Identity){identity->text,
                               .measures = {[MEASURE_PIXELS] = identity->measures[MEASURE_PIXELS],
                                            [MEASURE_CELLS] = (double)record->count}};
    }
}

Identity identity_of(const Record *record) {
    Identity identity = {0};
    say_anew(&identity.text);
    if (record->kind == &PAIR_RECORD) {
        identify_pair(&identity, as_pair(record));
    } else if (record->kind == &LINT_RECORD) {
        identify_flaw(&identity, (const LintRecord *)record);
    } else {
        assert(as_fault(record));
        identify_fault(&identity, as_fault(record));
    }
    identify_merged(&identity, record);
    if (record_lies_in_target(record))
        say_between(&identity.text, " in ",
                    record->to_level ? record->to_level : path_base_name(record->to), "");
    for (int i = 0; i < MEASURE_COUNT; i++)
        identity.measures[i] = rounded(identity.measures[i]);
    return identity;
}
