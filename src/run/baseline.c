#include "run/baseline.h"

#include "base/escape.h"
#include "base/path.h"
#include "read/json.h"
#include "record/phrases.h"

#include <inttypes.h>

enum { BASELINE_VERSION = 1, LIMIT_MIB = 1024 };

/* An entry starts with "file", so that this line sorts before them all. */
#define HEADER_START "{\"baseline\":\"spritehit\",\"version\":"

enum { FILE_TEXT, LEVEL_TEXT, RULE_TEXT, FINDING_TEXT, TEXTS };

static const char *const KEYS[] = {"file", "level", "rule", "finding", "pixels"};

typedef struct BaselineEntry {
    const char *texts[TEXTS]; /* "" for one that it does not have */
    uint64_t pixels;          /* a finding with more has grown */
    bool occurs;
    struct BaselineEntry
        *twin; /* the next with the same texts that has not occurred, nor is smaller */
} BaselineEntry;

static const Bytes *key_of(Baseline *baseline, const char *const *texts, int count) {
    baseline->key.count = 0;
    for (int i = 0; i < count; i++)
        bytes_append(&baseline->key, texts[i], strlen(texts[i]) + 1);
    return &baseline->key;
}

static void add_entry(Baseline *baseline, BaselineEntry entry) {
    for (int i = 0; i < TEXTS; i++)
        entry.texts[i] = arena_string(&baseline->arena, entry.texts[i]);
    LIST_ADD(&baseline->entries, arena_copy(&baseline->arena, &entry, sizeof entry));
}

static int largest_first(const void *a, const void *b) {
    return ORDER((*(BaselineEntry *const *)b)->pixels, (*(BaselineEntry *const *)a)->pixels);
}

static void index_entries(Baseline *baseline) {
    LIST_SORT(&baseline->entries, largest_first);
    for (size_t i = 0; i < baseline->entries.count; i++) {
        BaselineEntry *entry = baseline->entries.items[i];
        const Bytes *key = key_of(baseline, entry->texts, TEXTS);
        void **slot = table_slot(&baseline->by_key, key->items, key->count);
        entry->twin = *slot;
        *slot = entry;
    }
}

static bool read_entry(Baseline *baseline, json_t *json, Error *error) {
    BaselineEntry entry = {0};
    int64_t pixels;
    for (int i = 0; i < TEXTS; i++) {
        const json_t *text = json_object_get(json, KEYS[i]);
        if ((text || i == FILE_TEXT || i == FINDING_TEXT) &&
            !json_want_type(text, JSON_STRING, error))
            return FAIL_WITHIN(error, "%s", KEYS[i]);
        entry.texts[i] = text ? json_string_value(text) : "";
    }
    if (!json_want_whole(json_object_get(json, "pixels"), 0, INT64_C(1) << 53, &pixels, error))
        return FAIL_WITHIN(error, "pixels");
    entry.pixels = (uint64_t)pixels;
    add_entry(baseline, entry);
    return json_only_keys(json, WORDS_OF(KEYS), error);
}

static bool read_header(const json_t *json, Error *error) {
    int64_t version;
    if (!json_object_get(json, "baseline"))
        return FAIL(error, "this is no baseline, which starts with the line " HEADER_START "%d}",
                    BASELINE_VERSION);
    if (!json_want_whole(json_object_get(json, "version"), 1, INT32_MAX, &version, error))
        return FAIL_WITHIN(error, "version");
    return version <= BASELINE_VERSION ||
           FAIL(error,
                "a newer spritehit wrote this baseline, in version %" PRId64
                "; this one reads up to %d",
                version, BASELINE_VERSION);
}

static bool read_lines(Baseline *baseline, char *text, const char *end, Error *error) {
    bool has_header = false;
    for (long line = 1; text < end; line++) {
        size_t length = strcspn(text, "\n");
        bool ok = true;
        if (strspn(text, " \t\r") < length || (text + length < end && !text[length])) {
            json_t *json = json_parse_own(
                &(Document){.text = text, .size = length + (text + length < end)}, NULL, error);
            if (!json && strspn(text, "<=>") >= 7)
                error_set(error,
                          "a merge has left its markers here; remove them, and keep both sides");
            ok = json && (has_header && !json_object_get(json, "baseline")
                              ? read_entry(baseline, json, error)
                              : (has_header = read_header(json, error)));
            json_decref(json);
        }
        if (!ok) {
            error->line = line;
            return false;
        }
        text += length + 1;
    }
    return has_header || baseline->updates ||
           FAIL(error, "the file is empty; write it with --update-baseline");
}

static bool read_file(Baseline *baseline, const char *path, Files *files, Error *error) {
    Input input;
    size_t skipped;
    if (!input_open(&input, files, path, INPUT_STREAMS_TOO, error)) {
        error_append(error, "%s", path_exists(path) ? "" : "; write it with --update-baseline");
        return false;
    }
    bool ok =
        input_load(&input, LIMIT_MIB, error) &&
        text_start((char *)input.data, input.size, &skipped, error) &&
        read_lines(baseline, (char *)input.data + skipped, (char *)input.data + input.size, error);
    input_close(&input);
    return ok;
}

