#include "finding/baseline.h"

#include "base/path.h"
#include "finding/matching.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

static const Bytes *key_of(Baseline *baseline, const char *file, const char *level,
                           const char *rule) {
    const char *const texts[] = {file, level, rule};
    baseline->key.count = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        bytes_append(&baseline->key, texts[i] ? texts[i] : "", texts[i] ? strlen(texts[i]) + 1 : 1);
    return &baseline->key;
}

static Home *home_for(Baseline *baseline, const char *file, const char *level) {
    const Bytes *key = key_of(baseline, file, level, "");
    void **slot = table_slot(&baseline->homes, key->items, key->count);
    if (*slot)
        return *slot;
    Home *home = *slot = ARENA_NEW(&baseline->arena, Home, 1);
    void **first = table_slot(&baseline->first_in_file, file, strlen(file));
    *home =
        (Home){file, arena_string(&baseline->arena, level ? level : ""), .next_in_file = *first};
    return *first = home;
}

static void declare_gone(Baseline *baseline, Home *home) {
    if (!home->is_gone)
        index_what_is_gone(baseline, home);
    home->is_gone = true;
}

static void settle_entries(Baseline *baseline) {
    Arena *arena = &baseline->arena;
    LIST(Home *) homes = {0};
    for (size_t i = 0; i < baseline->entries.count; i++) {
        BaselineEntry *entry = baseline->entries.items[i];
        size_t known = baseline->homes.count;
        entry->home = home_for(baseline, entry->texts[FILE_TEXT], entry->texts[LEVEL_TEXT]);
        entry->rule = in_lower_case(arena, entry->texts[RULE_TEXT]);
        if (baseline->homes.count > known)
            LIST_ADD(&homes, entry->home);
        entry->home->was_a_level |=
            words_find(WORDS_OF(CHECKS), entry->rule, strlen(entry->rule)) > CHECK_UNREADABLE;
        if (is_finding(entry))
            continue;
        const Bytes *key = key_of(baseline, entry->home->file, entry->home->level, entry->rule);
        void **twin = table_slot(&baseline->notes, key->items, key->count);
        /* A merge may leave the same note twice. */
        entry->is_replaced = *twin;
        *twin = *twin ? *twin : entry;
        entry->home->is_noted = true;
    }
    index_entries(baseline);
    for (size_t i = 0; i < homes.count; i++)
        if (strcmp(homes.items[i]->file, "-") != 0 &&
            !path_exists(path_join(arena, baseline->folder, homes.items[i]->file)))
            declare_gone(baseline, homes.items[i]);
    free(homes.items);
}

bool baseline_open(Baseline *baseline, const char *path, Files *files, BaselineUse use, bool force,
                   Error *error) {
    *baseline = (Baseline){.use = use};
    bool writes = use != BASELINE_READ;
    Arena *arena = &baseline->arena;
    baseline->folder = system_real_path(arena, path_join(arena, path_folder(arena, path), "."));
    FileStamp stamp;
    if (file_stamp(path, &stamp) && !files_admit_input(files, stamp))
        return FAIL(error, "%s: this is both the baseline and another output", path);
    if (writes && !output_open(&baseline->output, files, path,
                               (OutputKind){"baseline", is_baseline_file, .is_exclusive = true},
                               force, error))
        return false;
    bool starts_empty = writes && (!file_stamp(path, &stamp) || baseline->output.forced);
    if (!starts_empty && !baseline_file_read(&baseline->entries, arena, path, writes, error))
        return FAIL_AT(error, path, error->line);
    settle_entries(baseline);
    return true;
}

