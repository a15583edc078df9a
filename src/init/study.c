#include "init/study.h"

#include <stdarg.h>
#include <stdio.h>

void study_open(Study *study, const Exclusions *exclusions) {
    study->set = (LevelSet){.run = study->run};
    level_set_find(&study->set, &(Strings){&study->folder, 1, 0}, exclusions);
    level_set_read_ahead(&study->set);
    level_names_init(&study->names, &study->set);
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(&study->set, &cursor));) {
        if (scene->is_part)
            continue;
        StudiedLevel *level = ARENA_NEW(&study->arena, StudiedLevel, 1);
        level->scene = level->index.scene = scene;
        level->things = ARENA_NEW(&study->arena, StudiedThing, scene->things.count + 1);
        *table_slot(&study->by_scene, &scene, sizeof(void *)) = level;
        LIST_ADD(&study->levels, level);
    }
    study_take_census(study);
}

void study_close(Study *study) {
    for (size_t i = 0; i < study->levels.count; i++) {
        terms_forget(&study->levels.items[i]->index);
        label_index_free(&study->levels.items[i]->index);
        free(study->levels.items[i]->kinds.items);
    }
    FOR_EACH_KIND (kind, study)
        free(kind->members.items);
    if (study->names.set)
        level_names_free(&study->names);
    level_set_free(&study->set);
    table_free(&study->by_scene, NULL);
    tallies_free(&study->census);
    free(study->levels.items);
    free(study->kinds.items);
    arena_free(&study->arena);
}

uint64_t study_count(Study *study, const char *selector) {
    uint64_t count = 0;
    for (size_t i = 0; i < study->levels.count; i++) {
        StudiedLevel *level = study->levels.items[i];
        count += selectors_count(&level->index, (Names){&selector, 1});
    }
    return count;
}

void names_add(Names *names, const char *name, Arena *arena) {
    if (!names_have(*names, name))
        *names = names_joined(arena, *names, (Names){&name, 1});
}

static void add_to_text(Study *study, const char **text, const char *between, const char *more) {
    if (!*text || !strstr(*text, more))
        *text =
            arena_format(&study->arena, "%s%s%s", *text ? *text : "", *text ? between : "", more);
}

void study_cast(Study *study, Role role, const char *selector, const char *why) {
    names_add(&study->game.roles[role], selector, &study->arena);
    add_to_text(study, &study->why[role], "; ", why);
}

void study_note(Study *study, CheckId check, const char *format, ...) {
    char sentence[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    add_to_text(study, &study->notes[check], " ", sentence);
}

static void mark_role(StudiedLevel *level, Role role, const char *selector) {
    const Scene *scene = level->scene;
    Chosen chosen;
    Error ignored;
    selector_choose(&level->index, selector, false, &chosen, &ignored);
    const Indices *entries = &chosen_sprites(&chosen)->entries;
    for (size_t i = 0; i < entries->count; i++) {
        const SceneEntry *entry = &scene->entries.items[entries->items[i]];
        if (entry->is_empty_layer || (role == ROLE_WALLS && !entry_can_be_a_wall(scene, entry)))
            continue;
        level->roles |= BIT(role);
        /* What holds a wall, as a tree holds its trunk, is a wall itself. */
        for (uint32_t at = entry->thing; at;
             at = role == ROLE_WALLS ? scene_thing(scene, at)->holder : 0)
            level->things[at].roles |= BIT(role);
    }
    for (size_t i = 0; role != ROLE_WALLS && i < chosen.leads.entries.count; i++)
        level->things[scene->entries.items[chosen.leads.entries.items[i]].thing].roles |= BIT(role);
    chosen_free(&chosen);
}

void study_mark_roles(Study *study) {
    for (size_t i = 0; i < study->levels.count; i++) {
        StudiedLevel *level = study->levels.items[i];
        level->roles = 0;
        for (size_t thing = 0; thing <= level->scene->things.count; thing++)
            level->things[thing].roles = 0;
        for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
            for (size_t k = 0; k < study->game.roles[role].count; k++)
                mark_role(level, role, study->game.roles[role].items[k]);
    }
    FOR_EACH_KIND (kind, study) {
        uint64_t counts[GIVEN_ROLE_COUNT] = {0};
        for (size_t i = 0; i < kind->members.count; i++)
            for (unsigned roles = member_facts(kind->members.items[i])->roles; roles;
                 roles &= roles - 1)
                counts[sh_first_bit(roles)] += member_uses(kind->members.items[i]);
        kind->roles = 0;
        for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
            kind->roles |= kind_is_mostly(kind, counts[role]) ? BIT(role) : 0;
    }
}

SpritehitVector study_cell_size(const Study *study) {
    for (size_t i = 0; i < study->levels.count; i++) {
        const Scene *scene = study->levels.items[i]->scene;
        if (!scene->layers.count || !(study->levels.items[i]->roles & BIT(ROLE_WALLS)))
            continue;
        ShExtent cell = lattice_cell_box(&scene->layers.items[0]->lattice);
        return (SpritehitVector){cell.x1 - cell.x0, cell.y1 - cell.y0};
    }
    return (SpritehitVector){16, 16};
}
