/* What GameMaker's files have in common, and what the file of a sprite says. */
#pragma once

#include "read/json.h"

#include <spritehit/spritehit.h>

#define FAIL_OLD_GAMEMAKER(error, version)                                                         \
    FAIL(error,                                                                                    \
         "this is of GameMaker " version                                                           \
         ", and only 2.3 and later are read; open the project in a newer GameMaker, and save it")

/* Refuses a file of an older GameMaker, and one that has no `resourceType`. */
bool gm_is_a_resource(const Json *root, Error *error);
bool gm_has_type(const Json *resource, const char *type);
/* Fails unless the file holds a resource of this type. */
const Json *gm_read(Files *files, const char *path, const char *type, Arena *arena, Error *error);

/* Each reads the members whose keys are parted by blanks. All must be there, and within reach. */
bool gm_numbers(const Json *owner, const char *keys, double *numbers, Error *error);
bool gm_wholes(const Json *owner, const char *keys, int64_t least, int64_t *wholes, Error *error);

/* In the order of `collisionKind`. */
typedef enum MaskKind {
    MASK_PRECISE,
    MASK_RECTANGLE,
    MASK_ELLIPSE,
    MASK_DIAMOND,
    MASK_PER_FRAME,
    MASK_TURNING_RECTANGLE
} MaskKind;

/* How a part of a nine-slice sprite fills its place, in the order of `tileMode`. */
typedef enum Filling {
    FILL_STRETCH,
    FILL_REPEAT,
    FILL_MIRROR,
    FILL_WHOLE_COPIES,
    FILL_HIDE
} Filling;

/* Pairs are indexed by the axis, with x first. */
typedef struct GmSprite {
    int64_t size[2];
    double origin[2];
    Names images; /* the file of each frame, which lies beside the sprite's */
    MaskKind mask;
    uint8_t tolerance;
    SpritehitRect box; /* of its mask. It is empty if it was saved inside out. */
    bool is_nine_sliced;
    int64_t borders[2][2];  /* at the start and the end of each axis */
    Filling fillings[3][3]; /* by row and column */
} GmSprite;

bool gm_sprite_from_json(GmSprite *sprite, const Json *root, Arena *arena, Error *error);

static inline bool gm_mask_is_a_bitmap(const GmSprite *sprite) {
    return sprite->mask != MASK_RECTANGLE && sprite->mask != MASK_TURNING_RECTANGLE;
}

/* All that its mask can cover. A bitmap ends with its image, but a rectangle does not. */
SpritehitRect gm_mask_area(const GmSprite *sprite);
