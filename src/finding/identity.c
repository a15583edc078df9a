#include "finding/identity.h"

#include "base/path.h"
#include "record/lint.h"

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

static void measure(Identity *identity) {
    const Record *record = identity->record;
    const FaultRecord *fault = as_fault(record);
    double *measures = identity->measures;
    if (record->kind == &PAIR_RECORD) {
        const PairRecord *pair = as_pair(record);
        assert(record->a && record->b);
        identity->path = path_digest(record->a, pair->steps) + path_digest(record->b, pair->steps);
        measure_pair(measures, pair);
    } else if (fault) {
        identity->path =
            record->a && fault->is_of_one_frame ? path_digest(record->a, fault->steps) : 0;
        memcpy(measures, fault->measures, sizeof identity->measures);
    } else {
        measures[MEASURE_PIXELS] =
            (double)spritehit_mask_count(((const LintRecord *)record)->pixels.figure.mask);
    }
    /* The first copy of a tile, or the first cell of a group, may be mended and leave another
     * first. */
    if (record->model || record_is_a_group_of_cells(record))
        identity->path = 0;
    for (int i = 0; i < MEASURE_COUNT; i++)
        measures[i] = record_is_a_group_of_cells(record) && i != MEASURE_PIXELS
                          ? 0
                          : to_hundredths(measures[i]);
}

static Identity begin_identity(const Record *record, Record *reported, Arena *arena) {
    const ReportedSprite *a = record->a;
    Identity identity = {record, reported, in_lower_case(arena, record->rule),
                         .thing = record->kind->name};
    if (record->model)
        identity.thing = record->model;
    else if (a)
        identity.thing = a->title ? a->title : a->thing ? a->thing : a->name;
    measure(&identity);
    return identity;
}

Identity identity_of_record(Record *record, Arena *arena) {
    Identity identity = begin_identity(record, record, arena);
    Bytes text = {0};
    say_finding_in_place(say_anew(&text), record);
    identity.what = in_lower_case(arena, text.items);
    if (!record->a)
        identity.thing = path_base_name(record->file);
    free(text.items);
    return identity;
}

static void say_kind(Bytes *text, const Finding *finding, int side) {
    const ReportedSprite *sprite = side ? finding->record.b : finding->record.a;
    say(text, sprite->layer
                  ? sprite->layer
                  : scene_kind_of(finding->site.stage->scene, finding->sides[side].thing));
    say_frame_of(text, sprite);
}

static ShExtent box_of(const ReportedSprite *sprite) {
    SpritehitSprite start;
    sprite_at(&sprite->mover, sprite->mover.motion.start, &start);
    ShExtent box = sh_world_extent(&start);
    return (ShExtent){.x0 = to_hundredths(box.x0),
                      .y0 = to_hundredths(box.y0),
                      .x1 = to_hundredths(box.x1),
                      .y1 = to_hundredths(box.y1)};
}

/* Which of two things is `a` can depend on their order in the file, so the one that lies first is
 * taken. */
static int first_side_of(const Record *record) {
    if (as_pair(record)->question->expect == EXPECT_INSIDE || record->b->layer || record->a->layer)
        return 0;
    ShExtent a = box_of(record->a);
    ShExtent b = box_of(record->b);
    return a.x0 != b.x0 ? b.x0 < a.x0 : b.y0 < a.y0;
}

static void describe_pair(Identity *identity, const Finding *finding, Bytes *text) {
    const Record *record = &finding->record;
    int first = finding->site.compares_likes ? first_side_of(record) : 0;
    say_format(text, "not %s: ", EXPECT_NAMES[finding->pair.question->expect]);
    say_kind(text, finding, first);
    say(text, " and ");
    say_kind(text, finding, !first);
    identity->box = box_of(first ? record->b : record->a);
}

static void describe_fault(Identity *identity, const Finding *finding, Bytes *text) {
    const FaultRecord *fault = &finding->fault;
    say_format(text, "%s%s: ", fault->why ? "" : "not ", fault->why ? fault->why : fault->expect);
    /* What arrives by a door is a thing that only the stage has. */
    if (record_lies_in_target(&finding->record))
        say(text, "landing");
    else
        say_kind(text, finding, 0);
    say_between(text, ", ", fault->known_by, "");
    identity->box = box_of(finding->record.a);
}

static Identity identity_of_finding(Finding *finding, Record *reported, Arena *arena) {
    const Record *record = &finding->record;
    Identity identity = begin_identity(record, reported, arena);
    Bytes text = {0};
    say_anew(&text);
    identity.has_a_box = !record->model && (record->a || record->area.w);
    if (!identity.has_a_box) {
        say_finding_in_place(&text, record);
    } else if (record->area.w) {
        say_format(&text, "%s%s", record->kind->name, record->a ? " of cells" : "");
        identity.box = sh_extent_of(record->area);
        identity.places = record->places;
    } else {
        (record->kind == &PAIR_RECORD ? describe_pair : describe_fault)(&identity, finding, &text);
    }
    identity.what = in_lower_case(arena, text.items);
    free(text.items);
    identity.site = finding->site;
    identity.surroundings = surroundings_at(&identity.site, identity_spot(&identity, identity.box));
    return identity;
}

void identities_add(Identities *identities, Finding *finding, Arena *arena) {
    for (Record *each = &finding->record; each; each = each->also)
        LIST_ADD(identities, identity_of_finding((Finding *)each, &finding->record, arena));
}

SpritehitVector identity_spot(const Identity *identity, ShExtent box) {
    if (!identity->has_a_box)
        return site_middle(&identity->site);
    if (!identity->places.count)
        return sh_extent_centre(box);
    double half = site_cell_size(&identity->site) / 2;
    return (SpritehitVector){box.x0 + half, box.y0 + half};
}
