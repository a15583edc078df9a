/* Reads a game, and writes a project file with the rules that it nearly always follows. */
#include "base/output.h"
#include "base/path.h"
#include "base/phrases.h"
#include "check/rule_setup.h"
#include "command/command.h"
#include "init/learn.h"
#include "record/remark.h"
#include "select/inventory.h"

static void tell(Run *run, const char *label, Bytes *text) {
    run_emit(run, &(RemarkRecord){{&REMARK_RECORD, .name = label}, text->items}.record);
    say_anew(text);
}

static void say_guess(Bytes *text, const Strings *selectors, const char *why, const char *option) {
    for (size_t i = 0; i < selectors->count; i++)
        say_between(text, i ? ", '" : "'", selectors->items[i], "'");
    if (selectors->count)
        say_between(text, " (", why, ")");
    else
        say_between(text, "none found; you can name what it is with ", option, "");
}

static void tell_left_out(Lesson *lesson, Bytes *text) {
    enum { MOST_NAMED = 3 };
    const LeftOuts *files = &lesson->left_out;
    Table told = {0};
    for (size_t i = 0; i < files->count; i++) {
        const char *why = files->items[i].why;
        if (!table_add(&told, why, strlen(why)))
            continue;
        size_t alike = 0;
        for (size_t k = i; k < files->count; k++)
            if (!strcmp(files->items[k].why, why) && alike++ < MOST_NAMED)
                say_between(text, k > i ? ", " : "", lesson_path(lesson, files->items[k].path), "");
        if (alike > MOST_NAMED)
            say_format(text, " and %zu more", alike - MOST_NAMED);
        say_between(text, ": ", why, "");
        tell(lesson->run, "excluded", text);
    }
    table_free(&told, NULL);
}

static void tell_guesses(Lesson *lesson, Bytes *text) {
    Game *game = &lesson->game;
    size_t parts = 0;
    for (size_t i = 0; i < game->levels.count; i++)
        parts += !can_hold_a_level(game->levels.items[i]->scene);
    say_count(text, game->levels.count - parts, "level");
    if (parts)
        say_format(text, ", and %zu scenes that are parts of levels, or empty", parts);
    tell(lesson->run, "found", text);
    tell_left_out(lesson, text);
    if (!game->levels.count)
        return;
    say_guess(text, &game->walls, game->why_walls, "--walls");
    tell(lesson->run, "walls", text);
    if (game->platforms.count) {
        say_guess(text, &game->platforms, "things may stand on these, and pass through them", NULL);
        tell(lesson->run, "floors", text);
    }
    say_guess(text, &game->starts, game->why_starts, "--from");
    tell(lesson->run, "starts", text);
    say_guess(text, &(Strings){&game->body, game->body != NULL, 0}, game->why_body, "--as");
    tell(lesson->run, "body", text);
}

static void tell_rules(Lesson *lesson, Bytes *text) {
    enum { MOST_NEAR_MISSES = 5 };
    const Drafts *rules = &lesson->game.rules;
    uint64_t findings = 0;
    for (const Draft *rule = rules->items; rule < rules->items + rules->count; rule++) {
        say_between(text, "", rule->name, ": ");
        say_count(text, rule->evidence.findings, "finding");
        say(text, " today in ");
        say_count(text, rule->evidence.levels, "level");
        tell(lesson->run, "rule", text);
        findings += rule->evidence.findings;
    }
    const Strings *near_misses = &lesson->game.near_misses;
    for (size_t i = 0; i < near_misses->count && i < MOST_NEAR_MISSES; i++) {
        say(text, near_misses->items[i]);
        tell(lesson->run, "no rule", text);
    }
    say(text, lesson->project);
    tell(lesson->run, "wrote", text);
    say(text, "spritehit check");
    if (strcmp(lesson->project, PROJECT_FILE) != 0)
        say_between(text, " ", lesson->project, "");
    if (findings)
        say(text, " (add -o report.html to see the findings, or --update-baseline to accept them)");
    tell(lesson->run, "next", text);
}

static void say_project(Bytes *json, Lesson *lesson, const Request *request) {
    Arena *arena = &lesson->arena;
    Strings levels = {0};
    Strings exclude = {0};
    Strings search = {0};
    lesson_layout(lesson, &levels, &exclude);
    for (size_t i = 0; i < request->exclusions.count; i++)
        LIST_ADD(&exclude, lesson->exclusions.items[i].glob);
    for (size_t i = 0; i < request->search.count; i++)
        LIST_ADD(&search, path_from_folder(arena, lesson->folder, request->search.items[i]));
    say_format(json, "{\n  \"spritehit\": %d", PROJECT_VERSION);
    say_list_member(json, 2, "levels", names_of(arena, &levels));
    say_list_member(json, 2, "exclude", names_of(arena, &exclude));
    say_list_member(json, 2, "search", names_of(arena, &search));
    say(json, ",\n  \"rules\": [");
    for (size_t i = 0; i < lesson->game.rules.count; i++) {
        say(json, i ? ",\n    " : "\n    ");
        say_draft(json, &lesson->game.rules.items[i]);
    }
    say(json, "\n  ]\n}\n");
    free(levels.items);
    free(exclude.items);
    free(search.items);
}

