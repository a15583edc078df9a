/* An image, or an atlas with its sheets: read, verified whole, and turned into masks. */
#pragma once

#include "base/table.h"
#include "image/image.h"
#include "read/atlas.h"

typedef struct SourceFile {
    const char *path;
    FileStamp stamp;
} SourceFile;

typedef struct Source {
    Arena arena;
    LIST(Image) sheets; /* an image is its own only sheet */
    bool is_atlas;
    Atlas atlas;
    size_t *sheet_of_page;
    const char *note;       /* for the user, once; or NULL */
    LIST(SourceFile) files; /* all that were looked for */

    Table frames_by_name, frames_by_stem; /* filled when first needed */
    LIST(SpritehitMask *) cuts;
    Table tiny_cuts; /* by their pixels: a fine grid has few that differ */
    size_t mask_bytes;
} Source;

typedef struct SourceRequest {
    const char *path;
    Input *stream; /* already loaded; NULL to open the path */
    Solidity solidity;
    Extras extras;
} SourceRequest;

/* Errors name the file. Free the source after a failure too. */
bool source_load(Source *source, const SourceRequest *request, Error *error);
void source_free(Source *source);

/* Whether a file that it was made from has changed, come or gone since. */
bool source_is_stale(const Source *source);
size_t source_bytes(const Source *source);

/* The source owns the mask. NULL without memory. */
const SpritehitMask *source_cut(Source *source, const Frame *sheet, const ShCut *cut);
