/* A tile in a cell or as an object: its art over all its frames, and its collision shapes. */
#include "level/tiled/placer.h"

static void apply_flags(Fit *fit, uint32_t gid, bool hexagonal) {
    /* A transpose is a mirror and a quarter turn. */
    fit->box_swapped = gid & GID_DIAGONAL && !hexagonal;
    fit->flip_x = gid & (fit->box_swapped ? GID_FLIP_Y : GID_FLIP_X);
    fit->flip_y = fit->box_swapped ? !(gid & GID_FLIP_X) : (gid & GID_FLIP_Y) != 0;
    fit->rotate = hexagonal ? (gid & GID_DIAGONAL ? 60 : 0) + (gid & GID_TURN_120 ? 120 : 0)
                            : 90 * fit->box_swapped;
}

/* `blank` is the tile's spec without its image. */
static bool add_frames(Placer *placer, const Tile *tile, const SpriteSpec *blank, Error *error) {
    const Element *animation = element_child(tile->element, "animation");
    Indices ids = {0};
    bool ok = true;
    for (const Element *frame = animation ? animation->first_child : NULL; ok && frame;
         frame = frame->next) {
        int64_t id = 0;
        ok = element_whole(frame, "tileid", 0, GID_NUMBER, &id, error);
        LIST_ADD(&ids, (uint32_t)id);
    }
    if (!ids.count && !tile->tileset->is_blank)
        LIST_ADD(&ids, tile->id);
    indices_sort(&ids);
    for (size_t i = 0; ok && i < ids.count; i++) {
        Tile frame;
        SpriteSpec spec = *blank;
        ok = (tileset_tile(tile->tileset, ids.items[i], &frame) ||
              FAIL(error, "its animation has a tile %u that is not there", ids.items[i])) &&
             tile_to_spec(&frame, &placer->scene->arena, &spec, error);
        LIST_ADD(&placer->parts.specs, spec);
    }
    free(ids.items);
    return ok;
}

static bool add_shapes(Placer *placer, const Tile *tile, SpriteSpec picture, SceneEntry entry,
                       Error *error) {
    const Element *shapes = element_child(tile->element, "objectgroup");
    if (!shapes)
        return true;
    if (!tile_to_spec(tile, &placer->scene->arena, &picture, error))
        return false;
    if (tile->tileset->has_isometric_grid)
        picture.refusal = "collision shapes that were drawn on an isometric grid are not read";
    FOR_EACH_CHILD(object, shapes) {
        if (element_is(object, "object") &&
            !add_collision_shape(placer, object, &picture, entry, error))
            return FAIL_WITHIN(error, "its collision shapes");
    }
    return true;
}

bool place_tile(Placer *placer, SceneEntry entry, const Tile *tile, Fit fit, SpritehitMatrix matrix,
                Error *error) {
    Arena *arena = &placer->scene->arena;
    fit.offset = tile->tileset->offset;
    fit.keeps_aspect = tile->tileset->keeps_aspect;
    apply_flags(&fit, tile->gid, placer->projection.orientation == HEXAGONAL);
    SpriteSpec blank;
    spec_init(&blank);
    blank.label = entry.layer ? entry.layer->name : entry.name;
    blank.fit = arena_copy(arena, &fit, sizeof fit);
    blank.placement.matrix = matrix;
    if (fit.box.x < 0 || fit.box.y < 0)
        blank.refusal = "an object cannot have a negative size";
    bool external = tile->tileset->file != placer->scene->file;
    entry.where = arena_format(arena, "%s: tile id %u%s%s", entry.where, tile->gid & GID_NUMBER,
                               external ? " of " : "", external ? tile->tileset->file : "");
    entry.aspects = ART;
    if (!add_frames(placer, tile, &blank, error) ||
        !parts_finish_even_blank(&placer->parts, entry, error))
        return false;
    entry.aspects = 1 << ASPECT_SHAPE;
    entry.thing = (uint32_t)placer->scene->things.count;
    return add_shapes(placer, tile, blank, entry, error) &&
           parts_finish(&placer->parts, entry, error);
}
