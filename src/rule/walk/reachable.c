/* `reachable`: the body can get to each thing of `a`, or to within the clearance of it. */
#include "rule/body.h"
#include "rule/kinds.h"
#include "rule/walk/findings.h"
#include "rule/walk/leaps.h"

static const char *words_for(Arena *arena, double gap) {
    if (!isfinite(gap))
        return "cannot be reached, as the body has nowhere to start";
    if (gap == 0)
        return "cannot be reached; the body touches it only at a corner";
    return arena_format(arena, "cannot be reached; the body gets within %.4g px",
                        plain_distance(gap));
}

/* A thing that no free place touches is buried, and those that one region touches are cut off
 * together. */
static const char *mistake_of(const Body *thing, const Walk *walk, const ShArea *touches) {
    const RuleCheck *check = thing->search.check;
    if (!sh_areas_share(&walk->regions.area, touches))
        return mistake_of_placing(check, body_subject(thing).thing);
    return mistake_of_cutting_off(check->stage,
                                  &walk->regions.items[largest_region(&walk->regions, touches)]);
}

/* All that one ledge cuts off needs the same jump. */
static void tell_the_jump_it_needs(const RuleCheck *check, Walk *walk, const ShArea *touches,
                                   FaultRecord *miss) {
    const Jump *jump = &check->rule->jump;
    int32_t most = jump->sought_up_to ? jump->sought_up_to : SH_HIGHEST_JUMP;
    if (!sh_areas_share(&walk->leaps->course.free, touches) ||
        (rule_check_only_counts(check) && !jump->sought_up_to))
        most = 0;
    int32_t needs =
        leaps_least_height(walk->leaps, touches, check->question->query.clearance, most);
    miss->details[1] = whole_detail(FIELD_NEEDS, needs, needs);
    doubt_the_jump(check, walk->leaps, touches, miss);
    /* A baseline must not go on accepting what was in doubt once it is sure, or too high once it is
     * walled in. */
    if (check->rule->standard)
        miss->measures[MEASURE_GAP] = !needs ? 2 : needs > height_within_doubt(jump);
    if (!needs)
        return;
    miss->shortfall =
        arena_format(&check->stage->arena,
                     "; it needs a jump of %d px (%.0f far), and the %s jumps %d (%.0f far)",
                     (int)needs, jump_of_height(walk->leaps, needs).distance,
                     check->rule->standard ? "player" : "body", (int)jump->height, jump->distance);
    miss->words = arena_format(&check->stage->arena, "cannot be reached%s", miss->shortfall);
    if (check->rule->standard)
        miss->mistake = mistake_of_height(check->stage, needs);
}

static void report(const Body *thing, Walk *walk, const ShArea *touches, double gap,
                   SpritehitPixel nearest) {
    const RuleCheck *check = thing->search.check;
    bool has_gap = isfinite(gap);
    SpritehitRect body = walk->body_box;
    FaultRecord miss = {.record.kind = &MISS_RECORD,
                        .words = words_for(&check->stage->arena, gap),
                        .details = {real_detail(FIELD_GAP, has_gap, gap)},
                        .record.backdrop.sketch = walk_sketch(check->stage, walk, NULL)};
    /* In a game a thing is reached or not, and a wall that moves far from it does not make that
     * worse. */
    if (check->rule->standard) {
        miss.mistake = mistake_of(thing, walk, touches);
        miss.is_a_consequence =
            check->rule->standard->defers && !sh_areas_share(&walk->regions.area, touches);
    } else {
        miss.measures[MEASURE_GAP] = has_gap ? gap : 4.0 * SPRITEHIT_MAX_REACH;
    }
    if (walk->leaps)
        tell_the_jump_it_needs(check, walk, touches, &miss);
    if (has_gap)
        miss.hint = (SpritehitRect){nearest.x + body.x, nearest.y + body.y, body.w, body.h};
    rule_check_add_fault(check, miss, body_subject(thing), (Subject){0});
}

static bool is_in_a_region_of_a_start(const Walk *walk, const ShArea *touches) {
    Indices met = regions_met(&walk->regions, touches);
    bool is_in_one = false;
    for (size_t i = 0; i < met.count; i++)
        is_in_one |= walk->is_reached[met.items[i]];
    free(met.items);
    return is_in_one;
}

static void check_thing(Body *thing) {
    const RuleCheck *check = thing->search.check;
    Walk *walk = check->state;
    ShArea on_it = {0};
    ShArea touches = {0};
    SpritehitStatus status = walk_contacts_of(walk, check->stage, &thing->parts, &on_it);
    bool is_reached = sh_areas_share(&walk->reached, &on_it);
    if (!status && !is_reached)
        status = walk_touches_of(&on_it, &touches);
    if (status) {
        walk_fail(check, status);
    } else if (!is_reached && !sh_areas_share(&walk->reached, &touches)) {
        SpritehitPixel nearest = {0};
        double gap = sh_area_gap(&walk->reached, &on_it, &nearest);
        /* While init seeks the jump, what not even a flying body gets to says nothing about it. */
        bool is_beside_the_point =
            check->rule->jump.sought_up_to && !is_in_a_region_of_a_start(walk, &touches);
        if (gap >= check->question->query.clearance && !is_beside_the_point)
            report(thing, walk, &touches, gap, nearest);
    }
    sh_area_free(&on_it);
    sh_area_free(&touches);
}

void check_reachable(RuleCheck *check) {

    Walk *walk = walking_begin(check, false);
    SpritehitStatus status = walk ? walk_find_reached(walk) : SPRITEHIT_OK;
    check->state = walk;
    if (status)
        walk_fail(check, status);
    else if (walk)
        each_thing(check, check->question, check_thing);
    check->state = NULL;
}
