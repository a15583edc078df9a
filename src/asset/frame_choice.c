#include "asset/frame_choice.h"

#include "base/names.h"
#include "base/number.h"
#include "base/path.h"
#include "read/spec.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Stands in a table for a name that several frames have. */
static AssetFrame ambiguous;

static size_t stem_length(const char *name) {
    static const char *const EXTENSIONS[] = {".png",      ".jpg", ".jpeg", ".gif",  ".webp",
                                             ".bmp",      ".tga", ".tif",  ".tiff", ".psd",
                                             ".aseprite", ".ase", ".svg"};
    const char *extension = path_extension(name);
    bool known = words_find(WORDS_OF(EXTENSIONS), extension, strlen(extension)) >= 0;
    return known ? (size_t)(extension - name) : strlen(name);
}

static void enter(Table *table, AssetFrame *frame, size_t length) {
    void **slot = table_slot(table, frame->name, length);
    *slot = *slot ? &ambiguous : frame;
}

static const AssetFrame *find_by_name(Asset *asset, const char *name) {
    for (size_t i = 0, missing = asset->names_frames && !asset->frames_by_name.count;
         missing && i < asset->frames.count; i++) {
        AssetFrame *frame = &asset->frames.items[i];
        enter(&asset->frames_by_name, frame, strlen(frame->name));
        enter(&asset->frames_by_stem, frame, stem_length(frame->name));
    }
    const AssetFrame *exact = table_get(&asset->frames_by_name, name, strlen(name));
    return exact ? exact : table_get(&asset->frames_by_stem, name, strlen(name));
}

static bool fail_with_nearest(const Asset *asset, const char *text, Error *error) {
    Suggestions suggestions = {.typed = text};
    for (size_t i = 0; i < asset->frames.count; i++)
        suggestions_offer(&suggestions, asset->frames.items[i].name);
    suggestions_append(&suggestions, error);
    return false;
}

static bool fail_unknown(const Asset *asset, uint32_t available, const char *text, Error *error) {
    error_set(error, "no frame '%.200s'", text);
    for (size_t i = 0; i < asset->tags.count; i++) {
        if (!strcasecmp(asset->tags.items[i].name, text)) {
            error_append(error, "; for the frames of that tag, write #tag:%.200s",
                         asset->tags.items[i].name);
            return false;
        }
    }
    if (asset->names_frames)
        return fail_with_nearest(asset, text, error);
    if (available == 1)
        error_append(error, "; it has only frame 0 (for a sheet, give grid=WxH)");
    else
        error_append(error, "; its frames are numbered 0 to %u", available - 1);
    return false;
}

static const char *scan_index(const char *text, uint64_t *index) {
    const char *start = text;
    for (*index = 0; is_digit(*text); text++)
        *index = *index > UINT32_MAX ? *index : *index * 10 + (uint64_t)(*text - '0');
    return text > start ? text : NULL;
}

/* Returns where the range ends, or NULL. */
static const char *scan_range(const char *text, uint64_t *first, uint64_t *last) {
    text = scan_index(text, first);
    *last = *first;
    return text && *text == '-' ? scan_index(text + 1, last) : text;
}

static bool is_number_list(const char *text) {
    uint64_t unused;
    while ((text = scan_range(text, &unused, &unused)) && *text == ',')
        text++;
    return text && !*text;
}

static void keep_indices(FrameChoice *choice, Asset *asset, const Indices *found, bool plural) {
    *choice = (FrameChoice){
        .count = (uint32_t)found->count,
        .indices = arena_copy(&asset->arena, found->items, found->count * sizeof *found->items),
        .plural = plural};
}

/* In the order given, each once. */
static bool choose_numbers(FrameChoice *choice, Asset *asset, uint32_t available, const char *text,
                           Error *error) {
    Indices found = {0};
    bool *taken = NULL;
    bool ok = true;
    for (const char *at = text; ok && *at; at += *at == ',') {
        uint64_t first;
        uint64_t last;
        at = scan_range(at, &first, &last);
        ok = (first <= last || FAIL(error, "the range '%.80s' runs backwards", text)) &&
             (last < available || fail_unknown(asset, available, text, error)) &&
             (last - first + found.count < MAX_SPRITES || FAIL_TOO_MANY_SPRITES(error));
        *choice = (FrameChoice){(uint32_t)first, (uint32_t)(last - first + 1), NULL, last > first};
        if (ok && *at && !taken)
            taken = must_allocate_zeros(available, sizeof *taken);
        for (uint64_t i = first; ok && taken && i <= last; taken[i++] = true)
            if (!taken[i])
                LIST_ADD(&found, (uint32_t)i);
    }
    if (ok && taken)
        keep_indices(choice, asset, &found, true);
    free(taken);
    free(found.items);
    return ok;
}

