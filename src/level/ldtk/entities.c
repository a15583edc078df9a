/* An entity: its picture, its box, and its fields as properties. */
#include "level/ldtk/project.h"

#include <stdio.h>
#include <string.h>

enum { FIT_INSIDE, STRETCH, COVER, CROPPED, UNCROPPED, REPEAT, NINE_SLICE };

static const char *const MODES[] = {"FitInside",         "Stretch", "Cover",    "FullSizeCropped",
                                    "FullSizeUncropped", "Repeat",  "NineSlice"};

/* One axis of a picture, and of the box that it is drawn into. The pivot is at 0. */
typedef struct Axis {
    double from, count, box, pivot;
    double borders[2];
} Axis;

static void draw_axis(Parts *parts, int index, Axis axis, int mode, double scale) {
    double start = -axis.pivot * axis.box;
    if (mode >= REPEAT) {
        const double *border = axis.borders;
        double end = axis.from + axis.count;
        parts_stretch(parts, index, axis.from, axis.from + border[0], start, 1);
        parts_repeat(parts, index,
                     (Span){(int64_t)(axis.from + border[0]),
                            (int64_t)(axis.count - border[0] - border[1]), start + border[0],
                            axis.box - border[0] - border[1]});
        parts_stretch(parts, index, end - border[1], end, start + axis.box - border[1], 1);
        return;
    }
    scale = mode == STRETCH ? axis.box / axis.count : scale;
    double kept =
        mode == COVER || mode == CROPPED ? fmin(axis.count, axis.box / scale) : axis.count;
    double from = axis.from + axis.pivot * (axis.count - kept);
    parts_stretch(parts, index, from, from + kept, -axis.pivot * kept * scale, scale);
}

static void read_source(Project *project, const Json *tile, Axis axes[2]) {
    double source[4] = {0};
    if (json_get(tile, "srcRect"))
        ldtk_numbers(project, tile, "srcRect", 4, source);
    for (int i = 0; !json_get(tile, "srcRect") && i < 4; i++)
        source[i] = (double)ldtk_whole(project, tile, (char[]){"xywh"[i], '\0'}, 0);
    for (int i = 0; i < 2; i++) {
        axes[i].from = source[i];
        axes[i].count = source[2 + i];
    }
}

static void draw_picture(Project *project, const Json *def, Axis axes[2]) {
    const char *name = json_get_text(def, "tileRenderMode");
    int mode = words_find(WORDS_OF(MODES), name, strlen(name));
    double borders[4] = {0};
    if (mode < 0)
        parts_refuse(&project->parts, "the render mode '%.80s' is not read", name);
    if (mode == NINE_SLICE)
        ldtk_numbers(project, def, "nineSliceBorders", 4, borders);
    double scales[2] = {axes[0].box / axes[0].count, axes[1].box / axes[1].count};
    double scale = mode == FIT_INSIDE ? fmin(scales[0], scales[1])
                   : mode == COVER    ? fmax(scales[0], scales[1])
                                      : 1;
    for (int i = 0; i < 2; i++) {
        axes[i].borders[0] = borders[i ? 0 : 3];
        axes[i].borders[1] = borders[i ? 2 : 1];
        draw_axis(&project->parts, i, axes[i], mode, scale);
    }
}

/* The items of a list are parted by commas, and so are a point's column and row. */
static void append_value(Bytes *text, const Json *value) {
    if (json_get(value, "cx")) {
        append_value(text, json_get(value, "cx"));
        bytes_append(text, ",", 1);
        append_value(text, json_get(value, "cy"));
        return;
    }
    char number[32];
    snprintf(number, sizeof number, "%.15g", json_number(value));
    const char *word = json_get_text(value, "entityIid");
    if (json_is(value, JSON_STRING))
        word = value->text;
    else if (json_is(value, JSON_NUMBER))
        word = number;
    else if (json_is(value, JSON_TRUE) || json_is(value, JSON_FALSE))
        word = value->type == JSON_TRUE ? "true" : "false";
    bytes_append(text, word, strlen(word));
    for (size_t i = 0; i < json_count(value); i++) {
        bytes_append(text, ",", i > 0);
        append_value(text, json_item(value, i));
    }
}

static uint32_t link_value(Scene *scene, const Json *value, uint32_t chain) {
    if (json_get(value, "entityIid"))
        return scene_link(scene, LABEL_THING_LINK, json_get_text(value, "entityIid"), chain);
    for (size_t i = 0; i < json_count(value); i++)
        chain = link_value(scene, json_item(value, i), chain);
    return chain;
}

