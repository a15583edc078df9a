/* Learns which tiles are solid, and proposes that they be so everywhere. */
#include "base/names.h"
#include "base/phrases.h"
#include "init/guesses.h"

#include <inttypes.h>

/* One tile, over all the levels. */
typedef struct TileCount {
    const char *name; /* TILESET/ID */
    uint64_t places, off_walls;
} TileCount;

typedef struct TileCounts {
    Game *game;
    LIST(TileCount *) all;
    Table by_name;
    const Scene *scene; /* whose things `of_thing` is for */
    TileCount **of_thing;
} TileCounts;

/* NULL for a thing that is no cell, or that brings its own wall. */
static TileCount *count_for(TileCounts *counts, const Scene *scene, uint32_t number) {
    const Thing *thing = scene_thing(scene, number);
    const SceneEntry *lead = scene_lead(scene, number);
    const char *name = lead->layer && thing->end == thing->lead + 1
                           ? scene_find_label(scene, lead->labels, LABEL_TILE)
                           : NULL;
    if (!name)
        return NULL;
    void **slot = table_slot(&counts->by_name, name, strlen(name));
    if (!*slot)
        LIST_ADD(&counts->all, *slot = arena_copy(&counts->game->arena, &(TileCount){.name = name},
                                                  sizeof(TileCount)));
    return *slot;
}

static void count_places(TileCounts *counts, GameLevel *level, const char *selector) {
    Error ignored;
    const Selection *cells = select_in(counts->game, level, selector, &ignored);
    const Scene *scene = level->stage.scene;
    for (size_t i = 0; cells && i < cells->set.entries.count; i++) {
        uint32_t entry = cells->set.entries.items[i];
        TileCount *count = count_for(counts, scene, scene->entries.items[entry].thing);
        if (count)
            count->places += scene_uses_of(scene, entry);
    }
}

static void count_miss(void *context, const Stage *stage, const Finding *finding) {
    TileCounts *counts = context;
    uint32_t thing = finding->sides[0].thing;
    if (counts->scene != stage->scene) {
        free(counts->of_thing);
        counts->scene = stage->scene;
        counts->of_thing = must_allocate_zeros(stage->scene->things.count + 1, sizeof(void *));
    }
    if (!counts->of_thing[thing])
        counts->of_thing[thing] = count_for(counts, stage->scene, thing);
    if (counts->of_thing[thing])
        counts->of_thing[thing]->off_walls++;
}

static void pass_over(void *context, GameLevel *level, const char *message) {
    (void)context;
    (void)level;
    (void)message;
}

static int by_name(const void *first, const void *second) {
    return natural_compare((*(TileCount *const *)first)->name, (*(TileCount *const *)second)->name);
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

/* Says the ids of the first tileset among these sorted tiles, as in "3-9,12". Returns their count.
 */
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

static const char *tileset_of(Game *game, const char *tile) {
    return as_a_glob(&game->arena, arena_text(&game->arena, tile, length_of_tileset(tile)));
}

/* A selector for each tileset. */
static Names select_tiles(Game *game, const Strings *tiles) {
    Strings selectors = {0};
    Bytes text = {0};
    for (size_t i = 0; i < tiles->count;) {
        say_between(say_anew(&text), "box:tile:", tileset_of(game, tiles->items[i]), "");
        i += say_ids(&text, tiles->items + i, tiles->count - i);
        LIST_ADD(&selectors, without_walls(game, arena_string(&game->arena, text.items), true));
    }
    Names names = names_of(&game->arena, &selectors);
    free(selectors.items);
    free(text.items);
    return names;
}

/* A tile that brings its own shape or property is a wall wherever it is put. */
static bool walls_are_painted_apart(const Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (kind->role == ROLE_WALL &&
            !(kind->tally.is_cells &&
              (kind->tally.label == LABEL_PROPERTY || kind->tally.label == LABEL_CLASS)))
            return true;
    }
    return false;
}

