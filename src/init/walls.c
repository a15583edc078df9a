/* Guesses what the player collides with. */
#include "init/guesses.h"
#include "run/crew.h"

enum {
    WALL_WORDS = MEANING(MEANS_SOLID) | MEANING(MEANS_WALL),
    GROUND_WORDS = WALL_WORDS | MEANING(MEANS_GROUND),
    NO_WALL_WORDS = MEANING(MEANS_PASSABLE) | MEANING(MEANS_LADDER) | MEANING(MEANS_PLATFORM) |
                    MEANING(MEANS_HAZARD),
};

const char *solid_form(Study *study, const Kind *kind) {
    const char *prefix = "";
    if (kind_is_mostly(kind, kind->shaped) && kind->tally.label != LABEL_VALUE)
        prefix = "shape:";
    /* The picture of a wall may have a clear rim, though the game takes all its box. */
    else if (kind->drawn)
        prefix = "box:";
    return arena_format(&study->arena, "%s%s", prefix, kind->selector);
}

static bool is_called_solid(Study *study, const Kind *kind) {
    const char *name = kind_name(kind, &study->arena);
    if (kind->tally.label == LABEL_VALUE)
        return has_a_word_for(kind->tally.word, WALL_WORDS) && !has_a_word_for(name, NO_WALL_WORDS);
    return is_a_word_for(name,
                         kind->tally.label == LABEL_PROPERTY ? WALL_WORDS : MEANING(MEANS_SOLID));
}

static bool is_called_ground(Study *study, const Kind *kind) {
    const char *name = kind_name(kind, &study->arena);
    return is_a_word_for(name, GROUND_WORDS) ||
           (kind->tally.label == LABEL_VALUE && has_a_word_for(name, MEANING(MEANS_OBSTACLE)));
}

/* Where an engine has physics, a name makes nothing solid. */
static bool could_be_a_wall(Study *study, const Kind *kind) {
    if (kind->is_in_a_tree && study->has_physical_walls)
        return false;
    if (kind->tally.is_cells)
        return !kind_has_values(kind);
    /* What has both a shape and a class collides as its class does, in whatever layer it lies. */
    if (kind->tally.label == LABEL_LAYER && kind_is_mostly(kind, kind->shaped) &&
        !kind_is_telling(kind))
        return false;
    return !kind->is_in_a_tree && (is_called_solid(study, kind) || is_called_ground(study, kind));
}

/* The middle of a thing that is neither a zone nor a wall. */
typedef struct Spot {
    SpritehitVector at;
    bool is_a_start;
} Spot;

typedef LIST(Spot) Spots;

static void list_spots(Study *study, const StudiedLevel *level, Stage *stage, Spots *spots) {
    const Selection *things = stage_select_role(stage, ROLE_THINGS);
    for (size_t i = 0; i < things->loose.count; i++) {
        SpriteId id = loose_id(things->loose.items[i]);
        uint32_t thing = selection_thing_of(things, stage->scene, id);
        const StudiedThing *facts = &level->things[thing <= level->scene->things.count ? thing : 0];
        ShExtent box = stage_extent(stage, id);
        if (!(facts->kind && could_be_a_wall(study, facts->kind)) &&
            !thing_is_a_zone(stage, thing, &(SpriteIds){&id, 1, 0}, box))
            LIST_ADD(spots, (Spot){sh_extent_centre(box), facts->roles & BIT(ROLE_STARTS)});
    }
}

static double area_of(ShExtent box) {
    return box.x0 < box.x1 ? (box.x1 - box.x0) * (box.y1 - box.y0) : 0;
}

static void measure_kind(Study *study, Kind *kind, Stage *stage, const Spots *spots) {
    const char *selector = kind->tally.is_cells
                               ? arena_format(&stage->arena, "cell:%s", kind->selector)
                               : solid_form(study, kind);
    Error ignored;
    Selection *side = stage_select(stage, (Names){&selector, 1}, (SelectionTerms){0}, &ignored);
    for (size_t i = 0; side && i < spots->count; i++) {
        bool is_on_it =
            side_lies_under(side, stage, sh_extent_grow(sh_extent_at(spots->items[i].at), 0.25));
        share_count(&kind->things_on_it, is_on_it, 1);
        share_count(&kind->starts_on_it, is_on_it, spots->items[i].is_a_start);
    }
    if (side && side->layers.count) {
        kind->area += (double)side->count * area_of(side->layers.items[0].extent);
        kind->area_of_its_levels += area_of(stage_select_role(stage, ROLE_LEVEL)->extent);
    }
}