static bool refuse_to_write_nothing(Lesson *lesson, Error *error) {
    const Game *game = &lesson->game;
    if (!game->levels.count)
        return FAIL(
            error,
            "%s: there is no level here that can be checked, so nothing was written; init reads Tiled, LDtk and Godot files",
            lesson->folder);
    Tallies inventory = {0};
    for (size_t i = 0; i < game->levels.count; i++)
        inventory_add(&inventory, game->levels.items[i]->scene);
    tell_inventory(lesson->run, &inventory);
    tallies_free(&inventory);
    return FAIL(
        error,
        "the game follows no rule that init knows, so nothing was written; name its walls with --walls");
}

/* The body is typed with a path from the current folder, and written with one from the project. */
static bool take_body(Lesson *lesson, const char *typed, Error *error) {
    SpriteSpec spec;
    Arena *arena = &lesson->arena;
    const StandIn *body;
    if (!spec_parse(&spec, &(SpecSource){arena, "", INPUT_STREAMS_TOO}, typed, error) ||
        !(body = stand_in_new(&spec, lesson->run->files, arena, error)) ||
        !verify_stand_in(body, lesson->run, error))
        return FAIL_WITHIN(error, "--as");
    lesson->hints.body = typed;
    if (spec.asset.path)
        lesson->hints.body =
            arena_format(arena, "%s%s", path_from_folder(arena, lesson->folder, spec.asset.path),
                         typed + strlen(spec.asset.path));
    return true;
}

static bool is_never_replaced(const Glimpse *file) {
    (void)file;
    return false;
}

static bool open_project(Output *output, const Lesson *lesson, bool force, Error *error) {
    if (system_look(lesson->folder, &(FileStamp){0}) != FILE_FOLDER)
        return FAIL(error, "%s: init needs the folder of a game", lesson->folder);
    if (!force && path_exists(lesson->project))
        return FAIL(
            error,
            "%s is there already; 'spritehit check' runs it, and 'spritehit init --force' replaces it",
            lesson->project);
    return output_open(output, lesson->run->files, lesson->project,
                       (OutputKind){"project file", .is_one = is_never_replaced}, force, error);
}

static bool write_project(Lesson *lesson, const Request *request, Output *output, Error *error) {
    Bytes text = {0};
    bool ok = learn(lesson, error);
    if (ok)
        tell_guesses(lesson, say_anew(&text));
    ok = ok && (lesson->game.rules.count || refuse_to_write_nothing(lesson, error));
    if (ok) {
        say_project(&text, lesson, request);
        put_text(output->writer, text.items);
        ok = output_commit(output, false, error);
    }
    if (ok)
        tell_rules(lesson, say_anew(&text));
    free(text.items);
    return ok;
}

/* A glob with a slash starts at the project file, and one without matches a name at any depth. */
static const char *glob_from_project(Lesson *lesson, const char *typed) {
    return strchr(typed, '/') ? lesson_glob_for(lesson, lesson_path(lesson, typed)) : typed;
}

static void init(Run *run, const Request *request) {
    run->settings.is_for_a_project = true;
    Lesson lesson = {
        run, request->operands.count ? request->operands.items[0] : ".",
        .hints = {{request->walls.items, request->walls.count}, .starts = request->rule.from}};
    lesson.project =
        path_join(&lesson.arena, strcmp(lesson.folder, ".") ? lesson.folder : "", PROJECT_FILE);
    for (size_t i = 0; i < request->exclusions.count; i++)
        LIST_ADD(&lesson.exclusions,
                 (Exclusion){glob_from_project(&lesson, request->exclusions.items[i].glob),
                             lesson.folder});
    Output output = {0};
    Error error;
    if (!open_project(&output, &lesson, request->force, &error) ||
        (request->as && !take_body(&lesson, request->as, &error)) ||
        !write_project(&lesson, request, &output, &error))
        run_emit_error(run, &error, NULL);
    output_discard(&output);
    lesson_free(&lesson);
}

const Command INIT_COMMAND = {
    .name = "init",
    .operands = "[DIR]",
    .purpose = "write the rules that a game follows",
    .about = "Reads the Tiled, LDtk and Godot levels in DIR, or in the current folder. It guesses\n"
             "the walls, the starts and the player's body, and writes spritehit.json with the\n"
             "rules that the game nearly always follows. 'spritehit check' then runs those.\n",
    .examples =
        "spritehit init\n"
        "spritehit init --force --walls box:layer:Terrain --from class:Player --as rect:12x20\n",
    .most_operands = 1,
    .takes = TAKES_WALLS | TAKES_WALKER | TAKES_EXCLUDE,
    .run = init,
};
