/* An atlas of any format, as one list of frames. No image is opened. */
#pragma once

#include "core/cut.h"
#include "read/document.h"

typedef struct AtlasFrame {
    const char *name;
    size_t page;
    ShCut cut;
    bool has_pivot;
    SpritehitVector pivot; /* in fractions of the untrimmed frame */
} AtlasFrame;

typedef struct AtlasTag {
    const char *name;
    int64_t first, last;
} AtlasTag;

typedef struct Atlas {
    Arena arena;
    LIST(const char *) pages; /* each sheet as the file names it; "" when it does not */
    LIST(AtlasFrame) frames;
    LIST(AtlasTag) tags;
    bool in_playing_order; /* as Aseprite writes them; packers shuffle */
} Atlas;

/* Whether a text is meant to be an atlas, valid or not. */
bool atlas_recognised(const Document *document);
/* On failure the atlas is empty, and error->line is set where known. */
bool atlas_read(Atlas *atlas, Document *document, Error *error);
void atlas_free(Atlas *atlas);

/* For the readers of each format. */

/* A frame's numbers as a file gives them. Fractions are rounded down. */
typedef struct PackedFrame {
    double sheet_x, sheet_y, w, h; /* the size is the upright one */
    int turns;
    bool trimmed;
    double x, y, frame_w, frame_h;
} PackedFrame;

/* Adds it to the last page, and returns it or NULL. The name is copied. */
AtlasFrame *atlas_add_frame(Atlas *atlas, const char *name, PackedFrame packed, Error *error);
void atlas_set_pivot_in_pixels(AtlasFrame *frame, SpritehitVector pivot);

bool atlas_read_json(Atlas *atlas, const Document *document, Error *error);
bool atlas_read_xml(Atlas *atlas, Document *document, Error *error);
bool atlas_read_gdx(Atlas *atlas, Document *document, Error *error);