static void measure_level(void *context, StudiedLevel *level, Stage *stage) {
    Study *study = context;
    Spots spots = {0};
    run_await_turn(stage->run);
    list_spots(study, level, stage, &spots);
    for (size_t i = 0; spots.count && i < level->kinds.count; i++)
        if (could_be_a_wall(study, level->kinds.items[i]))
            measure_kind(study, level->kinds.items[i], stage, &spots);
    free(spots.items);
}

static bool is_still_in_the_running(Study *study, const Kind *kind) {
    bool holds_every_start = kind->starts_on_it.whole && !the_rest(kind->starts_on_it).part;
    return !kind->roles && could_be_a_wall(study, kind) && !holds_every_start;
}

static void add_walls(Study *study, const char *selector, const char *why) {
    if (!study_count(study, selector))
        return;
    study_cast(study, ROLE_WALLS, selector, why);
    study_mark_roles(study);
}

static bool has_objects(const StudiedLevel *level) {
    for (size_t i = 0; i < level->kinds.count; i++)
        if (!level->kinds.items[i]->tally.is_cells)
            return true;
    return false;
}

/* A title screen, or a map of automapping rules, has tiles and nothing else. */
static Share levels_with_walls(const Study *study) {
    Share share = {0};
    for (size_t i = 0; i < study->levels.count; i++) {
        const StudiedLevel *level = study->levels.items[i];
        bool has_walls = level->roles & BIT(ROLE_WALLS);
        share_count(&share, has_walls,
                    level->scene->layers.count && (has_walls || has_objects(level)));
    }
    return share;
}

static bool has_enough_walls(const Study *study) {
    return study->game.roles[ROLE_WALLS].count &&
           !is_over(the_rest(levels_with_walls(study)), MOST);
}

static uint32_t layers_that_have_walls(const Study *study) {
    uint32_t layers = 0;
    for (size_t i = 0; i < study->levels.count; i++) {
        const Scene *scene = study->levels.items[i]->scene;
        for (size_t k = 0; scene->physics_terms && k < scene->entries.count; k++) {
            const SceneEntry *entry = &scene->entries.items[k];
            if (entry->aspects == 1 << ASPECT_SHAPE && !scene_thing(scene, entry->thing)->moves)
                layers |= entry->physics_layers;
        }
    }
    return layers;
}

static const char *shapes_on_layer(Study *study, const PhysicsTerms *terms, uint32_t layers) {
    return arena_format(&study->arena, "shape:%s", terms->on_layer[sh_first_bit(layers)]);
}

/* An engine puts a new body on its first layer. If that is the player's, few are left there on
 * purpose. */
static bool has_few_bodies(Study *study, const PhysicsTerms *terms, const char *shapes) {
    Share bodies = {
        study_count(study, arena_format(&study->arena, "%s & %s", shapes, terms->is_static)),
        study_count(study, arena_format(&study->arena, "shape:%s", terms->is_static))};
    return !is_over(bodies, MANY);
}

static void from_the_players_mask(Study *study) {
    Player player = find_player(study);
    if (!player.scene)
        return;
    const PhysicsTerms *terms = player.scene->physics_terms;
    Physics physics = scene_thing(player.scene, player.thing)->physics;
    uint32_t mask = physics.mask & layers_that_have_walls(study);
    for (uint32_t left = mask; left; left &= left - 1) {
        uint32_t layer = BIT(sh_first_bit(left));
        const char *shapes = shapes_on_layer(study, terms, layer);
        if (layer & physics.layers && mask & ~physics.layers &&
            has_few_bodies(study, terms, shapes))
            shapes = arena_format(&study->arena, "%s & tile:*", shapes);
        add_walls(study, shapes, "the physics layers in the player's collision mask");
    }
}

static void from_static_bodies(Study *study) {
    for (size_t i = 0; !study->game.roles[ROLE_WALLS].count && i < study->levels.count; i++) {
        const PhysicsTerms *terms = study->levels.items[i]->scene->physics_terms;
        if (!terms)
            continue;
        add_walls(study, arena_format(&study->arena, "shape:%s", terms->on_any_layer),
                  "the collision shapes of all that stands still");
        return;
    }
}

