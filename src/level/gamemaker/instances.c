/* The instances of a layer with their objects, and the pictures of an asset layer. */
#include "level/gamemaker/room.h"

enum { MOST_ANCESTORS = 256 };

/* What all the instances of one object in a layer share. */
typedef struct Breed {
    const char *name;
    uint32_t labels;
    const SpriteResource *art, *mask;
    const char *refusal; /* if it or an ancestor is missing */
} Breed;

/* Labels the ancestors first, so that what the object says itself hides what they say. */
static bool label_object(Room *room, const Resource *object, int depth, Breed *breed,
                         Error *error) {
    if (object->failure && !object->is_missing)
        return FAIL(error, "%s", object->failure);
    if (depth > MOST_ANCESTORS)
        return FAIL(error, "the object %.200s is its own ancestor, or has more than %d",
                    object->name, MOST_ANCESTORS);
    const Resource *parent = gm_object(room->project, json_get(object->json, "parentObjectId"));
    if (parent && !label_object(room, parent, depth + 1, breed, error))
        return false;
    if (object->failure)
        breed->refusal = object->failure;
    breed->labels = scene_label(room->scene, LABEL_CLASS, object->name, breed->labels);
    breed->labels = gm_label_variables(room, json_get(object->json, "properties"), breed->labels);
    breed->labels =
        gm_label_variables(room, json_get(object->json, "overriddenProperties"), breed->labels);
    return true;
}

static const Breed *find_breed(Room *room, const RoomLayer *layer, Table *breeds,
                               const Json *reference, Error *error) {
    if (!json_want_type(reference, JSON_OBJECT, error)) {
        error_prefix(error, "objectId");
        return NULL;
    }
    const char *path = json_get_text(reference, "path");
    void **known = table_slot(breeds, path, strlen(path));
    if (*known)
        return *known;
    const Resource *object = gm_object(room->project, reference);
    Breed breed = {object->name, layer->labels,
                   gm_sprite(room->project, json_get(object->json, "spriteId")),
                   .mask = gm_sprite(room->project, json_get(object->json, "spriteMaskId"))};
    breed.mask = breed.mask ? breed.mask : breed.art;
    if (!label_object(room, object, 0, &breed, error))
        return NULL;
    return *known = arena_copy(&room->scratch, &breed, sizeof breed);
}

static bool read_pose(Pose *pose, const Json *item, const char *frame_key, Error *error) {
    pose->frame = json_number(json_get(item, frame_key));
    return gm_numbers(item, "x y", pose->position, error) &&
           gm_numbers(item, "scaleX scaleY", pose->scale, error) &&
           gm_numbers(item, "rotation", &pose->rotation, error);
}

/* `kind` is the name of its object or its sprite. */
static SceneEntry entry_for(const Room *room, const RoomLayer *layer, const Json *item,
                            const char *kind, uint32_t labels) {
    Arena *arena = &room->scene->arena;
    const char *own_name = json_get_text(item, "name");
    const char *name = arena_format(arena, "%s/%s", layer->name, own_name);
    return (SceneEntry){name,
                        name,
                        kind,
                        arena_format(arena, "%s %s", kind, own_name),
                        arena_format(arena, "layer '%s', at %.0f,%.0f", layer->name,
                                     whole_position(json_number(json_get(item, "x"))),
                                     whole_position(json_number(json_get(item, "y")))),
                        .labels = scene_label(room->scene, LABEL_ID, own_name, labels),
                        .line = json_line(item),
                        .drawn = layer->drawn};
}

/* Starts a thing with the parts so far as its art. With none, it is only a position. */
static bool start_thing(Room *room, const RoomLayer *layer, SceneEntry entry, const Pose *pose,
                        Error *error) {
    entry.aspects = parts_any(&room->parts) ? ART : 0;
    if (!parts_finish_even_blank(&room->parts, entry, error))
        return false;
    Thing *thing = scene_last_thing(room->scene);
    thing->anchor = (SpritehitVector){pose->position[0], pose->position[1]};
    thing->inherited = layer->labels;
    thing->has_no_rectangle = true;
    return true;
}

