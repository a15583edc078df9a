/* `hit`: each sprite of `a` must collide with some sprite of `b`. */
#include "rule/kinds.h"
#include "rule/misses.h"

static void name_witness(const Search *search, FrameRef b) {
    Bytes *text = search->check->witnesses;
    ReportedSprite sprite;
    stage_report(search->stage, search->a, 0, 0, &sprite);
    say_sprite(text, &sprite, 0);
    say(text, " hits ");
    stage_report(search->stage, b, 0, 1, &sprite);
    say_sprite(text, &sprite, 0);
    say_next_cell(text);
}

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
        else if (search->check->witnesses)
            name_witness(search, b.first);
        return true;
    }
    return false;
}

/* The gap to this sprite of `b`, were the present frame moved so. */
static double gap_after(const Search *search, FrameRef b, SpritehitVector move) {
    SpritehitMover other;
    SpritehitSprite moved = search->mover.sprite;
    SpritehitQuery query = {search->check->question->query.method, .measure = true};
    SpritehitResult result;
    stage_place(search->stage, b, &other);
    bool is_known =
        !spritehit_move(&moved, move) && !spritehit_check(&moved, &other.sprite, &query, &result);
    return is_known && result.has_gap ? result.gap : 0;
}

/* An axis counts if a step along it closes a good part of the gap. Boxes would mislead for a ring
 * or a slope. */
static int64_t way_along(const Search *search, FrameRef b, double gap, SpritehitVector step) {
    const double good_part = 0.38; /* the sine of half the angle between two of the eight ways */
    if (gap - gap_after(search, b, step) > good_part * sh_least(gap, 1))
        return 1;
    return gap - gap_after(search, b, sh_times(step, -1)) > good_part * sh_least(gap, 1) ? -1 : 0;
}

static void measure_gap(Attempt *attempt) {
    SpritehitResult *result = &attempt->shortfall;
    double gap;
    result->has_gap = attempt->b_is_nearest =
        search_nearest(attempt->search, NULL, &attempt->b, &gap);
    result->gap = result->has_gap ? gap : 0;
    if (result->gap > 0 && attempt->search->stage->steps < 0)
        attempt->way =
            (SpritehitPixel){way_along(attempt->search, attempt->b, gap, (SpritehitVector){1, 0}),
                             way_along(attempt->search, attempt->b, gap, (SpritehitVector){0, 1})};
}

/*
 * A level may have millions of cells, and nearly all of them pass by lying on a cell of the same
 * grid. Whether they do depends only on the two tiles, so it is asked once for each such pair.
 */
typedef struct InPlace {
    Search *search;
    const TileLayer *layer; /* of `b` */
    uint32_t *partner;      /* the entry of `b` that last hit this cell's entry, counted from 1 */
    bool is_hit;
} InPlace;

static void try_cell_in_place(void *context, uint32_t cell) {
    InPlace *in_place = context;
    Search *search = in_place->search;
    const RuleCheck *check = search->check;
    const Scene *scene = search->stage->scene;
    SpriteId b = cell_id(in_place->layer, cell);
    uint32_t partner = scene_entry_index(scene, b) + 1;
    if (in_place->is_hit || !selection_has(check->b, scene, b) ||
        (check->rule->own ? !are_one_thing(check, search->a.sprite, b) : b == search->a.sprite))
        return;
    if (*in_place->partner != partner) {
        search_take_frame(search, 0);
        search->is_quiet = true;
        if (search_collides(search, (Counterpart){.first.sprite = b}, check->question))
            *in_place->partner = partner;
        search->is_quiet = false;
    }
    in_place->is_hit = *in_place->partner == partner;
}

static bool have_one_grid(const TileLayer *a, const TileLayer *b) {
    const SpritehitMatrix *x = &a->lattice.to_world;
    const SpritehitMatrix *y = &b->lattice.to_world;
    return x->a == y->a && x->b == y->b && x->c == y->c && x->d == y->d && x->e == y->e &&
           x->f == y->f;
}

static bool is_hit_in_place(Search *search) {
    const RuleCheck *check = search->check;
    const Scene *scene = search->stage->scene;
    const TileLayer *layer = scene_layer_of(scene, search->a.sprite);
    if (!layer || !check->state)
        return false;
    const Cell *cell = scene_cell_of(scene, search->a.sprite);
    SpritehitVector at = cell_position(layer, cell);
    /* Between pixels, the same two tiles may meet in one place and not in another. */
    if (at.x != floor(at.x) || at.y != floor(at.y))
        return false;
    uint32_t *partners = check->state;
    InPlace in_place = {search, .partner = &partners[scene_entry_index(scene, search->a.sprite)]};
    for (size_t i = 0; !in_place.is_hit && i < check->b->layers.count; i++) {
        in_place.layer = check->b->layers.items[i].layer;
        if (have_one_grid(layer, in_place.layer))
            tile_layer_visit(in_place.layer, *cell, *cell, try_cell_in_place, &in_place);
    }
    return in_place.is_hit;
}

static void check_sprite(Search *search) {
    static const MissKind HIT = {is_hit, measure_gap};
    if (!is_hit_in_place(search))
        find_misses(search, &HIT);
}

void check_hit(RuleCheck *check) {
    const Stage *stage = check->stage;
    if (check->a->layers.count && stage->steps < 0 && !stage->run->settings.all)
        check->state = must_allocate_zeros(stage->scene->entries.count, sizeof(uint32_t));
    search_each_sprite(check, check_sprite);
    free(check->state);
    check->state = NULL;
}
