#include "game/gate.h"

#include "finding/baseline.h"
#include "finding/pass.h"
#include "select/selector.h"

void gate_open(Gate *gate, const Game *game, const LevelSet *set, LevelNames *names) {
    *gate = (Gate){{.game = &gate->game}, *game, set};
    set->run->world = &gate->world;
    survey_levels(&gate->world, &gate->game, set, names);
    survey_openings(&gate->world, set);
}

void gate_close(Gate *gate) {
    gate->set->run->world = NULL;
    world_free(&gate->world);
}

void gate_tell_unreadable(Run *run, const Error *error, const char *file) {
    const CheckSettings *check = &run->world->game->checks[CHECK_UNREADABLE];
    Arena arena = {0};
    FaultRecord fault = error_as_a_fault(CHECKS[CHECK_UNREADABLE].name, file, error, &arena);
    fault.record.severity = check->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR;
    if (!check->is_off && !is_excluded(&check->except_levels, file))
        pass_alone(run, fault);
    arena_free(&arena);
}

/* A file of art lies in no level, so the only selector that takes it is the one that takes all. */
void gate_tell_unreadable_art(Run *run, const Error *error, const char *file) {
    Names excepted = run->world->game->checks[CHECK_UNREADABLE].except;
    for (size_t i = 0; i < excepted.count; i++)
        if (!strcmp(excepted.items[i], "*"))
            return;
    gate_tell_unreadable(run, error, file);
}

/* A selector of the project file. */
typedef struct Sought {
    const char *selector, *key;
    Role role; /* ROLE_COUNT for one of a check */
    CheckId check;
    bool is_found;
} Sought;

typedef LIST(Sought) Search;

static void seek(Search *search, Names selectors, Sought model) {
    for (size_t i = 0; i < selectors.count; i++) {
        model.selector = selectors.items[i];
        LIST_ADD(search, model);
    }
}

static void look_in(Search *search, const Scene *scene) {
    LabelIndex index = {.scene = scene};
    for (Sought *each = search->items; each < search->items + search->count; each++)
        each->is_found = each->is_found || selectors_count(&index, (Names){&each->selector, 1});
    terms_forget(&index);
    label_index_free(&index);
}

static void report(Gate *gate, const char *rule, long line, Severity severity, const char *words) {
    Record place = {&LEVEL_RECORD, .file = gate->game.file, .rule = rule, .line = line,
                    .severity = severity};
    pass_alone(gate->set->run,
               (FaultRecord){place, "present", words, .known_by = words, .is_plain = true});
}

/* Without one of these roles the game is not checked at all. That is one finding, and not one for
 * each level. */
static bool verify_role(Gate *gate, const Search *search, Role role) {
    static const CheckId FAILS_AS[] = {[ROLE_WALLS] = CHECK_NO_WALLS,
                                       [ROLE_STARTS] = CHECK_NO_START,
                                       [ROLE_GOALS] = CHECK_NO_GOAL};
    if ((role != ROLE_WALLS && role != ROLE_STARTS && role != ROLE_GOALS) ||
        !gate->game.roles[role].count)
        return true;
    for (size_t i = 0; i < search->count; i++)
        if (search->items[i].role == role && search->items[i].is_found)
            return true;
    report(gate, CHECKS[FAILS_AS[role]].name, gate->game.line, SEVERITY_ERROR,
           arena_format(&gate->world.arena, "no level has any %s: '%s' finds nothing",
                        ROLE_NAMES[role], gate->game.roles[role].items[0]));
    gate->game.checks[FAILS_AS[role]].is_off = true;
    return false;
}

static void list_selectors(Search *search, const Game *game) {
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        seek(search, game->roles[role], (Sought){.key = ROLE_NAMES[role], .role = role});
    seek(search, game->climbs.all, (Sought){.key = "climbs", .role = ROLE_THINGS});
    for (CheckId id = 0; id < CHECK_COUNT; id++) {
        const CheckSettings *check = &game->checks[id];
        const Names lists[] = {check->except, check->warn, check->chosen, check->attached};
        const char *const keys[] = {"except", "warn", "for", "attached"};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            seek(search, lists[i], (Sought){.key = keys[i], ROLE_COUNT, .check = id});
    }
}

static void let_old_findings_go_stale(const Gate *gate) {
    Baseline *baseline = gate->set->run->baseline;
    for (CheckId id = 0; baseline && id <= CHECK_COUNT; id++)
        baseline_note_finished(
            baseline, &(Record){.file = gate->game.file,
                                .rule = id < CHECK_COUNT ? CHECKS[id].name : RULE_OF_THE_ROLES});
}

void gate_verify_selectors(Gate *gate) {
    Search search = {0};
    list_selectors(&search, &gate->game);
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(gate->set, &cursor));)
        if (!scene->is_part)
            look_in(&search, scene);
    bool is_told[ROLE_COUNT + 1] = {0};
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        is_told[role] = !verify_role(gate, &search, role);
    for (const Sought *each = search.items;
         !gate->set->has_a_choice && each < search.items + search.count; each++) {
        bool is_of_a_role = each->role < ROLE_COUNT;
        if (!each->is_found && !is_told[each->role])
            report(gate, is_of_a_role ? RULE_OF_THE_ROLES : CHECKS[each->check].name,
                   is_of_a_role ? gate->game.line : gate->game.checks[each->check].line,
                   SEVERITY_WARNING,
                   arena_format(&gate->world.arena, "'%s' of %s finds nothing in any level",
                                each->selector, each->key));
    }
    if (!gate->set->has_a_choice)
        let_old_findings_go_stale(gate);
    free(search.items);
}
