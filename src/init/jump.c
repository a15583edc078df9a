/* Tells a game that is seen from the side, finds what lifts its player, and learns the jump. */
#include "init/guesses.h"
#include "run/crew.h"

#include <inttypes.h>

/* The things that have a floor close below them, and those that have one close above. */
typedef struct Leaning {
    Share below;
    uint64_t above;
    const Kind *first_below;
    bool has_two_kinds_below; /* one kind may line the bottom wall of each room by habit */
    bool has_one_way_floors;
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
    for (size_t i = 0; level->is_a_level && i < level->scene->entries.count; i++)
        leaning->has_one_way_floors |= level->scene->entries.items[i].is_one_way;
    for (size_t i = 0; level->is_a_level && i < things->loose.count; i++) {
        SpriteId id = loose_id(things->loose.items[i]);
        ShExtent box = stage_extent(stage, id);
        double x = sh_extent_centre(box).x;
        uint32_t thing = selection_thing_of(things, stage->scene, id);
        if (thing > level->scene->things.count ||
            thing_is_a_zone(stage, thing, &(SpriteIds){&id, 1, 0}, box))
            continue;
        bool below = has_a_floor_at(
            stage, (ShExtent){.x0 = x - 1, .y0 = box.y1, .x1 = x + 1, .y1 = box.y1 + near});
        bool above = has_a_floor_at(
            stage, (ShExtent){.x0 = x - 1, .y0 = box.y0 - near, .x1 = x + 1, .y1 = box.y0});
        share_count(&leaning->below, below && !above, 1);
        leaning->above += above && !below;
        if (!below || above)
            continue;
        const Kind *kind = level->things[thing].kind;
        leaning->first_below = leaning->first_below ? leaning->first_below : kind;
        leaning->has_two_kinds_below |= kind != leaning->first_below;
    }
}

/* Seen from above, as many things lie along a wall's lower side as along its upper one. Where coins
 * float and few things stand, one-way floors tell. */
void guess_the_view(Study *study) {
    Leaning leaning = {0};
    examine_levels(study, &study->game, measure_leaning, &leaning);
    study->is_seen_from_the_side =
        study->game.jump.height ||
        (leaning.has_one_way_floors && leaning.below.part > leaning.above) ||
        (leaning.below.part >= FEWEST_OF_A_KIND && leaning.has_two_kinds_below &&
         is_at_least(leaning.below, STANDING) &&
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
            bool says_what_it_is = kind_is_telling(kind) || kind->tally.is_cells ||
                                   kind->tally.label == LABEL_LAYER ||
                                   (kind->is_in_a_tree && kind->tally.label == LABEL_CLASS);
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

typedef LIST(int32_t) Heights;

/* The least that is enough for this percentage of them, or 0 if there are none. It frees
 * the list. */
static int32_t enough_for(Heights *heights, size_t percent) {
    LIST_SORT(heights, in_rising_order);
    int32_t height = heights->count ? heights->items[(heights->count * percent + 99) / 100 - 1] : 0;
    free(heights->items);
    return height;
}

/* Adds what the level's exits need together, and what each of its other things needs if a plausible
 * jump will do. */
static void add_needs(const StudiedLevel *level, int32_t lowest, Heights *of_levels,
                      Heights *of_things) {
    int64_t to_finish = 0;
    for (size_t number = 1; number <= level->scene->things.count; number++) {
        const StudiedThing *thing = &level->things[number];
        if (thing->roles & (BIT(ROLE_GOALS) | BIT(ROLE_DOORS)))
            to_finish = sh_max(to_finish, sh_max(lowest, thing->needs));
        else if (thing->is_checked && thing->needs != INT32_MAX)
            LIST_ADD(of_things, thing->needs);
    }
    if (to_finish)
        LIST_ADD(of_levels, (int32_t)to_finish);
}

/*
 * The least height with which nearly all levels can be finished, or 0 if no plausible one will do.
 * The way to an exit is often the easiest one of its level, so it must also get to nearly all
 * things.
 */
static int32_t least_height(Study *study, const Game *game, double times_as_far) {
    double cell = study_cell_size(study).y;
    int32_t lowest = (int32_t)ceil(cell);
    Game tried = *game;
    tried.jump =
        (Jump){lowest, lowest * times_as_far, .sought_up_to = (int32_t)(HIGHEST_JUMP * cell)};
    try_checks(study, &tried, BIT(CHECK_UNREACHABLE));
    Heights of_levels = {0};
    Heights of_things = {0};
    for (size_t i = 0; i < study->levels.count; i++)
        if (study->levels.items[i]->is_a_level && study->levels.items[i]->has_a_way_in &&
            study->levels.items[i]->scores[CHECK_UNREACHABLE].things.whole)
            add_needs(study->levels.items[i], lowest, &of_levels, &of_things);
    int32_t to_finish = enough_for(&of_levels, NEARLY_ALL);
    int32_t to_get_about = enough_for(&of_things, WITHIN_A_JUMP);
    return to_finish == INT32_MAX || !(to_finish || to_get_about)
               ? 0
               : (int32_t)sh_max(to_finish, to_get_about);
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
        "the least that finishes nine levels in ten and gets to nearly all things; put the game's true figures in its place, and remove learnt";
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
            : "the game is seen from the side, but has nothing to learn a jump from";
}
