#include "model/art.h"

#include "base/path.h"

#include <strings.h>

const char *const FLAW_NAMES[FLAW_COUNT] = {"size",  "opaque", "halo", "haze",
                                            "stray", "bleed",  "empty"};

bool art_entry_fits(const ArtEntry *entry, const char *name) {
    bool is_an_image = ends_in_any(name, IMAGE_ENDINGS " " OWNER_ENDINGS);
    for (Exclusion *glob = entry->files.items; glob < entry->files.items + entry->files.count;
         glob++)
        if ((is_an_image || (*path_extension(name) &&
                             !strcasecmp(path_extension(name), path_extension(glob->glob)))) &&
            is_excluded(&(Exclusions){glob, 1, 0}, name))
            return true;
    return false;
}

const ArtEntry *art_entry_for(const Art *art, const char *name) {
    for (size_t i = art->count; i--;)
        if (art_entry_fits(&art->entries[i], name))
            return &art->entries[i];
    return NULL;
}
