#include "check/matchup.h"

#include "base/system.h"
#include "check/pair.h"

#include <math.h>

static bool has_counterpart(const Troupe *others, uint32_t sprite) {
    return others->sprites.count > troupe_has(others, sprite);
}

static bool is_plural(const Stage *stage, uint32_t sprite) {
    const Reel *reel = stage_part(stage, sprite)->role.reel;
    return reel && reel->selection.plural;
}

static uint32_t frames_of(const Stage *stage, uint32_t sprite) {
    return role_frame_count(&stage_part(stage, sprite)->role);
}

static bool verify_side(Matchup *matchup, Stage *stage, const Troupe *side, const Troupe *others,
                        Error *error) {
    const Question *question = matchup->question;
    bool by_shape =
        question->query.method == SPRITEHIT_BY_SHAPE && question->expect != EXPECT_INSIDE;
    uint32_t *prepared_mark = &matchup->prepared_marks[side == &matchup->b];
    if (*prepared_mark == side->mark && !by_shape)
        return true;
    *prepared_mark = side->mark;
    for (size_t i = 0; i < side->sprites.count; i++) {
        uint32_t sprite = side->sprites.items[i];
        if (!stage_prepare(stage, sprite, error))
            return false;
        if (by_shape && !stage_part(stage, sprite)->is_shape && has_counterpart(others, sprite))
            return stage_refuse(stage, sprite, SPRITEHIT_NOT_A_SHAPE, error);
    }
    return true;
}

/* Holds every sprite of `others` that has several frames to the first such one of `side`. */
static bool verify_lockstep(const Stage *stage, const Troupe *side, const Troupe *others,
                            Error *error) {
    size_t at = 0;
    while (at < side->sprites.count && !is_plural(stage, side->sprites.items[at]))
        at++;
    for (size_t i = 0; at < side->sprites.count && i < others->sprites.count; i++) {
        uint32_t one = side->sprites.items[at];
        uint32_t other = others->sprites.items[i];
        if (is_plural(stage, other) && frames_of(stage, one) != frames_of(stage, other)) {
            error_set(error,
                      "--lockstep needs equal counts, but %.400s has %u frames and %.400s %u",
                      stage_part(stage, one)->role.spec->label, frames_of(stage, one),
                      stage_part(stage, other)->role.spec->label, frames_of(stage, other));
            return stage_fail_at(stage, one, error);
        }
    }
    return true;
}

bool matchup_verify(Matchup *matchup, Stage *stage, Error *error) {
    return verify_side(matchup, stage, &matchup->a, &matchup->b, error) &&
           verify_side(matchup, stage, &matchup->b, &matchup->a, error) &&
           (!stage->run->cache.settings.lockstep ||
            (verify_lockstep(stage, &matchup->a, &matchup->b, error) &&
             verify_lockstep(stage, &matchup->b, &matchup->a, error)));
}

typedef struct Search {
    Matchup *matchup;
    Stage *stage;
    Findings *findings;
    Actor a;
    SpritehitMover mover; /* of `a` */
    bool found, unanswered;
    Indices near;
} Search;

static void fetch_envelope(void *context, uint32_t index, SpritehitMover *mover) {
    const Search *search = context;
    stage_place_envelope(search->stage, search->matchup->b.sprites.items[index], mover);
}

static void search_round(Search *search, const SpritehitMover *mover, double clearance,
                         SpritehitVisit *visit) {
    search->matchup->visit++;
    search->found = false;
    spritehit_broad_phase_search(search->matchup->tree, mover, clearance, visit, search);
}

/* False for the sprite itself, and for one that this search has met before. */
static bool meet(Search *search, uint32_t index, uint32_t *sprite) {
    *sprite = search->matchup->b.sprites.items[index];
    bool is_new = search->matchup->seen[index] != search->matchup->visit;
    search->matchup->seen[index] = search->matchup->visit;
    return is_new && *sprite != search->a.sprite;
}

static bool visit_any(void *context, uint32_t index) {
    Search *search = context;
    search->found = meet(search, index, &(uint32_t){0});
    return !search->found;
}

/* The frames of `b` that the present frame of `a` is checked against. */
static void partner_frames(const Search *search, uint32_t b, uint32_t *first, uint32_t *end) {
    const Stage *stage = search->stage;
    bool in_step = stage->run->cache.settings.lockstep && is_plural(stage, search->a.sprite) &&
                   is_plural(stage, b);
    *first = in_step ? search->a.position : 0;
    *end = in_step ? *first + 1 : frames_of(stage, b);
}

/* Whether they collide; under `inside`, whether a is. */
static bool glance(Search *search, Actor b, double *contact) {
    if (role_is_blank(&stage_part(search->stage, b.sprite)->role, b.position))
        return false;
    SpritehitMover mover;
    stage_place(search->stage, b, &mover);
    const Question *question = search->matchup->question;
    SpritehitEncounter encounter;
    encounter.contact = 0;
    SpritehitStatus status =
        pair_glance(search->stage->run,
                    &(Trial){&search->mover, &mover, question, search->stage->steps}, &encounter);
    if (status) {
        findings_add_error(search->findings, search->a, b, status);
        search->unanswered = true;
        return false;
    }
    *contact = encounter.contact;
    return question->expect == EXPECT_INSIDE ? encounter.result.inside : encounter.result.collide;
}

