#include "rule/misses.h"

static void try_counterpart(Attempt *attempt, Counterpart b) {
    attempt->satisfied = attempt->kind->is_satisfied(attempt, b);
}

/* One is enough, so loose sprites are tried as the broad phase meets them. */
static bool try_loose(void *context, uint32_t index) {
    Attempt *attempt = context;
    const Search *search = attempt->search;
    SpriteId id = loose_id(search->check->b->loose.items[index]);
    bool is_new = search->stage->steps < 0 || table_add(&attempt->tried, &id, sizeof id);
    if (id != search->a.sprite && is_new)
        try_counterpart(attempt, (Counterpart){.first.sprite = id});
    return !attempt->satisfied;
}

void try_counterparts(Attempt *attempt) {
    Search *search = attempt->search;
    Selection *b = search->check->b;
    double clearance = search->check->question->query.clearance;
    if (spritehit_is_empty(&search->mover.sprite))
        return;
    selection_search_loose(b, search->stage, &search->mover, clearance, try_loose, attempt);
    table_free(&attempt->tried, NULL);
    SpriteIds *cells = &search->near;
    cells->count = 0;
    for (size_t i = 0; !attempt->satisfied && i < b->layers.count; i++)
        selection_gather_cells(b, &b->layers.items[i], search->stage, &search->mover, clearance,
                               cells);
    search_tidy(search, cells);
    if (cells->count)
        try_counterpart(attempt, (Counterpart){{cells->items[0], 0}, cells->items, cells->count});
}

/* What only a report or a baseline wants is measured quietly, so that it cannot undo the miss. */
static void report_miss(Attempt *attempt) {
    Search *search = attempt->search;
    const RuleCheck *check = search->check;
    bool was_asked = check->question->query.measure;
    PairRecord miss = {.record = {&MISS_RECORD, .rule = check->rule->name},
                       .question = check->question,
                       .steps = search->stage->steps,
                       .wanted = check->wanted};
    search->is_quiet = !was_asked;
    if (attempt->has_b && (was_asked || run_wants_explanations(search->stage->run)))
        attempt->kind->measure(attempt, &miss);
    search->is_quiet = false;
    if (was_asked && search->unanswered)
        return;
    Finding finding = {
        &miss.record, sizeof miss, {subject_of(check, check->a, search->a)}, .contact = INFINITY};
    if (attempt->has_b)
        finding.sides[1] = subject_of(check, check->b, attempt->b);
    findings_add(check->findings, finding);
}

void find_misses(Search *search, const MissKind *kind) {
    RuleCheck *check = search->check;
    SpriteId other;
    bool has_b = selection_another(check->b, search->stage->scene, search->a.sprite, &other);
    if (!has_b && check->rule->optional == OPTIONAL_BOTH)
        return;
    uint32_t frames = stage_entry(search->stage, search->a.sprite)->frame_count;
    for (uint32_t frame = 0; frame < frames && rule_check_goes_on(check); frame++) {
        search_take_frame(search, frame);
        Attempt attempt = {search, kind, .has_b = has_b, .b.sprite = other, .outside = UINT64_MAX};
        if (has_b)
            search_partner_frames(search, other, &attempt.b.frame, &(uint32_t){0});
        try_counterparts(&attempt);
        if (!attempt.satisfied && !search->unanswered)
            report_miss(&attempt);
    }
}
