#include "read/tiled/placer.h"

Draft draft_begin(Placer *placer, const Layer *layer, const Element *element) {
    Draft draft = {
        .entry = {.groups = layer->groups, .layer = layer->name, .line = element->line},
        .terms =
            arena_copy(&placer->scene->arena, &(SceneTerms){.end = INT32_MAX}, sizeof(SceneTerms)),
    };
    spec_init(&draft.entry.spec);
    draft.entry.spec.terms = draft.terms;
    draft.entry.spec.label = layer->name;
    return draft;
}

bool draft_set_tile(Draft *draft, Placer *placer, const Tile *tile, TileFit fit, Error *error) {
    Arena *arena = &placer->scene->arena;
    fit.offset = tile->tileset->offset;
    fit.gid = tile->gid;
    fit.hexagonal = placer->projection.orientation == HEXAGONAL;
    fit.keeps_aspect = tile->tileset->keeps_aspect;
    draft->terms->tile = arena_copy(arena, &fit, sizeof fit);
    bool external = tile->tileset->file != placer->scene->file;
    draft->entry.where =
        arena_format(arena, "%s: tile id %u%s%s", draft->entry.where, tile->gid & GID_NUMBER,
                     external ? " of " : "", external ? tile->tileset->file : "");
    return tile_to_spec(tile, arena, &draft->entry.spec, draft->terms, error);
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
