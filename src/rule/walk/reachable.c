/* `reachable`: the body can get to each thing of `a`, or to within the clearance of it. */
#include "rule/body.h"
#include "rule/kinds.h"
#include "rule/walk/findings.h"

static void report(const Body *thing, Walk *walk, double gap, SpritehitPixel nearest) {
    const RuleCheck *check = thing->search.check;
    bool has_gap = isfinite(gap);
    SpritehitRect body = walk->body_box;
    FaultRecord miss = {
        {.kind = &MISS_RECORD},
        .words = has_gap ? arena_format(&check->stage->arena,
                                        "cannot be reached; the body gets within %.4g px",
                                        plain_distance(gap))
                         : "cannot be reached, as the body has nowhere to start",
        .details = {real_detail(FIELD_GAP, has_gap, gap)},
        .measures[MEASURE_GAP] = has_gap ? gap : 4.0 * SPRITEHIT_MAX_REACH,
        .sketch = walk_sketch(check->stage, walk, NULL)};
    if (has_gap)
        miss.hint = (SpritehitRect){nearest.x + body.x, nearest.y + body.y, body.w, body.h};
    rule_check_add_fault(check, miss, body_subject(thing), (Subject){0});
}

static SpritehitStatus check_thing(RuleCheck *check, Walk *walk, SpriteId id) {
    Body thing = body_of(&(Search){check, check->stage, .a = {id, 0}}, check->question);
    ShArea on_it = {0};
    SpritehitStatus status = SPRITEHIT_OK;
    if (body_starts_here(&thing) &&
        !(status = walk_contacts_of(walk, check->stage, &thing.parts, &on_it))) {
        SpritehitPixel nearest;
        double gap = sh_area_gap(&walk->reached, &on_it, &nearest);
        if (gap > 0 && gap >= check->question->query.clearance)
            report(&thing, walk, gap, nearest);
    }
    sh_area_free(&on_it);
    body_free(&thing);
    return status;
}

void check_reachable(RuleCheck *check) {
    Walk *walk = walking_begin(check, false);
    if (!walk)
        return;
    SpritehitStatus status = walk_find_reached(walk);
    SpriteId id;
    for (SelectionCursor cursor = {0};
         !status && selection_next(check->a, check->stage->scene, &cursor, &id) &&
         rule_check_goes_on(check);)
        status = check_thing(check, walk, id);
    if (status)
        walk_fail(check, status);
}
