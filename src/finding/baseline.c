#include "finding/baseline.h"

#include "base/path.h"
#include "finding/identity.h"

#include <inttypes.h>
#include <stdio.h>

static const Bytes *key_of(Baseline *baseline, const char *const *texts, int count) {
    baseline->key.count = 0;
    for (int i = 0; i < count; i++)
        bytes_append(&baseline->key, texts[i], strlen(texts[i]) + 1);
    return &baseline->key;
}

static int worst_first(const void *first, const void *second) {
    const BaselineEntry *a = *(BaselineEntry *const *)first;
    const BaselineEntry *b = *(BaselineEntry *const *)second;
    int order = 0;
    for (int i = 0; !order && i < MEASURE_COUNT; i++)
        order = ORDER(b->measures[i], a->measures[i]);
    return order ? order : ORDER(sh_rect_area(b->area), sh_rect_area(a->area));
}

/* Twins are chained from the mildest on, so that a finding takes the least entry that covers it. */
static void index_entries(Baseline *baseline) {
    LIST_SORT(&baseline->entries, worst_first);
    for (size_t i = 0; i < baseline->entries.count; i++) {
        BaselineEntry *entry = baseline->entries.items[i];
        const Bytes *key = key_of(baseline, entry->texts, PATH_TEXT);
        void **slot = table_slot(&baseline->by_key, key->items, key->count);
        entry->twin = *slot;
        *slot = entry;
    }
}

bool baseline_open(Baseline *baseline, const char *path, Files *files, bool updates, bool force,
                   Error *error) {
    *baseline = (Baseline){.updates = updates};
    Arena *arena = &baseline->arena;
    baseline->folder = system_real_path(arena, path_join(arena, path_folder(arena, path), "."));
    FileStamp stamp;
    if (file_stamp(path, &stamp) && !files_admit_input(files, stamp))
        return FAIL(error, "%s: this is both the baseline and another output", path);
    if (updates && !output_open(&baseline->output, files, path,
                                (OutputKind){"baseline", is_baseline_file, .is_exclusive = true},
                                force, error))
        return false;
    if (updates && (!file_stamp(path, &stamp) || baseline->output.forced))
        return true;
    if (!baseline_file_read(&baseline->entries, arena, path, updates, error))
        return FAIL_AT(error, path, error->line);
    index_entries(baseline);
    return true;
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

/* An entry with the record's place, and no finding. */
static BaselineEntry entry_at(Baseline *baseline, const Record *place) {
    return (BaselineEntry){{relative(baseline, place->file), place->level ? place->level : "",
                            place->rule ? place->rule : "", "", ""},
                           .occurs = true};
}

static bool covers(const BaselineEntry *accepted, const BaselineEntry *found) {
    if (accepted->knows_only_pixels)
        return found->measures[MEASURE_PIXELS] <= accepted->measures[MEASURE_PIXELS];
    for (int i = 0; i < MEASURE_COUNT; i++)
        if (found->measures[i] > accepted->measures[i])
            return false;
    bool lies_within =
        sh_rect_area(sh_rect_meet(found->area, accepted->area)) == sh_rect_area(found->area);
    return lies_within && !strcmp(found->texts[PATH_TEXT], accepted->texts[PATH_TEXT]);
}

/* The entry that covers it, or NULL. One without an area accepts only one finding, so it leaves its
 * chain. */
static BaselineEntry *take_entry(Baseline *baseline, const BaselineEntry *found) {
    const Bytes *key = key_of(baseline, found->texts, PATH_TEXT);
    void **first = table_slot(&baseline->by_key, key->items, key->count);
    BaselineEntry *before = NULL;
    BaselineEntry *entry = *first;
    for (; entry && !covers(entry, found); entry = entry->twin)
        before = entry;
    if (!entry || entry->area.w)
        return entry;
    if (before)
        before->twin = entry->twin;
    else
        *first = entry->twin;
    return entry;
}

/* An update writes what was found, which may be milder than what was accepted. */
static bool accept(Baseline *baseline, BaselineEntry found) {
    BaselineEntry *entry = take_entry(baseline, &found);
    if (baseline->updates)
        baseline_entries_add(&baseline->entries, &baseline->arena, found);
    if (entry)
        entry->occurs = entry->is_replaced = true;
    return entry || baseline->updates;
}

bool baseline_accepts(Baseline *baseline, const Record *record) {
    Identity identity = identity_of(record);
    char path[INTEGER_ROOM] = "";
    if (identity.path)
        snprintf(path, sizeof path, "%" PRIx64, identity.path);
    system_lock(&baseline->lock);
    BaselineEntry found = entry_at(baseline, record);
    found.texts[FINDING_TEXT] = identity.text.items;
    found.texts[PATH_TEXT] = path;
    found.area = record->area;
    memcpy(found.measures, identity.measures, sizeof found.measures);
    bool accepted = accept(baseline, found);
    system_unlock(&baseline->lock);
    free(identity.text.items);
    return accepted;
}

void baseline_note_finished(Baseline *baseline, const Record *place) {
    system_lock(&baseline->lock);
    BaselineEntry entry = entry_at(baseline, place);
    const Bytes *key = key_of(baseline, entry.texts, FINDING_TEXT);
    table_add(&baseline->finished, key->items, key->count);
    system_unlock(&baseline->lock);
}

bool baseline_loses(Baseline *baseline, const Record *place, bool checked) {
    system_lock(&baseline->lock);
    BaselineEntry note = entry_at(baseline, place);
    bool is_lost = false;
    if (checked)
        accept(baseline, note);
    else
        is_lost = take_entry(baseline, &note) && !baseline->updates;
    system_unlock(&baseline->lock);
    return is_lost;
}

static bool is_of_a_file_that_is_gone(const Baseline *baseline, const BaselineEntry *entry) {
    Arena arena = {0};
    const char *file = entry->texts[FILE_TEXT];
    bool is_gone =
        strcmp(file, "-") != 0 && !path_exists(path_join(&arena, baseline->folder, file));
    arena_free(&arena);
    return is_gone;
}

static bool is_stale(Baseline *baseline, const BaselineEntry *entry) {
    const Bytes *key = key_of(baseline, entry->texts, FINDING_TEXT);
    return !entry->occurs && (table_get(&baseline->finished, key->items, key->count) ||
                              is_of_a_file_that_is_gone(baseline, entry));
}

uint64_t baseline_count_stale(Baseline *baseline) {
    uint64_t stale = 0;
    for (size_t i = 0; i < baseline->entries.count; i++)
        stale += is_finding(baseline->entries.items[i]) &&
                 is_stale(baseline, baseline->entries.items[i]);
    return stale;
}

bool baseline_write(Baseline *baseline, Error *error) {
    BaselineEntries kept = {0};
    for (size_t i = 0; i < baseline->entries.count; i++) {
        BaselineEntry *entry = baseline->entries.items[i];
        if (!entry->is_replaced && !is_stale(baseline, entry))
            LIST_ADD(&kept, entry);
    }
    baseline_file_write(&kept, baseline->output.writer);
    free(kept.items);
    return output_commit(&baseline->output, false, error);
}

void baseline_free(Baseline *baseline) {
    output_discard(&baseline->output);
    table_free(&baseline->by_key, NULL);
    table_free(&baseline->finished, NULL);
    free(baseline->entries.items);
    free(baseline->key.items);
    arena_free(&baseline->arena);
}
