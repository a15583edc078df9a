#include "check/level_names.h"

#include "base/path.h"

#include <ctype.h>
#include <strings.h>

/* A level that goes by some name. Those of one name form a list. */
typedef struct Named {
    const char *path;      /* whose end the name must be; NULL if it is the level's own name */
    const LevelSlot *slot; /* NULL for an excluded file */
    const Scene *scene;    /* NULL for the first of the file */
    const struct Named *next;
} Named;

static void **name_slot(LevelNames *names, const char *name, size_t length) {
    char *lower = must_allocate(length + 1);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    void **slot = table_slot(&names->by_name, lower, length);
    free(lower);
    return slot;
}

static void add_name(LevelNames *names, const char *name, size_t length, Named named) {
    void **first = name_slot(names, name, length);
    named.next = *first;
    *first = arena_copy(&names->arena, &named, sizeof named);
}

static void add_path(LevelNames *names, const char *path, Named named) {
    const char *base = path_base_name(path);
    named.path = system_real_path(&names->arena, path);
    add_name(names, base, strlen(base), named);
    add_name(names, base, (size_t)(path_extension(base) - base), named);
    FileStamp stamp;
    if (file_stamp(path, &stamp))
        *table_slot(&names->by_stamp, &stamp, sizeof stamp) =
            arena_copy(&names->arena, &named, sizeof named);
}

/* The slot is NULL for an excluded scene. */
static void add_scene(LevelNames *names, const LevelSlot *slot, const Scene *scene) {
    Named named = {NULL, slot, slot ? scene : NULL, NULL};
    for (size_t i = 0; i < scene->aliases.count; i++)
        add_name(names, scene->aliases.items[i], strlen(scene->aliases.items[i]), named);
    if (!slot || strcmp(scene->file, slot->level.file) != 0)
        add_path(names, scene->file, named);
}

void level_names_init(LevelNames *names, const LevelSet *set) {
    *names = (LevelNames){set, .files.search = set->run->files->search};
    level_context_init(&names->context, &names->files, set->rule_defaults);
    for (size_t i = 0; i < set->files.count; i++) {
        const LevelSlot *slot = &set->slots[i];
        if (slot->failure || slot->level.scenes.count)
            add_path(names, slot->level.file, (Named){.slot = slot});
        for (size_t k = 0; !slot->failure && k < slot->level.scenes.count; k++)
            add_scene(names, level_set_includes(set, slot, k) ? slot : NULL,
                      slot->level.scenes.items[k]);
    }
    for (size_t i = 0; i < set->excluded.count; i++)
        if (!set->excluded.items[i].by_chance)
            add_path(names, set->excluded.items[i].path, (Named){0});
}

void level_names_free(LevelNames *names) {
    for (size_t i = 0; i < names->outsiders.count; i++)
        level_free(&names->outsiders.items[i]->level);
    free(names->outsiders.items);
    level_context_free(&names->context);
    files_free(&names->files);
    table_free(&names->by_name, NULL);
    table_free(&names->by_stamp, NULL);
    table_free(&names->things, NULL);
    table_free(&names->indexed, NULL);
    arena_free(&names->arena);
}

static const Scene *scene_of(const Named *named) {
    if (named->scene || !named->slot || named->slot->failure || !named->slot->level.scenes.count)
        return named->scene;
    return named->slot->level.scenes.items[0];
}

static bool ends_in(const char *path, size_t length, const char *name) {
    size_t size = strlen(name);
    return size < length && path[length - size - 1] == '/' &&
           !strncasecmp(path + length - size, name, size);
}

static bool fits(const Named *named, const char *name) {
    const char *path = named->path;
    return !path || ends_in(path, strlen(path), name) ||
           ends_in(path, (size_t)(path_extension(path) - path), name);
}

/* The level of this name in the same world as the one that asks, or NULL. */
static const Named *find_in_world(LevelNames *names, const Scene *from, const char *name) {
    const Named *each = from->world ? *name_slot(names, name, strlen(name)) : NULL;
    while (each && !(each->scene && each->scene->world && !strcmp(each->scene->world, from->world)))
        each = each->next;
    return each;
}

