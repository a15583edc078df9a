#include "stage/draw_order.h"

typedef struct Drawn {
    SpriteId id;
    DrawPlace place;
    int32_t column, row;
} Drawn;

/* The place itself, or the one above it that is no deeper than this. */
static const DrawPlace *lifted(const DrawPlace *place, int depth) {
    while (place->depth > depth)
        place = place->within;
    return place;
}

static int by_rank(const DrawPlace *a, const DrawPlace *b) {
    return a->rank != b->rank ? ORDER(a->rank, b->rank) : ORDER(a->order, b->order);
}

static int by_drawing(const void *first, const void *second) {
    const Drawn *a = first;
    const Drawn *b = second;
    if (a->place.z != b->place.z)
        return ORDER(a->place.z, b->place.z);
    const DrawPlace *above_a = lifted(&a->place, b->place.depth);
    const DrawPlace *above_b = lifted(&b->place, a->place.depth);
    while (above_a->within != above_b->within) {
        above_a = above_a->within;
        above_b = above_b->within;
    }
    int order = by_rank(above_a, above_b);
    if (order)
        return order;
    if (a->column != b->column)
        return ORDER(a->column, b->column);
    return a->row != b->row ? ORDER(a->row, b->row) : ORDER(a->id, b->id);
}

/* A node is drawn within its own place, after those of a negative rank and before the others. */
static Drawn drawn_of(const Scene *scene, SpriteId id) {
    const DrawPlace *place = scene_entry_of(scene, id)->drawn;
    const Cell *cell = scene_cell_of(scene, id);
    if (!place)
        return (Drawn){.id = id};
    if (!cell)
        return (Drawn){
            .id = id,
            .place = {.within = place, .depth = (int16_t)(place->depth + 1), .z = place->z}};
    Drawn drawn = {id, *place, cell->column, cell->row};
    SpritehitVector at = cell_position(scene_layer_of(scene, id), cell);
    double shift = at.x * place->rank_per_pixel.x + at.y * place->rank_per_pixel.y;
    if (isfinite(shift))
        drawn.place.rank += shift;
    return drawn;
}

void sort_for_drawing(const Stage *stage, SpriteIds *sprites) {
    if (!stage->scene->has_draw_order || !sprites->count) {
        sprite_ids_sort(sprites);
        return;
    }
    LIST(Drawn) all = {0};
    for (size_t i = 0; i < sprites->count; i++)
        LIST_ADD(&all, drawn_of(stage->scene, sprites->items[i]));
    qsort(all.items, all.count, sizeof *all.items, by_drawing);
    for (size_t i = 0; i < all.count; i++)
        sprites->items[i] = all.items[i].id;
    free(all.items);
}
