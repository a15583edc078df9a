/* Tells a game that is seen from the side, finds what lifts its player, and learns the jump. */
#include "init/guesses.h"
#include "run/crew.h"

#include <inttypes.h>

/* The things that have a floor close below them, and those that have one close above. */
typedef struct Leaning {
    Share below;
    uint64_t above;
} Leaning;

static bool has_a_floor_at(Stage *stage, ShExtent box) {
    return side_lies_under(stage_select_role(stage, ROLE_WALLS), stage, box) ||
           side_lies_under(stage_select_role(stage, ROLE_PLATFORMS), stage, box);
}

static void measure_leaning(void *context, StudiedLevel *level, Stage *stage) {
    Leaning *leaning = context;
    const Selection *things = stage_select_role(stage, ROLE_THINGS);
    double near = scene_cell_size(stage->scene) / 4;
    run_await_turn(stage->run);
    for (size_t i = 0; level->is_a_level && i < things->loose.count; i++) {
        SpriteId id = loose_id(things->loose.items[i]);
        ShExtent box = stage_extent(stage, id);
        double x = sh_extent_centre(box).x;
        if (thing_is_a_zone(stage, selection_thing_of(things, stage->scene, id),
                            &(SpriteIds){&id, 1, 0}, box))
            continue;
        bool below = has_a_floor_at(
            stage, (ShExtent){.x0 = x - 1, .y0 = box.y1, .x1 = x + 1, .y1 = box.y1 + near});
        bool above = has_a_floor_at(
            stage, (ShExtent){.x0 = x - 1, .y0 = box.y0 - near, .x1 = x + 1, .y1 = box.y0});
        share_count(&leaning->below, below && !above, 1);
        leaning->above += above && !below;
    }
}

/* Seen from above, as many things lie along a wall's lower side as along its upper one. */
void guess_the_view(Study *study) {
    Leaning leaning = {0};
    examine_levels(study, &study->game, measure_leaning, &leaning);
    study->is_seen_from_the_side =
        study->game.jump.height ||
        (leaning.below.part >= 2 && is_at_least(leaning.below, STANDING) &&
         leaning.below.part >= STANDING_TIMES * leaning.above);
}

static void guess_climbs(Study *study) {
    static const struct {
        Meaning meaning;
        double within; /* in cells */
    } SORTS[] = {{MEANS_LADDER, 0}, {MEANS_SPRING, SPRING_REACH}, {MEANS_LIFT, LIFT_REACH}};
    for (size_t i = 0; i < COUNT_OF(SORTS); i++) {
        Climb climb = {.within = floor(SORTS[i].within * study_cell_size(study).y)};
        FOR_EACH_KIND (kind, study) {
            const char *name = kind_name(kind, &study->arena);
            bool says_what_it_is =
                kind_is_telling(kind) || kind->tally.is_cells || kind->tally.label == LABEL_LAYER;
            bool is_called_so = SORTS[i].meaning == MEANS_LIFT
                                    ? has_a_word_for(name, MEANING(MEANS_LIFT))
                                    : is_a_word_for(name, MEANING(SORTS[i].meaning));
            if (says_what_it_is && is_called_so && !kind_has_values(kind))
                names_add(&climb.a, kind->selector, &study->arena);
        }
        if (climb.a.count)
            climbs_add(&study->game.climbs, climb, &study->arena);
    }
}

static int in_rising_order(const void *first, const void *second) {
    return ORDER(*(const int32_t *)first, *(const int32_t *)second);
}

/* The least height with which nearly all levels can be finished, or 0 if no plausible one will do.
 */
static int32_t least_height(Study *study, const Game *game, double times_as_far) {
    double cell = study_cell_size(study).y;
    int32_t lowest = (int32_t)ceil(cell);
    Game tried = *game;
    tried.jump =
        (Jump){lowest, lowest * times_as_far, .sought_up_to = (int32_t)(HIGHEST_JUMP * cell)};
    try_checks(study, &tried, BIT(CHECK_UNREACHABLE));
    LIST(int32_t) heights = {0};
    for (size_t i = 0; i < study->levels.count; i++) {
        const StudiedLevel *level = study->levels.items[i];
        if (level->is_a_level && level->has_a_way_in &&
            level->scores[CHECK_UNREACHABLE].things.whole)
            LIST_ADD(&heights, (int32_t)sh_max(lowest, level->needs));
    }
    LIST_SORT(&heights, in_rising_order);
    int32_t height = heights.count ? heights.items[(heights.count * NEARLY_ALL + 99) / 100 - 1] : 0;
    free(heights.items);
    return height == INT32_MAX ? 0 : height;
}

/* A wide gap can be crossed by a jump that is high or by one that is long, and the smaller of the
 * two is taken. */
static Jump least_jump(Study *study, const Game *game) {
    static const double TIMES_AS_FAR[] = {1.5, 2.5};
    Jump least = {0};
    for (size_t i = 0; i < COUNT_OF(TIMES_AS_FAR); i++) {
        int32_t height = least_height(study, game, TIMES_AS_FAR[i]);
        height += (height * SPARE + 99) / 100;
        Jump jump = {height, ceil(height * TIMES_AS_FAR[i]), .is_learnt = true};
        if (height &&
            (!least.height || jump.height * jump.distance < least.height * least.distance))
            least = jump;
    }
    return least;
}

void learn_the_jump(Study *study) {
    Game *game = &study->game;
    if (!study->is_seen_from_the_side || !game->body) {
        study->why_jump = "the game seems to be seen from above";
        return;
    }
    if (!game->climbs.count)
        guess_climbs(study);
    if (study->why_jump)
        return;
    study->why_jump =
        "the least that finishes nine levels in ten; put the game's true figures in its place, and remove learnt";
    if ((game->jump = least_jump(study, game)).height)
        return;
    Game with_wall_jumps = *game;
    climbs_add(&with_wall_jumps.climbs, (Climb){game->roles[ROLE_WALLS], 1}, &study->arena);
    if ((with_wall_jumps.jump = least_jump(study, &with_wall_jumps)).height) {
        *game = with_wall_jumps;
        study->why_jump =
            arena_format(&study->arena, "%s; no plausible one would do without jumping off walls",
                         study->why_jump);
        return;
    }
    game->climbs = (Climbs){0};
    study->why_jump =
        game->roles[ROLE_GOALS].count || game->door_kind_count
            ? "the game is seen from the side, but no plausible jump finishes its levels"
            : "the game is seen from the side, but has no goal or door to learn a jump from";
}