/* Sets the one level of the run that goes by the name, or NULL. */
static bool find_in_run(LevelNames *names, const Scene *from, const char *name, const Named **found,
                        Error *error) {
    const char *const keys[] = {name, path_base_name(name)};
    *found = find_in_world(names, from, name);
    if (*found)
        return true;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (const Named *each = *name_slot(names, keys[i], strlen(keys[i])); each;
             each = each->next) {
            if (!fits(each, name) || (i && !each->path) || (*found && !scene_of(each)))
                continue;
            const Scene *other = *found ? scene_of(*found) : NULL;
            /* An effect or a prop is often named after the level that it is for. */
            if (other && other->could_be_part != scene_of(each)->could_be_part) {
                *found = other->could_be_part ? each : *found;
                continue;
            }
            if (other && other != scene_of(each))
                return FAIL(error, "the name '%.200s' fits two levels, %.400s and %.400s", name,
                            scene_of(each)->file, other->file);
            *found = each;
        }
    }
    return true;
}

/* The level of the file at this path, which is read now if it is not in the run. NULL if there is
 * no file. */
static const Named *find_file(LevelNames *names, const Scene *from, const char *path,
                              bool may_read) {
    FileStamp stamp;
    if (!file_stamp(path, &stamp))
        return NULL;
    void **known = table_slot(&names->by_stamp, &stamp, sizeof stamp);
    const Named *named = *known;
    if (named || !may_read)
        return named;
    LevelSlot *slot = ARENA_NEW(&names->arena, LevelSlot, 1);
    LIST_ADD(&names->outsiders, slot);
    outside_begin_level(&names->files.outside, from->file, &names->files.search);
    outside_note_text(&names->files.outside, path);
    level_slot_read(slot, names->set, (LevelFile){.path = path}, &names->context);
    return *known = arena_copy(&names->arena, &(Named){.slot = slot}, sizeof(Named));
}

/* The names that excluded levels give themselves are read only once a door seems to
 * lead nowhere. */
static void add_excluded_names(LevelNames *names) {
    const LevelFiles *excluded = &names->set->excluded;
    for (size_t i = 0; !names->knows_excluded_names && i < excluded->count; i++) {
        Level level;
        Error ignored;
        bool is_read = level_read(&level, excluded->items[i], &names->context, &ignored);
        for (size_t k = 0; is_read && k < level.scenes.count; k++)
            add_scene(names, NULL, level.scenes.items[k]);
        level_free(&level);
    }
    names->knows_excluded_names = true;
}

static bool is_in_run(const LevelNames *names, const LevelSlot *slot) {
    return slot >= names->set->slots && slot < names->set->slots + names->set->files.count;
}

static LevelAnswer answer_for(const LevelNames *names, const Named *named, const Scene **found,
                              Error *error) {
    if (!named)
        return LEVEL_MISSING;
    if (named->slot && named->slot->failure && !is_in_run(names, named->slot)) {
        error_set(error, "%s", named->slot->failure);
        return LEVEL_ERROR;
    }
    *found = scene_of(named);
    if (*found)
        return LEVEL_FOUND;
    return named->slot && !named->slot->failure ? LEVEL_MISSING : LEVEL_UNCHECKED;
}

static LevelAnswer find(LevelNames *names, const Scene *from, const char *name, const Scene **found,
                        Error *error) {
    Arena *arena = &names->arena;
    const char *path = level_locate(&names->context, from->file, arena_string(arena, name), arena);
    const Named *named = find_file(names, from, path, true);
    if (!named && !find_in_run(names, from, name, &named, error))
        return LEVEL_ERROR;
    if (!named)
        named = find_file(names, from,
                          arena_format(arena, "%s%s", path, path_extension(from->file)), true);
    if (!named)
        add_excluded_names(names);
    if (!named && !find_in_run(names, from, name, &named, error))
        return LEVEL_ERROR;
    return answer_for(names, named, found, error);
}

LevelAnswer level_names_at(LevelNames *names, const Scene *from, const char *path,
                           const Scene **found, Error *error) {
    system_lock(&names->lock);
    LevelAnswer answer = answer_for(
        names, find_file(names, from, arena_string(&names->arena, path), true), found, error);
    system_unlock(&names->lock);
    return answer;
}

LevelAnswer level_names_find(LevelNames *names, const Scene *from, const char *name,
                             const Scene **found, Error *error) {
    system_lock(&names->lock);
    LevelAnswer answer = find(names, from, name, found, error);
    system_unlock(&names->lock);
    return answer;
}

