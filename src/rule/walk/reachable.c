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

static void report(const Body *thing, Walk *walk, double gap, SpritehitPixel nearest) {
    const RuleCheck *check = thing->search.check;
    bool has_gap = isfinite(gap);
    SpritehitRect body = walk->body_box;
    FaultRecord miss = {{.kind = &MISS_RECORD},
                        .words = words_for(&check->stage->arena, gap),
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
        bool is_touched;
        status = walk_touches(&walk->reached, &on_it, &is_touched);
        SpritehitPixel nearest = {0};
        double gap = is_touched ? 0 : sh_area_gap(&walk->reached, &on_it, &nearest);
        if (!status && !is_touched && gap >= check->question->query.clearance)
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
