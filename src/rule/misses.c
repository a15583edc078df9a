#include "rule/misses.h"

static void try_counterpart(Attempt *attempt, Counterpart b) {
    attempt->satisfied = attempt->kind->is_satisfied(attempt, b);
}

/* A stand-in, a box or a point would always meet the thing that it was made from. */
static bool is_itself(const Search *search, SpriteId b) {
    const Stage *stage = search->stage;
    bool is_derived =
        scene_entry_index(stage->scene, search->a.sprite) >= stage->index.scene->entries.count;
    return b == search->a.sprite ||
           (is_derived && are_one_thing(search->check, search->a.sprite, b));
}

/* One is enough, so loose sprites are tried as the broad phase meets them. */
static bool try_loose(void *context, uint32_t index) {
    Attempt *attempt = context;
    const Search *search = attempt->search;
    SpriteId id = loose_id(search->check->b->loose.items[index]);
    bool is_new = search->stage->steps < 0 || table_add(&attempt->tried, &id, sizeof id);
    if (!is_itself(search, id) && is_new)
        try_counterpart(attempt, (Counterpart){.first.sprite = id});
    return !attempt->satisfied;
}

uint32_t prepare_other_frames(Search *search, SpriteId id) {
    const RuleCheck *check = search->check;
    const SceneEntry *entry = scene_entry_of(search->stage->scene, id);
    if (!check->rule->own || check->rule->kind != RULE_INSIDE || !entry->other_frames)
        return 0;
    Indices frames = {0};
    for (uint32_t i = 1; i <= entry->other_frames; i++)
        LIST_ADD(&frames, scene_entry_index(search->stage->scene, id) + i);
    Error error;
    bool ok = stage_prepare(search->stage, &frames, &error);
    free(frames.items);
    if (!ok && !search->is_quiet)
        rule_check_add_error(check, &error);
    search->unanswered |= !ok;
    return ok ? entry->other_frames : 0;
}

/* The parts of a thing are one solid, which must satisfy the rule in each frame of
 * its animations. */
static void try_own_parts(Attempt *attempt) {
    Search *search = attempt->search;
    search_gather(search, &search->mover, 0, &search->near);
    size_t count = search->near.count;
    uint32_t other_frames = 0;
    for (size_t i = 0; i < count; i++)
        other_frames =
            (uint32_t)sh_max(other_frames, prepare_other_frames(search, search->near.items[i]));
    SpriteId *parts = must_allocate_zeros(count, sizeof *parts);
    for (uint32_t frame = 0;
         count && !search->unanswered && frame <= other_frames && (!frame || attempt->satisfied);
         frame++) {
        for (size_t i = 0; i < count; i++) {
            SpriteId shown = search->near.items[i];
            parts[i] =
                shown +
                loose_id(frame % (scene_entry_of(search->stage->scene, shown)->other_frames + 1));
        }
        try_counterpart(
            attempt, (Counterpart){{parts[0], 0}, count > 1 ? parts : NULL, count > 1 ? count : 0});
    }
    free(parts);
}