bool level_names_have(LevelNames *names, const Scene *from, const char *name) {
    system_lock(&names->lock);
    Arena arena = {0};
    const Named *named =
        find_file(names, from, level_locate(&names->context, from->file, name, &arena), false);
    Error ignored;
    if (!named)
        find_in_run(names, from, name, &named, &ignored);
    arena_free(&arena);
    system_unlock(&names->lock);
    return named && !(scene_of(named) && scene_of(named)->is_part);
}

/* The scope is the scene or the file within which the name is unique. */
static void **thing_slot(LevelNames *names, const void *scope, bool is_an_id, const char *name) {
    Bytes key = {0};
    bytes_append(&key, &scope, sizeof scope);
    bytes_append(&key, &is_an_id, sizeof is_an_id);
    bytes_append(&key, name, strlen(name));
    void **slot = table_slot(&names->things, key.items, key.count);
    free(key.items);
    return slot;
}

static void name_thing(LevelNames *names, const void *scope, bool is_an_id, const char *name,
                       NamedThing thing) {
    void **slot = name ? thing_slot(names, scope, is_an_id, name) : NULL;
    if (slot && !*slot)
        *slot = arena_copy(&names->arena, &thing, sizeof thing);
}

static void index_things(LevelNames *names, const void *scope, const Scene *scene) {
    for (uint32_t number = 1; number <= scene->things.count; number++) {
        const Thing *thing = scene_thing(scene, number);
        NamedThing named = {scene, number, NULL};
        if (scene_lead(scene, number)->layer || thing->is_elsewhere || number == scene->bounds)
            continue;
        name_thing(names, scope, true, thing->id, named);
        name_thing(names, scope, false, scene_lead(scene, number)->title, named);
        FOR_EACH_OWN_LABEL (label, scene, number)
            if (label->kind == LABEL_NAME || label->kind == LABEL_ID)
                name_thing(names, scope, label->kind == LABEL_ID, label->text, named);
    }
    for (size_t i = 0; i < scene->landmarks.count; i++)
        name_thing(names, scope, true, scene->landmarks.items[i].id,
                   (NamedThing){scene, 0, &scene->landmarks.items[i]});
}

static const NamedThing *find_in_scene(LevelNames *names, const Scene *level, const char *name,
                                       bool is_an_id) {
    if (table_add(&names->indexed, &level, sizeof(void *)))
        index_things(names, level, level);
    const NamedThing *by_id = *thing_slot(names, level, true, name);
    const NamedThing *by_name = is_an_id ? NULL : *thing_slot(names, level, false, name);
    return by_name && !(by_id && by_id->thing) ? by_name : by_id;
}

static const NamedThing *find_in_file(LevelNames *names, const Scene *level, const char *id) {
    const Named *own = find_file(names, level, level->file, false);
    const LevelSlot *slot = own ? own->slot : NULL;
    if (slot && table_add(&names->indexed, &slot, sizeof(void *)))
        for (size_t i = 0; i < slot->level.scenes.count; i++)
            index_things(names, slot, slot->level.scenes.items[i]);
    return *thing_slot(names, slot, true, id);
}

NamedThing level_names_thing(LevelNames *names, const Scene *level, const char *name, bool is_an_id,
                             bool may_leave) {
    system_lock(&names->lock);
    const NamedThing *found = find_in_scene(names, level, name, is_an_id);
    if (!found && may_leave && level->has_ids_of_its_file)
        found = find_in_file(names, level, name);
    system_unlock(&names->lock);
    return found ? *found : (NamedThing){0};
}

NamedThing level_names_match(LevelNames *names, const Scene *level, const char *key,
                             const char *value) {
    system_lock(&names->lock);
    /* The slot of the key itself is the scope of its values in this level. */
    void **scope = thing_slot(names, &level->labels, false, key);
    if (!*scope) {
        *scope = ARENA_NEW(&names->arena, char, 1);
        for (uint32_t number = 1; number <= level->things.count; number++)
            if (!scene_lead(level, number)->layer && !scene_thing(level, number)->is_elsewhere)
                name_thing(names, *scope, false,
                           scene_find_property(level, scene_lead(level, number)->labels, key).text,
                           (NamedThing){level, number, NULL});
    }
    const NamedThing *found = *thing_slot(names, *scope, false, value);
    system_unlock(&names->lock);
    return found ? *found : (NamedThing){0};
}
