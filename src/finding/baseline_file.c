#include "finding/baseline_file.h"

#include "base/escape.h"
#include "base/path.h"
#include "base/phrases.h"
#include "finding/identity.h"
#include "read/json.h"

#include <inttypes.h>

enum { BASELINE_VERSION = 3, LIMIT_MIB = 1024 };

/* An entry starts with "file", so that this line sorts before them all. */
#define HEADER_START "{\"baseline\":\"spritehit\",\"version\":"

/* The texts come first, and then the measures. */
static const char *const KEYS[] = {"file",  "level",   "rule",      "thing",   "id",
                                   "note",  "finding", "to",        "path",    "pixels",
                                   "cells", "depth",   "shortfall", "gap",     "drop",
                                   "box",   "places",  "walls",     "checked", "version"};

typedef struct Reader {
    BaselineEntries *entries;
    Arena *arena;
    int64_t version; /* of the last header; 0 before the first */
    Arena tree;      /* holds the line that is being read */
} Reader;

BaselineEntry *baseline_entries_add(BaselineEntries *entries, Arena *arena, BaselineEntry entry) {
    for (int i = 0; i < BASELINE_TEXTS; i++)
        entry.texts[i] =
            entry.texts[i] && *entry.texts[i] ? arena_string(arena, entry.texts[i]) : "";
    LIST_ADD(entries, arena_copy(arena, &entry, sizeof entry));
    return entries->items[entries->count - 1];
}

static bool read_box(const Json *json, ShExtent *box, Error *error) {
    double parts[4] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const Json *part = json_item(json, i);
        parts[i] = json_number(part);
        if (json_count(json) != COUNT_OF(parts) || !json_is(part, JSON_NUMBER) ||
            fabs(parts[i]) > 4.0 * SPRITEHIT_MAX_REACH || (i > 1 && parts[i] < 0))
            return FAIL(error, "must look like [X,Y,W,H]");
    }
    *box = (ShExtent){.x0 = parts[0],
                      .y0 = parts[1],
                      .x1 = to_hundredths(parts[0] + parts[2]),
                      .y1 = to_hundredths(parts[1] + parts[3])};
    return true;
}

static bool read_places(const Json *json, Places *places, Arena *arena, Error *error) {
    SpritehitRect *rects = ARENA_NEW(arena, SpritehitRect, json_count(json));
    *places = (Places){rects, json_count(json)};
    for (size_t i = 0; i < places->count; i++) {
        ShExtent box;
        if (!read_box(json_item(json, i), &box, error))
            return FAIL_WITHIN(error, "item %zu", i + 1);
        rects[i] = area_round(box);
    }
    return places->count || FAIL(error, "must list one or more of [X,Y,W,H]");
}

static bool read_walls(const Json *json, BaselineEntry *entry, Error *error) {
    uint64_t parts[3];
    const char *at = json_is(json, JSON_STRING) ? json_text(json) : "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *end;
        parts[i] = strtoull(at, &end, 16);
        if (end == at || *end != (i + 1 < COUNT_OF(parts) ? '-' : '\0'))
            return FAIL(
                error,
                "must be as spritehit wrote it; remove the line, and accept its finding again");
        at = end + 1;
    }
    entry->surroundings = (Surroundings){parts[0], parts[1]};
    entry->wide_surroundings = (uint32_t)parts[2];
    return true;
}

static bool read_place(const Reader *reader, const Json *json, BaselineEntry *entry, Error *error) {
    const Json *box = json_get(json, "box");
    const Json *places = json_get(json, "places");
    const Json *walls = json_get(json, "walls");
    entry->has_a_box = box;
    return (!(box || places) || read_box(box, &entry->box, error) || FAIL_WITHIN(error, "box")) &&
           (!places || read_places(places, &entry->places, reader->arena, error) ||
            FAIL_WITHIN(error, "places")) &&
           (!walls || read_walls(walls, entry, error) || FAIL_WITHIN(error, "walls"));
}

