/* Reads a game, and writes a project file that says what the game is. */
#include "base/output.h"
#include "base/path.h"
#include "base/phrases.h"
#include "command/command.h"
#include "game/checks.h"
#include "init/guesses.h"
#include "init/learn.h"
#include "record/remark.h"
#include "select/inventory.h"

/* For each role, the option that overrules its guess, and why there may be no guess. */
static const struct {
    const char *option, *why_none;
} ROLES[GIVEN_ROLE_COUNT] = {
    [ROLE_WALLS] = {"--walls", "nothing collides, is named like a wall or is avoided by things"},
    [ROLE_PLATFORMS] =
        {"--platforms",
         "nothing is named like one; what the editor marks as one-way counts anyway"},
    [ROLE_GATES] = {"--gates", "no wall is named like something that opens or breaks"},
    [ROLE_HAZARDS] = {"--hazards", "nothing is named like one"},
    [ROLE_STARTS] = {"--from", "nothing is named like one, or is once in most levels"},
    [ROLE_GOALS] = {"--goals", "nothing is named like one, or is once in most levels"},
    [ROLE_SCENERY] = {"--scenery", "no layer or kind of picture is out of place on purpose"},
    [ROLE_DOORS] = {"--doors", "no kind of thing has values that name levels"},
};

typedef struct Init {
    const Request *request;
    Study study;
    Exclusions exclusions;
    Names globs; /* of the exclusions */
    Output output;
    Bytes text;
} Init;

static void tell(Init *init, const char *label) {
    run_emit(init->study.run,
             &(RemarkRecord){{&REMARK_RECORD, .name = label}, init->text.items}.record);
    say_anew(&init->text);
}

static void say_names(Bytes *text, Names names) {
    enum { MOST_NAMED = 6 };
    for (size_t i = 0; i < names.count && i < MOST_NAMED; i++)
        say_between(text, i ? ", '" : "'", names.items[i], "'");
    if (names.count > MOST_NAMED)
        say_format(text, " and %zu more", names.count - MOST_NAMED);
}

static void tell_guess(Init *init, const char *label, Names names, const char *why,
                       const char *option) {
    say_names(&init->text, names);
    say_format(&init->text, "%s (%s)", names.count ? "" : "none", why);
    if (!names.count)
        say_between(&init->text, "; you can say with ", option, "");
    tell(init, label);
}

static void tell_roles(Init *init, const Trial *trial) {
    const Study *study = &init->study;
    say_count(say_anew(&init->text), trial->levels, "level");

    tell(init, "found");
    if (init->globs.count) {
        say_names(&init->text, init->globs);
        tell(init, "excluded");
    }
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        tell_guess(init, ROLE_NAMES[role], study->game.roles[role],
                   study->why[role] ? study->why[role] : ROLES[role].why_none, ROLES[role].option);
    const StandIn *body = study->game.body;
    const char *label = body ? body->label : NULL;
    tell_guess(init, "body", (Names){&label, body != NULL},
               body ? study->why_body : "there are no walls to try one on", "--as");
    Jump jump = study->game.jump;
    const char *size =
        arena_format(&init->study.arena, "height=%d,distance=%g", (int)jump.height, jump.distance);
    tell_guess(init, "jump", (Names){&size, jump.height > 0}, study->why_jump, "--jump");
    if (jump.height)
        tell_guess(init, "climbs", study->game.climbs.all,
                   study->game.climbs.count
                       ? "the player moves freely on or near these"
                       : "nothing is named like a ladder, water, a spring or a lift",
                   "--climbs");
}

static void tell_art(Init *init, size_t images) {
    const Art *art = &init->study.art;
    size_t fixed = art->count - art->entries->settings.grid.is_guessed;
    say_count(&init->text, images, "image");
    say(&init->text, " to lint");
    if (fixed) {
        say(&init->text, ", and ");
        say_count(&init->text, fixed, "grid");
        say(&init->text, " to cut their sheets by");
    }
    tell(init, "art");
}