/* A damaged one is a baseline too, so that --force cannot lose its entries. */
static bool is_baseline(const Glimpse *file) {
    const char *key = strstr(file->head, "\"baseline\"");
    return key && strstr(key, "\"spritehit\"") && strstr(key, "\"version\"");
}

bool baseline_open(Baseline *baseline, const char *path, Files *files, bool updates, bool force,
                   Error *error) {
    *baseline = (Baseline){.updates = updates};
    Arena *arena = &baseline->arena;
    baseline->folder = system_real_path(arena, path_join(arena, path_folder(arena, path), "."));
    FileStamp stamp;
    bool exists = file_stamp(path, &stamp);
    if (exists && !files_admit_input(files, stamp))
        return FAIL(error, "%s: this is both the baseline and another output", path);
    if (updates && !output_open(&baseline->output, files, path,
                                (OutputKind){"baseline", is_baseline, true}, force, error))
        return false;
    return (updates && (!exists || baseline->output.forced)) ||
           read_file(baseline, path, &(Files){0}, error) || FAIL_AT(error, path, error->line);
}

static const char *relative(Baseline *baseline, const char *file) {
    Arena *arena = &baseline->arena;
    if (!baseline->last_file || strcmp(file, baseline->last_file) != 0) {
        baseline->last_file = arena_string(arena, file);
        baseline->last_relative =
            file_stamp(file, &(FileStamp){0}) && strcmp(file, "-") != 0
                ? path_relative(arena, baseline->folder, system_real_path(arena, file))
                : "-";
    }
    return baseline->last_relative;
}

bool baseline_accepts(Baseline *baseline, const Record *record) {
    Bytes finding = {0};
    uint64_t pixels = record->kind->identify(say_anew(&finding), record);
    const char *rule = record->rule;
    system_lock(&baseline->lock);
    if (!baseline->by_key.count)
        index_entries(baseline);
    BaselineEntry found = {{relative(baseline, record->file), record->level ? record->level : "",
                            rule ? rule : "", finding.items},
                           pixels,
                           true,
                           NULL};
    const Bytes *key = key_of(baseline, found.texts, TEXTS);
    void **first = table_slot(&baseline->by_key, key->items, key->count);
    BaselineEntry *smaller = NULL;
    BaselineEntry *fitting = *first;
    for (; fitting && fitting->pixels < pixels; fitting = fitting->twin)
        smaller = fitting;
    if (fitting) {
        if (smaller)
            smaller->twin = fitting->twin;
        else
            *first = fitting->twin;
        fitting->occurs = true;
        fitting->pixels = pixels;
    } else if (baseline->updates) {
        add_entry(baseline, found);
    }
    system_unlock(&baseline->lock);
    free(finding.items);
    return fitting || baseline->updates;
}

void baseline_note_checked(Baseline *baseline, const char *file, const char *level,
                           const char *rule) {
    system_lock(&baseline->lock);
    const char *texts[] = {relative(baseline, file), level ? level : "", rule ? rule : ""};
    const Bytes *key = key_of(baseline, texts, FINDING_TEXT);
    table_add(&baseline->checked, key->items, key->count);
    system_unlock(&baseline->lock);
}

static bool is_stale(Baseline *baseline, const BaselineEntry *entry) {
    const Bytes *key = key_of(baseline, entry->texts, FINDING_TEXT);
    return !entry->occurs && table_get(&baseline->checked, key->items, key->count);
}

uint64_t baseline_count_stale(Baseline *baseline) {
    uint64_t stale = 0;
    for (size_t i = 0; i < baseline->entries.count; i++)
        stale += is_stale(baseline, baseline->entries.items[i]);
    return stale;
}

static const char *line_for(Baseline *baseline, const BaselineEntry *entry) {
    Bytes *text = say_anew(&baseline->key);
    for (int i = 0; i < TEXTS; i++) {
        if (!*entry->texts[i])
            continue;
        say_format(text, "%c\"%s\":\"", i ? ',' : '{', KEYS[i]);
        say_escaped(text, entry->texts[i], ESCAPE_JSON);
        say(text, "\"");
    }
    return arena_format(&baseline->arena, "%s,\"pixels\":%" PRIu64 "}\n", text->items,
                        entry->pixels);
}

bool baseline_write(Baseline *baseline, Error *error) {
    Strings lines = {0};
    for (size_t i = 0; i < baseline->entries.count; i++)
        if (!is_stale(baseline, baseline->entries.items[i]))
            LIST_ADD(&lines, line_for(baseline, baseline->entries.items[i]));
    strings_sort(&lines);
    put_format(baseline->output.writer, HEADER_START "%d}\n", BASELINE_VERSION);
    for (size_t i = 0; i < lines.count; i++)
        put_text(baseline->output.writer, lines.items[i]);
    free(lines.items);
    return output_commit(&baseline->output, false, error);
}

void baseline_free(Baseline *baseline) {
    output_discard(&baseline->output);
    table_free(&baseline->by_key, NULL);
    table_free(&baseline->checked, NULL);
    free(baseline->entries.items);
    free(baseline->key.items);
    arena_free(&baseline->arena);
}
