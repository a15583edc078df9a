/* Guesses what the player collides with. */
#include "init/guesses.h"
#include "init/vocabulary.h"

static bool add_if_any(Game *game, Strings *list, const char *selector) {
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->items[i], selector))
            return true;
    if (probe(game, selector)->sprites)
        LIST_ADD(list, selector);
    return probe(game, selector)->sprites;
}

/* What moves is no wall, and what only carries is a platform. */
static void add_bodies(Game *game, const PhysicsTerms *terms, const char *on_layer) {
    Arena *arena = &game->arena;
    const char *shapes = with_prefix(game, "shape:", on_layer);
    for (size_t i = 0; i < COUNT_OF(terms->moves); i++)
        shapes = narrowed(game, shapes, with_prefix(game, "!", terms->moves[i]));
    if (add_if_any(game, &game->walls,
                   narrowed(game, shapes, with_prefix(game, "!", terms->one_way))))
        game->physics = terms;
    add_if_any(game, &game->platforms, arena_format(arena, "%s & %s", shapes, terms->one_way));
}

static void from_the_players_mask(Game *game) {
    Member player = find_player(game);
    if (!player.level)
        return;
    const PhysicsTerms *terms = player.level->scene->physics_terms;
    for (uint32_t mask = scene_thing(player.level->scene, player.thing)->physics.mask; mask;
         mask &= mask - 1)
        add_bodies(game, terms, as_a_glob(&game->arena, terms->on_layer[sh_first_bit(mask)]));
}

static void from_static_bodies(Game *game) {
    for (size_t i = 0; !game->walls.count && i < game->levels.count; i++) {
        const PhysicsTerms *terms = game->levels.items[i]->scene->physics_terms;
        if (terms)
            add_bodies(game, terms, terms->on_any_layer);
        game->has_walls_on_any_layer = game->walls.count;
    }
}

static const char *solid_form(Game *game, const Kind *kind) {
    bool has_shapes = kind->shaped * 2 > kind->tally.count && kind->tally.label != LABEL_VALUE;
    const char *prefix = has_shapes ? "shape:" : "";
    /* The picture of a wall may have a clear rim, though the game takes all its box. */
    if (!has_shapes && kind->drawn)
        prefix = "box:";
    return with_prefix(game, prefix, kind->selector);
}

static void add_kind(Game *game, Kind *kind) {
    if (probe(game, without_walls(game, solid_form(game, kind), kind->tally.is_cells))->sprites)
        add_if_any(game, &game->walls, solid_form(game, kind));
    kind->role = ROLE_WALL;
}

/* The word of an IntGrid value starts with its layer. */
static const char *own_name(const Kind *kind) {
    return kind->tally.label == LABEL_VALUE ? strchr(kind->tally.word, '=') + 1 : kind->tally.word;
}

static bool is_called_solid(const Kind *kind) {
    if (kind->tally.label == LABEL_PROPERTY)
        return (has_a_word_of(kind->tally.word, SOLID_WORDS) ||
                has_a_word_of(kind->tally.word, "wall")) &&
               !has_a_word_of(kind->tally.word, "no not non enabled use");
    if (kind->tally.label != LABEL_VALUE)
        return is_only_words_of(kind->tally.word, SOLID_WORDS) &&
               (!kind->is_in_a_tree || kind->tally.is_cells);
    const char *value = own_name(kind);
    if (has_a_word_of(value, PASSABLE_WORDS) || has_a_word_of(value, PLATFORM_WORDS))
        return false;
    return has_a_word_of(kind->tally.word, SOLID_WORDS) || has_a_word_of(kind->tally.word, "wall");
}

/* The tiles of an IntGrid layer are only its picture. */
static bool has_values(const Game *game, const Kind *layer) {
    size_t length = strlen(layer->tally.word);
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (kind->tally.label == LABEL_VALUE &&
            !strncmp(kind->tally.word, layer->tally.word, length) &&
            kind->tally.word[length] == '=')
            return true;
    }
    return false;
}

/* How many objects have their middle on a kind, of how many in the levels that have it. */
static Evidence things_on(Game *game, const Kind *kind) {
    Strings layers = {0};
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *each = game->kinds.items[i];
        if (each != kind && !each->tally.is_cells && each->best_of && each->role != ROLE_WALL)
            LIST_ADD(&layers, each->selector);
    }
    Draft draft = {.a = names_of(&game->arena, &layers),
                   .b = one_name(&game->arena, solid_form(game, kind)),
                   .as = "rect:1x1",
                   .at = "center"};
    free(layers.items);
    return *try_draft(game, &draft, (Scope){.kind = kind});
}

/* In a game that is seen from above, the ground is what everything lies on, and no wall. */
static bool is_ground_that_things_avoid(Game *game, const Kind *kind) {
    const char *name = own_name(kind);
    if ((kind->is_in_a_tree && !kind->tally.is_cells) || has_values(game, kind) ||
        !is_only_words_of(name, GROUND_WORDS))
        return false;
    Evidence on_it = things_on(game, kind);
    return on_it.things ? on_it.failed * 3 <= on_it.things : has_a_word_of(name, "wall");
}

/* Returns whether most of the levels that have tiles have walls. */
static bool mark_levels(Game *game) {
    size_t with_tiles = 0;
    size_t with_both = 0;
    for (size_t i = 0; i < game->levels.count; i++) {
        GameLevel *level = game->levels.items[i];
        for (size_t k = 0; !level->has_walls && !level->scene->is_part && k < game->walls.count;
             k++) {
            Error ignored;
            const Selection *walls = select_in(game, level, game->walls.items[k], &ignored);
            level->has_walls = !walls || walls->count;
        }
        with_tiles += level->scene->layers.count > 0;
        with_both += level->scene->layers.count && level->has_walls;
    }
    return game->walls.count && with_both * 2 >= with_tiles;
}

