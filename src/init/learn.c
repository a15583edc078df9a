#include "init/learn.h"

#include "art/files.h"
#include "base/escape.h"
#include "base/path.h"
#include "init/guesses.h"

/* In this order, since later ones build on what earlier ones have found. */
static void (*const GUESSES[])(Study *study) = {
    guess_starts_by_name, guess_walls,       guess_doors,         guess_starts_and_goals,
    guess_body,           guess_passages,    guess_the_view,      learn_slack,
    learn_the_jump,       learn_what_stands, learn_painted_items, learn_static_bodies,
    learn_solid_tiles,    learn_wall_tiles,  sort_out_exceptions,
};

Trial learn_game(Study *study) {
    for (size_t i = 0; i < COUNT_OF(GUESSES); i++) {
        study_mark_roles(study);
        GUESSES[i](study);
        run_tell_progress(study->run, "guesses made", i + 1, COUNT_OF(GUESSES));
    }
    Trial trial = try_checks(study, &study->game, ~0U);
    for (size_t i = 0; i < study->set.files.count; i++) {
        const LevelSlot *slot = &study->set.slots[i];
        uint64_t failures =
            slot->failure ? !study->set.files.items[i].failure : slot->level.failures.count;
        trial.of[CHECK_UNREADABLE].errors += failures;
        trial.errors += failures;
    }
    return trial;
}

/* How much of the path leads to the end of a folder of plug-ins, or 0 if it lies in none. */
static size_t length_to_plug_ins(const char *path) {
    static const char *const FOLDERS[] = {"/addons/", "/node_modules/"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        if (strstr(path, FOLDERS[i]))
            return (size_t)(strstr(path, FOLDERS[i]) - path) + strlen(FOLDERS[i]) - 1;
    return 0;
}

static bool is_an_export(const char *path, Arena *arena) {
    int stem = (int)(path_extension(path) - path);
    return ends_in_any(path, ".tmj .json") &&
           path_exists(arena_format(arena, "%.*s.tmx", stem, path));
}

const char *as_json_can_hold(char *glob) {
    bool is_sound = is_utf8(glob);
    for (char *at = glob; !is_sound && *at; at++)
        if ((unsigned char)*at > 127)
            *at = '?';
    return glob;
}

void exclude_what_is_not_the_games(Study *study, Exclusions *exclusions) {
    Arena *arena = &study->arena;
    LevelSet all = {.run = study->run};
    Exclusions found = {0};
    Table globs = {0};
    level_set_find(&all, &(Strings){&study->folder, 1, 0}, exclusions);
    ArtFiles art = {0};
    Error ignored;
    art_files_add_folder(&art, study->run, study->folder, (ArtSettings){0}, &ignored);
    art_files_exclude(&art, exclusions);
    for (size_t i = 0; i < all.files.count + art.list.count; i++) {
        const char *path = i < all.files.count ? all.files.items[i].path
                                               : art.list.items[i - all.files.count].text;
        if (i >= all.files.count && !length_to_plug_ins(arena_format(arena, "/%s", path)))
            continue;
        char *glob = arena_format(arena, "./%s", path_from_folder(arena, study->folder, path));
        size_t length = length_to_plug_ins(glob);
        if (length)
            glob = arena_format(arena, "%.*s/*", (int)length, glob);
        if ((length || is_an_export(path, arena)) && table_add(&globs, glob, strlen(glob)))
            LIST_ADD(&found, (Exclusion){as_json_can_hold(glob) + (strchr(glob + 2, '/') ? 2 : 0),
                                         study->folder});
    }
    level_set_free(&all);
    art_files_free(&art);
    for (size_t i = 0; i < found.count; i++)
        LIST_ADD(exclusions, found.items[i]);
    table_free(&globs, NULL);
    free(found.items);
}
