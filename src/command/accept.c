/* Adds some findings of a project to its baseline. */
#include "base/path.h"
#include "base/phrases.h"
#include "command/command.h"
#include "game/gate.h"
#include "record/remark.h"

static void say_for_a_shell(Bytes *text, const char *option, const char *path) {
    bool is_plain =
        !path[strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
    say_format(text, " %s=%s", option, is_plain ? "" : "'");
    for (const char *at = path; *at; at++)
        if (*at == '\'')
            say(text, "'\\''");
        else
            say_format(text, "%c", *at);
    say(text, is_plain ? "" : "'");
}

static bool is_the_same_path(const char *one, const char *other, Arena *arena) {
    return one && !strcmp(system_real_path(arena, one), system_real_path(arena, other));
}

const char *way_to_accept(const Request *request, Arena *arena) {
    const char *usual_baseline =
        path_join(arena, path_folder(arena, request->project), PROJECT_BASELINE);
    Bytes text = {0};
    say(&text, "spritehit accept");
    if (!is_the_same_path(project_find(arena, "."), request->project, arena))
        say_for_a_shell(&text, "--project", request->project);
    if (request->baseline && !is_the_same_path(request->baseline, usual_baseline, arena))
        say_for_a_shell(&text, "--baseline", request->baseline);
    const char *command = arena_string(arena, text.items);
    free(text.items);
    return command;
}

static bool read_choice(Request *request, Files *files, Error *error) {
    Choice *choice = &request->choice;
    choice->ids = (Names){request->operands.items, request->operands.count};
    choice->ids = names_joined(&request->arena, choice->ids, (Names){0});
    if (!choice->ids.count && !choice->rules.count)
        return FAIL(
            error,
            "accept needs the id of a finding, or --rule NAME; 'spritehit check' shows both");
    request->operands.count = 0;
    if (request->project)
        LIST_ADD(&request->operands, request->project);
    request->baseline_use = BASELINE_ADD;
    return read_project(request, files, error);
}

static bool pass_on_errors(void *context, const Record *record) {
    const Listener *listener = context;
    return record_outcome(record) != OUTCOME_ERROR || listener->record(listener->context, record);
}

static void pass_on_note(void *context, const char *message) {
    const Listener *listener = context;
    listener->note(listener->context, message);
}

static void ignore(void *context, const Record *record) {
    (void)context;
    (void)record;
}

static bool go_on(void *context) {
    (void)context;
    return true;
}

static bool verify_choice(Baseline *baseline, Error *error) {
    const Choice *choice = &baseline->choice;
    for (size_t i = 0; i < choice->ids.count; i++) {
        const char *id = in_lower_case(&baseline->arena, choice->ids.items[i]);
        if (!table_get(&choice->met, id, strlen(id)))
            return FAIL(
                error,
                "no finding has the id '%.200s'; 'spritehit check' shows the ids as they are now",
                id);
    }
    for (size_t i = 0; i < choice->rules.count; i++) {
        const char *rule = in_lower_case(&baseline->arena, choice->rules.items[i]);
        if (!table_get(&baseline->rules, rule, strlen(rule)))
            return FAIL(error, "--rule: the project has no check or rule '%.200s' that is on",
                        choice->rules.items[i]);
    }
    return true;
}

static void tell(Run *run, const char *label, const char *message) {
    run_emit(run, &(RemarkRecord){{&REMARK_RECORD, .name = label}, message}.record);
}

static void accept(Run *run, const Request *request) {
    Baseline *baseline = run->baseline;
    Listener listener = run->listener;
    baseline->choice = request->choice;
    run->settings.status_only = false;
    run->listener = (Listener){&listener, pass_on_errors, go_on, pass_on_note, .accepted = ignore};
    check_scenes(run, request);
    run->listener = listener;
    run->totals.failed = 0;
    Error error;
    if (!run->totals.errors && !verify_choice(baseline, &error))
        run_emit_error(run, &error, NULL);
    const Strings *told = &baseline->choice.told;
    for (size_t i = 0; !run->totals.errors && i < told->count; i++)
        tell(run, "accepted", told->items[i]);
    if (!run->totals.errors && !told->count)
        tell(run, "accepted", "nothing, as there is no such finding that is new");
}

const Command ACCEPT_COMMAND = {
    .name = "accept",
    .operands = "[ID...]",
    .purpose = "let some findings of check stand",
    .about =
        "Adds the findings with these ids to the project's baseline, so that they no longer fail,\n"
        "and changes nothing else in it. 'spritehit check' shows the id of each finding.\n",
    .examples = "spritehit accept k3vq8zrt --note 'a secret behind a false wall'\n"
                "spritehit accept --rule pocket\n",
    .most_operands = SIZE_MAX,
    .takes = TAKES_CHOICE | TAKES_BASELINE | TAKES_EXCLUDE,
    .complete = read_choice,
    .run = accept,
};