void baseline_keep_ids(const Baseline *baseline, Ids *ids) {
    for (size_t i = 0; i < baseline->entries.count; i++)
        if (*baseline->entries.items[i]->texts[ID_TEXT])
            ids_keep(ids, baseline->entries.items[i]->texts[ID_TEXT]);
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

static Home *home_of(Baseline *baseline, const Record *record) {
    return home_for(baseline, relative(baseline, record->file), record->level);
}

void baseline_note_levels(Baseline *baseline, const char *file, Scene *const *scenes,
                          size_t count) {
    Table names = {0};
    for (size_t i = 0; i < count; i++)
        if (scenes[i]->name)
            table_add(&names, scenes[i]->name, strlen(scenes[i]->name));
    system_lock(&baseline->lock);
    const char *path = names.count ? relative(baseline, file) : "";
    for (Home *home = table_get(&baseline->first_in_file, path, strlen(path)); home;
         home = home->next_in_file)
        if (*home->level && !table_get(&names, home->level, strlen(home->level)))
            declare_gone(baseline, home);
    system_unlock(&baseline->lock);
    table_free(&names, NULL);
}

void baseline_note_rule(Baseline *baseline, const char *name) {
    name = in_lower_case(&baseline->arena, name);
    table_add(&baseline->rules, name, strlen(name));
}

static const char *target_of(Baseline *baseline, const Record *record) {
    bool leaves_its_file = record_lies_in_target(record) && strcmp(record->to, record->file) != 0;
    return leaves_its_file ? relative(baseline, record->to) : "";
}

void baseline_match(Baseline *baseline, Identities *found) {
    const char **targets = must_allocate_zeros(found->count, sizeof *targets);
    system_lock(&baseline->lock);
    for (size_t i = 0; i < found->count; i++)
        targets[i] = target_of(baseline, found->items[i].record);
    match_in_home(baseline, home_of(baseline, found->items[0].record), found, targets);
    system_unlock(&baseline->lock);
    free(targets);
}

/* The edge of a slope has a stripe for each row of pixels, so an intricate area is rounded
 * outwards. */
static Places places_to_store(const Identity *found, Arena *arena) {
    enum { MOST_EXACT = 64, GRAIN = 4 };
    SpritehitPixel corner = {llround(found->box.x0), llround(found->box.y0)};
    Places places = places_united(found->places, (SpritehitPixel){-corner.x, -corner.y}, 1, arena);
    return places.count > MOST_EXACT ? places_united(places, (SpritehitPixel){0}, GRAIN, arena)
                                     : places;
}

static void add_entry(Baseline *baseline, const Identity *found, const char *note) {
    const Record *record = found->record;
    char path[INTEGER_ROOM] = "";
    if (found->path)
        snprintf(path, sizeof path, "%" PRIx64, found->path);
    Home *home = home_of(baseline, record);
    BaselineEntry entry = {{home->file, home->level, record->rule,
                            *found->thing ? found->thing : record->kind->name, found->reported->id,
                            note, found->what, target_of(baseline, record), path},
                           .has_a_box = found->has_a_box,
                           found->box,
                           places_to_store(found, &baseline->arena),
                           found->surroundings,
                           wide_surroundings_at(&found->site, identity_spot(found, found->box)),
                           .home = home,
                           .occurs = true};
    memcpy(entry.measures, found->measures, sizeof entry.measures);
    baseline_entries_add(&baseline->entries, &baseline->arena, entry);
}

static bool is_chosen(Baseline *baseline, const Record *record) {
    Choice *choice = &baseline->choice;
    bool by_id = names_have(choice->ids, record->id);
    if (!by_id && !(record->rule && !record->accepted && names_have(choice->rules, record->rule)))
        return false;
    if (table_add(&choice->met, record->id, ID_LENGTH)) {
        Bytes text = {0};
        say_format(&text, "%s  ", record->id);
        say_record(&text, record);
        LIST_ADD(&choice->told, arena_string(&baseline->arena, text.items));
        free(text.items);
    }
    return true;
}

/* An update writes what was found, which may be milder than what was accepted. */
void baseline_take_down(Baseline *baseline, const Identities *found) {
    system_lock(&baseline->lock);
    for (const Identity *each = found->items;
         baseline->use != BASELINE_READ && each < found->items + found->count; each++) {
        BaselineEntry *entry = each->entry;
        const char *note = baseline->choice.note;
        if (baseline->use == BASELINE_UPDATE) {
            add_entry(baseline, each, entry ? entry->texts[NOTE_TEXT] : "");
            each->reported->accepted = true;
            if (entry)
                entry->is_replaced = true;
        } else if (is_chosen(baseline, each->reported)) {
            if (!entry)
                add_entry(baseline, each, note);
            else if (note)
                entry->texts[NOTE_TEXT] = note;
        }
    }
    system_unlock(&baseline->lock);
}

static const Bytes *key_of_rule(Baseline *baseline, const Record *place) {
    Arena arena = {0};
    const Home *home = home_of(baseline, place);
    const Bytes *key =
        key_of(baseline, home->file, home->level, in_lower_case(&arena, place->rule));
    arena_free(&arena);
    return key;
}

void baseline_note_finished(Baseline *baseline, const Record *place) {
    system_lock(&baseline->lock);
    const Bytes *key = key_of_rule(baseline, place);
    table_add(&baseline->finished, key->items, key->count);
    system_unlock(&baseline->lock);
}

bool baseline_loses(Baseline *baseline, const Record *place, bool checked) {
    system_lock(&baseline->lock);
    const Bytes *key = key_of_rule(baseline, place);
    BaselineEntry *note = table_get(&baseline->notes, key->items, key->count);
    Home *home = home_of(baseline, place);
    if (checked && note)
        note->occurs = true;
    else if (checked && baseline->use == BASELINE_UPDATE)
        baseline_entries_add(
            &baseline->entries, &baseline->arena,
            (BaselineEntry){{home->file, home->level, place->rule}, .home = home, .occurs = true});
    system_unlock(&baseline->lock);
    return (note || (!place->rule && home->was_a_level)) && !checked &&
           baseline->use != BASELINE_UPDATE;
}

void baseline_forget_if_chosen(Baseline *baseline, const Record *lost) {
    system_lock(&baseline->lock);
    const Home *home = home_of(baseline, lost);
    bool forgets = baseline->use == BASELINE_ADD && is_chosen(baseline, lost);
    for (size_t i = 0; forgets && i < baseline->entries.count; i++) {
        BaselineEntry *entry = baseline->entries.items[i];
        entry->is_replaced |= entry->home == home &&
                              (!lost->rule || !strcasecmp(lost->rule, entry->texts[RULE_TEXT]));
    }
    system_unlock(&baseline->lock);
}

static bool is_stale(Baseline *baseline, const BaselineEntry *entry) {
    if (entry->occurs)
        return false;
    const Bytes *key = key_of(baseline, entry->home->file, entry->home->level, entry->rule);
    bool has_lost_its_rule = baseline->rules.count && *entry->rule &&
                             !table_get(&baseline->rules, entry->rule, strlen(entry->rule));
    return has_lost_its_rule || table_get(&baseline->finished, key->items, key->count) ||
           (entry->home->is_gone && (entry->home->heir || !baseline->keeps_what_is_gone));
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
        if (!entry->is_replaced && (baseline->use == BASELINE_ADD || !is_stale(baseline, entry)))
            LIST_ADD(&kept, entry);
    }
    baseline_file_write(&kept, baseline->output.writer);
    free(kept.items);
    return output_commit(&baseline->output, false, error);
}

void baseline_free(Baseline *baseline) {
    Table *const tables[] = {&baseline->homes,    &baseline->first_in_file, &baseline->notes,
                             &baseline->finished, &baseline->rules,         &baseline->choice.met};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i], NULL);
    output_discard(&baseline->output);
    index_free(baseline->index);
    free(baseline->choice.told.items);
    free(baseline->entries.items);
    free(baseline->key.items);
    arena_free(&baseline->arena);
}
