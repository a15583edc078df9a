#include "init/learn.h"

#include "base/path.h"
#include "base/phrases.h"
#include "init/guesses.h"

#include <inttypes.h>

/* In this order, since later ones build on what earlier ones have found. */
static void (*const GUESSES[])(Game *game) = {
    guess_doors,           guess_starts,          guess_body,

    propose_doors,         propose_room_to_start, propose_clear,
    propose_standing,      propose_attached,      propose_within_level,
    propose_unique,        propose_reachable,     propose_connected,
    propose_enclosed,      propose_shapes_on_art, propose_solid_bodies,
    propose_shaped_layers, propose_wall_tiles,    propose_solid_tiles,
};

const char *lesson_path(Lesson *lesson, const char *path) {
    const char *folder = path_join(&lesson->arena, path_tidy(&lesson->arena, lesson->folder), "");
    path = path_tidy(&lesson->arena, path);
    return strncmp(path, folder, strlen(folder)) ? path : path + strlen(folder);
}

static void leave_out(void *context, GameLevel *level, const char *why) {
    Lesson *lesson = context;
    left_outs_add(&lesson->left_out, game_path_of(&lesson->game, level), why, &lesson->arena);
}

static bool is_an_export(Lesson *lesson, const char *path) {
    int stem = (int)(path_extension(path) - path);
    return ends_in_any(path, ".tmj .json") &&
           path_exists(arena_format(&lesson->arena, "%.*s.tmx", stem, path));
}

static void leave_out_what_cannot_be_checked(Lesson *lesson) {
    static const Exclusion FOREIGN[] = {{"addons", ""}, {"node_modules", ""}};
    Game *game = &lesson->game;
    for (size_t i = 0; i < game->levels.count; i++) {
        GameLevel *level = game->levels.items[i];
        Error error;
        if (is_excluded(&(Exclusions){(Exclusion *)FOREIGN, COUNT_OF(FOREIGN), 0},
                        lesson_path(lesson, game_path_of(game, level))))
            leave_out(lesson, level, "it belongs to a plug-in");
        else if (is_an_export(lesson, game_path_of(game, level)))
            leave_out(lesson, level, "it is an export of the .tmx file beside it");
        else if (!stage_verify(game_enter(game, level), &error))
            leave_out(lesson, level, error.message);
    }
}

static bool some_have_walls(const Game *game, bool are_of_nodes) {
    for (size_t i = 0; i < game->levels.count; i++)
        if (game->levels.items[i]->has_walls &&
            (game->levels.items[i]->scene->root != 0) == are_of_nodes)
            return true;
    return false;
}

/* A title screen or a map of automapping rules would teach that solid tiles need no wall. */
static void leave_out_what_is_no_level(Lesson *lesson) {
    Game *game = &lesson->game;
    bool keeps_scenes = some_have_walls(game, true);
    for (size_t i = 0; game->walls.count && i < game->levels.count; i++) {
        GameLevel *level = game->levels.items[i];
        Error error;
        bool is_alone_in_its_file = game->set.slots[level->file].level.scenes.count == 1;
        if (level->scene->root && !keeps_scenes)
            leave_out(lesson, level, "no scene of its kind in this game has walls");
        else if (!level->scene->root && is_alone_in_its_file && !level->has_walls &&
                 !level->has_objects)
            leave_out(lesson, level, "it has no walls and no objects");
        for (size_t k = 0; k < game->walls.count; k++)
            if (!select_in(game, level, game->walls.items[k], &error))
                leave_out(lesson, level, error.message);
    }
}

static bool take_hint(Game *game, const char *option, Names selectors, Strings *list,
                      Error *error) {
    for (size_t i = 0; i < selectors.count && game->levels.count; i++) {
        const char *selector = selectors.items[i];
        LIST_ADD(list, selector);
        if (probe(game, selector)->sprites)
            continue;
        if (select_in(game, game->levels.items[0], selector, error)) {
            error_set(error, "'%.200s' selects nothing in any level", selector);
            selector_suggest(&game->levels.items[0]->stage.index, selector, error);
        }
        return FAIL_WITHIN(error, "%s", option);
    }
    return true;
}

static bool take_hints(Game *game, const Hints *hints, Error *error) {
    static const char GIVEN[] = "as you gave it";
    game->why_walls = hints->walls.count ? GIVEN : NULL;
    game->why_starts = game->why_body = GIVEN;
    game->body = hints->body;
    return take_hint(game, "--walls", hints->walls, &game->walls, error) &&
           take_hint(game, "--from", hints->starts, &game->starts, error);
}

static const char *note_for(Game *game, const Draft *rule) {
    const Evidence *evidence = &rule->evidence;
    Bytes note = {0};
    say_between(&note, "", rule->note, " ");
    bool is_about_levels =
        rule->expect && (!strcmp(rule->expect, "connected") || !strcmp(rule->expect, "enclosed"));
    if (is_about_levels) {
        say_format(&note, "True of %" PRIu64 " of ", evidence->levels - evidence->failed_levels);
    } else {
        say_format(&note, "True of %" PRIu64 " of ",
                   evidence->things -
                       (uint64_t)sh_min((int64_t)evidence->failed, (int64_t)evidence->things));
        say_count(&note, evidence->things, "thing");
        say(&note, " in ");
    }
    say_count(&note, evidence->levels, "level");
    say(&note, " when this rule was written.");
    const char *text = arena_string(&game->arena, note.items);
    free(note.items);
    return text;
}

/* Runs the rules as `check` will, so that a level in which one has an error can be left out. */
static void rehearse(Lesson *lesson) {
    Game *game = &lesson->game;

    for (size_t i = 0; i < game->levels.count; i++)
        game_reset(game, game->levels.items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < game->rules.count; i++) {
        Draft rule = game->rules.items[i];
        try_draft(game, &rule, (Scope){.context = lesson, .error = leave_out});
        rule.note = note_for(game, &rule);
        if (rule.evidence.things)
            game->rules.items[kept++] = rule;
    }
    game->rules.count = kept;
}

/* Stops early once more than the known files are left out, since they may have misled it. */
static bool study(Lesson *lesson, size_t known, Error *error) {
    Game *game = &lesson->game;
    leave_out_what_cannot_be_checked(lesson);
    if (lesson->left_out.count > known)
        return true;
    if (!take_hints(game, &lesson->hints, error))
        return false;
    guess_walls(game);
    leave_out_what_is_no_level(lesson);
    for (size_t i = 0; lesson->left_out.count == known && i < COUNT_OF(GUESSES); i++)
        GUESSES[i](game);
    rehearse(lesson);
    return true;
}

bool learn(Lesson *lesson, Error *error) {
    for (;;) {
        size_t excluded = lesson->left_out.count;
        lesson->game = (Game){lesson->run, .project = lesson->project};
        game_open(&lesson->game, lesson->folder, &lesson->exclusions, &lesson->left_out,
                  &lesson->arena);
        bool ok = study(lesson, excluded, error);
        if (!ok || lesson->left_out.count == excluded)
            return ok;
        for (size_t i = excluded; i < lesson->left_out.count; i++) {
            const char *path = lesson_path(lesson, lesson->left_out.items[i].path);
            LIST_ADD(&lesson->exclusions,
                     (Exclusion){lesson_glob_for(lesson, path), lesson->folder});
        }
        game_close(&lesson->game);
    }
}

void lesson_free(Lesson *lesson) {
    if (lesson->game.run)
        game_close(&lesson->game);
    free(lesson->exclusions.items);
    free(lesson->left_out.items);
    table_free(&lesson->left_out.paths, NULL);
    arena_free(&lesson->arena);
}
