/* The frames that a tag means. */
#include "asset/frame_choice.h"
#include "base/names.h"
#include "read/spec.h"

#include <string.h>

static bool add_tag(const Asset *asset, const AssetTag *tag, Indices *found, Error *error) {
    size_t start = found->count;
    int64_t latest = 0;
    for (int64_t i = tag->first; tag->listed && i <= tag->last; i++)
        LIST_ADD(found, tag->listed[i]);
    for (uint32_t i = 0; !tag->listed && i < asset->frames.count; i++) {
        int32_t moment = asset->frames.items[i].moment;
        if (moment == UNKNOWN_MOMENT)
            return FAIL_UNKNOWN_MOMENTS(error, "a tag");
        if (moment >= tag->first && moment <= tag->last)
            LIST_ADD(found, i);
        latest = sh_max(latest, moment);
    }
    if (found->count == start || (!tag->listed && tag->last > latest))
        return FAIL(error, "tag '%.200s' reaches past the frames in the file", tag->name);
    for (size_t i = start, k = found->count - 1; tag->reversed && i < k; i++, k--) {
        uint32_t first = found->items[i];
        found->items[i] = found->items[k];
        found->items[k] = first;
    }
    return true;
}

bool tag_gather(const Asset *asset, const char *name, Indices *found, Error *error) {
    Suggestions suggestions = {.typed = name};
    size_t looked_at = 0;
    for (size_t i = 0; i < asset->tags.count; i++) {
        const AssetTag *tag = &asset->tags.items[i];
        if (strcmp(tag->name, name) != 0)
            suggestions_offer(&suggestions, tag->name);
        else if ((looked_at += asset->frames.count) > MAX_SPRITES)
            return FAIL_TOO_MANY_SPRITES(error);
        else if (!add_tag(asset, tag, found, error))
            return false;
    }
    if (found->count)
        return true;
    error_set(error, "no tag '%.200s'%s", name, asset->tags.count ? "" : "; it has no tags");
    suggestions_append(&suggestions, error);
    return false;
}