static void from_the_shapes_of_tiles(Study *study) {
    add_walls(study, "shape:tile:*", "the collision shapes of tiles");
}

/* In a game that is seen from above, the ground is what everything lies on, and no wall. */
static bool is_ground_that_things_avoid(Study *study, const Kind *kind) {
    if (!is_called_ground(study, kind))
        return false;
    return kind->things_on_it.whole ? !is_over(kind->things_on_it, ON_A_WALL)
                                    : has_a_word_for(kind->tally.word, WALL_WORDS);
}

/* What has no picture is there only for the game's code. A name is often that of one
 * thing alone. */
static void from_unseen_things(Study *study) {
    FOR_EACH_KIND (kind, study) {
        bool is_a_sort = kind->tally.label != LABEL_NAME || kind->tally.count > study->levels.count;
        if (!kind->drawn && is_a_sort && is_still_in_the_running(study, kind) &&
            (is_called_solid(study, kind) || is_ground_that_things_avoid(study, kind)))
            add_walls(study, solid_form(study, kind),
                      "it is named like a wall, and has no picture");
    }
}

/* A few levels may have a layer of art called Obstacles, and their real walls beside it. */
static bool is_a_habit_of_the_game(const Study *study, const Kind *kind) {
    Share bare = {0};
    for (size_t i = 0; i < kind->members.count; i++) {
        const StudiedLevel *level = kind->members.items[i].level;
        share_count(&bare, !(level->roles & BIT(ROLE_WALLS)),
                    !i || level != kind->members.items[i - 1].level);
    }
    return is_over(bare, MOST) || is_over((Share){kind->levels, study->levels.count}, MANY);
}

/* A game may mark its furniture as solid by a property, and that says nothing of its walls. */
static bool is_furniture(const Kind *kind) {
    return kind->tally.label == LABEL_PROPERTY && !kind->tally.is_cells && kind->drawn;
}

static void from_names_for_colliding(Study *study, bool of_furniture) {
    FOR_EACH_KIND (kind, study)
        if (is_furniture(kind) == of_furniture && is_still_in_the_running(study, kind) &&
            is_called_solid(study, kind) && is_a_habit_of_the_game(study, kind))
            add_walls(study, solid_form(study, kind), "its name says that it collides");
}

static void from_usual_names(Study *study) {
    FOR_EACH_KIND (kind, study)
        if (!is_furniture(kind) && is_still_in_the_running(study, kind) &&
            is_ground_that_things_avoid(study, kind))
            add_walls(study, solid_form(study, kind),
                      "it is named like a wall, and few things lie on it");
}

/* A wall has far fewer things on it than chance would put there. */
static void from_what_things_avoid(Study *study) {
    const Kind *best = NULL;
    double most_avoided = 1;
    FOR_EACH_KIND (kind, study) {
        if (!is_still_in_the_running(study, kind) || kind->tally.label == LABEL_PROPERTY ||
            !(kind->area_of_its_levels > 0) ||
            !is_at_least(the_rest(kind->things_on_it), NEARLY_ALL))
            continue;
        double by_chance =
            (double)kind->things_on_it.whole * sh_least(kind->area / kind->area_of_its_levels, 1);
        double avoided = by_chance - AVOIDED_TIMES * (double)kind->things_on_it.part;
        if (avoided > most_avoided) {
            most_avoided = avoided;
            best = kind;
        }
    }
    if (best && !study->game.roles[ROLE_WALLS].count)
        add_walls(study, solid_form(study, best),
                  "things keep clear of it more than of any other layer");
}

void guess_walls(Study *study) {
    if (study->why[ROLE_WALLS])
        return;
    from_the_players_mask(study);
    from_static_bodies(study);
    study->has_physical_walls = study->game.roles[ROLE_WALLS].count;
    if (has_enough_walls(study))
        return;
    examine_levels(study, &study->game, measure_level, study);
    if (!study->game.roles[ROLE_WALLS].count)
        from_the_shapes_of_tiles(study);
    from_unseen_things(study);
    from_names_for_colliding(study, false);
    if (!has_enough_walls(study))
        from_usual_names(study);
    from_names_for_colliding(study, true);
    from_what_things_avoid(study);
}