static bool visit_until_met(void *context, uint32_t index) {
    Search *search = context;
    Actor b;
    uint32_t end;
    if (!meet(search, index, &b.sprite))
        return true;
    for (partner_frames(search, b.sprite, &b.position, &end); !search->found && b.position < end;
         b.position++)
        search->found = glance(search, b, &(double){0});
    return !search->found;
}

/* Once a failure has settled the exit status, only an error could change it. */
static bool is_settled(const Search *search) {
    const Stage *stage = search->stage;
    double widest = stage->longest_side + 2 * search->matchup->question->query.clearance + 4;
    return stage->run->settings.status_only && stage->run->totals.failed && stage->steps < 0 &&
           widest * widest <= SPRITEHIT_MAX_MEASURED;
}

static bool goes_on(const Search *search) {
    return findings_wanted(search->findings, search->matchup->question->expect) &&
           !is_settled(search);
}

static void find_misses(Search *search) {
    const Matchup *matchup = search->matchup;
    const Indices *others = &matchup->b.sprites;
    bool has_b = has_counterpart(&matchup->b, search->a.sprite);
    if (!has_b && matchup->rule->optional)
        return;
    Actor b = {has_b ? others->items[others->items[0] == search->a.sprite] : 0, 0};
    for (; search->a.position < frames_of(search->stage, search->a.sprite) && goes_on(search);
         search->a.position++) {
        stage_place(search->stage, search->a, &search->mover);
        search->unanswered = search->found = false;
        if (!search->mover.sprite.empty)
            search_round(search, &search->mover, matchup->question->query.clearance,
                         visit_until_met);
        if (search->found || search->unanswered)
            continue;
        if (has_b)
            partner_frames(search, b.sprite, &b.position, &(uint32_t){0});
        findings_add(search->findings,
                     (Finding){matchup->rule, matchup->question, search->a, b, true, has_b, 0, 0});
    }
}

/* When both sides select both sprites, the pair is the earlier one's. */
static bool visit_to_gather(void *context, uint32_t index) {
    Search *search = context;
    const Matchup *matchup = search->matchup;
    uint32_t a = search->a.sprite;
    uint32_t b;
    if (meet(search, index, &b) && !stage_part(search->stage, b)->empty &&
        !(b < a && troupe_has(&matchup->a, b) && troupe_has(&matchup->b, a)))
        LIST_ADD(&search->near, b);
    return true;
}

static void find_collisions_with(Search *search, uint32_t sprite) {
    const Matchup *matchup = search->matchup;
    Actor b = {sprite, 0};
    uint32_t end;
    double contact;
    for (partner_frames(search, sprite, &b.position, &end); b.position < end && goes_on(search);
         b.position++)
        if (glance(search, b, &contact))
            findings_add(search->findings, (Finding){matchup->rule, matchup->question, search->a, b,
                                                     false, true, contact, 0});
}

static void find_collisions(Search *search, const SpritehitMover *envelope) {
    Stage *stage = search->stage;
    if (stage_part(stage, search->a.sprite)->empty ||
        findings_too_late(search->findings, envelope->motion.start, search->a.sprite))
        return;
    uint64_t start = system_nanoseconds();
    search->near.count = 0;
    search_round(search, envelope, search->matchup->question->query.clearance, visit_to_gather);
    indices_sort(&search->near);
    stage->run->totals.check_ns += system_nanoseconds() - start;
    for (; search->near.count && search->a.position < frames_of(stage, search->a.sprite);
         search->a.position++) {
        stage_place(stage, search->a, &search->mover);
        for (size_t i = 0; i < search->near.count && !search->mover.sprite.empty; i++)
            find_collisions_with(search, search->near.items[i]);
    }
}

static void plant_tree(Search *search) {
    Matchup *matchup = search->matchup;
    Stage *stage = search->stage;
    uint32_t count = (uint32_t)matchup->b.sprites.count;
    uint64_t start = system_nanoseconds();
    spritehit_broad_phase_free(matchup->tree);
    free(matchup->seen);
    matchup->seen = must_allocate_zeros(count, sizeof *matchup->seen);
    matchup->tree = spritehit_broad_phase_new(count, stage->steps < 0 ? 0 : stage->steps,
                                              fetch_envelope, search);
    if (!matchup->tree)
        out_of_memory();
    matchup->tree_mark = matchup->b.mark;
    stage->run->totals.check_ns += system_nanoseconds() - start;
}

bool matchup_check(Matchup *matchup, Findings *findings) {
    bool compared = false;
    Stage *stage = findings->stage;
    Search search = {.matchup = matchup, .stage = stage, .findings = findings};
    if (matchup->tree_mark != matchup->b.mark && matchup->a.sprites.count)
        plant_tree(&search);
    Expect expect = matchup->question->expect;
    for (size_t i = 0; i < matchup->a.sprites.count && (!compared || goes_on(&search)); i++) {
        search.a = (Actor){matchup->a.sprites.items[i], 0};
        SpritehitMover envelope;
        stage_place_envelope(stage, search.a.sprite, &envelope);
        if (!compared) {
            search_round(&search, &envelope, INFINITY, visit_any);
            compared = search.found;
        }
        if (expect == EXPECT_HIT || expect == EXPECT_INSIDE)
            find_misses(&search);
        else
            find_collisions(&search, &envelope);
    }
    free(search.near.items);
    return compared;
}

void matchup_free(Matchup *matchup) {
    troupe_free(&matchup->a);
    troupe_free(&matchup->b);
    spritehit_broad_phase_free(matchup->tree);
    free(matchup->seen);
}