void propose_solid_tiles(Game *game) {
    enum { FEWEST_PLACES = 9 };
    if (!walls_are_painted_apart(game))
        return;
    Draft draft = {"solid tiles lie on a wall",
                   .a = one_name(&game->arena, without_walls(game, "box:tile:*", true)),
                   .b = names_of(&game->arena, &game->walls), .expect = "hit"};
    TileCounts counts = {.game = game};
    for (size_t i = 0; i < game->levels.count; i++)
        if (game->levels.items[i]->has_walls)
            count_places(&counts, game->levels.items[i], draft.a.items[0]);
    try_draft(game, &draft,
              (Scope){.needs_walls = true, .context = &counts, count_miss, pass_over});
    LIST_SORT(&counts.all, by_name);
    Strings solid = {0};
    for (size_t i = 0; i < counts.all.count; i++) {
        const TileCount *tile = counts.all.items[i];
        if (tile->places >= FEWEST_PLACES + tile->off_walls && tile->off_walls * 10 <= tile->places)
            LIST_ADD(&solid, tile->name);
    }
    draft.a = select_tiles(game, &solid);
    draft.note = arena_format(&game->arena,
                              "These %zu tiles each lie on a wall in nine of ten places or more.",
                              solid.count);
    if (solid.count)
        LIST_ADD(&game->rules, draft);
    free(solid.items);
    free(counts.all.items);
    free(counts.of_thing);
    table_free(&counts.by_name, NULL);
}

/* Adds the rule that each tile of these be a part of `b` itself, for those that nearly all are. */
static bool propose_own(Game *game, const char *name, const Strings *candidates, Names b) {
    Draft draft = {name, .b = b, .expect = "hit", .own = true};
    Strings passing = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        draft.a = one_name(&game->arena, candidates->items[i]);
        if (nearly_all_pass(try_draft(game, &draft, (Scope){0})))
            LIST_ADD(&passing, candidates->items[i]);
    }
    draft.a = names_of(&game->arena, &passing);
    if (passing.count)
        LIST_ADD(&game->rules, draft);
    free(passing.items);
    return draft.a.count;
}

void propose_shaped_layers(Game *game) {
    Strings layers = {0};
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        bool is_a_layer = kind->tally.label == LABEL_LAYER || kind->tally.label == LABEL_NAME;
        if (!kind->tally.is_cells || !is_a_layer || kind->drawn < kind->tally.count ||
            kind->shaped * 10 < kind->tally.count * 9)
            continue;
        /* The art may not be there to read, as in a clone without its large files. */
        Error ignored;
        bool has_art = select_in(game, kind->members.items[0].level, kind->selector, &ignored);
        LIST_ADD(&layers, with_prefix(game, has_art ? "box:" : "point:", kind->selector));
    }
    propose_own(game, "the tiles of solid layers have a collision shape", &layers,
                one_name(&game->arena, "shape:tile:*"));
    free(layers.items);
}

/* The tileset that most of a layer's cells come from, if any has most, as a selector. */
static const char *main_tileset(Game *game, const Kind *layer) {
    const char *leader = NULL;
    int64_t lead = 0;
    for (size_t i = 0; i < layer->members.count; i++) {
        Member member = layer->members.items[i];
        const Scene *scene = member.level->scene;
        const char *tile = scene_find_label(scene, member_lead(member)->labels, LABEL_TILE);
        int64_t uses = scene_uses_of(scene, scene_thing(scene, member.thing)->lead);
        if (!tile)
            continue;
        lead += leader && !strncmp(tile, leader, length_of_tileset(leader)) ? uses : -uses;
        if (lead < 0)
            leader = tile;
        lead = imaxabs(lead);
    }
    return leader ? arena_format(&game->arena, "box:tile:%s*", tileset_of(game, leader)) : NULL;
}

/* With the wrong layer chosen in the editor, a wall lands in the art, or art among the walls. */
void propose_wall_tiles(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        bool is_painted = kind->role == ROLE_WALL && kind->tally.is_cells &&
                          kind->tally.label == LABEL_LAYER && kind->shaped * 2 <= kind->tally.count;
        const char *tiles = is_painted ? main_tileset(game, kind) : NULL;
        if (!tiles)
            continue;
        const char *layer = with_prefix(game, "box:", kind->selector);
        if (propose_own(
                game,
                arena_format(&game->arena, "the layer %s holds only wall tiles", kind->tally.word),
                &(Strings){&layer, 1, 0}, one_name(&game->arena, tiles)))
            propose_own(
                game,
                arena_format(&game->arena, "wall tiles lie only in the layer %s", kind->tally.word),
                &(Strings){&tiles, 1, 0}, one_name(&game->arena, layer));
    }
}
