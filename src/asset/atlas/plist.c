/* cocos2d's property lists, in formats 0 to 3. */
#include "asset/atlas/atlas.h"
#include "base/number.h"

#include <string.h>

#define FOR_EACH_KEY(key, dict)                                                                    \
    for (const Element *key = (dict) ? (dict)->first_child : NULL; key && key->next;               \
         key = key->next->next)

static const Element *member(const Element *dict, const char *name) {
    FOR_EACH_KEY(key, dict) {
        if (!strcmp(key->text, name))
            return key->next;
    }
    return NULL;
}

/* Adds the numbers of a text such as {{1,2},{3,4}}. Anything else in it becomes a NaN. */
static void add_numbers(const Element *dict, const char *name, Numbers *numbers) {
    const Element *value = member(dict, name);
    for (const char *at = value ? value->text : ""; at && *(at += strspn(at, "{}, \t\r\n"));) {
        double number;
        at = number_scan(at, &number);
        LIST_ADD(numbers, at ? number : NAN);
    }
}

/* The names under which each format keeps x, y, w, h; the offset; and the untrimmed size. */
static const char *const KEYS[][8] = {
    {"textureRect", "spriteOffset", "spriteSourceSize"},
    {"frame", "offset", "sourceSize"},
    {"x", "y", "width", "height", "offsetX", "offsetY", "originalWidth", "originalHeight"},
};

static AssetFrame *add_frame(Atlas *atlas, const Element *key, const Numbers *numbers,
                             Error *error) {
    const double *n = numbers->items;
    const Element *turned = member(key->next, "textureRotated");
    turned = turned ? turned : member(key->next, "rotated");
    PackedFrame packed = {n[0],
                          n[1],
                          n[2],
                          n[3],
                          turned && element_is(turned, "true"),
                          .trimmed = true,
                          .frame_w = fabs(n[6]),
                          .frame_h = fabs(n[7])};
    /* The offset goes from centre to centre, with y upwards. */
    packed.x = (packed.frame_w - packed.w) / 2 + n[4];
    packed.y = (packed.frame_h - packed.h) / 2 - n[5];
    return atlas_add_frame(atlas, key->text, packed, error);
}

static bool read_frame(Atlas *atlas, const Element *key, Numbers lists[2], Error *error) {
    const Element *dict = key->next;
    Numbers *numbers = &lists[0];
    numbers->count = 0;
    for (size_t format = 0; format < COUNT_OF(KEYS) && numbers->count != 8; format++) {
        numbers->count = 0;
        for (size_t i = 0; i < 8 && KEYS[format][i]; i++)
            add_numbers(dict, KEYS[format][i], numbers);
    }
    if (numbers->count != 8)
        return FAIL(error, "it needs a rectangle, an offset and a source size");
    AssetFrame *frame = add_frame(atlas, key, numbers, error);
    if (!frame)
        return false;
    numbers->count = 0;
    add_numbers(dict, "anchor", numbers);
    if ((frame->has_pivot = numbers->count == 2))
        frame->pivot = (SpritehitVector){numbers->items[0], 1 - numbers->items[1]};
    lists[0].count = lists[1].count = 0;
    add_numbers(dict, "verticesUV", &lists[0]);
    add_numbers(dict, "triangles", &lists[1]);
    return !member(dict, "vertices") ||
           atlas_add_stencil(atlas, frame, &lists[0], &lists[1], error);
}

bool atlas_read_plist(Atlas *atlas, const Element *root, Error *error) {
    Arena *arena = &atlas->asset->arena;
    const Element *sheet = member(member(root->first_child, "metadata"), "textureFileName");
    const Element *frames = member(root->first_child, "frames");
    LIST_ADD(&atlas->pages, arena_string(arena, sheet ? sheet->text : ""));
    Table seen = {0};
    Numbers lists[2] = {{0}};
    bool ok = frames || FAIL(error, "this property list is not an atlas, as it has no frames");
    FOR_EACH_KEY(key, frames) {
        ok = (table_add(&seen, key->text, strlen(key->text)) ||
              FAIL_REPEATED_NAME(error, key->text)) &&
             (read_frame(atlas, key, lists, error) || FAIL_WITHIN(error, "frame '%s'", key->text));
        if (!ok) {
            error->line = key->line;
            break;
        }
    }
    table_free(&seen, NULL);
    free(lists[0].items);
    free(lists[1].items);
    return ok;
}
