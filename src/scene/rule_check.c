#include "scene/rule_check.h"

#include "base/system.h"
#include "run/pair.h"

#include <math.h>

static bool has_counterpart(const SpriteSet *others, uint32_t sprite) {
    return others->sprites.count > sprite_set_has(others, sprite);
}

static bool is_plural(const LoadedScene *world, uint32_t sprite) {
    const FrameSet *frames = world_entry(world, sprite)->loaded.frames;
    return frames && frames->choice.plural;
}

static uint32_t frames_of(const LoadedScene *world, uint32_t sprite) {
    return loaded_frame_count(&world_entry(world, sprite)->loaded);
}

static bool verify_side(RuleCheck *check, LoadedScene *world, const SpriteSet *side,
                        const SpriteSet *others, Error *error) {
    const Question *question = check->question;
    bool by_shape =
        question->query.method == SPRITEHIT_BY_SHAPE && question->expect != EXPECT_INSIDE;
    uint32_t *prepared_mark = &check->prepared_marks[side == &check->b];
    if (*prepared_mark == side->mark && !by_shape)
        return true;
    *prepared_mark = side->mark;
    for (size_t i = 0; i < side->sprites.count; i++) {
        uint32_t sprite = side->sprites.items[i];
        if (!world_prepare(world, sprite, error))
            return false;
        if (by_shape && !world_entry(world, sprite)->is_shape && has_counterpart(others, sprite))
            return world_refuse(world, sprite, SPRITEHIT_NOT_A_SHAPE, error);
    }
    return true;
}

/* Holds every sprite of `others` that has several frames to the first such one of `side`. */
static bool verify_lockstep(const LoadedScene *world, const SpriteSet *side,
                            const SpriteSet *others, Error *error) {
    size_t at = 0;
    while (at < side->sprites.count && !is_plural(world, side->sprites.items[at]))
        at++;
    for (size_t i = 0; at < side->sprites.count && i < others->sprites.count; i++) {
        uint32_t one = side->sprites.items[at];
        uint32_t other = others->sprites.items[i];
        if (is_plural(world, other) && frames_of(world, one) != frames_of(world, other)) {
            error_set(error,
                      "--lockstep needs equal counts, but %.400s has %u frames and %.400s %u",
                      world_entry(world, one)->loaded.spec->label, frames_of(world, one),
                      world_entry(world, other)->loaded.spec->label, frames_of(world, other));
            return world_fail_at(world, one, error);
        }
    }
    return true;
}

bool rule_check_verify(RuleCheck *check, LoadedScene *world, Error *error) {
    return verify_side(check, world, &check->a, &check->b, error) &&
           verify_side(check, world, &check->b, &check->a, error) &&
           (!world->run->cache.settings.lockstep ||
            (verify_lockstep(world, &check->a, &check->b, error) &&
             verify_lockstep(world, &check->b, &check->a, error)));
}

typedef struct Search {
    RuleCheck *check;
    LoadedScene *world;
    Findings *findings;
    FrameRef a;
    SpritehitMover mover; /* of `a` */
    bool found, unanswered;
    Indices near;
} Search;

static void fetch_envelope(void *context, uint32_t index, SpritehitMover *mover) {
    const Search *search = context;
    world_place_envelope(search->world, search->check->b.sprites.items[index], mover);
}

static void search_round(Search *search, const SpritehitMover *mover, double clearance,
                         SpritehitVisit *visit) {
    search->check->visit++;
    search->found = false;
    spritehit_broad_phase_search(search->check->tree, mover, clearance, visit, search);
}

/* False for the sprite itself, and for one that this search has met before. */
static bool meet(Search *search, uint32_t index, uint32_t *sprite) {
    *sprite = search->check->b.sprites.items[index];
    bool is_new = search->check->seen[index] != search->check->visit;
    search->check->seen[index] = search->check->visit;
    return is_new && *sprite != search->a.sprite;
}

static bool visit_any(void *context, uint32_t index) {
    Search *search = context;
    search->found = meet(search, index, &(uint32_t){0});
    return !search->found;
}

/* The frames of `b` that the present frame of `a` is checked against. */
static void partner_frames(const Search *search, uint32_t b, uint32_t *first, uint32_t *end) {
    const LoadedScene *world = search->world;
    bool in_step = world->run->cache.settings.lockstep && is_plural(world, search->a.sprite) &&
                   is_plural(world, b);
    *first = in_step ? search->a.frame : 0;
    *end = in_step ? *first + 1 : frames_of(world, b);
}

/* Whether they collide; under `inside`, whether a is. */
static bool meets(Search *search, FrameRef b, double *contact) {
    if (loaded_is_blank(&world_entry(search->world, b.sprite)->loaded, b.frame))
        return false;
    SpritehitMover mover;
    world_place(search->world, b, &mover);
    const Question *question = search->check->question;
    SpritehitEncounter encounter;
    encounter.contact = 0;
    SpritehitStatus status = pair_verdict(
        search->world->run, &(PairQuery){&search->mover, &mover, question, search->world->steps},
        &encounter);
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
    FrameRef b;
    uint32_t end;
    if (!meet(search, index, &b.sprite))
        return true;
    for (partner_frames(search, b.sprite, &b.frame, &end); !search->found && b.frame < end;
         b.frame++)
        search->found = meets(search, b, &(double){0});
    return !search->found;
}

