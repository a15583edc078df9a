/*
 * Tags and slices count the frames of the sprite that Aseprite exported. Its entries follow that
 * count only if it was one sprite, exported whole; otherwise their names have to tell.
 */
#include "asset/atlas/atlas.h"
#include "base/number.h"
#include "base/path.h"

#include <string.h>

/* As in "hero (sword) #attack 2.aseprite". */
typedef struct EntryName {
    size_t title_length, stem_length; /* up to its layer or tag; up to its number */
    int32_t number;                   /* UNKNOWN_MOMENT without one */
    bool is_usual;
} EntryName;

static EntryName parse_name(const char *name) {
    const char *end = is_digit(path_extension(name)[*path_extension(name) != 0])
                          ? name + strlen(name)
                          : path_extension(name);
    const char *digits = end;
    while (digits > name && end - digits < 9 && is_digit(digits[-1]))
        digits--;
    const char *layer = strstr(name, " (");
    return (EntryName){(size_t)((layer && layer < digits ? layer + 1 : digits) - name),
                       (size_t)(digits - name),
                       digits < end ? (int32_t)strtol(digits, NULL, 10) : UNKNOWN_MOMENT,
                       digits > name && digits[-1] == ' ' && ends_in_any(name, ".aseprite .ase")};
}

typedef struct Survey {
    bool numbered, counts_on, one_stem, one_title, usual, has_tag_marks, by_layer;
} Survey;

static bool names_a_layer(const char *name, const Json *layers) {
    for (size_t i = 0; i < json_count(layers); i++) {
        const char *layer = json_text(json_get(json_item(layers, i), "name"));
        if (layer && *layer && strstr(name, layer))
            return true;
    }
    return false;
}

static Survey survey_names(const Asset *asset, const Json *layers) {
    const AssetFrame *frames = asset->frames.items;
    EntryName first = parse_name(frames->name);
    Survey survey = {true, true, true, true, true, false, true};
    for (size_t i = 0; i < asset->frames.count; i++) {
        const char *name = frames[i].name;
        EntryName entry = parse_name(name);
        survey.numbered &= entry.number != UNKNOWN_MOMENT;
        survey.counts_on &= entry.number == first.number + (int64_t)i;
        survey.one_stem &= entry.stem_length == first.stem_length &&
                           !strncmp(name, frames->name, first.stem_length);
        survey.one_title &= entry.title_length == first.title_length &&
                            !strncmp(name, frames->name, first.title_length);
        survey.usual &= entry.is_usual;
        survey.has_tag_marks |= strstr(name, " #") != NULL;
        survey.by_layer = survey.by_layer && (!entry.number ? names_a_layer(name, layers) : true);
    }
    return survey;
}

/* Names such as "walk 0", which count within each tag, show that the positions are right. */
static bool tags_match_positions(const Asset *asset) {
    int64_t covered = 0;
    for (size_t i = 0; i < asset->tags.count; i++) {
        const AssetTag *tag = &asset->tags.items[i];
        covered += sh_max(tag->last - tag->first + 1, 0);
        if (tag->last >= (int64_t)asset->frames.count || covered > 4 * (int64_t)asset->frames.count)
            return false;
        for (int64_t at = tag->first; at <= tag->last; at++)
            if (!strstr(asset->frames.items[at].name, tag->name))
                return false;
    }
    return covered;
}

static void find_moments(Asset *asset, const Json *layers) {
    Survey names = survey_names(asset, layers);
    int32_t first = parse_name(asset->frames.items->name).number;
    bool by_number =
        names.numbered && !names.has_tag_marks &&
        (names.usual ? names.one_title
                     : !first && (names.one_stem || (names.by_layer && !names.counts_on)));
    if (!by_number && (!names.numbered ||
                       (names.counts_on && first <= 1 &&
                        (names.one_stem || !names.usual || names.has_tag_marks)) ||
                       tags_match_positions(asset)))
        return;
    for (size_t i = 0; i < asset->frames.count; i++) {
        AssetFrame *frame = &asset->frames.items[i];
        frame->moment = by_number ? parse_name(frame->name).number : UNKNOWN_MOMENT;
    }
}

