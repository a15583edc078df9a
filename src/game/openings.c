/* Where the player can walk from one level into the one beside it. */
#include "game/survey.h"
#include "rule/walk/places.h"
#include "stage/derive.h"

typedef struct Neighbour {
    const Scene *scene;
    SpritehitRect own; /* in its own coordinates */
    SpritehitRect in_world;
    ShArea walls;              /* in its own coordinates */
    struct Neighbour *next[2]; /* whose left, or top, edge lies on the same line */
} Neighbour;

static bool measure(Neighbour *level, Run *run) {
    Stage stage;
    ShExtent box;
    stage_open(&stage, run, level->scene);
    bool ok = stage_own_bounds(&stage, &box);
    if (ok) {
        level->own = level->in_world = area_round(box);
        level->in_world.x += level->scene->in_world.corner.x;
        level->in_world.y += level->scene->in_world.corner.y;
        ok = !pixels_of_selection(&stage, stage_select_role(&stage, ROLE_WALLS), level->own,
                                  &level->walls);
    }
    stage_free(&stage);
    cache_trim(&run->cache);
    return ok;
}

/* The axis is 0 for a line of one x, and 1 for one of one y. */
static void **levels_on_line(Table *lines, const Neighbour *level, int axis, int64_t at) {
    Bytes key = {0};
    bytes_append(&key, (int64_t[]){axis, at}, 2 * sizeof(int64_t));
    say(&key, level->scene->in_world.world);
    void **slot = table_slot(lines, key.items, key.count);
    free(key.items);
    return slot;
}

static SpritehitRect to_own(const Neighbour *level, SpritehitRect rect) {
    return (SpritehitRect){rect.x - level->scene->in_world.corner.x,
                           rect.y - level->scene->in_world.corner.y, rect.w, rect.h};
}

static bool is_free(const Neighbour *level, SpritehitRect pixel) {
    pixel = to_own(level, pixel);
    return !sh_area_find(&level->walls, pixel.x, pixel.y, &(uint32_t){0});
}

/* Some pixels along a line of the world. */
static SpritehitRect stretch_of(int axis, int64_t across, int64_t from, int64_t length) {
    return axis ? (SpritehitRect){from, across, length, 1}
                : (SpritehitRect){across, from, 1, length};
}

static void add_opening(World *world, const Neighbour *level, SpritehitRect stretch) {
    Place *place = world_add_place(world, level->scene);
    LIST_ADD(&place->openings, to_own(level, stretch));
    place->is_led_into = true;
}

/* An opening is free on both sides of the line where `first` ends and `second` begins, for half a
 * cell or more. */
static void join(World *world, const Neighbour *first, const Neighbour *second, int axis) {
    SpritehitRect shared = sh_rect_meet(sh_rect_grow(first->in_world, 1), second->in_world);
    int64_t line = axis ? second->in_world.y : second->in_world.x;
    int64_t from = axis ? sh_max(first->in_world.x, shared.x) : sh_max(first->in_world.y, shared.y);
    int64_t end = axis ? sh_min(first->in_world.x + first->in_world.w, shared.x + shared.w)
                       : sh_min(first->in_world.y + first->in_world.h, shared.y + shared.h);
    for (int64_t at = from; shared.w && at <= end; at++) {
        if (at < end && is_free(first, stretch_of(axis, line - 1, at, 1)) &&
            is_free(second, stretch_of(axis, line, at, 1)))
            continue;
        if (2.0 * (double)(at - from) >= scene_cell_size(first->scene)) {
            add_opening(world, first, stretch_of(axis, line - 1, from, at - from));
            add_opening(world, second, stretch_of(axis, line, from, at - from));
        }
        from = at + 1;
    }
}

void survey_openings(World *world, const LevelSet *set) {
    LIST(Neighbour *) levels = {0};
    Table lines = {0};
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(set, &cursor));) {
        if (!scene->in_world.world || world_place(world, scene)->standing != IS_A_LEVEL)
            continue;
        Neighbour *level = arena_copy(&world->arena, &(Neighbour){.scene = scene}, sizeof *level);
        level_slot_begin(&set->slots[cursor.file], set->files.items[cursor.file].path,
                         set->run->files);
        LIST_ADD(&levels, level);
        bool is_measured = measure(level, set->run);
        for (int axis = 0; is_measured && axis < 2; axis++) {
            void **first =
                levels_on_line(&lines, level, axis, axis ? level->in_world.y : level->in_world.x);
            level->next[axis] = *first;
            *first = level;
        }
    }
    for (size_t i = 0; i < levels.count; i++) {
        SpritehitRect box = levels.items[i]->in_world;
        for (int axis = 0; box.w && axis < 2; axis++)
            for (const Neighbour *other = *levels_on_line(&lines, levels.items[i], axis,
                                                          axis ? box.y + box.h : box.x + box.w);
                 other; other = other->next[axis])
                join(world, levels.items[i], other, axis);
    }
    for (size_t i = 0; i < levels.count; i++)
        sh_area_free(&levels.items[i]->walls);
    free(levels.items);
    table_free(&lines, NULL);
}
