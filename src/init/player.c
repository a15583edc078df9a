/* Guesses where the player starts and how large it is, and proposes the rules in which it walks. */
#include "base/path.h"
#include "init/guesses.h"
#include "init/vocabulary.h"

#include <strings.h>

static bool is_a_character(Member member) {
    return scene_thing(member.level->scene, member.thing)->moves;
}

/* The root of the scene file with this name, which is the thing without what a level overrides. */
static Member root_of(const Game *game, const char *file_name) {
    for (size_t i = 0; i < game->levels.count; i++) {
        GameLevel *level = game->levels.items[i];
        if (level->scene->root && !level->scene->name &&
            !strcasecmp(path_base_name(level->scene->file), file_name))
            return (Member){level, level->scene->root};
    }
    return (Member){0};
}

/* The most common character that has one of these words in its name, or NULL. */
static const Kind *character_called(const Game *game, const char *words) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (kind->is_in_a_tree && kind->best_of && is_a_character(kind->members.items[0]) &&
            has_a_word_of(kind->tally.word, words))
            return kind;
    }
    return NULL;
}

static Member as_saved(const Game *game, Member member) {
    const Scene *scene = member.level->scene;
    const char *file = scene_find_label(scene, member_lead(member)->labels, LABEL_INSTANCE);
    Member root = file ? root_of(game, file) : (Member){0};
    return root.level && is_a_character(root) ? root : member;
}

Member find_player(const Game *game) {
    const Kind *kind = character_called(game, PLAYER_WORDS);
    for (size_t i = 0; !kind && i < game->levels.count; i++) {
        Member root = {game->levels.items[i], game->levels.items[i]->scene->root};
        if (root.thing && is_a_character(root) &&
            has_a_word_of(path_base_name(root.level->scene->file), PLAYER_WORDS))
            return root;
    }
    if (!kind)
        kind = character_called(game, "character actor");
    return kind ? as_saved(game, kind->members.items[0]) : (Member){0};
}

/* The least size among the sprites that the selector takes, and their mean area. */
typedef struct Sizes {
    SpritehitVector least;
    double mean_area;
} Sizes;

static Sizes sizes_of(Game *game, const char *selector) {
    Sizes sizes = {{INFINITY, INFINITY}, 0};
    double count = 0;
    for (size_t i = 0; i < game->levels.count; i++) {
        GameLevel *level = game->levels.items[i];
        Error ignored;
        const Selection *taken = select_in(game, level, selector, &ignored);
        for (size_t k = 0; taken && k < taken->loose.count; k++) {
            ShExtent box = level->stage.entries[taken->loose.items[k]].extent;
            sizes.least = (SpritehitVector){sh_least(sizes.least.x, box.x1 - box.x0),
                                            sh_least(sizes.least.y, box.y1 - box.y0)};
            sizes.mean_area += ((box.x1 - box.x0) * (box.y1 - box.y0) - sizes.mean_area) / ++count;
        }
    }
    return sizes;
}

/* A node may have no art that can be read, but it always has a position. */
static const char *start_form(Game *game, const Kind *kind) {
    return with_prefix(game, kind->is_in_a_tree ? "point:" : "", kind->selector);
}

/* A mere "spawn" may as well be where monsters appear. Those are many, or large. */
static bool is_for_monsters(Game *game, const Kind *kind) {
    SpritehitVector cell = game_cell_size(game);
    return !kind->is_in_a_tree &&
           !has_a_word_of(kind->tally.word, "player hero start playerspawn") &&
           (kind->tally.count > 2 * game->levels.count ||
            (game->door_rules.count && !has_a_word_of(kind->tally.word, "point")) ||
            sizes_of(game, kind->selector).mean_area > 4 * cell.x * cell.y);
}

static bool is_a_start(Game *game, const Kind *kind) {
    if (kind->role || kind->tally.label == LABEL_PROPERTY ||
        (kind->tally.is_cells && kind->tally.count > 2 * game->levels.count))
        return false;
    bool says_what_they_are = kind->best_of || kind->tally.is_cells ||
                              (kind->tally.label == LABEL_NAME && !kind->is_in_a_tree);
    return kind == character_called(game, PLAYER_WORDS) ||
           (says_what_they_are && is_only_words_of(kind->tally.word, START_WORDS) &&
            !is_for_monsters(game, kind));
}

static bool most_levels_have_a_start(Game *game) {
    size_t with_walls = 0;
    size_t with_both = 0;
    for (size_t i = 0; i < game->levels.count; i++) {
        GameLevel *level = game->levels.items[i];
        bool has_start = false;
        for (size_t k = 0; level->has_walls && k < game->starts.count; k++) {
            Error ignored;
            const Selection *starts = select_in(game, level, game->starts.items[k], &ignored);
            has_start = has_start || (starts && starts->count);
        }
        with_walls += level->has_walls;
        with_both += has_start;
    }
    return with_both * 4 >= with_walls * 3;
}

