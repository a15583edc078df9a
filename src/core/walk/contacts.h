/*
 * The places at which a body shares a pixel with some sprites. A place is a whole-pixel move of the
 * body. This is the pair check at every place, done once for all the copies of a tile.
 */
#pragma once

#include "core/walk/stamps.h"

/* To start one, zero it and set the first two. */
typedef struct ShContacts {
    const ShArea *body; /* its pixels before any move; it must have one */
    SpritehitRect clip; /* the places that are wanted */
    ShStamps stamps;
    struct ShPattern *patterns; /* the last that was made */
    size_t pattern_spans;       /* of all the patterns together */
} ShContacts;

/* The places at which the body meets one sprite. It lasts until the contacts are finished. */
typedef struct ShPattern {
    ShArea area; /* from the corner of its box */
    SpritehitRect box;
    struct ShPattern *earlier;
} ShPattern;

/* For a sprite of which there will be many copies. NULL after a failure, which the
 * finish reports. */
const ShPattern *sh_contacts_learn(ShContacts *contacts, const SpritehitSprite *sprite);
/* Adds a copy of that sprite, moved by whole pixels. */
void sh_contacts_add_copy(ShContacts *contacts, const ShPattern *pattern, SpritehitPixel move);
void sh_contacts_add(ShContacts *contacts, const SpritehitSprite *sprite);
/* Fills an empty area with the places, and frees the rest. */
SpritehitStatus sh_contacts_finish(ShContacts *contacts, ShArea *places);

/* The pixels that the body's box takes up at some place of the rectangle. */
static inline SpritehitRect sh_swept_rect(SpritehitRect places, SpritehitRect body) {
    return (SpritehitRect){places.x + body.x, places.y + body.y, places.w + body.w - 1,
                           places.h + body.h - 1};
}

/* The rectangle that, added to some pixels, gives the places at which this one of the body meets
 * them. */
static inline SpritehitRect sh_mirrored_rect(SpritehitRect rect) {
    return (SpritehitRect){1 - rect.x - rect.w, 1 - rect.y - rect.h, rect.w, rect.h};
}

/* Fills an empty area with the places at which every pixel of the body is one of the sprite's. */
SpritehitStatus sh_places_inside(ShArea *places, const ShArea *body, const SpritehitSprite *sprite);
