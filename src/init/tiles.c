/* Learns which tiles are solid, and which are the walls themselves. */
#include "base/names.h"
#include "base/phrases.h"
#include "init/guesses.h"
#include "run/crew.h"

#include <inttypes.h>

typedef struct TileCount {
    Tally tally; /* its word is TILESET/ID */
    uint64_t on_walls;
} TileCount;

/* NULL for a thing that is no tile of a layer, or that has a role or a shape of its own. */
static const char *plain_tile(const StudiedLevel *level, uint32_t number) {
    const Thing *thing = scene_thing(level->scene, number);
    const SceneEntry *lead = scene_lead(level->scene, number);
    return lead->layer && thing->end == thing->lead + 1 && !level->things[number].roles
               ? scene_find_label(level->scene, lead->labels, LABEL_TILE)
               : NULL;
}

static void count_tiles(void *context, StudiedLevel *level, Stage *stage) {
    const Scene *scene = level->scene;
    if (!level->is_a_level || !(level->roles & BIT(ROLE_WALLS)))
        return;
    Selection *walls = stage_select_role(stage, ROLE_WALLS);
    uint64_t *on_walls = ARENA_NEW(&stage->arena, uint64_t, scene->things.count + 1);
    for (size_t i = 0; i < scene->layers.count; i++) {
        const TileLayer *layer = scene->layers.items[i];
        ShExtent box = sh_extent_grow(lattice_cell_box(&layer->lattice), -1);
        for (const Cell *cell = layer->cells.items; cell < layer->cells.items + layer->cells.count;
             cell++) {
            uint32_t thing = scene->entries.items[cell->entry].thing;
            if (!level->things[thing].roles)
                on_walls[thing] += side_lies_under(
                    walls, stage, sh_extent_add(box, sh_extent_at(cell_position(layer, cell))));
        }
    }
    run_await_turn(stage->run);
    for (uint32_t thing = 1; thing <= scene->things.count; thing++) {
        const char *name = plain_tile(level, thing);
        TileCount *count = name ? (TileCount *)tallies_add(context, LABEL_TILE, name, true) : NULL;
        if (!count)
            continue;
        count->tally.count += member_uses((Member){level, thing});
        count->on_walls += on_walls[thing];
    }
}

static int by_name(const void *first, const void *second) {
    return natural_compare((*(Tally *const *)first)->word, (*(Tally *const *)second)->word);
}

static size_t length_of_tileset(const char *tile) {
    return (size_t)(strrchr(tile, '/') + 1 - tile);
}

/* The id of a tile, or -2 if it is no plain number. */
static long id_of(const char *tile) {
    char *end;
    long id = strtol(tile + length_of_tileset(tile), &end, 10);
    return *end ? -2 : id;
}

/* Says the ids of the first tileset among these sorted tiles, as in "3-9,12". Returns
 * their count. */
static size_t say_ids(Bytes *text, const char *const *tiles, size_t count) {
    size_t length = length_of_tileset(tiles[0]);
    size_t end = 0;
    while (end < count && length_of_tileset(tiles[end]) == length &&
           !strncmp(tiles[end], tiles[0], length))
        end++;
    for (size_t first = 0, last; first < end; first = last + 1) {
        for (last = first; last + 1 < end && id_of(tiles[last + 1]) == id_of(tiles[last]) + 1;)
            last++;
        say_between(text, first ? "," : "", tiles[first] + length, "");
        if (last > first)
            say_between(text, "-", tiles[last] + length, "");
    }
    return end;
}

static const char *tileset_of(Study *study, const char *tile) {
    return selector_escape(&study->arena, arena_text(&study->arena, tile, length_of_tileset(tile)));
}

/* How bad it is to find the tile off the walls. A single place where it is may be the bug. */
static Severity severity_for(const TileCount *tile) {
    Share share = {tile->on_walls, tile->tally.count};
    if (tile->on_walls < FEWEST_PLACES || !is_at_least(share, NEARLY_ALL))
        return SEVERITY_NONE;
    return is_at_least(share, SURELY_ALL) || the_rest(share).part == 1 ? SEVERITY_ERROR
                                                                       : SEVERITY_WARNING;
}

/* Adds a selector for each tileset that has tiles of this severity, and returns how many
 * those are. */
static size_t select_tiles(Study *study, const Tallies *counts, Severity severity,
                           Names *selectors) {
    Strings tiles = {0};
    for (size_t i = 0; i < counts->all.count; i++) {
        if (severity_for((TileCount *)counts->all.items[i]) == severity)
            LIST_ADD(&tiles, counts->all.items[i]->word);
    }
    Bytes text = {0};
    for (size_t i = 0; i < tiles.count;) {
        say_between(say_anew(&text), "tile:", tileset_of(study, tiles.items[i]), "");
        i += say_ids(&text, tiles.items + i, tiles.count - i);
        names_add(selectors, arena_string(&study->arena, text.items), &study->arena);
    }
    free(text.items);
    free(tiles.items);
    return tiles.count;
}

/* Walls that are the art itself, or that each tile brings with it, cannot be forgotten under the
 * art. */
