/* `inside`: each sprite of `a` must lie within one sprite of `b`, or within all its cells together.
 */
#include "rule/kinds.h"
#include "rule/misses.h"

/* It must be inside every frame, and the worst one tells by how much it is not. */
static bool fits(Attempt *attempt, Counterpart b) {
    Search *search = attempt->search;
    Question question = *search->check->question;
    question.query.measure = question.query.verdict_only = false;
    uint32_t end = 1;
    if (!b.cells)
        search_partner_frames(search, b.first.sprite, &b.first.frame, &end);
    FrameRef worst = b.first;
    uint64_t outside = 0;
    bool inside = true;
    for (Counterpart each = b; (inside || attempt->counts) && each.first.frame < end;
         each.first.frame++) {
        SpritehitEncounter encounter;
        if (!search_ask(search, each, &question, !attempt->counts, &encounter))
            return false;
        if (!encounter.result.inside && (inside || encounter.result.outside > outside)) {
            worst = each.first;
            outside = encounter.result.outside;
            inside = false;
        }
    }
    if (inside && search->stage->run->settings.all)
        search_report(search, b, b.cell_count);
    if (!inside && attempt->counts && outside < attempt->outside) {
        attempt->outside = outside;
        attempt->b = worst;
    }
    return inside;
}

static void count_outside(Attempt *attempt, PairRecord *miss) {
    SpritehitResult *result = &miss->encounter.result;
    attempt->counts = true;
    try_counterparts(attempt);
    miss->b_is_nearest = attempt->outside < UINT64_MAX;
    if (!miss->b_is_nearest)
        fits(attempt, (Counterpart){.first = attempt->b});
    result->counted = attempt->outside < UINT64_MAX;
    result->outside = result->counted ? attempt->outside : 0;
}

static void check_sprite(Search *search) {
    static const MissKind INSIDE = {fits, count_outside};
    find_misses(search, &INSIDE);
}

void check_inside(RuleCheck *check) {
    search_each_sprite(check, check_sprite);
}