static uint32_t label_entity(Project *project, const Json *entity, uint32_t chain) {
    Scene *scene = project->parts.scene;
    Bytes text = {0};
    FOR_EACH_ITEM (field, json_get(entity, "fieldInstances")) {
        text.count = 0;
        const Json *value = json_get(field, "__value");
        append_value(&text, value);
        if (!json_is(value, JSON_NULL))
            chain = link_value(
                scene, value,
                scene_property(scene, json_get_text(field, "__identifier"), text.items, chain));
    }
    free(text.items);
    chain = ldtk_label_all(project, json_get(entity, "__tags"), chain);
    return scene_label(scene, LABEL_CLASS, json_get_text(entity, "__identifier"),
                       scene_label(scene, LABEL_ID, json_get_text(entity, "iid"), chain));
}

static SceneEntry entry_for(Project *project, const LdtkLayer *layer, const Json *entity,
                            size_t number, const double at[2]) {
    Arena *arena = &project->parts.scene->arena;
    const char *title =
        arena_format(arena, "%s.%zu", json_get_text(entity, "__identifier"), number);
    const char *name = arena_format(arena, "%s/%s", layer->name, title);
    const char *iid = json_get_text(entity, "iid");
    return (SceneEntry){name,
                        name,
                        *iid ? arena_format(arena, "iid %s", iid) : NULL,
                        title,
                        arena_format(arena, "layer '%s', at %.0f,%.0f", layer->name,
                                     whole_position(at[0]), whole_position(at[1])),
                        .labels = label_entity(project, entity, layer->labels),
                        .line = json_line(entity),
                        ART};
}

static void place_entity(Project *project, const LdtkLayer *layer, const Json *entity,
                         size_t number) {
    double at[2];
    double pivot[2];
    ldtk_numbers(project, entity, "px", 2, at);
    ldtk_numbers(project, entity, "__pivot", 2, pivot);
    Axis axes[2] = {{.box = ldtk_number(project, entity, "width"), pivot[0]},
                    {.box = ldtk_number(project, entity, "height"), pivot[1]}};
    const Json *def = ldtk_def(project, ENTITY_DEF, entity, "defUid");
    const Json *tile = json_get(entity, "__tile");
    const Json *tileset = ldtk_def(project, TILESET_DEF, tile, "tilesetUid");
    SpritehitMatrix matrix = {1, 0, 0, 1, at[0] + layer->offset.x, at[1] + layer->offset.y};
    SceneEntry entry = entry_for(project, layer, entity, number, at);
    /* The built-in icons may not be shipped, so they are no art. */
    bool has_picture = tileset && !*json_get_text(tileset, "embedAtlas");
    const Scene *scene = project->parts.scene;
    size_t things_before = scene->things.count;
    if (has_picture) {
        read_source(project, tile, axes);
        draw_picture(project, def, axes);
        ldtk_add_image(project, json_get_text(tileset, "relPath"), matrix);
        ldtk_finish(project, entry);
    }
    bool is_round = !tileset && !strcmp(json_get_text(def, "renderMode"), "Ellipse");
    parts_add_shape(&project->parts, is_round ? SPRITEHIT_ELLIPSE : SPRITEHIT_RECT,
                    (SpritehitVector){axes[0].box, axes[1].box},
                    (SpritehitVector){pivot[0], pivot[1]}, matrix);
    entry.aspects = has_picture ? 1 << ASPECT_SHAPE : ART_AND_SHAPE;
    if (scene->things.count > things_before)
        entry.thing = (uint32_t)scene->things.count;
    ldtk_finish(project, entry);
    if (project->failed)
        return;
    Thing *thing = scene_last_thing(scene);
    thing->anchor = (SpritehitVector){matrix.e, matrix.f};
    thing->inherited = layer->labels;
    thing->id = arena_string(&project->parts.scene->arena, json_get_text(entity, "iid"));
    thing->frame = thing->end - 1 - thing->lead;
}

void ldtk_place_entities(Project *project, const LdtkLayer *layer) {
    const Json *entities = json_get(layer->json, "entityInstances");
    Table counts = {0};
    for (size_t i = 0; i < json_count(entities) && !project->failed; i++) {
        const Json *entity = json_item(entities, i);
        const char *kind = json_get_text(entity, "__identifier");
        size_t *count = table_item(&counts, kind, strlen(kind), &project->arena, sizeof *count);
        place_entity(project, layer, entity, (*count)++);
        if (project->failed)
            project->error->line = json_line(entity);
    }
    table_free(&counts, NULL);
    if (!json_count(entities))
        scene_add_empty_layer(project->parts.scene, layer->labels);
}
