#include "asset/gamemaker/resource.h"

#include "core/inner.h"

#include <string.h>

bool gm_is_a_resource(const Json *root, Error *error) {
    if (json_get(root, "modelName") || json_get(root, "mvc"))
        return FAIL_OLD_GAMEMAKER(error, "2.0 to 2.2");
    return *json_get_text(root, "resourceType") ||
           FAIL(error, "this is no file of GameMaker's, as it has no \"resourceType\"");
}

bool gm_has_type(const Json *resource, const char *type) {
    return !strcmp(json_get_text(resource, "resourceType"), type);
}

static bool want_type(const Json *root, const char *type, Error *error) {
    return gm_is_a_resource(root, error) &&
           (gm_has_type(root, type) || FAIL(error, "it holds a %.80s, where a %s is wanted",
                                            json_get_text(root, "resourceType"), type));
}

const Json *gm_read(Files *files, const char *path, const char *type, Arena *arena, Error *error) {
    const Json *root = json_read(files, path, JSON_WITH_LAST_COMMAS, arena, error);
    return root && want_type(root, type, error) ? root : NULL;
}

enum { LONGEST_KEY = 32 };

/* Copies the first of the keys, and moves past it. False after the last. */
static bool take_key(const char **keys, char key[LONGEST_KEY]) {
    size_t length = strcspn(*keys, " ");
    memcpy(key, *keys, length);
    key[length] = '\0';
    *keys += length + ((*keys)[length] == ' ');
    return length;
}

bool gm_numbers(const Json *owner, const char *keys, double *numbers, Error *error) {
    for (char key[LONGEST_KEY]; take_key(&keys, key); numbers++)
        if (!json_want_number(json_get(owner, key), numbers, error) ||
            !(fabs(*numbers) <= SPRITEHIT_MAX_REACH || FAIL(error, "is past the limit of 2^24")))
            return FAIL_WITHIN(error, "%s", key);
    return true;
}

bool gm_wholes(const Json *owner, const char *keys, int64_t least, int64_t *wholes, Error *error) {
    for (char key[LONGEST_KEY]; take_key(&keys, key); wholes++)
        if (!json_want_whole(json_get(owner, key), least, SPRITEHIT_MAX_REACH, wholes, error))
            return FAIL_WITHIN(error, "%s", key);
    return true;
}

static bool read_mask(GmSprite *sprite, const Json *root, Error *error) {
    int64_t kind;
    int64_t tolerance;
    int64_t edges[4];
    if (!json_want_whole(json_get(root, "collisionKind"), 0, MASK_TURNING_RECTANGLE, &kind, error))
        return FAIL_WITHIN(error, "collisionKind");
    if (!json_want_whole(json_get(root, "collisionTolerance"), 0, UINT8_MAX, &tolerance, error))
        return FAIL_WITHIN(error, "collisionTolerance");
    if (!gm_wholes(root, "bbox_left bbox_top bbox_right bbox_bottom", -SPRITEHIT_MAX_SIDE, edges,
                   error))
        return false;
    sprite->mask = (MaskKind)kind;
    sprite->tolerance = (uint8_t)tolerance;
    /* The right and bottom edges are saved as the last pixels that count. */
    sprite->box = sh_rect_between(edges[0], edges[1], edges[2] + 1, edges[3] + 1);
    return true;
}

static bool read_nine_slice(GmSprite *sprite, const Json *json, Error *error) {
    /* `tileMode` lists the left, top, right, bottom and centre, and these are their places. */
    static const int PLACES[][2] = {{1, 0}, {0, 1}, {1, 2}, {2, 1}, {1, 1}};
    sprite->is_nine_sliced = json_is(json_get(json, "enabled"), JSON_TRUE);
    if (!sprite->is_nine_sliced)
        return true;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const Json *mode = json_item(json_get(json, "tileMode"), i);
        int64_t filling = FILL_STRETCH;
        if (mode && !json_want_whole(mode, 0, FILL_HIDE, &filling, error))
            return FAIL_WITHIN(error, "tileMode");
        sprite->fillings[PLACES[i][0]][PLACES[i][1]] = (Filling)filling;
    }
    if (!gm_wholes(json, "left right", 0, sprite->borders[0], error) ||
        !gm_wholes(json, "top bottom", 0, sprite->borders[1], error))
        return false;
    /* The borders keep their widths when an image is made smaller, and may then overlap. */
    for (int axis = 0; axis < 2; axis++) {
        int64_t *border = sprite->borders[axis];
        border[0] = sh_min(border[0], sprite->size[axis]);
        border[1] = sh_min(border[1], sprite->size[axis] - border[0]);
    }
    return true;
}

static bool read_frames(GmSprite *sprite, const Json *frames, Arena *arena, Error *error) {
    if (!json_want_type(frames, JSON_LIST, error))
        return FAIL_WITHIN(error, "frames");
    sprite->images = (Names){ARENA_NEW(arena, const char *, frames->count), frames->count};
    FOR_EACH_ITEM (frame, frames) {
        if (!json_want_type(json_get(frame, "name"), JSON_STRING, error))
            return FAIL_WITHIN(error, "frames[%zu].name", JSON_INDEX(frame));
        sprite->images.items[JSON_INDEX(frame)] =
            arena_format(arena, "%s.png", json_get_text(frame, "name"));
    }
    return true;
}

bool gm_sprite_from_json(GmSprite *sprite, const Json *root, Arena *arena, Error *error) {
    *sprite = (GmSprite){0};
    if (!want_type(root, "GMSprite", error))
        return false;
    if (json_number(json_get(root, "type")) != 0)
        return FAIL(error, "this is a Spine or vector sprite, and only bitmap sprites are read");
    return gm_wholes(root, "width height", 1, sprite->size, error) &&
           (gm_numbers(json_get(root, "sequence"), "xorigin yorigin", sprite->origin, error) ||
            FAIL_WITHIN(error, "sequence")) &&
           read_mask(sprite, root, error) &&
           (read_nine_slice(sprite, json_get(root, "nineSlice"), error) ||
            FAIL_WITHIN(error, "nineSlice")) &&
           read_frames(sprite, json_get(root, "frames"), arena, error);
}

SpritehitRect gm_mask_area(const GmSprite *sprite) {
    SpritehitRect image = {0, 0, sprite->size[0], sprite->size[1]};
    return gm_mask_is_a_bitmap(sprite) ? sh_rect_meet(sprite->box, image) : sprite->box;
}