static bool read_entry(const Reader *reader, const Json *json, Error *error) {
    BaselineEntry entry = {.knows_only_pixels = reader->version == 1 || json_get(json, "version")};
    bool needs_finding = !json_is(json_get(json, "checked"), JSON_TRUE);
    for (int i = 0; i < BASELINE_TEXTS; i++) {
        const Json *text = json_get(json, KEYS[i]);
        bool is_needed = i == FILE_TEXT || (i == FINDING_TEXT && needs_finding);
        if ((text || is_needed) && !json_want_type(text, JSON_STRING, error))
            return FAIL_WITHIN(error, "%s", KEYS[i]);
        entry.texts[i] = text ? json_text(text) : "";
    }
    for (int i = 0; i < MEASURE_COUNT; i++) {
        const char *key = KEYS[BASELINE_TEXTS + i];
        const Json *number = json_get(json, key);
        bool is_needed = i == MEASURE_PIXELS && needs_finding && !*entry.texts[THING_TEXT];
        if ((number || is_needed) && !json_want_number(number, &entry.measures[i], error))
            return FAIL_WITHIN(error, "%s", key);
    }
    const char *id = entry.texts[ID_TEXT];
    if (*id && (strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789") != ID_LENGTH || id[ID_LENGTH]))
        return FAIL(error, "id: must have %d letters and digits", ID_LENGTH);
    if (!read_place(reader, json, &entry, error))
        return false;
    baseline_entries_add(reader->entries, reader->arena, entry);
    return json_only_keys(json, WORDS_OF(KEYS), error);
}

static bool read_header(Reader *reader, const Json *json, Error *error) {
    if (!json_get(json, "baseline"))
        return FAIL(error, "this is no baseline, which starts with the line " HEADER_START "%d}",
                    BASELINE_VERSION);
    if (!json_want_whole(json_get(json, "version"), 1, INT32_MAX, &reader->version, error))
        return FAIL_WITHIN(error, "version");
    return reader->version <= BASELINE_VERSION ||
           FAIL(error,
                "a newer spritehit wrote this baseline, in version %" PRId64
                "; this one reads up to %d",
                reader->version, BASELINE_VERSION);
}

static bool read_line(Reader *reader, Document line, Error *error) {
    arena_reset(&reader->tree);
    const Json *json = json_parse_own(&line, &reader->tree, error);
    if (!json && strspn(line.text, "<=>") >= 7)
        error_set(error, "a merge has left its markers here; remove them, and keep both sides");
    if (!json)
        return false;
    bool is_header = !reader->version || json_get(json, "baseline");
    return is_header ? read_header(reader, json, error) : read_entry(reader, json, error);
}

static bool read_lines(Reader *reader, char *text, const char *end, Error *error) {
    for (long line = 1; text < end; line++) {
        size_t length = strcspn(text, "\r\n");
        length += text[length] == '\r' && text[length + 1] == '\n';
        bool is_last = text + length == end;
        bool holds_nul = !is_last && !text[length];
        bool is_blank = strspn(text, " \t\r") >= length && !holds_nul;
        if (!is_blank && !read_line(reader, (Document){.text = text, length + !is_last}, error)) {
            error->line = line;
            return false;
        }
        text += length + 1;
    }
    return true;
}

bool baseline_file_read(BaselineEntries *entries, Arena *arena, const char *path, bool may_be_empty,
                        Error *error) {
    Input input;
    size_t skipped;
    if (!input_open(&input, &(Files){0}, path, INPUT_STREAMS_TOO, error)) {
        error_append(error, "%s", path_exists(path) ? "" : "; write it with --update-baseline");
        return false;
    }
    Reader reader = {.entries = entries, arena};
    bool ok =
        input_load(&input, LIMIT_MIB, error) &&
        text_start((char *)input.data, input.size, &skipped, error) &&
        read_lines(&reader, (char *)input.data + skipped, (char *)input.data + input.size, error);
    input_close(&input);
    arena_free(&reader.tree);
    return ok && (reader.version || may_be_empty ||
                  FAIL(error, "the file is empty; write it with --update-baseline"));
}

bool is_baseline_file(const Glimpse *file) {
    const char *key = strstr(file->head, "\"baseline\"");
    return key && strstr(key, "\"spritehit\"") && strstr(key, "\"version\"");
}

static void say_box(Bytes *text, const char *before, ShExtent box) {
    say_format(text, "%s[%.14g,%.14g,%.14g,%.14g]", before, box.x0, box.y0,
               to_hundredths(box.x1 - box.x0), to_hundredths(box.y1 - box.y0));
}

static void say_where(Bytes *text, const BaselineEntry *entry) {
    if (entry->has_a_box)
        say_box(text, ",\"box\":", entry->box);
    for (size_t i = 0; i < entry->places.count; i++)
        say_box(text, i ? "," : ",\"places\":[", sh_extent_of(entry->places.items[i]));
    say(text, entry->places.count ? "]" : "");
    if (entry->surroundings.walls || entry->wide_surroundings)
        say_format(text, ",\"walls\":\"%" PRIx64 "-%" PRIx64 "-%" PRIx32 "\"",
                   entry->surroundings.walls, entry->surroundings.beyond, entry->wide_surroundings);
}

static void say_entry(Bytes *text, const BaselineEntry *entry) {
    for (int i = 0; i < BASELINE_TEXTS; i++) {
        if (!*entry->texts[i])
            continue;
        say_format(text, "%c\"%s\":\"", i ? ',' : '{', KEYS[i]);
        say_escaped(text, entry->texts[i], ESCAPE_JSON);
        say(text, "\"");
    }
    for (int i = 0; i < MEASURE_COUNT; i++)
        if (entry->measures[i] != 0 || (i == MEASURE_PIXELS && is_of_an_older_version(entry)))
            say_format(text, ",\"%s\":%.16g", KEYS[BASELINE_TEXTS + i], entry->measures[i]);
    say_where(text, entry);
    if (!is_finding(entry))
        say(text, ",\"checked\":true");
    if (entry->knows_only_pixels)
        say(text, ",\"version\":1");
    say(text, "}\n");
}

void baseline_file_write(const BaselineEntries *entries, Writer *out) {
    Arena arena = {0};
    Bytes line = {0};
    Strings lines = {0};
    for (size_t i = 0; i < entries->count; i++) {
        say_entry(say_anew(&line), entries->items[i]);
        LIST_ADD(&lines, arena_string(&arena, line.items));
    }
    strings_sort(&lines);
    put_format(out, HEADER_START "%d}\n", BASELINE_VERSION);
    for (size_t i = 0; i < lines.count; i++)
        put_text(out, lines.items[i]);
    free(lines.items);
    free(line.items);
    arena_free(&arena);
}
