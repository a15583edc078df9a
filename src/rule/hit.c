/* `hit`: each sprite of `a` must collide with some sprite of `b`. */
#include "rule/kinds.h"
#include "rule/misses.h"

static bool is_hit(Attempt *attempt, Counterpart b) {
    Search *search = attempt->search;
    uint32_t end = 1;
    if (!b.cells)
        search_partner_frames(search, b.first.sprite, &b.first.frame, &end);
    for (; b.first.frame < end; b.first.frame++) {
        bool is_blank = !b.cells && stage_is_blank(search->stage, b.first);
        if (is_blank || !search_collides(search, b, search->check->question))
            continue;
        if (search->stage->run->settings.all)
            search_report(search, b, b.cell_count);
        return true;
    }
    return false;
}

static void measure_gap(Attempt *attempt, PairRecord *miss) {
    SpritehitResult *result = &miss->encounter.result;
    double gap;
    result->has_gap = miss->b_is_nearest = search_nearest(attempt->search, NULL, &attempt->b, &gap);
    result->gap = result->has_gap ? gap : 0;
}

static void check_sprite(Search *search) {
    static const MissKind HIT = {is_hit, measure_gap};
    find_misses(search, &HIT);
}

void check_hit(RuleCheck *check) {
    search_each_sprite(check, check_sprite);
}