/* An export that is split by tag says in each name which tag it is of. */
static void list_marked_frames(Asset *asset, AssetTag *tag) {
    const char *mark = arena_format(&asset->arena, " #%s ", tag->name);
    Indices marked = {0};
    for (uint32_t i = 0; i < asset->frames.count; i++) {
        const char *name = asset->frames.items[i].name;
        size_t end = parse_name(name).stem_length;
        if (end >= strlen(mark) && !strncmp(name + end - strlen(mark), mark, strlen(mark)))
            LIST_ADD(&marked, i);
    }
    if (marked.count)
        *tag = (AssetTag){tag->name, 0, (int64_t)marked.count - 1,
                          arena_copy(&asset->arena, marked.items, marked.count * sizeof(uint32_t)),
                          tag->reversed};
    free(marked.items);
}

static bool read_tag(Asset *asset, const Json *entry, Error *error) {
    const char *direction = json_text(json_get(entry, "direction"));
    AssetTag tag = {.reversed = direction && strstr(direction, "reverse")};
    if (!json_want_text(json_get(entry, "name"), &asset->arena, &tag.name, error) ||
        !json_want_whole(json_get(entry, "from"), 0, INT32_MAX, &tag.first, error) ||
        !json_want_whole(json_get(entry, "to"), 0, INT32_MAX, &tag.last, error))
        return false;
    LIST_ADD(&asset->tags, tag);
    return true;
}

static bool read_key(SliceKey *key, const Json *json, Error *error) {
    const Json *bounds = json_get(json, "bounds");
    int64_t *parts[] = {&key->bounds.x, &key->bounds.y, &key->bounds.w, &key->bounds.h};
    for (int i = 0; i < 4; i++)
        if (!json_want_whole(json_get(bounds, (char[]){"xywh"[i], '\0'}), INT32_MIN, INT32_MAX,
                             parts[i], error))
            return FAIL_WITHIN(error, "bounds");
    return json_want_whole(json_get(json, "frame"), 0, INT32_MAX, &key->moment, error) &&
           (!json_get(json, "pivot") ||
            atlas_json_pair(json, "pivot", "xy", &key->pivot.x, &key->pivot.y, error));
}

static bool read_slice(Asset *asset, const Json *entry, Error *error) {
    const Json *keys = json_get(entry, "keys");
    const char *name = json_text(json_get(entry, "name"));
    AssetSlice slice = {arena_string(&asset->arena, name ? name : ""),
                        ARENA_NEW(&asset->arena, SliceKey, json_count(keys)), json_count(keys),
                        json_get(json_item(keys, 0), "pivot")};
    for (size_t i = 0; i < slice.key_count; i++)
        if (!read_key(&slice.keys[i], json_item(keys, i), error))
            return false;
    LIST_ADD(&asset->slices, slice);
    return true;
}

bool atlas_read_aseprite_meta(Asset *asset, const Json *meta, Error *error) {
    FOR_EACH_ITEM (entry, json_get(meta, "frameTags")) {
        if (!read_tag(asset, entry, error))
            return FAIL_WITHIN(error, "the name, from or to of meta.frameTags[%zu]",
                               JSON_INDEX(entry));
    }
    FOR_EACH_ITEM (entry, json_get(meta, "slices")) {
        if (!read_slice(asset, entry, error))
            return FAIL_WITHIN(error, "meta.slices[%zu]", JSON_INDEX(entry));
    }
    if (!asset->frames.count)
        return true;
    find_moments(asset, json_get(meta, "layers"));
    for (size_t i = 0; asset->frames.items->moment == UNKNOWN_MOMENT && i < asset->tags.count; i++)
        list_marked_frames(asset, &asset->tags.items[i]);
    return true;
}