/* Once a failure has settled the exit status, only an error could change it. */
static bool is_settled(const Search *search) {
    const LoadedScene *world = search->world;
    double widest = world->longest_side + 2 * search->check->question->query.clearance + 4;
    return world->run->settings.status_only && world->run->totals.failed && world->steps < 0 &&
           widest * widest <= SPRITEHIT_MAX_MEASURED;
}

static bool goes_on(const Search *search) {
    return findings_wanted(search->findings, search->check->question->expect) &&
           !is_settled(search);
}

static void find_misses(Search *search) {
    const RuleCheck *check = search->check;
    const Indices *others = &check->b.sprites;
    bool has_b = has_counterpart(&check->b, search->a.sprite);
    if (!has_b && check->rule->optional)
        return;
    FrameRef b = {has_b ? others->items[others->items[0] == search->a.sprite] : 0, 0};
    for (; search->a.frame < frames_of(search->world, search->a.sprite) && goes_on(search);
         search->a.frame++) {
        world_place(search->world, search->a, &search->mover);
        search->unanswered = search->found = false;
        if (!spritehit_is_empty(&search->mover.sprite))
            search_round(search, &search->mover, check->question->query.clearance, visit_until_met);
        if (search->found || search->unanswered)
            continue;
        if (has_b)
            partner_frames(search, b.sprite, &b.frame, &(uint32_t){0});
        findings_add(search->findings,
                     (Finding){check->rule, check->question, search->a, b, true, has_b, 0, 0});
    }
}

/* When both sides select both sprites, the pair is the earlier one's. */
static bool visit_to_gather(void *context, uint32_t index) {
    Search *search = context;
    const RuleCheck *check = search->check;
    uint32_t a = search->a.sprite;
    uint32_t b;
    if (meet(search, index, &b) && !world_entry(search->world, b)->empty &&
        !(b < a && sprite_set_has(&check->a, b) && sprite_set_has(&check->b, a)))
        LIST_ADD(&search->near, b);
    return true;
}

static void find_collisions_with(Search *search, uint32_t sprite) {
    const RuleCheck *check = search->check;
    FrameRef b = {sprite, 0};
    uint32_t end;
    double contact;
    for (partner_frames(search, sprite, &b.frame, &end); b.frame < end && goes_on(search);
         b.frame++)
        if (meets(search, b, &contact))
            findings_add(search->findings, (Finding){check->rule, check->question, search->a, b,
                                                     false, true, contact, 0});
}

static void find_collisions(Search *search, const SpritehitMover *envelope) {
    LoadedScene *world = search->world;
    if (world_entry(world, search->a.sprite)->empty ||
        findings_too_late(search->findings, envelope->motion.start, search->a.sprite))
        return;
    uint64_t start = system_nanoseconds();
    search->near.count = 0;
    search_round(search, envelope, search->check->question->query.clearance, visit_to_gather);
    indices_sort(&search->near);
    world->run->totals.check_ns += system_nanoseconds() - start;
    for (; search->near.count && search->a.frame < frames_of(world, search->a.sprite);
         search->a.frame++) {
        world_place(world, search->a, &search->mover);
        for (size_t i = 0; i < search->near.count && !spritehit_is_empty(&search->mover.sprite);
             i++)
            find_collisions_with(search, search->near.items[i]);
    }
}

static void build_broad_phase(Search *search) {
    RuleCheck *check = search->check;
    LoadedScene *world = search->world;
    uint32_t count = (uint32_t)check->b.sprites.count;
    uint64_t start = system_nanoseconds();
    spritehit_broad_phase_free(check->tree);
    free(check->seen);
    check->seen = must_allocate_zeros(count, sizeof *check->seen);
    check->tree = spritehit_broad_phase_new(count, world->steps < 0 ? 0 : world->steps,
                                            fetch_envelope, search);
    if (!check->tree)
        out_of_memory();
    check->tree_mark = check->b.mark;
    world->run->totals.check_ns += system_nanoseconds() - start;
}

bool rule_check_check(RuleCheck *check, Findings *findings) {
    bool compared = false;
    LoadedScene *world = findings->world;
    Search search = {.check = check, .world = world, .findings = findings};
    if (check->tree_mark != check->b.mark && check->a.sprites.count)
        build_broad_phase(&search);
    Expect expect = check->question->expect;
    for (size_t i = 0; i < check->a.sprites.count && (!compared || goes_on(&search)); i++) {
        search.a = (FrameRef){check->a.sprites.items[i], 0};
        SpritehitMover envelope;
        world_place_envelope(world, search.a.sprite, &envelope);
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

void rule_check_free(RuleCheck *check) {
    sprite_set_free(&check->a);
    sprite_set_free(&check->b);
    spritehit_broad_phase_free(check->tree);
    free(check->seen);
}
