#include "check/level_set.h"

#include "base/path.h"
#include "check/door_rule.h"
#include "run/crew.h"

/* One thread's libraries of tilesets and resources, which the levels that it has read
 * point into. */
typedef struct LevelReader {
    LevelSet *set;
    Run *run;
    LevelContext context;
    VisitLevel *visit;
    void *visit_context;
    Targets targets;
} LevelReader;

void level_set_find(LevelSet *set, const Strings *operands, const Exclusions *exclusions) {
    LevelFiles found = {0};
    set->is_whole_game = set->run->settings.is_for_a_project || level_operands_hold_many(operands);
    level_find_files(operands, set->run->files, &set->arena, &found);
    for (size_t i = 0; i < found.count; i++) {
        /* Nobody typed the paths of a project, so they are shown without a needless "./". */
        if (set->run->settings.is_for_a_project && !strncmp(found.items[i].path, "./", 2))
            found.items[i].path += 2;
        LevelFiles *list =
            is_excluded(exclusions, found.items[i].path) ? &set->excluded : &set->files;
        LIST_ADD(list, found.items[i]);
    }
    free(found.items);
    set->exclusions = exclusions;
    set->slots = ARENA_NEW(&set->arena, LevelSlot, set->files.count);
}

static bool has_stamp_of(const Table *stamps, const char *file) {
    FileStamp stamp;
    return file_stamp(file, &stamp) && table_get(stamps, &stamp, sizeof stamp);
}

static void add_stamp_of(Table *stamps, const char *file) {
    FileStamp stamp;
    if (file_stamp(file, &stamp))
        table_add(stamps, &stamp, sizeof stamp);
}

void level_set_choose(LevelSet *set, const Strings *paths) {
    LevelFiles found = {0};
    level_find_files(paths, set->run->files, &set->arena, &found);
    set->has_a_choice = true;
    for (size_t i = 0; i < found.count; i++)
        add_stamp_of(&set->chosen, found.items[i].path);
    free(found.items);
    level_set_read_ahead(set);
    Strings holders = {0};
    for (const LevelSlot *slot = set->slots; slot < set->slots + set->files.count; slot++)
        for (size_t i = 0; i < slot->level.instanced.count; i++)
            if (has_stamp_of(&set->chosen, slot->level.instanced.items[i]))
                LIST_ADD(&holders, slot->level.file);
    for (size_t i = 0; i < holders.count; i++)
        add_stamp_of(&set->chosen, holders.items[i]);
    free(holders.items);
}

bool level_set_has_chosen(const LevelSet *set, const char *file) {
    return !set->has_a_choice || has_stamp_of(&set->chosen, file) ||
           !file_stamp(file, &(FileStamp){0});
}

Scene *level_set_next(const LevelSet *set, SceneCursor *cursor) {
    assert(set->keeps);
    for (; cursor->file < set->files.count; cursor->file++, cursor->next = 0) {
        const LevelSlot *slot = &set->slots[cursor->file];
        while (!slot->failure && cursor->next < slot->level.scenes.count)
            if (level_set_includes(set, slot, cursor->next++))
                return slot->level.scenes.items[cursor->next - 1];
    }
    return NULL;
}

bool level_set_includes(const LevelSet *set, const LevelSlot *slot, size_t scene) {
    const char *file = slot->level.scenes.items[scene]->file;
    return !strcmp(file, slot->level.file) || !is_excluded(set->exclusions, file);
}

void level_slot_begin(const LevelSlot *slot, const char *path, Files *files) {
    outside_begin_level(&files->outside, path, &files->search);
    if (slot->quotable)
        outside_note_text(&files->outside, slot->quotable);
}

static bool add_sprites(const LevelSet *set, Scene *scene, Error *error) {
    if (!scene->bounds && !scene_add_bounds(scene, NULL, 0, error))
        return FAIL_AT(error, scene->file, 0);
    uint32_t labels = set->added_count ? scene_label(scene, LABEL_GROUP, "added", 0) : 0;
    for (const SpriteSpec *spec = set->added; spec < set->added + set->added_count; spec++)
        if (!scene_add(scene,
                       (SceneEntry){spec->label, spec->label, .parts = spec, 1, labels,
                                    .aspects = spec->shape ? ART_AND_SHAPE : ART},
                       error))
            return FAIL_AT(error, scene->file, 0);
    return true;
}

void level_slot_read(LevelSlot *slot, const LevelSet *set, LevelFile file, LevelContext *context) {
    Outside *outside = &context->files->outside;
    Error error;
    bool ok = level_read(&slot->level, file, context, &error);
    for (size_t i = 0; ok && i < slot->level.scenes.count; i++)
        ok = add_sprites(set, slot->level.scenes.items[i], &error);
    slot->is_read = true;
    if (outside->quotable)
        slot->quotable = arena_string(&slot->level.arena, outside->quotable);
    if (ok)
        return;
    if (outside_hide_cause(outside, NULL, &error))
        error_locate(&error, slot->level.file, 0);
    slot->failure = arena_string(&slot->level.arena, error.message);
    slot->failure_line = error.line;
}

