#include "game/survey.h"

#include "select/selector.h"
#include "stage/roles.h"

/* A scene with no tiles that has only walls, and fewer things than this, is a prop that no level
 * holds yet. */
enum { FEWEST_THINGS_OF_A_LEVEL = 4 };

/* Nearly all doors or levels have something if so many times more have it than lack it. */
enum { NEARLY_ALL_TIMES = 3 };

/* A door of the game, and the kind that says where it leads. */
typedef struct Door {
    const Scene *scene;
    uint32_t thing;
    size_t kind;
} Door;

typedef struct Survey {
    World *world;
    Game *game;
    LIST(Door) doors;
} Survey;

static void list_doors(Survey *survey, LabelIndex *index) {
    for (size_t kind = 0; kind < survey->game->door_kind_count; kind++) {
        Named named = selectors_name(index, survey->game->doors[kind].a, false);
        for (size_t i = 0; i < named.leads.entries.count; i++)
            LIST_ADD(&survey->doors,
                     (Door){index->scene,
                            index->scene->entries.items[named.leads.entries.items[i]].thing, kind});
        named_free(&named);
    }
}

static bool is_a_prop(const Scene *scene) {
    size_t things = 0;
    for (uint32_t number = 1;
         scene->could_be_part && things < FEWEST_THINGS_OF_A_LEVEL && number <= scene->things.count;
         number++)
        things += thing_is_placed(scene, number);
    return scene->could_be_part && things < FEWEST_THINGS_OF_A_LEVEL;
}

static void judge_alone(Survey *survey, const Scene *scene) {
    const Names *roles = survey->game->roles;
    Place *place = world_add_place(survey->world, scene);
    place->standing = IS_A_PART;
    if (scene->is_part)
        return;
    LabelIndex index = {.scene = scene};
    size_t doors = survey->doors.count;
    list_doors(survey, &index);
    place->has_a_start = selectors_count(&index, roles[ROLE_STARTS]);
    place->has_a_way_out = selectors_count(&index, roles[ROLE_GOALS]);
    place->has_an_exit = survey->doors.count > doors || place->has_a_way_out;
    bool is_a_level = place->has_a_start || place->has_an_exit ||
                      (selectors_count(&index, roles[ROLE_WALLS]) && !is_a_prop(scene));
    place->standing = is_a_level ? IS_A_LEVEL : IS_NO_LEVEL;
    terms_forget(&index);
    label_index_free(&index);
}

/* A door that gives no level leads within its own, unless nearly all the others of its kind give
 * one. */
static void learn_which_doors_need_a_level(Survey *survey) {
    for (size_t kind = 0; kind < survey->game->door_kind_count; kind++) {
        Destination *to = &survey->game->doors[kind].to;
        size_t with = 0;
        size_t without = 0;
        for (const Door *door = survey->doors.items;
             door < survey->doors.items + survey->doors.count; door++) {
            if (door->kind != kind)
                continue;
            if (door_value(door->scene, door->thing, to->properties[DOOR_LEVEL]).text)
                with++;
            else
                without += door_value(door->scene, door->thing, to->properties[DOOR_THING]).text ||
                           door_value(door->scene, door->thing, to->properties[DOOR_X]).text;
        }
        to->needs_level = with > NEARLY_ALL_TIMES * without;
    }
}

static void follow_doors(Survey *survey, LevelNames *names) {
    Leads leads = {0};
    Arena texts = {0};
    for (const Door *door = survey->doors.items; door < survey->doors.items + survey->doors.count;
         door++) {
        /* A door that lacks its level is reported for that alone, and still leads where it says. */
        Destination to = survey->game->doors[door->kind].to;
        to.needs_level = false;
        leads.count = 0;
        door_follow(names, door->scene, door->thing, &to, &texts, &leads);
        for (const Lead *lead = leads.items; lead < leads.items + leads.count; lead++) {
            Place *home = world_add_place(survey->world, door->scene);
            home->has_a_way_out |= lead->fate != FATE_VAGUE;
            home->has_an_unchecked_door |= lead->fate == FATE_UNCHECKED;
            if (!lead->level)
                continue;
            Place *place = world_add_place(survey->world, lead->level);
            place->is_led_into |= lead->level != door->scene;
            if (lead->fate == FATE_THING || lead->fate == FATE_POSITION)
                LIST_ADD(&place->arrivals, arrival_of(lead));
        }
        arena_reset(&texts);
    }
    arena_free(&texts);
    free(leads.items);
}

/* A room that a level holds is checked there, unless a door leads to it, or it is a whole level
 * that another inherits. */
static void find_rooms(const Survey *survey, const LevelSet *set) {
    Table held = {0};
    Table inherited = {0};
    FileStamp stamp;
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(set, &cursor));) {
        const Strings *instanced = &set->slots[cursor.file].level.instanced;
        const char *base = scene->root ? scene_thing(scene, scene->root)->prefab : NULL;
        for (size_t i = 0;
             world_place(survey->world, scene)->standing == IS_A_LEVEL && i < instanced->count; i++)
            if (file_stamp(instanced->items[i], &stamp))
                table_add(base && !strcmp(base, instanced->items[i]) ? &inherited : &held, &stamp,
                          sizeof stamp);
    }
    for (SceneCursor cursor = {0};
         (held.count || inherited.count) && (scene = level_set_next(set, &cursor));) {
        Place *place = world_add_place(survey->world, scene);
        if (place->standing != IS_A_LEVEL || place->is_led_into || !file_stamp(scene->file, &stamp))
            continue;
        bool is_whole = place->has_a_start && place->has_an_exit;
        if (table_get(&held, &stamp, sizeof stamp) ||
            (!is_whole && table_get(&inherited, &stamp, sizeof stamp)))
            place->standing = IS_A_PART;
    }
    table_free(&held, NULL);
    table_free(&inherited, NULL);
}

static bool nearly_all_have_an_exit(const Survey *survey, const LevelSet *set) {
    size_t counts[2] = {0};
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(set, &cursor));) {
        const Place *place = world_place(survey->world, scene);
        counts[place->has_an_exit] += place->standing == IS_A_LEVEL;
    }
    return counts[true] >= NEARLY_ALL_TIMES * (counts[false] ? counts[false] : 1);
}

void survey_levels(World *world, Game *game, const LevelSet *set, LevelNames *names) {
    Survey survey = {world, .game = game};
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(set, &cursor));)
        judge_alone(&survey, scene);
    learn_which_doors_need_a_level(&survey);
    follow_doors(&survey, names);
    find_rooms(&survey, set);
    game->doors_end_levels = survey.doors.count && nearly_all_have_an_exit(&survey, set);
    free(survey.doors.items);
}
