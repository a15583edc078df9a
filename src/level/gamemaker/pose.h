/*
 * How a sprite stands in a room. Its art and its mask both get there by way of the stretched
 * picture: the sprite at its scale, before it is mirrored, turned and moved.
 */
#pragma once

#include "level/gamemaker/project.h"
#include "level/parts.h"

/* Pairs are indexed by the axis, with x first. */
typedef struct Pose {
    double position[2], scale[2];
    double rotation; /* in degrees, anticlockwise */
    double frame;    /* which counts round and round */
} Pose;

/* Each adds the parts, which may be none. The sprite may be NULL. */
void gm_add_art(Parts *parts, const SpriteResource *resource, const Pose *pose);
void gm_add_mask(Parts *parts, const SpriteResource *resource, const Pose *pose,
                 bool is_in_compatibility_mode, SceneEntry *entry);
/* False if it shows nothing. If it cannot be read, the parts are refused too. */
bool gm_can_show(Parts *parts, const SpriteResource *sprite);

size_t gm_frame_of(const GmSprite *sprite, const Pose *pose);
/* Where an edge between two texels lies along an axis of the stretched picture. */
double gm_stretched(const GmSprite *sprite, const Pose *pose, int index, double texel);
SpritehitMatrix gm_to_the_room(const GmSprite *sprite, const Pose *pose);

/* Adds what lies within `kept` of the stretched picture. Only art repeats or hides its
 * nine slices. */
void gm_add_sections(Parts *parts, const GmSprite *sprite, const Pose *pose, const AssetRef *image,
                     ShExtent kept, bool is_art, SpritehitMatrix matrix);