void guess_starts(Game *game) {
    if (game->starts.count)
        return;
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        if (!is_a_start(game, kind))
            continue;
        kind->role = ROLE_START;
        LIST_ADD(&game->starts, start_form(game, kind));
        game->why_starts = "by their names";
    }
    if (most_levels_have_a_start(game))
        return;
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (kind->role != ROLE_DOOR || kind->is_in_a_tree)
            continue;
        LIST_ADD(&game->starts, kind->selector);
        game->why_starts = "many levels mark no start, so the player is taken to come in by a door";
    }
}

Draft draft_of_a_walk(Game *game, const char *expect) {
    return (Draft){.a = one_name(&game->arena, "level:bounds"),
                   .b = names_of(&game->arena, &game->walls),
                   .from = names_of(&game->arena, &game->starts),
                   .expect = expect,
                   .as = game->body};
}

static const char *rectangle(Game *game, SpritehitVector size) {
    bool is_a_body = size.x >= 2 && size.y >= 2 && isfinite(size.x);
    return is_a_body ? arena_format(&game->arena, "rect:%.0fx%.0f", floor(size.x), floor(size.y))
                     : NULL;
}

static const char *players_scene(Game *game) {
    Member player = find_player(game);
    if (!player.level || player.thing != player.level->scene->root)
        return NULL;
    return path_from_folder(&game->arena, path_folder(&game->arena, game->project),
                            player.level->scene->file);
}

static const char *size_of_the_player(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (kind->role == ROLE_START && (!kind->is_in_a_tree || kind->shaped))
            return rectangle(
                game,
                sizes_of(game,
                         with_prefix(game, kind->is_in_a_tree ? "shape:" : "box:", kind->selector))
                    .least);
    }
    return NULL;
}

static const char *one_cell(Game *game) {
    return rectangle(game, game_cell_size(game));
}

static const char *half_a_cell(Game *game) {
    return rectangle(game, sh_times(game_cell_size(game), 0.5));
}

/* From the surest on. The first is taken as it is; of the others, the one that gets furthest. */
static const struct {
    const char *(*make)(Game *game);
    const char *why;
} BODIES[] = {
    {players_scene, "the shapes of the player's scene"},
    {size_of_the_player, "the size of the start"},
    {one_cell, "one cell, as the files do not give the player's size"},
    {half_a_cell, "half a cell, as larger bodies get stuck"},
};

void guess_body(Game *game) {
    if (game->body || !game->walls.count)
        return;
    uint64_t fewest = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        Draft walk = draft_of_a_walk(game, "connected");
        if (!(walk.as = BODIES[i].make(game)) ||
            try_draft(game, &walk, (Scope){.needs_walls = true})->error)
            continue;
        if (walk.evidence.failed_levels < fewest) {
            fewest = walk.evidence.failed_levels;
            game->body = walk.as;
            game->why_body = BODIES[i].why;
        }
        if (!i || most_levels_pass(&walk.evidence))
            return;
    }
}

/* Adds the walk over the first of these grounds on which most levels pass. */
static void propose_walk(Game *game, Draft walk, const char *const *grounds) {
    for (; game->body && *grounds; grounds++) {
        walk.a = one_name(&game->arena, *grounds);
        if (most_levels_pass(try_draft(game, &walk, (Scope){.needs_walls = true}))) {
            LIST_ADD(&game->rules, walk);
            return;
        }
    }
}

/* Where a level has no rectangle of its own, all the space round it would be one great pocket. */
void propose_connected(Game *game) {
    Draft walk = draft_of_a_walk(game, "connected");
    walk.name = "no floor is cut off";
    bool has_own_bounds = true;
    for (size_t i = 0; i < game->levels.count; i++)
        has_own_bounds &= scene_has_own_bounds(game->levels.items[i]->scene);
    const char *const grounds[] = {"level:bounds", "box:tile:*", "point:tile:*", NULL};
    propose_walk(game, walk, grounds + !has_own_bounds);
}

void propose_enclosed(Game *game) {
    Draft walk = draft_of_a_walk(game, "enclosed");
    walk.name = "the player cannot leave the level";
    propose_walk(game, walk, (const char *const[]){"level:bounds", NULL});
}

/* Only a scene's shapes are known to lie round the start as they do in the game. */
void propose_room_to_start(Game *game) {
    Draft fit = {"the player fits at each start", .a = names_of(&game->arena, &game->starts),
                 .b = names_of(&game->arena, &game->walls), .as = game->body};
    if (game->body && level_may_be_a_prefab(game->body) &&
        nearly_all_pass(try_draft(game, &fit, (Scope){0})))
        LIST_ADD(&game->rules, fit);
}