static bool place_instance(Room *room, const RoomLayer *layer, const Json *instance, Table *breeds,
                           Error *error) {
    Pose pose;
    const Breed *breed = find_breed(room, layer, breeds, json_get(instance, "objectId"), error);
    if (!breed || !read_pose(&pose, instance, "imageIndex", error))
        return false;
    uint32_t labels = gm_label_variables(room, json_get(instance, "properties"), breed->labels);
    if (!gm_label_creation_code(room, instance, &labels, error))
        return false;
    SceneEntry entry = entry_for(room, layer, instance, breed->name, labels);
    room->parts.refusal = breed->refusal;
    gm_add_art(&room->parts, breed->art, &pose);
    if (!start_thing(room, layer, entry, &pose, error))
        return false;
    entry.thing = (uint32_t)room->scene->things.count;
    entry.aspects = 1 << ASPECT_SHAPE;
    room->parts.refusal = breed->refusal;
    gm_add_mask(&room->parts, breed->mask, &pose, room->project->is_in_compatibility_mode, &entry);
    return parts_finish(&room->parts, entry, error);
}

/* A piece of a sprite, which is how tiles came over from GameMaker 1. */
static bool add_piece(Parts *parts, const Json *item, const SpriteResource *sprite, Pose *pose,
                      Error *error) {
    double size[2];
    double from[2];
    double to[2];
    if (!gm_numbers(item, "x y", pose->position, error) || !gm_numbers(item, "w h", size, error) ||
        !gm_numbers(item, "u0 v0", from, error) || !gm_numbers(item, "u1 v1", to, error))
        return false;
    if (!gm_can_show(parts, sprite))
        return true;
    for (int axis = 0; axis < 2; axis++)
        parts_stretch(parts, axis, from[axis], fmin(to[axis], (double)sprite->sprite.size[axis]),
                      pose->position[axis], size[axis] / (to[axis] - from[axis]));
    parts_add_image(parts, sprite->art, SH_IDENTITY);
    return true;
}

/* Texts and sequences have no sprite, and are left out. */
static bool place_asset(Room *room, const RoomLayer *layer, const Json *item, Error *error) {
    Pose pose;
    const SpriteResource *sprite = gm_sprite(room->project, json_get(item, "spriteId"));
    bool is_a_piece = gm_has_type(item, "GMRGraphic");
    if (!sprite)
        return true;
    if (!(is_a_piece ? add_piece(&room->parts, item, sprite, &pose, error)
                     : read_pose(&pose, item, "headPosition", error)))
        return false;
    if (!is_a_piece)
        gm_add_art(&room->parts, sprite, &pose);
    const char *name = sprite->resource.name;
    uint32_t labels = scene_label(room->scene, LABEL_CLASS, name, layer->labels);
    if (!start_thing(room, layer, entry_for(room, layer, item, name, labels), &pose, error))
        return false;
    scene_last_thing(room->scene)->is_backdrop = true;
    return true;
}

bool gm_place_items(Room *room, const RoomLayer *layer, Error *error) {
    bool are_instances = gm_has_type(layer->json, "GMRInstanceLayer");
    const char *key = are_instances ? "instances" : "assets";
    const Json *list = json_get(layer->json, key);
    if (!json_want_type(list, JSON_LIST, error))
        return FAIL_WITHIN(error, "%s", key);
    Table breeds = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        const Json *item = &list->items[i];
        if (json_is(json_get(item, "ignore"), JSON_TRUE))
            continue;
        ok = are_instances ? place_instance(room, layer, item, &breeds, error)
                           : place_asset(room, layer, item, error);
        if (ok)
            continue;
        error_prefix(error, "%s", *json_get_text(item, "name") ? json_get_text(item, "name") : key);
        error->line = json_line(item);
    }
    table_free(&breeds, NULL);
    return ok;
}
