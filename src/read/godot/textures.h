/* From a texture resource, however it is wrapped, to the part of an image that it shows. */
#pragma once

#include "core/inner.h"
#include "read/godot/resources.h"

enum { REPEAT_AS_PARENT, REPEAT_OFF, REPEAT_ON, REPEAT_MIRRORED };

/* A box that shows a part of an image, and is empty elsewhere. */
typedef struct Texture {
    const ImageFile *image; /* NULL if there is none, or it is refused */
    SpritehitVector size;
    ShExtent shown;           /* in the box */
    SpritehitVector to_image; /* added to a point of the box */
    int repeat;               /* a CanvasTexture's, which overrides the node's */
    bool is_solid, is_cut;    /* it is generated, and has no image; it is an AtlasTexture */
    const char *failure;      /* why it cannot be read; or NULL */
} Texture;

Texture texture_read(Resources *resources, const Variant *reference);
/* What this part of the texture's box shows, in the coordinates of the box. */
ShExtent texture_shown_in(const Texture *texture, ShExtent part);

/* The texture of one frame of a SpriteFrames' animation. Old files list the bare textures. */
static inline const Variant *texture_of_frame(const Variant *frame) {
    return frame && frame->call && *frame->call ? frame : dictionary_get(frame, "texture");
}