static void free_slot(LevelSlot *slot) {
    if (slot->is_read)
        level_free(&slot->level);
    *slot = (LevelSlot){0};
}

static void visit_slot(void *state, size_t item) {
    LevelReader *reader = state;
    LevelSet *set = reader->set;
    LevelSlot *slot = &set->slots[item];
    level_slot_begin(slot, set->files.items[item].path, reader->run->files);
    uint64_t start = system_nanoseconds();
    if (!slot->is_read)
        level_slot_read(slot, set, set->files.items[item], &reader->context);
    reader->run->totals.load_ns += system_nanoseconds() - start;
    size_t scenes = slot->level.scenes.count + slot->level.failures.count;
    reader->run->level_count = set->files.count + (scenes ? scenes - 1 : 0);
    if (reader->visit)
        reader->visit(reader->visit_context, reader->run, slot);
    if (!set->keeps)
        free_slot(slot);
    /* The stage of a target points into the cache, and takes much memory itself. */
    enum { MOST_TARGETS = 32 };
    Cache *cache = &reader->run->cache;
    if (cache->bytes > cache->settings.budget || reader->targets.by_scene.count > MOST_TARGETS ||
        reader->run->totals.errors)
        targets_free(&reader->targets);
    cache_trim(cache);
}

static void *begin_reader(void *context, Run *own) {
    LevelReader *model = context;
    LevelSet *set = model->set;
    LevelReader *reader = arena_copy(&set->arena, model, sizeof *model);
    reader->run = own;
    own->targets = &reader->targets;
    level_context_init(&reader->context, own->files, set->rule_defaults);
    LIST_ADD(&set->readers, reader);
    return reader;
}

static void end_reader(void *state) {
    targets_free(&((LevelReader *)state)->targets);
}

static void walk(LevelSet *set, VisitLevel *visit, void *context) {
    LevelReader model = {set, .visit = visit, context};
    crew_do(set->run, &(Task){set->files.count, &model, begin_reader, visit_slot, end_reader,
                              visit ? "checked" : "read", .file_count = set->files.count});
}

static void mark_parts(const LevelSet *set) {
    Table instanced = {0};
    for (size_t i = 0; i < set->files.count; i++)
        for (size_t k = 0; k < set->slots[i].level.instanced.count; k++)
            add_stamp_of(&instanced, set->slots[i].level.instanced.items[k]);
    for (size_t i = 0; i < set->files.count; i++) {
        const Level *level = &set->slots[i].level;
        if (!has_stamp_of(&instanced, level->file))
            continue;
        for (size_t k = 0; k < level->scenes.count; k++) {
            Scene *scene = level->scenes.items[k];
            scene->is_part = scene->could_be_part;
        }
    }
    table_free(&instanced, NULL);
}

void level_set_read_ahead(LevelSet *set) {
    if (set->keeps)
        return;
    set->keeps = true;
    walk(set, NULL, NULL);
    mark_parts(set);
}

/* Whether a file that may be a prefab is a level or a part of one can depend on the others. */
static bool may_hold_each_other(const LevelFiles *files) {
    size_t scenes = 0;
    for (size_t i = 0; i < files->count; i++)
        scenes += level_may_be_a_prefab(files->items[i].path);
    return scenes > 1;
}

void level_set_walk(LevelSet *set, VisitLevel *visit, void *context) {
    if (may_hold_each_other(&set->files))
        level_set_read_ahead(set);
    walk(set, visit, context);
}

static void tell_failure(Run *run, TellFailure *tell, const char *message, const char *file,
                         long line) {
    Error error;
    error_set(&error, "%s", message);
    error.line = line;
    tell(run, &error, file);
}

bool level_slot_tell(const LevelSlot *slot, Run *run, TellFailure *tell) {
    const Level *level = &slot->level;
    if (slot->failure) {
        tell_failure(run, tell, slot->failure, level->file, slot->failure_line);
        return false;
    }
    for (size_t i = 0; i < level->failures.count; i++)
        tell_failure(run, tell, level->failures.items[i], level->file, 0);
    for (size_t i = 0; i < level->scenes.count; i++)
        for (size_t k = 0; k < level->scenes.items[i]->notes.count; k++)
            run_note(run, level->scenes.items[i]->notes.items[k]);
    return level->scenes.count;
}

void level_set_free(LevelSet *set) {
    for (size_t i = 0; i < set->files.count; i++)
        free_slot(&set->slots[i]);
    for (size_t i = 0; i < set->readers.count; i++)
        level_context_free(&set->readers.items[i]->context);
    free(set->readers.items);
    table_free(&set->chosen, NULL);
    free(set->files.items);
    free(set->excluded.items);
    arena_free(&set->arena);
}