void try_counterparts(Attempt *attempt) {
    Search *search = attempt->search;
    Selection *b = search->check->b;
    const Question *question = search->check->question;
    double clearance =
        question->expect == EXPECT_INSIDE ? question->tolerance : question->query.clearance;
    if (spritehit_is_empty(&search->mover.sprite))
        return;
    if (search->check->rule->own) {
        try_own_parts(attempt);
        return;
    }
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

static const char *way_in_words(SpritehitPixel way) {
    static const char *const WAYS[3][3] = {
        {"above and to the left", "above it", "above and to the right"},
        {"to its left", "away", "to its right"},
        {"below and to the left", "below it", "below and to the right"}};
    return WAYS[way.y + 1][way.x + 1];
}

static void say_why(Bytes *text, const Attempt *attempt, bool is_plain) {
    const RuleCheck *check = attempt->search->check;
    const SpritehitResult *result = &attempt->shortfall;
    const SpritehitQuery *query = &check->question->query;
    if (check->rule->own && !attempt->has_b) {
        say_between(text, "has no part of its own in ", check->wanted, "");
        return;
    }
    if (check->question->expect == EXPECT_INSIDE)
        say(text, "is not inside ");
    else if (query->clearance > 0)
        say_format(text, "is not within %g px of ", query->clearance);
    else
        say(text, query->touching ? "does not touch " : "does not hit ");
    say(text, check->wanted ? check->wanted : "any other sprite");
    if (result->has_gap)
        say_format(text, "; the nearest is %.4g px %s",
                   is_plain ? plain_distance(result->gap) : result->gap,
                   way_in_words(attempt->way));
    if (result->outside && !is_plain) {
        say(text, ", by ");
        say_count(text, result->outside, "pixel");
    }
}

static void list_shortfall(FaultRecord *miss, const Attempt *attempt) {
    const SpritehitResult *result = &attempt->shortfall;
    if (attempt->b_is_nearest)
        miss->other = OTHER_NEAREST_AND_LISTED;
    if (attempt->search->check->question->expect != EXPECT_INSIDE) {
        miss->details[0] = real_detail(FIELD_GAP, result->has_gap, result->gap);
        return;
    }
    miss->details[0] = whole_detail(FIELD_OUTSIDE, result->counted, (int64_t)result->outside);
    miss->details[1] = pixel_detail(FIELD_PUSH, result->has_push, result->push);
}

static void add_miss(const Attempt *attempt) {
    const Search *search = attempt->search;
    const RuleCheck *check = search->check;
    Bytes words[2] = {0};
    for (int is_plain = 0; is_plain < 2 && !rule_check_only_counts(check); is_plain++)
        say_why(&words[is_plain], attempt, is_plain);
    FaultRecord miss = {{.kind = &MISS_RECORD},
                        .words = words[0].items,
                        .plain_words = words[1].items,
                        .other = attempt->b_is_nearest ? OTHER_NEAREST : OTHER_UNSAID,
                        .measures = {[MEASURE_PIXELS] = (double)attempt->shortfall.outside,
                                     [MEASURE_GAP] = attempt->shortfall.gap},
                        .move = attempt->shortfall.has_push ? attempt->shortfall.push
                                                            : (SpritehitPixel){0},
                        .is_of_one_frame = true,
                        .steps = search->stage->steps};
    if (check->question->query.measure)
        list_shortfall(&miss, attempt);
    rule_check_add_fault(check, miss, subject_of(check, check->a, search->a),
                         attempt->has_b ? subject_of(check, check->b, attempt->b) : (Subject){0});
    free(words[0].items);
    free(words[1].items);
}

/* What only a report or a baseline wants is measured quietly, so that it cannot undo the miss. */
static void report_miss(Attempt *attempt) {
    Search *search = attempt->search;
    const RuleCheck *check = search->check;
    bool was_asked = check->question->query.measure;
    search->is_quiet = !was_asked;
    /* How far the first cell of a group is from a wall says nothing about the group. */
    const Run *run = search->stage->run;
    bool is_grouped =
        check->findings->merging.by_place && scene_layer_of(search->stage->scene, search->a.sprite);
    bool is_explained =
        run_wants_explanations(run) && !(is_grouped && check->question->expect == EXPECT_HIT);
    if (attempt->has_b && (was_asked || is_explained))
        attempt->kind->measure(attempt);
    search->is_quiet = false;
    if (!was_asked || !search->unanswered)
        add_miss(attempt);
}

void report_lack_of_own_parts(Search *search) {
    search_take_frame(search, 0);
    report_miss(&(Attempt){.search = search});
}

static bool find_any_counterpart(Search *search, SpriteId *other) {
    if (!search->check->rule->own)
        return selection_another(search->check->b, search->stage->scene, search->a.sprite, other);
    search_gather(search, &search->mover, 0, &search->near);
    *other = search->near.count ? search->near.items[0] : 0;
    return search->near.count;
}

void find_misses(Search *search, const MissKind *kind) {
    RuleCheck *check = search->check;
    SpriteId other;
    bool has_b = find_any_counterpart(search, &other);
    if (!has_b && !check->rule->own && check->rule->optional == OPTIONAL_BOTH)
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