static void tell_check(Init *init, CheckId id, const Score *score) {
    const CheckSettings *check = &init->study.game.checks[id];
    Bytes *text = &init->text;
    const char *note = init->study.notes[id];
    if (check->is_off || check->is_warning)
        say_format(text, "%s: %s ", check->is_off ? "off" : "only a warning", note);
    const Names lists[] = {check->except, id == CHECK_NO_COLLISION ? (Names){0} : check->warn};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        say(text, !lists[i].count ? "" : i ? "only warns of " : "excepts ");
        say_names(text, lists[i]);
        say(text, lists[i].count ? ". " : "");
    }
    if (id == CHECK_UNREACHABLE)
        say_between(text, "", note, " ");
    if (score->errors) {
        say_count(text, score->errors, "thing");
        say(text, " to look at. ");
    }
    if (!text->count)
        return;
    text->items[--text->count] = '\0';
    tell(init, CHECKS[id].name);
}

static void tell_checks(Init *init, const Trial *trial) {
    for (CheckId id = 0; trial->levels && id < CHECK_COUNT; id++)
        tell_check(init, id, &trial->of[id]);
    const char *project = init->study.game.file;
    say(&init->text, project);
    tell(init, "wrote");
    say(&init->text, "spritehit check");
    if (strcmp(project, PROJECT_FILE) != 0)
        say_between(&init->text, " ", project, "");
    if (trial->errors)
        say(&init->text,
            " (add -o report.html to see the findings, or --update-baseline to accept them)");
    tell(init, "next");
}

static bool refuse_to_write_nothing(Study *study, Error *error) {
    for (size_t i = 0; !study->levels.count && i < study->set.files.count; i++)
        if (study->set.slots[i].failure && !study->set.files.items[i].failure)
            return FAIL(error, "no level can be read, so nothing was written: %s",
                        study->set.slots[i].failure);
    if (!study->levels.count)
        return FAIL(
            error,
            "%s: there is no level and no image here, so nothing was written; init reads Tiled, LDtk, Godot and GameMaker files",
            study->folder);
    Tallies inventory = {0};
    for (size_t i = 0; i < study->levels.count; i++)
        inventory_add(&inventory, study->levels.items[i]->scene);
    tell_inventory(study->run, &inventory);
    tallies_free(&inventory);
    return FAIL(
        error,
        "no wall, start, goal or door was found, so nothing was written; name the walls with --walls");
}

static bool take_role(Study *study, Role role, Names selectors, Error *error) {
    for (size_t i = 0; i < selectors.count && study->levels.count; i++) {
        const char *selector = selectors.items[i];
        if (!selector_is_valid(selector, error))
            return FAIL_WITHIN(error, "%s", ROLES[role].option);
        if (!study_count(study, selector)) {
            error_set(error, "%s: '%.200s' selects nothing in any level", ROLES[role].option,
                      selector);
            selector_suggest(&study->levels.items[0]->index, selector, error);
            return false;
        }
        study_cast(study, role, selector, "as you gave it");
    }
    return true;
}

/* The body is typed with a path from the current folder, and written with one from the project. */
static bool take_typed_body(Study *study, const char *typed, Error *error) {
    SpriteSpec spec;
    Arena *arena = &study->arena;
    study->why_body = "as you gave it";
    if (!spec_parse(&spec, &(SpecSource){arena, "", INPUT_FILES_ONLY}, typed, error))
        return false;
    if (spec.asset.path)
        typed = arena_format(arena, "%s%s", path_from_folder(arena, study->folder, spec.asset.path),
                             typed + strlen(spec.asset.path));
    return take_body(study, typed, &study->game.body, error);
}

static bool take_options(Study *study, const Request *request, Error *error) {
    Names given[GIVEN_ROLE_COUNT];
    memcpy(given, request->roles, sizeof given);
    given[ROLE_STARTS] = request->rule.from;
    given[ROLE_PLATFORMS] = request->rule.platforms;
    given[ROLE_HAZARDS] = request->rule.hazards;
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        if (!take_role(study, role, given[role], error))
            return false;
    study->game.jump = request->rule.jump;
    study->game.climbs = request->rule.climbs;
    study->why_jump = request->rule.jump.height ? "as you gave it" : NULL;
    return !request->as || take_typed_body(study, request->as, error) || FAIL_WITHIN(error, "--as");
}

static bool is_never_replaced(const Glimpse *file) {
    (void)file;
    return false;
}

