#include "level/stand_in.h"

#include "level/level.h"
#include "read/shapes.h"

/* The scene's memory ends before the stand-in is used. */
static SpriteSpec copy_shape(const SpriteSpec *shape, const char *label, Arena *arena) {
    SpriteSpec copy = *shape;
    const SpritehitFigure *figure = shape->shape;
    copy.label = label;
    if (figure->points)
        spec_set_points(
            &copy, arena, figure->kind,
            arena_copy(arena, figure->points, figure->point_count * sizeof *figure->points),
            figure->point_count);
    else
        copy.shape = arena_copy(arena, figure, sizeof *figure);
    return copy;
}

static bool is_a_shape_of_a_body(const SceneEntry *entry) {
    return entry->aspects == 1 << ASPECT_SHAPE && !entry->layer && !entry->only_lifts;
}

/* A scene may hold further bodies, such as a shield. Its own is the outermost, and of those the
 * first. */
static uint32_t body_in(const Scene *scene) {
    uint32_t body = 0;
    for (size_t i = 0; i < scene->entries.count; i++) {
        const SceneEntry *entry = &scene->entries.items[i];
        if (is_a_shape_of_a_body(entry) && (!body || entry->thing < body))
            body = entry->thing;
    }
    return body;
}

static bool take_body(StandIn *stand_in, const Scene *scene, const SpriteSpec *spec, Arena *arena,
                      Error *error) {
    uint32_t body = body_in(scene);
    stand_in->has_physics = body;
    if (body)
        stand_in->physics = scene_thing(scene, body)->physics;
    SpritehitVector shift =
        sh_minus(spec->placement.position, scene_thing(scene, scene->root)->anchor);
    LIST(SpriteSpec) parts = {0};
    const char *refusal = NULL;
    for (size_t i = 0; i < scene->entries.count; i++) {
        const SceneEntry *entry = &scene->entries.items[i];
        for (uint32_t k = 0;
             entry->thing == body && is_a_shape_of_a_body(entry) && k < entry->part_count; k++) {
            if (entry->parts[k].refusal) {
                refusal = entry->parts[k].refusal;
                continue;
            }
            SpriteSpec part = copy_shape(&entry->parts[k], spec->label, arena);
            part.placement.matrix.e += shift.x;
            part.placement.matrix.f += shift.y;
            LIST_ADD(&parts, part);
        }
    }
    stand_in->parts = arena_copy(arena, parts.items, parts.count * sizeof *parts.items);
    stand_in->part_count = (uint32_t)parts.count;
    free(parts.items);
    if (refusal)
        return FAIL(error, "%s: %s", scene->file, refusal);
    return body ||
           FAIL(error,
                "%s: it has no body with an enabled collision shape, so it cannot be a stand-in",
                scene->file);
}

static bool read_body(StandIn *stand_in, const SpriteSpec *spec, Files *files, Arena *arena,
                      Error *error) {
    if (spec->given || spec->asset.frame)
        return FAIL(error, "%s: a scene takes a position, but no frame or key", spec->label);
    LevelContext context;
    Level level;
    level_context_init(&context, files, (Rule){0});
    bool ok = level_read(&level, (LevelFile){spec->asset.path, .access = spec->asset.access},
                         &context, error);
    if (ok && (!level.scenes.count || !level.scenes.items[0]->root))
        ok = FAIL(error, "%s: this file holds no scene with a body", spec->asset.path);
    ok = ok && take_body(stand_in, level.scenes.items[0], spec, arena, error);
    level_free(&level);
    level_context_free(&context);
    return ok;
}

const StandIn *stand_in_new(const SpriteSpec *spec, Files *files, Arena *arena, Error *error) {
    StandIn *stand_in = ARENA_NEW(arena, StandIn, 1);
    *stand_in = (StandIn){spec->label, arena_copy(arena, spec, sizeof *spec), .part_count = 1};
    bool is_a_scene = spec->asset.path && level_may_be_a_prefab(spec->asset.path);
    return !is_a_scene || read_body(stand_in, spec, files, arena, error) ? stand_in : NULL;
}