static bool walls_are_painted_apart(Study *study) {
    FOR_EACH_KIND (kind, study)
        if (kind->roles & BIT(ROLE_WALLS) && !kind->is_in_a_tree &&
            (kind->tally.is_cells
                 ? kind->tally.label == LABEL_LAYER || kind->tally.label == LABEL_VALUE
                 : kind_is_telling(kind)) &&
            (!kind->drawn || has_a_word_for(kind->tally.word, MEANING(MEANS_SOLID))))
            return true;
    return false;
}

static void learn_tiles_on_walls(Study *study, CheckSettings *check) {
    Tallies counts = {.item_size = sizeof(TileCount)};
    examine_levels(study, &study->game, count_tiles, &counts);
    LIST_SORT(&counts.all, by_name);
    size_t sure = select_tiles(study, &counts, SEVERITY_ERROR, &check->chosen);
    size_t likely = select_tiles(study, &counts, SEVERITY_WARNING, &check->warn);
    check->chosen = names_joined(&study->arena, check->chosen, check->warn);
    if (sure)
        study_note(study, CHECK_NO_COLLISION, "%zu tiles lie on a wall in all but a few places.",
                   sure);
    if (likely)
        study_note(study, CHECK_NO_COLLISION, "The %zu of warn lie on one in %d%% of their places.",
                   likely, NEARLY_ALL);
    tallies_free(&counts);
}

static bool is_a_tile_layer(const Kind *kind) {
    return kind->tally.is_cells &&
           (kind->tally.label == LABEL_LAYER || kind->tally.label == LABEL_NAME);
}

/* A node that is a layer goes by its name too, and one selector for it is enough. */
static bool is_a_layer_of_shapes(Study *study, const Kind *kind) {
    bool is_named_twice = kind->tally.label == LABEL_NAME &&
                          tallies_find(&study->census, LABEL_LAYER, kind->tally.word, true);
    return is_a_tile_layer(kind) && !is_named_twice && kind->roles & BIT(ROLE_WALLS) &&
           kind->drawn == kind->tally.count && kind_is_mostly(kind, kind->shaped);
}

static void learn_layers_of_shapes(Study *study, CheckSettings *check) {
    Game tried = study->game;
    Names *layers = &tried.checks[CHECK_NO_COLLISION].chosen;
    *layers = (Names){0};
    FOR_EACH_KIND (kind, study)
        if (is_a_layer_of_shapes(study, kind))
            names_add(layers, kind->selector, &study->arena);
    if (layers->count)
        try_checks(study, &tried, BIT(CHECK_NO_COLLISION));
    FOR_EACH_KIND (kind, study) {
        Share solid = the_rest(kind_share_broken(kind, CHECK_NO_COLLISION));
        if (!names_have(*layers, kind->selector) || solid.part < FEWEST_PLACES ||
            !is_at_least(solid, NEARLY_ALL))
            continue;
        names_add(&check->chosen, kind->selector, &study->arena);
        if (!is_at_least(solid, SURELY_ALL))
            names_add(&check->warn, kind->selector, &study->arena);
    }
}

void learn_solid_tiles(Study *study) {
    CheckSettings *check = &study->game.checks[CHECK_NO_COLLISION];
    if (walls_are_painted_apart(study))
        learn_tiles_on_walls(study, check);
    learn_layers_of_shapes(study, check);
}

/* The tileset that most of a layer's cells come from, if any has most, as a selector. */
static const char *main_tileset(Study *study, const Kind *layer) {
    const char *leader = NULL;
    int64_t lead = 0;
    for (size_t i = 0; i < layer->members.count; i++) {
        Member member = layer->members.items[i];
        const char *tile =
            scene_find_label(member.level->scene, member_lead(member)->labels, LABEL_TILE);
        int64_t uses = member_uses(member);
        if (!tile)
            continue;
        lead += leader && !strncmp(tile, leader, length_of_tileset(leader)) ? uses : -uses;
        if (lead < 0)
            leader = tile;
        lead = imaxabs(lead);
    }
    return leader ? arena_format(&study->arena, "tile:%s*", tileset_of(study, leader)) : NULL;
}

/* With the wrong layer chosen in the editor, a wall lands in the art, or art among the walls. */
void learn_wall_tiles(Study *study) {
    Game tried = study->game;
    uint64_t cells = 0;
    FOR_EACH_KIND (kind, study) {
        bool is_painted = is_a_tile_layer(kind) && kind->roles & BIT(ROLE_WALLS) &&
                          !kind_is_mostly(kind, kind->shaped) &&
                          has_a_word_for(kind->tally.word, MEANING(MEANS_SOLID));
        const char *tiles = is_painted ? main_tileset(study, kind) : NULL;
        if (!tiles)
            continue;
        names_add(&tried.checks[CHECK_STRAY_WALL].chosen, tiles, &study->arena);
        cells += kind->tally.count;
    }
    if (!cells)
        return;
    Score score = try_checks(study, &tried, BIT(CHECK_STRAY_WALL)).of[CHECK_STRAY_WALL];
    if (is_at_least(the_rest((Share){score.things.part, cells}), NEARLY_ALL))
        study->game = tried;
}