static bool open_project(Init *init, Error *error) {
    const Study *study = &init->study;
    bool force = init->request->force;
    if (system_look(study->folder, &(FileStamp){0}) != FILE_FOLDER)
        return FAIL(error, "%s: init needs the folder of a game", study->folder);
    if (!force && path_exists(study->game.file))
        return FAIL(
            error,
            "%s is there already; 'spritehit check' runs it, and 'spritehit init --force' replaces it",
            study->game.file);
    return output_open(&init->output, study->run->files, study->game.file,
                       (OutputKind){"project file", .is_one = is_never_replaced}, force, error);
}

/* A glob with a slash starts at the project file, and one without matches a name at any depth. */
static void list_exclusions(Init *init) {
    Study *study = &init->study;
    for (size_t i = 0; i < init->request->exclusions.count; i++) {
        const char *glob = init->request->exclusions.items[i].glob;
        const char *folder = path_join(&study->arena, path_tidy(&study->arena, study->folder), "");
        const char *path = path_tidy(&study->arena, glob);
        path += strncmp(path, folder, strlen(folder)) ? 0 : strlen(folder);
        if (strchr(glob, '/'))
            glob = arena_format(&study->arena, "%s%s", strchr(path, '/') ? "" : "./", path);
        LIST_ADD(&init->exclusions, (Exclusion){glob, study->folder});
    }
    exclude_what_is_not_the_games(study, &init->exclusions);
    for (size_t i = 0; i < init->exclusions.count; i++)
        names_add(&init->globs, init->exclusions.items[i].glob, &study->arena);
}

static bool write_project(Init *init, Error *error) {
    Study *study = &init->study;
    list_exclusions(init);
    study_open(study, &init->exclusions);
    if (!take_options(study, init->request, error))
        return false;
    Trial trial = learn_game(study);
    if (init->request->roles[ROLE_DOORS].count && !study->game.door_kind_count)
        return FAIL(error,
                    "--doors: no property of those things names a level, a place or another thing");
    /* Levels in which nothing was recognised must not be left unchecked for the sake of
     * their art. */
    size_t images = trial.levels || !(study->levels.count || trial.errors)
                        ? learn_art(study, &init->exclusions)
                        : 0;
    if (!trial.levels && !images)
        return refuse_to_write_nothing(study, error);
    Names search = {0};
    for (size_t i = 0; i < init->request->search.count; i++)
        names_add(&search,
                  path_from_folder(&study->arena, study->folder, init->request->search.items[i]),
                  &study->arena);
    say_project(&init->text, study, trial.levels, init->globs, search);
    put_text(init->output.writer, init->text.items);
    if (!output_commit(&init->output, false, error))
        return false;
    say_anew(&init->text);
    if (trial.levels)
        tell_roles(init, &trial);
    if (images)
        tell_art(init, images);
    tell_checks(init, &trial);
    return true;
}

static void run_init(Run *run, const Request *request) {
    run->settings.is_for_a_project = true;
    const char *folder = request->operands.count ? request->operands.items[0] : ".";
    Init init = {request, .study = {run, .folder = folder}};
    init.study.game.file =
        path_join(&init.study.arena, strcmp(folder, ".") ? folder : "", PROJECT_FILE);
    Error error;
    if (!open_project(&init, &error) || !write_project(&init, &error))
        run_emit_error(run, &error, NULL);
    output_discard(&init.output);
    study_close(&init.study);
    free(init.exclusions.items);
    free(init.text.items);
}

const Command INIT_COMMAND = {
    .name = "init",
    .operands = "[DIR]",
    .purpose = "describe a game in spritehit.json",
    .about =
        "Reads the Tiled, LDtk, Godot and GameMaker levels in DIR, or in the current folder. It\n"
        "finds the walls, starts, goals, doors and the player's body by trying them on the levels,\n"
        "and writes spritehit.json. 'spritehit check' then checks all that the file does not\n"
        "except, and lints the art. A folder that has only art will do.\n",
    .examples =
        "spritehit init\n"
        "spritehit init --force --walls box:layer:Terrain --from class:Player --as rect:12x20\n",
    .most_operands = 1,
    .takes = TAKES_WALLS | TAKES_WALKER | TAKES_EXCLUDE,
    .run = run_init,
};
