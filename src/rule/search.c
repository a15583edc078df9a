#include "rule/search.h"

#include "run/pair.h"

static bool note_another(void *context, uint32_t index) {
    Search *search = context;
    RuleCheck *check = search->check;
    check->compared = loose_id(check->b->loose.items[index]) != search->a.sprite;
    return !check->compared;
}

static void look_for_a_pair(Search *search) {
    Selection *b = search->check->b;
    Stage *stage = search->stage;
    SpritehitMover envelope;
    stage_place_envelope(stage, search->a.sprite, &envelope);
    if (stage->steps >= 0 && !b->layers.count) {
        selection_search_loose(b, stage, &envelope, INFINITY, note_another, search);
        return;
    }
    /* A thing that is the only one of its kind is unique, and has been checked to be so. */
    bool needs_another =
        !search->check->rule->own && !rule_kind(search->check->rule)->compares_likes;
    bool has_another =
        !needs_another || b->count > selection_has(b, stage->scene, search->a.sprite);
    search->check->compared = has_another && envelope.motion.start <= sh_max(stage->steps, 0);
}

void search_each_sprite(RuleCheck *check, SearchStep *step) {
    Search search = {check, .stage = check->stage};
    for (SelectionCursor cursor = {0};
         selection_next(check->a, search.stage->scene, &cursor, &search.a.sprite);) {
        if (!check->compared)
            look_for_a_pair(&search);
        if (rule_check_goes_on(check))
            step(&search);
        else if (check->compared)
            break;
    }
    free(search.near.items);
}

void search_take_frame(Search *search, uint32_t frame) {
    search->a.frame = frame;
    search->unanswered = search->knows_push = search->knows_advice = false;
    stage_place(search->stage, search->a, &search->mover);
}

void search_gather(Search *search, const SpritehitMover *mover, double distance, SpriteIds *near) {
    const RuleCheck *check = search->check;
    near->count = 0;
    if (check->rule->own) {
        selection_add_parts(check->b, search->stage->scene, check->a, search->a.sprite, near);
        sprite_ids_sort(near);
        return;
    }
    selection_gather(search->check->b, search->stage, mover, distance, near);
    sprite_ids_sort(near);
    size_t kept = 0;
    /* No engine holds one half of the plane against another, and what they share has no end. */
    bool is_endless = scene_entry_of(search->stage->scene, search->a.sprite)->is_endless;
    for (size_t i = 0; i < near->count; i++) {
        SpriteId b = near->items[i];
        if (!are_one_thing(check, search->a.sprite, b) &&
            !(is_endless && scene_entry_of(search->stage->scene, b)->is_endless))
            near->items[kept++] = b;
    }
    near->count = kept;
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
    const Stage *stage = search->stage;
    bool in_step = stage->run->cache.settings.lockstep &&
                   stage_is_plural(stage, search->a.sprite) && stage_is_plural(stage, b);
    *first = in_step ? search->a.frame : 0;
    *end = in_step ? *first + 1 : stage_entry(stage, b)->frame_count;
}

size_t search_layer_run(const Search *search, const SpriteId *ids, size_t count) {
    size_t run = 0;
    while (run < count && ids[run] >> 32 == ids[0] >> 32 &&
           scene_layer_of(search->stage->scene, ids[0]))
        run++;
    return run;
}

Search search_mirrored(const Search *search, FrameRef b, RuleCheck *mirror) {
    *mirror = *search->check;
    mirror->a = search->check->b;
    mirror->b = search->check->a;
    Search mirrored = {mirror, search->stage, b, .is_quiet = search->is_quiet};
    search_take_frame(&mirrored, b.frame);
    return mirrored;
}

SpritehitGroup *search_place_counterpart(const Search *search, Counterpart b,
                                         SpritehitMover *mover) {
    if (b.cells)
        return stage_join(search->stage, b.cells, b.cell_count, mover);
    stage_place(search->stage, b.first, mover);
    stage_suit(search->stage, b.first.sprite, search->a.sprite, mover);
    return NULL;
}

void search_fail(Search *search, FrameRef b, SpritehitStatus status) {
    search->unanswered = true;
    if (search->is_quiet)
        return;
    ReportedSprite sprites[2];
    stage_report(search->stage, search->a, 0, 0, &sprites[0]);
    stage_report(search->stage, b, 0, 1, &sprites[1]);
    Error error;
    pair_fail(status, &sprites[0], &sprites[1], &error);
    stage_fail_at(search->stage, sprites[0].line, &error);
    rule_check_add_error(search->check, &error);
}

bool search_ask(Search *search, Counterpart b, const Question *question, bool verdict_only,
                SpritehitEncounter *encounter) {
    SpritehitMover mover;
    SpritehitGroup *group = search_place_counterpart(search, b, &mover);
    SpritehitMover own = search->mover;
    stage_suit(search->stage, search->a.sprite, b.first.sprite, &own);
    PairQuery asked = {&own, &mover, question, search->stage->steps};
    SpritehitStatus status =
        (verdict_only ? pair_verdict : pair_check)(search->stage->run, &asked, encounter);
    spritehit_group_free(group);
    if (status)
        search_fail(search, b.first, status);
    return !status;
}

bool search_collides(Search *search, Counterpart b, const Question *question) {
    SpritehitEncounter encounter;
    return search_ask(search, b, question, true, &encounter) && encounter.result.collide;
}

bool search_hits_cells(Search *search, const SpriteId *cells, size_t count,
                       const Question *question, SpriteIds *hit) {
    SpritehitEncounter together;
    hit->count = 0;
    if (!search_ask(search, (Counterpart){{cells[0], 0}, cells, count}, question, true,
                    &together) ||
        !together.result.collide)
        return false;
    Question each = *question;
    if (!each.prefers_pixels)
        each.query.method = together.result.method;
    for (size_t i = 0; i < count; i++)
        if (count == 1 || search_collides(search, (Counterpart){.first.sprite = cells[i]}, &each))
            LIST_ADD(hit, cells[i]);
    /* One shrunken cell makes the method exact for them all, which must not decide for
     * the others. */
    return hit->count || !each.prefers_pixels || !sh_is_blocky(&search->mover.sprite);
}

static void offer_nearest(Search *search, SpriteId id, FrameRef *nearest, double *gap) {
    const Stage *stage = search->stage;
    ShExtent apart =
        sh_extent_subtract(stage_extent(stage, id), stage_extent(stage, search->a.sprite));
    double least =
        hypot(sh_most(0, sh_most(apart.x0, -apart.x1)), sh_most(0, sh_most(apart.y0, -apart.y1)));
    if (stage->steps < 0 && least > *gap + SH_SNAP_MARGIN)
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
            selection_gather_cells(search->check->b, only, search->stage, &search->mover, distance,
                                   &near);
        else if (search->check->rule->own)
            search_gather(search, &search->mover, distance, &near);
        else
            selection_gather(search->check->b, search->stage, &search->mover, distance, &near);
        search_tidy(search, &near);
        /* Of equals the first in the file wins, so each round starts anew. */
        *gap = nextafter(*gap, INFINITY);
        for (size_t i = 0; i < near.count; i++)
            offer_nearest(search, near.items[i], nearest, gap);
        if (*gap <= distance || near.count + 1 > search->check->b->count ||
            search->check->rule->own)
            break;
    }
    free(near.items);
    return isfinite(*gap);
}
