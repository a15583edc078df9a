#include "scene/search.h"

#include "run/pair.h"

/* Once a failure has settled the exit status, only an error could change it. */
static bool is_settled(const Search *search) {
    const LoadedScene *world = search->world;
    const Question *question = search->check->question;
    double widest = world->longest_side + 2 * question->query.clearance + 4;
    return world->run->settings.status_only && world->run->totals.failed && world->steps < 0 &&
           !question->query.measure && widest * widest <= SPRITEHIT_MAX_SCANNED;
}

bool search_goes_on(Search *search) {
    search->cut_short =
        !findings_wanted(search->findings, search->check->question->expect) || is_settled(search);
    return !search->cut_short;
}

void search_take_frame(Search *search, uint32_t frame) {
    search->a.frame = frame;
    search->unanswered = search->knows_push = false;
    world_place(search->world, search->a, &search->mover);
}

void search_gather(Search *search, const SpritehitMover *mover, double distance, SpriteIds *near) {
    near->count = 0;
    selection_gather(search->check->b, search->world, mover, distance, near);
    search_tidy(search, near);
}

void search_tidy(const Search *search, SpriteIds *near) {
    sprite_ids_sort(near);
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++)
        if (near->items[i] != search->a.sprite)
            near->items[kept++] = near->items[i];
    near->count = kept;
}

void search_partner_frames(const Search *search, SpriteId b, uint32_t *first, uint32_t *end) {
    const LoadedScene *world = search->world;
    bool in_step = world->run->cache.settings.lockstep &&
                   world_is_plural(world, search->a.sprite) && world_is_plural(world, b);
    *first = in_step ? search->a.frame : 0;
    *end = in_step ? *first + 1 : world_entry(world, b)->frame_count;
}

size_t search_layer_run(const Search *search, const SpriteId *ids, size_t count) {
    size_t run = 0;
    while (run < count && ids[run] >> 32 == ids[0] >> 32 &&
           scene_layer_of(search->world->scene, ids[0]))
        run++;
    return run;
}

static SpritehitGroup *place_counterpart(const Search *search, Counterpart b,
                                         SpritehitMover *mover) {
    if (b.cells)
        return world_join(search->world, b.cells, b.cell_count, mover);
    world_place(search->world, b.first, mover);
    return NULL;
}

static void report_error(Search *search, FrameRef b, SpritehitStatus status) {
    ReportedSprite sprites[2];
    world_report(search->world, search->a, 0, &sprites[0]);
    world_report(search->world, b, 1, &sprites[1]);
    Error error;
    pair_fail(status, &sprites[0], &sprites[1], &error);
    world_fail_at(search->world, sprites[0].line, &error);
    findings_add_error(search->findings, &error);
    search->unanswered = true;
}

bool search_ask(Search *search, Counterpart b, const Question *question, bool verdict_only,
                SpritehitEncounter *encounter) {
    SpritehitMover mover;
    SpritehitGroup *group = place_counterpart(search, b, &mover);
    PairQuery asked = {&search->mover, &mover, question, search->world->steps};
    SpritehitStatus status =
        (verdict_only ? pair_verdict : pair_check)(search->world->run, &asked, encounter);
    spritehit_group_free(group);
    if (status)
        report_error(search, b.first, status);
    return !status;
}

/* Of the present frame, as it stands in `a`, from all of `b` within this distance. */
static SpritehitStatus push_within(Search *search, const SpritehitMover *a, int32_t step,
                                   double distance, bool *complete) {
    SpriteIds near = {0};
    LIST(SpritehitSprite) parts = {0};
    search_gather(search, a, distance, &near);
    *complete = near.count + 1 > search->check->b->count;
    for (size_t i = 0; i < near.count; i++) {
        FrameRef b = {near.items[i], 0};
        uint32_t end;
        for (search_partner_frames(search, b.sprite, &b.frame, &end); b.frame < end; b.frame++) {
            SpritehitMover mover;
            SpritehitSprite sprite;
            world_place(search->world, b, &mover);
            if (!search_are_one_instance(search, b.sprite) && sprite_at(&mover, step, &sprite))
                LIST_ADD(&parts, sprite);
        }
    }
    SpritehitMover all = {.motion = spritehit_default_motion()};
    SpritehitGroup *group = spritehit_group_new(parts.items, parts.count, &all.sprite);
    SpritehitStatus status =
        group ? pair_push(search->world->run, &(PairQuery){a, &all, search->check->question, -1},
                          &search->pushed)
              : SPRITEHIT_NO_MEMORY;
    spritehit_group_free(group);
    free(parts.items);
    free(near.items);
    return status;
}