static bool name_matches(const char *glob, const char *name, Bytes *stem) {
    if (glob_matches(glob, name))
        return true;
    stem->count = 0;
    bytes_append(stem, name, stem_length(name));
    return glob_matches(glob, stem->items);
}

static bool gather_glob(const Asset *asset, uint32_t available, const char *glob, Indices *found,
                        Error *error) {
    if (available > MAX_SPRITES)
        return FAIL_TOO_MANY_SPRITES(error);
    Bytes stem = {0};
    for (uint32_t i = 0; i < available; i++) {
        char number[16];
        snprintf(number, sizeof number, "%u", i);
        if (name_matches(glob, asset->names_frames ? asset->frames.items[i].name : number, &stem))
            LIST_ADD(found, i);
    }
    free(stem.items);
    return found->count || fail_unknown(asset, available, glob, error);
}

static bool is_tag(const char *text) {
    return text && !strncmp(text, "tag:", 4);
}

static bool gather(FrameChoice *choice, Asset *asset, uint32_t available, const char *text,
                   bool as_played, Error *error) {
    Indices found = {0};
    bool ok = is_tag(text) ? tag_gather(asset, text + 4, &found, error)
                           : gather_glob(asset, available, text, &found, error);
    if (!as_played)
        indices_sort(&found);
    if (ok)
        keep_indices(choice, asset, &found, available > 1);
    free(found.items);
    return ok;
}

static bool choose(FrameChoice *choice, Asset *asset, uint32_t available, const char *text,
                   bool as_played, Error *error) {
    *choice = (FrameChoice){.count = available, .plural = available > 1};
    if (slices_as_frames(text))
        text = NULL;
    if (asset->is_a_collision_mask)
        text = frames_of_the_mask(text);
    const AssetFrame *named = text ? find_by_name(asset, text) : NULL;
    if (named == &ambiguous) {
        error_set(error, "several frames are called '%.200s'", text);
        return fail_with_nearest(asset, text, error);
    }
    if (named) {
        *choice = (FrameChoice){(uint32_t)(named - asset->frames.items), 1, NULL, false};
    } else if (text && is_number_list(text)) {
        return choose_numbers(choice, asset, available, text, error);
    } else if (text && strcmp(text, "*") != 0) {
        if (glob_is_literal(text) && !is_tag(text))
            return fail_unknown(asset, available, text, error);
        return gather(choice, asset, available, text, as_played, error);
    }
    return choice->count <= MAX_SPRITES || FAIL_TOO_MANY_SPRITES(error);
}

typedef struct NamedIndex {
    const char *name;
    uint32_t index;
} NamedIndex;

static int by_name(const void *first, const void *second) {
    const NamedIndex *a = first;
    const NamedIndex *b = second;
    int order = natural_compare(a->name, b->name);
    return order ? order : ORDER(a->index, b->index);
}

static void order_by_name(FrameChoice *choice, Asset *asset) {
    LIST(NamedIndex) frames = {0};
    for (size_t i = 0; i < choice->count; i++) {
        uint32_t index = frame_choice_at(choice, i);
        LIST_ADD(&frames, (NamedIndex){asset->frames.items[index].name, index});
    }
    LIST_SORT(&frames, by_name);
    choice->indices = ARENA_NEW(&asset->arena, uint32_t, frames.count);
    for (size_t i = 0; i < frames.count; i++)
        choice->indices[i] = frames.items[i].index;
    free(frames.items);
}

bool frame_choice_make(FrameChoice *choice, Asset *asset, uint32_t available, const char *text,
                       bool as_played, Error *error) {
    if (!choose(choice, asset, available, text, as_played, error))
        return false;
    if (as_played && !asset->in_playing_order && !is_tag(text))
        order_by_name(choice, asset);
    return true;
}
