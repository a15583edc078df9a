/* `reachable`: the body can get to each thing of `a`, or to within the clearance of it. */
#include "rule/body.h"
#include "rule/kinds.h"
#include "rule/walk/findings.h"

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
    return mistake_of_cutting_off(check->stage, walk,
                                  largest_region(check->stage, &walk->regions, touches));
}

static void report(const Body *thing, Walk *walk, const ShArea *touches, double gap,
                   SpritehitPixel nearest) {
    const RuleCheck *check = thing->search.check;
    bool has_gap = isfinite(gap);
    SpritehitRect body = walk->body_box;
    FaultRecord miss = {{.kind = &MISS_RECORD},
                        .words = words_for(&check->stage->arena, gap),
                        .details = {real_detail(FIELD_GAP, has_gap, gap)},
                        .sketch = walk_sketch(check->stage, walk, NULL)};
    /* In a game a thing is reached or not, and a wall that moves far from it does not make that
     * worse. */
    if (check->rule->standard) {
        miss.mistake = mistake_of(thing, walk, touches);
        miss.is_a_consequence =
            check->rule->standard->defers && !sh_areas_share(&walk->regions.area, touches);
    } else {
        miss.measures[MEASURE_GAP] = has_gap ? gap : 4.0 * SPRITEHIT_MAX_REACH;
    }
    if (has_gap)
        miss.hint = (SpritehitRect){nearest.x + body.x, nearest.y + body.y, body.w, body.h};
    rule_check_add_fault(check, miss, body_subject(thing), (Subject){0});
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
        if (gap >= check->question->query.clearance)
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