/* A push that is no longer than the distance meets nothing beyond it, so the rest can wait. */
static SpritehitStatus push_from_all(Search *search, int32_t step) {
    if (search->knows_push && search->push_step == step)
        return SPRITEHIT_OK;
    SpritehitMover a = {.motion = spritehit_default_motion()};
    sprite_at(&search->mover, step, &a.sprite);
    SpritehitStatus status = SPRITEHIT_OK;
    bool complete = false;
    for (int64_t distance = 16; !status && !complete; distance *= 2) {
        status = push_within(search, &a, step, (double)distance, &complete);
        complete = complete || !search->pushed.has_push ||
                   push_length(search->pushed.push) <= (double)distance;
    }
    search->knows_push = !status;
    search->push_step = step;
    return status;
}

static SpritehitStatus answer(Search *search, PairRecord *record) {
    Run *run = search->world->run;
    SpritehitStatus status = pair_answer(run, record);
    SpritehitResult *result = &record->encounter.result;
    if (!status && result->has_push && search->world->scene->file) {
        status = push_from_all(search, record->steps < 0 ? 0 : record->encounter.step);
        result->push = !status && search->pushed.has_push ? search->pushed.push : result->push;
        result->has_push = !status;
        status = record->question->query.measure ? status : SPRITEHIT_OK;
    }
    if (!status)
        pair_judge(run, record);
    return status;
}

void search_report(Search *search, Counterpart b, size_t cells_hit) {
    LoadedScene *world = search->world;
    ReportedSprite sprites[2];
    world_report(world, search->a, 0, &sprites[0]);
    world_report(world, b.first, 1, &sprites[1]);
    SpritehitGroup *group = b.cells ? place_counterpart(search, b, &sprites[1].mover) : NULL;
    Finding finding = {
        .record = {.record = {&PAIR_RECORD, .rule = search->check->rule->name},
                   .question = search->check->question,
                   .a = &sprites[0],
                   .b = &sprites[1],
                   .steps = world->steps,
                   .joins_cells = b.cells,
                   .cells = cells_hit},
        .a = search->a,
        .b = b.first,
        .has_b = true,
    };
    SpritehitStatus status = answer(search, &finding.record);
    if (status) {
        report_error(search, b.first, status);
    } else if (!finding.record.tolerated || world->run->settings.all) {
        for (size_t i = 0; b.cells && i < b.cell_count; i++)
            LIST_ADD(&finding.cells, b.cells[i]);
        findings_add(search->findings, &finding);
    }
    spritehit_group_free(group);
}

static void offer_nearest(Search *search, SpriteId id, FrameRef *nearest, double *gap) {
    const LoadedScene *world = search->world;
    ShExtent apart =
        sh_extent_subtract(world_extent(world, id), world_extent(world, search->a.sprite));
    double least =
        hypot(sh_most(0, sh_most(apart.x0, -apart.x1)), sh_most(0, sh_most(apart.y0, -apart.y1)));
    if (world->steps < 0 && least > *gap + SH_SNAP_MARGIN)
        return;
    Question question = *search->check->question;
    question.query.measure = true;
    Counterpart b = {.first.sprite = id};
    uint32_t end;
    for (search_partner_frames(search, id, &b.first.frame, &end); b.first.frame < end;
         b.first.frame++) {
        SpritehitEncounter encounter;
        if (search_ask(search, b, &question, false, &encounter) && encounter.result.has_gap &&
            encounter.result.gap < *gap) {
            *gap = encounter.result.gap;
            *nearest = b.first;
        }
    }
}

bool search_nearest(Search *search, const SelectedLayer *only, FrameRef *nearest, double *gap) {
    SpriteIds near = {0};
    *gap = INFINITY;
    for (int power = 4;
         power < 56 && !search->unanswered && !spritehit_is_empty(&search->mover.sprite); power++) {
        double distance = sh_least(ldexp(1, power), *gap);
        near.count = 0;
        if (only)
            selection_gather_cells(search->check->b, only, search->world, &search->mover, distance,
                                   &near);
        else
            search_gather(search, &search->mover, distance, &near);
        search_tidy(search, &near);
        /* Of equals the first in the file wins, so each round starts anew. */
        *gap = nextafter(*gap, INFINITY);
        for (size_t i = 0; i < near.count; i++)
            offer_nearest(search, near.items[i], nearest, gap);
        if (*gap <= distance || near.count + 1 > search->check->b->count)
            break;
    }
    free(near.items);
    return isfinite(*gap);
}

/* The lowest label of the sprite that is an instance which this side asked for; or 0. */
static uint32_t instance_of(const Scene *scene, const Selection *side, SpriteId id) {
    uint32_t chain = scene_entry_of(scene, id)->labels;
    while (chain && !(scene_label_at(scene, chain)->kind == LABEL_INSTANCE &&
                      indices_have(&side->named, chain)))
        chain = scene_label_at(scene, chain)->parent;
    return chain;
}

bool search_are_one_instance(const Search *search, SpriteId b) {
    const Scene *scene = search->world->scene;
    uint32_t instance = instance_of(scene, search->check->a, search->a.sprite);
    return instance && instance == instance_of(scene, search->check->b, b);
}
