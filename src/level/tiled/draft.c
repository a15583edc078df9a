#include "level/tiled/placer.h"

Draft draft_begin(const Layer *layer, const Element *element) {
    Draft draft = {
        .entry = {.groups = layer->groups, .layer = layer->name, .line = element->line},
    };
    spec_init(&draft.entry.spec);
    draft.entry.spec.label = layer->name;
    return draft;
}

static void apply_flags(Fit *fit, uint32_t gid, bool hexagonal) {
    /* A transpose is a mirror and a quarter turn. */
    fit->box_swapped = gid & GID_DIAGONAL && !hexagonal;
    fit->flip_x = gid & (fit->box_swapped ? GID_FLIP_Y : GID_FLIP_X);
    fit->flip_y = fit->box_swapped ? !(gid & GID_FLIP_X) : (gid & GID_FLIP_Y) != 0;
    fit->rotate = hexagonal ? (gid & GID_DIAGONAL ? 60 : 0) + (gid & GID_TURN_120 ? 120 : 0)
                            : 90 * fit->box_swapped;
}

bool draft_set_tile(Draft *draft, Placer *placer, const Tile *tile, Fit fit, Error *error) {
    Arena *arena = &placer->scene->arena;
    fit.offset = tile->tileset->offset;
    apply_flags(&fit, tile->gid, placer->projection.orientation == HEXAGONAL);
    fit.keeps_aspect = tile->tileset->keeps_aspect;
    draft->entry.spec.fit = arena_copy(arena, &fit, sizeof fit);
    bool external = tile->tileset->file != placer->scene->file;
    draft->entry.where =
        arena_format(arena, "%s: tile id %u%s%s", draft->entry.where, tile->gid & GID_NUMBER,
                     external ? " of " : "", external ? tile->tileset->file : "");
    return tile_to_spec(tile, arena, &draft->entry.spec, error);
}

void draft_describe(Draft *draft, Placer *placer, const char *name, const char *class_name) {
    Scene *scene = placer->scene;
    SceneEntry *entry = &draft->entry;
    entry->groups = scene_group(scene, class_name, scene_group(scene, name, entry->groups));
    entry->class_name = *class_name ? entry->groups->name : NULL;
    if (*name || *class_name)
        entry->about =
            arena_format(&scene->arena, "%s%s%s%s%s", *name ? "name " : "", name,
                         *name && *class_name ? ", " : "", *class_name ? "class " : "", class_name);
}
