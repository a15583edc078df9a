/* Under `hit` and `inside`: each frame that finds no counterpart to satisfy it. */
#include "scene/search.h"

typedef struct Attempt {
    Search *search;
    bool satisfied;
    bool counts; /* the pixels that stick out are wanted */
    bool has_b;
    FrameRef b; /* the one that came closest, or else any */
    uint64_t outside;
    Table tried; /* with motion, the broad phase may meet a thing twice */
} Attempt;

static void satisfy(Attempt *attempt, Counterpart b) {
    attempt->satisfied = true;
    if (attempt->search->world->run->settings.all)
        search_report(attempt->search, b, b.cell_count);
}

static void try_to_hit(Attempt *attempt, Counterpart b) {
    Search *search = attempt->search;
    uint32_t end = 1;
    if (!b.cells)
        search_partner_frames(search, b.first.sprite, &b.first.frame, &end);
    for (; !attempt->satisfied && b.first.frame < end; b.first.frame++) {
        SpritehitEncounter encounter;
        if ((b.cells || !world_is_blank(search->world, b.first)) &&
            search_ask(search, b, search->check->question, true, &encounter) &&
            encounter.result.collide)
            satisfy(attempt, b);
    }
}

/* It must be inside every frame, and the worst one tells by how much it is not. */
static void try_to_fit(Attempt *attempt, Counterpart b) {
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
            return;
        if (!encounter.result.inside && (inside || encounter.result.outside > outside)) {
            worst = each.first;
            outside = encounter.result.outside;
            inside = false;
        }
    }
    if (inside) {
        satisfy(attempt, b);
    } else if (outside < attempt->outside) {
        attempt->outside = outside;
        attempt->b = worst;
    }
}

static void try_counterpart(Attempt *attempt, Counterpart b) {
    (attempt->search->check->question->expect == EXPECT_INSIDE ? try_to_fit : try_to_hit)(attempt,
                                                                                          b);
}

/* One is enough, so the things are tried as the broad phase meets them. */
static bool try_thing(void *context, uint32_t index) {
    Attempt *attempt = context;
    SpriteId id = thing_id(attempt->search->check->b->things.items[index]);
    if (id != attempt->search->a.sprite &&
        (attempt->search->world->steps < 0 || table_add(&attempt->tried, &id, sizeof id)))
        try_counterpart(attempt, (Counterpart){.first.sprite = id});
    return !attempt->satisfied;
}

static void try_all(Attempt *attempt) {
    Search *search = attempt->search;
    Selection *b = search->check->b;
    double clearance = search->check->question->query.clearance;
    selection_search_things(b, search->world, &search->mover, clearance, try_thing, attempt);
    table_free(&attempt->tried, NULL);
    SpriteIds *cells = &search->near;
    cells->count = 0;
    for (size_t i = 0; !attempt->satisfied && i < b->layers.count; i++)
        selection_gather_cells(b, &b->layers.items[i], search->world, &search->mover, clearance,
                               cells);
    search_tidy(search, cells);
    if (cells->count)
        try_counterpart(attempt, (Counterpart){{cells->items[0], 0}, cells->items, cells->count});
}

static void report_miss(Attempt *attempt) {
    Search *search = attempt->search;
    const RuleCheck *check = search->check;
    const Settings *settings = &search->world->run->settings;
    Finding finding = {.record = {.record = {&MISS_RECORD, .rule = check->rule->name},
                                  .question = check->question,
                                  .steps = search->world->steps,
                                  .wanted = check->wanted}};
    SpritehitResult *result = &finding.record.encounter.result;
    if (check->question->expect == EXPECT_INSIDE) {
        finding.record.b_is_nearest = attempt->outside < UINT64_MAX;
        if (attempt->counts && !finding.record.b_is_nearest)
            try_to_fit(attempt, (Counterpart){attempt->b, NULL, 0});
        result->counted = attempt->counts && attempt->outside < UINT64_MAX;
        result->outside = result->counted ? attempt->outside : 0;
    } else if (check->question->query.measure || settings->illustrates) {
        result->has_gap = finding.record.b_is_nearest =
            search_nearest(search, NULL, &attempt->b, &result->gap);
    }
    ReportedSprite a;
    world_report(search->world, search->a, 0, &a);
    finding.record.a = &a;
    finding.a = search->a;
    finding.b = attempt->b;
    finding.has_b = attempt->has_b;
    if (!search->unanswered)
        findings_add(search->findings, &finding);
}

void find_misses(Search *search) {
    const RuleCheck *check = search->check;
    LoadedScene *world = search->world;
    const Run *run = world->run;
    if (!search->knows_others) {
        SelectionCursor cursor = {0};
        while (search->other_count < 2 && selection_next(check->b, world->scene, &cursor,
                                                         &search->others[search->other_count]))
            search->other_count++;
        search->knows_others = true;
    }
    size_t other = search->other_count && search->others[0] == search->a.sprite;
    bool has_b = other < search->other_count;
    if (!has_b && check->rule->optional == OPTIONAL_BOTH)
        return;
    for (uint32_t frame = 0;
         frame < world_entry(world, search->a.sprite)->frame_count && search_goes_on(search);
         frame++) {
        search_take_frame(search, frame);
        Attempt attempt = {search,
                           .counts = has_b && (check->question->query.measure ||
                                               run->settings.illustrates || run->baseline),
                           .has_b = has_b, .b.sprite = search->others[other],
                           .outside = UINT64_MAX};
        if (has_b)
            search_partner_frames(search, attempt.b.sprite, &attempt.b.frame, &(uint32_t){0});
        if (!spritehit_is_empty(&search->mover.sprite))
            try_all(&attempt);
        if (!attempt.satisfied && !search->unanswered)
            report_miss(&attempt);
    }
}
