/* `escapable`: from wherever the body gets to and stands, it can go on to a thing of `a`,
 * or die. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"
#include "rule/walk/leaps.h"

/* The places at which the body stands in one trap. */
typedef struct Trap {
    LIST(SpritehitRect) places;
    SpritehitRect box;
    uint32_t ledge;
    bool leads_to_another;
} Trap;

typedef struct Traps {
    const Leaps *leaps;
    const ShTour *tour;
    int64_t *of_ledge;
    Trap *items;
    uint32_t count;
} Traps;

static SpritehitStatus find_ends(const RuleCheck *check, const Walk *walk, ShArea *ends) {
    ShArea on_a = {0};
    SpritehitStatus status = walk_contacts(walk, check->stage, check->a, &on_a);
    if (!status)
        status = walk_touches_of(&on_a, ends);
    sh_area_free(&on_a);
    return status;
}

static SpritehitStatus number_traps(Traps *traps, const ShArea *ends, Arena *arena) {
    traps->of_ledge = ARENA_NEW(arena, int64_t, traps->tour->course->ledges.count);
    return sh_tour_find_traps(traps->tour, ends, traps->of_ledge, &traps->count);
}

static void add_standing(void *context, uint32_t span, SpritehitRect places) {
    Traps *traps = context;
    uint32_t ledge = traps->leaps->course.ledges.of_span[span];
    if (traps->of_ledge[ledge] == SH_NO_TRAP)
        return;
    Trap *trap = &traps->items[traps->of_ledge[ledge]];
    LIST_ADD(&trap->places, places);
    trap->box = sh_rect_join(trap->box, places);
    trap->ledge = ledge;
}

static void describe_traps(Traps *traps, Arena *arena) {
    const Leaps *leaps = traps->leaps;
    traps->items = ARENA_NEW(arena, Trap, traps->count);
    sh_area_visit_shared(&leaps->course.ledges.area, &leaps->standing, add_standing, traps);
    for (uint32_t ledge = 0; ledge < leaps->course.ledges.count; ledge++) {
        const ShLeg *leg = &traps->tour->legs[ledge];
        for (size_t i = 0; traps->of_ledge[ledge] != SH_NO_TRAP && i < leg->landing_count; i++) {
            int64_t next = traps->of_ledge[leg->landings[i]];
            traps->items[traps->of_ledge[ledge]].leads_to_another |=
                next != traps->of_ledge[ledge] && traps->items[next].places.count;
        }
    }
}

static int in_reading_order(const void *first, const void *second) {
    SpritehitRect a = ((const Trap *)first)->box;
    SpritehitRect b = ((const Trap *)second)->box;
    return a.y != b.y ? ORDER(a.y, b.y) : ORDER(a.x, b.x);
}

static void report(const RuleCheck *check, Walk *walk, const Trap *trap, bool is_in_doubt) {
    SpritehitRect *places = ARENA_NEW(&check->stage->arena, SpritehitRect, trap->places.count);
    for (size_t i = 0; i < trap->places.count; i++)
        places[i] = sh_swept_rect(trap->places.items[i],
                                  (SpritehitRect){walk->body_box.x, walk->body_box.y, 1, 1});
    report_places(
        check, walk, trap->box,
        (FaultRecord){{&TRAP_RECORD, .severity = is_in_doubt ? SEVERITY_WARNING : SEVERITY_NONE},
                      .words = "is a trap: the body gets in, and can neither go on nor die",
                      .record.places = {places, trap->places.count},
                      .record.backdrop.sketch = walk_sketch(check->stage, walk, NULL)});
}

static bool gets_to_an_end(const ShTour *tour, const ShArea *ends) {
    for (size_t leg = 0; leg < tour->leg_count; leg++)
        if (sh_areas_share(ends, &tour->legs[leg].air))
            return true;
    return false;
}

/*
 * `larger` is the tour of the largest jump that a learnt one may really be, and a trap that it
 * escapes is in doubt. In a game, the ledges that only lead down into a pit are the same mistake as
 * the pit.
 */
static SpritehitStatus report_traps(RuleCheck *check, Walk *walk, const ShTour *larger,
                                    const ShArea *ends) {
    Traps traps = {walk->leaps, .tour = &walk->leaps->tour};
    Traps sure = {walk->leaps, .tour = larger};
    /* In a game, a level whose exits are all out of reach is told so, and is not one great trap. */
    if (check->rule->standard && !gets_to_an_end(traps.tour, ends))
        traps.tour = larger;
    if (check->rule->standard && !gets_to_an_end(traps.tour, ends))
        return SPRITEHIT_OK;
    SpritehitStatus status = number_traps(&traps, ends, &check->stage->arena);
    if (!status && traps.count)
        status = number_traps(&sure, ends, &check->stage->arena);
    if (status || !traps.count)
        return status;
    describe_traps(&traps, &check->stage->arena);
    qsort(traps.items, traps.count, sizeof *traps.items, in_reading_order);
    for (Trap *trap = traps.items; trap < traps.items + traps.count; trap++) {
        if (trap->places.count && !(check->rule->standard && trap->leads_to_another) &&
            rule_check_goes_on(check))
            report(check, walk, trap, sure.of_ledge[trap->ledge] == SH_NO_TRAP);
        free(trap->places.items);
    }
    return SPRITEHIT_OK;
}

void check_escapable(RuleCheck *check) {
    Walk *walk = walking_begin(check, false);
    /* A game's level with no start has no known way through it. */
    if (!walk || (check->rule->standard && !walk->starts.count))
        return;
    const Leaps *leaps = walk->leaps;
    const Jump *jump = &check->rule->jump;
    ShArea ends = {0};
    ShTour larger = {0};
    SpritehitStatus status = find_ends(check, walk, &ends);
    if (!status && jump->is_learnt)
        status =
            sh_tour_take(&larger, &leaps->course, jump_of_height(leaps, height_within_doubt(jump)),
                         leaps->starts.items, leaps->starts.count);
    if (!status)
        status = report_traps(check, walk, jump->is_learnt ? &larger : &leaps->tour, &ends);
    sh_tour_free(&larger);
    sh_area_free(&ends);
    if (status)
        walk_fail(check, status);
}