static void from_the_shapes_of_tiles(Game *game) {
    if (game->walls.count || !add_if_any(game, &game->walls, "shape:tile:*"))
        return;
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        if (kind->tally.is_cells && kind->shaped * 2 > kind->tally.count && is_called_solid(kind))
            kind->role = ROLE_WALL;
    }
}

/* What has no picture is there only for the game's code. A name is often that of one thing alone.
 */
static void from_unseen_things(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        bool is_a_sort = kind->tally.label != LABEL_NAME || kind->tally.count > game->levels.count;
        if (!kind->drawn && is_a_sort && !has_values(game, kind) &&
            (is_called_solid(kind) || is_ground_that_things_avoid(game, kind)))
            add_kind(game, kind);
    }
}

/* A few levels may have a layer of art called Obstacles, and their real walls beside it. */
static bool is_a_habit_of_the_game(Game *game, const Kind *kind) {
    size_t levels = 0;
    size_t bare = 0;
    mark_levels(game);
    for (size_t i = 0; i < kind->members.count; i++) {
        const GameLevel *level = kind->members.items[i].level;
        bool is_new = !i || level != kind->members.items[i - 1].level;
        levels += is_new;
        bare += is_new && !level->has_walls;
    }
    return bare * 2 > levels || levels * 4 > game->levels.count;
}

static void from_names_for_colliding(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        if (!kind->role && !has_values(game, kind) && is_called_solid(kind) &&
            is_a_habit_of_the_game(game, kind))
            add_kind(game, kind);
    }
}

static void from_usual_names(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++)
        if (!game->kinds.items[i]->role && is_ground_that_things_avoid(game, game->kinds.items[i]))
            add_kind(game, game->kinds.items[i]);
}

/* The share of its levels' area that a kind of cell covers. */
static double share_covered(Game *game, const Kind *kind) {
    double covered = 0;
    double whole = 0;
    for (size_t i = 0; i < kind->members.count; i++) {
        Member member = kind->members.items[i];
        const SceneEntry *lead = member_lead(member);
        ShExtent box = lattice_cell_box(&lead->layer->lattice);
        covered += (box.x1 - box.x0) * (box.y1 - box.y0) *
                   scene_uses_of(member.level->scene,
                                 scene_thing(member.level->scene, member.thing)->lead);
        Error ignored;
        const Selection *bounds = i && member.level == kind->members.items[i - 1].level
                                      ? NULL
                                      : select_in(game, member.level, "level:bounds", &ignored);
        if (bounds && bounds->count)
            whole +=
                (bounds->extent.x1 - bounds->extent.x0) * (bounds->extent.y1 - bounds->extent.y0);
    }
    return whole > 0 ? sh_least(covered / whole, 1) : 0;
}

/* A wall has far fewer things on it than chance would put there. */
static void from_what_things_avoid(Game *game) {
    Kind *best = NULL;
    double most_avoided = 1;
    for (size_t i = 0; !game->walls.count && i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        if (!kind->tally.is_cells || kind->tally.label == LABEL_PROPERTY || has_values(game, kind))
            continue;
        Evidence on_it = things_on(game, kind);
        double avoided =
            (double)on_it.things * share_covered(game, kind) - 3.0 * (double)on_it.failed;
        if (nearly_all_pass(&on_it) && avoided > most_avoided) {
            most_avoided = avoided;
            best = kind;
        }
    }
    if (best)
        add_kind(game, best);
}

/* From the surest on. A last resort is asked only while most levels are without walls. */
static const struct {
    void (*add)(Game *game);
    const char *why;
    bool is_a_last_resort;
} SOURCES[] = {
    {from_the_players_mask, "the physics layers in the player's collision mask", false},
    {from_static_bodies, "the collision shapes of all that stands still", true},
    {from_the_shapes_of_tiles, "the collision shapes of tiles", false},
    {from_unseen_things, "its name suggests walls, and it has no picture", false},
    {from_names_for_colliding, "its name says that it collides", false},
    {from_usual_names, "its name suggests walls, and few things overlap it", true},
    {from_what_things_avoid, "things keep clear of it more than of any other layer", true},
};

static void add_platforms(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        const char *name = own_name(kind);
        if (!kind->is_in_a_tree && !kind->role && !has_values(game, kind) &&
            is_only_words_of(name, PLATFORM_WORDS)) {
            add_if_any(game, &game->platforms, solid_form(game, kind));
            kind->role = ROLE_PLATFORM;
        }
    }
}

void guess_walls(Game *game) {
    bool were_given = game->walls.count;

    for (size_t i = 0; !were_given && i < COUNT_OF(SOURCES); i++) {
        size_t before = game->walls.count;
        /* Where the engine's physics gives the walls, a name adds nothing to them. */
        if (!(mark_levels(game) && (SOURCES[i].is_a_last_resort || game->physics)))
            SOURCES[i].add(game);
        if (game->walls.count > before)
            game->why_walls =
                before ? arena_format(&game->arena, "%s; %s", game->why_walls, SOURCES[i].why)
                       : SOURCES[i].why;
    }
    for (size_t i = 0; were_given && i < game->kinds.count; i++)
        for (size_t k = 0; k < game->walls.count; k++)
            if (selector_spells_out(game->walls.items[k], game->kinds.items[i]->tally.word))
                game->kinds.items[i]->role = ROLE_WALL;
    mark_levels(game);
    add_platforms(game);
}
