/* Guesses the shape of the player. */
#include "base/path.h"
#include "check/rule_setup.h"
#include "init/guesses.h"
#include "level/stand_in.h"
#include "run/crew.h"

bool take_body(Study *study, const char *text, const StandIn **body, Error *error) {
    SpriteSpec spec;
    Arena *arena = &study->arena;
    if (!spec_parse(&spec, &(SpecSource){arena, study->folder, INPUT_FILES_ONLY}, text, error) ||
        !(*body = stand_in_new(&spec, study->run->files, arena, error)))
        return false;
    StandIn labelled = **body;
    labelled.label = text;
    *body = arena_copy(arena, &labelled, sizeof labelled);
    return verify_walker(*body, error) && verify_stand_in(*body, study->run, error);
}

static const char *rectangle(Study *study, SpritehitVector size) {
    bool is_a_body = size.x >= 2 && size.y >= 2 && isfinite(size.x);
    return is_a_body ? arena_format(&study->arena, "rect:%.0fx%.0f", floor(size.x), floor(size.y))
                     : NULL;
}

static const char *players_scene(Study *study) {
    Player player = find_player(study);
    if (!player.scene || player.thing != player.scene->root)
        return NULL;
    return path_from_folder(&study->arena, study->folder, player.scene->file);
}

static void measure_player(void *context, StudiedLevel *level, Stage *stage) {
    ShExtent *least = context;
    const Selection *starts = stage_select_role(stage, ROLE_STARTS);
    run_await_turn(stage->run);
    for (size_t i = 0; i < starts->loose.count; i++) {
        const SceneEntry *entry = &stage->scene->entries.items[starts->loose.items[i]];
        const Kind *kind =
            entry->thing <= level->scene->things.count ? level->things[entry->thing].kind : NULL;
        if (entry->aspects != 1 << ASPECT_SHAPE || !kind || kind->is_in_a_tree ||
            !has_a_word_for(kind->tally.word, MEANING(MEANS_PLAYER)))
            continue;
        ShExtent box =
            sh_extent_subtract(stage->entries[starts->loose.items[i]].extent,
                               sh_extent_at(scene_thing(stage->scene, entry->thing)->anchor));
        if (!(least->x0 < least->x1) || box.x1 - box.x0 < least->x1 - least->x0)
            *least = box;
    }
}

/* A door puts the player's origin at its target, so the body must lie round that as the
 * shape does. */
static const char *players_shape(Study *study) {
    ShExtent box = SH_NO_EXTENT;
    examine_levels(study, &study->game, measure_player, &box);
    const char *size = rectangle(study, (SpritehitVector){box.x1 - box.x0, box.y1 - box.y0});
    return size ? arena_format(&study->arena, "%s@%d,%d", size, (int)round(box.x0),
                               (int)round(box.y0))
                : NULL;
}

/* A start that is a door too has the size of the doorway. */
static void measure_starts(void *context, StudiedLevel *level, Stage *stage) {
    SpritehitVector *least = context;
    const Selection *starts = stage_select_role(stage, ROLE_STARTS);
    run_await_turn(stage->run);
    for (size_t i = 0; level->is_a_level && i < starts->loose.count; i++) {
        ShExtent box = stage->entries[starts->loose.items[i]].extent;
        if (box.x1 - box.x0 > 1 && !stage_has_role(stage, ROLE_DOORS, starts->loose.items[i]))
            *least = (SpritehitVector){sh_least(least->x, box.x1 - box.x0),
                                       sh_least(least->y, box.y1 - box.y0)};
    }
}

static const char *size_of_the_start(Study *study) {
    SpritehitVector least = {INFINITY, INFINITY};
    examine_levels(study, &study->game, measure_starts, &least);
    return rectangle(study, least);
}

static const char *one_cell(Study *study) {
    return rectangle(study, study_cell_size(study));
}

static const char *half_a_cell(Study *study) {
    return rectangle(study, sh_times(study_cell_size(study), 0.5));
}

/* From the surest on. */
static const struct {
    const char *(*make)(Study *study);
    const char *why;
    bool is_certain;
} BODIES[] = {
    {players_scene, "the shapes of the player's scene", true},
    {players_shape, "the box round the player's collision shape", true},
    {size_of_the_start, "the size of the start", false},
    {one_cell, "one cell, as the files do not give the player's size", false},
    {half_a_cell, "half a cell, as larger bodies get stuck", false},
};

/* A smaller body always gets further, so it wins only where it mends most of what goes wrong. */
void guess_body(Study *study) {
    const unsigned walks = BIT(CHECK_NO_START) | BIT(CHECK_DOOR) | BIT(CHECK_UNREACHABLE);
    uint64_t stuck = 0;
    if (study->why_body || !study->game.roles[ROLE_WALLS].count)
        return;
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        Game tried = study->game;
        const char *text = BODIES[i].make(study);
        Error ignored;
        if (!text || !take_body(study, text, &tried.body, &ignored))
            continue;
        uint64_t findings = BODIES[i].is_certain ? 0 : try_checks(study, &tried, walks).findings;
        if (!study->game.body || is_over(the_rest((Share){findings, stuck}), MOST)) {
            stuck = findings;
            study->game.body = tried.body;
            study->why_body = BODIES[i].why;
        }
        if (stuck < FEWEST_OF_A_KIND)
            return;
    }
}
