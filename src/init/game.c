#include "init/game.h"

#include "base/path.h"

static void add_levels(Game *game, size_t file) {
    const Level *level = &game->set.slots[file].level;
    for (size_t i = 0; i < level->scenes.count; i++) {
        GameLevel *each = ARENA_NEW(&game->arena, GameLevel, 1);
        *each = (GameLevel){file, .scene = level->scenes.items[i]};
        stage_open(&each->stage, game->run, each->scene);
        LIST_ADD(&game->levels, each);
    }
}

void left_outs_add(LeftOuts *files, const char *path, const char *why, Arena *arena) {
    if (!table_add(&files->paths, path, strlen(path)))
        return;
    /* Without its place, one reason can be told once for many files. */
    size_t length = strlen(path);
    if (!strncmp(why, path, length) && why[length] == ':')
        why = why[length + 1] == ' ' ? why + length + 2
                                     : arena_format(arena, "line %s", why + length + 1);
    LIST_ADD(files, (LeftOut){arena_string(arena, path), arena_string(arena, why)});
}

void game_open(Game *game, const char *folder, const Exclusions *exclusions, LeftOuts *left_out,
               Arena *lasting) {
    LevelSet *set = &game->set;
    *set = (LevelSet){.run = game->run};
    level_set_find(set, &(Strings){&folder, 1, 0}, exclusions);
    level_set_read_ahead(set);
    level_names_init(&game->names, set);

    game->run->level_count = set->files.count + 1;
    game->run->targets = &game->targets;
    for (size_t i = 0; i < set->files.count; i++) {
        const LevelSlot *slot = &set->slots[i];
        const char *failure = slot->failure;
        if (!failure && slot->level.failures.count)
            failure = slot->level.failures.items[0];
        if (!failure)
            add_levels(game, i);
        else if (!set->files.items[i].failure)
            left_outs_add(left_out, set->files.items[i].path, failure, lasting);
    }
    game_take_census(game);
}

void game_close(Game *game) {
    for (size_t i = 0; i < game->levels.count; i++)
        stage_free(&game->levels.items[i]->stage);
    for (size_t i = 0; i < game->kinds.count; i++)
        free(game->kinds.items[i]->members.items);
    targets_free(&game->targets);
    game->run->targets = NULL;
    level_names_free(&game->names);
    level_set_free(&game->set);
    table_free(&game->probes, NULL);
    free(game->levels.items);
    free(game->kinds.items);
    tallies_free(&game->census);
    free(game->walls.items);
    free(game->platforms.items);
    free(game->starts.items);
    free(game->door_rules.items);
    free(game->rules.items);
    free(game->near_misses.items);
    arena_free(&game->arena);
}

Stage *game_enter(Game *game, GameLevel *level) {
    level_slot_begin(&game->set.slots[level->file], game_path_of(game, level), game->run->files);
    return &level->stage;
}

void game_reset(Game *game, GameLevel *level) {
    targets_free(&game->targets);
    stage_free(&level->stage);
    stage_open(&level->stage, game->run, level->scene);
}

const char *as_a_glob(Arena *arena, const char *text) {
    char *glob = arena_string(arena, text);
    for (char *at = glob; *at; at++)
        if (strchr("*&!", *at) || (*at == ' ' && (at == glob || !at[1])))
            *at = '?';
    return glob;
}

SpritehitVector game_cell_size(const Game *game) {
    for (size_t i = 0; i < game->levels.count; i++) {
        const Scene *scene = game->levels.items[i]->scene;
        if (!scene->layers.count)
            continue;
        ShExtent cell = lattice_cell_box(&scene->layers.items[0]->lattice);
        return (SpritehitVector){cell.x1 - cell.x0, cell.y1 - cell.y0};
    }
    return (SpritehitVector){16, 16};
}
