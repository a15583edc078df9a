#include "check/rule_book.h"

#include "base/path.h"
#include "base/phrases.h"

static size_t add_row(RuleBook *book, const Rule *rule) {
    LIST_ADD(&book->coverage,
             (Coverage){.name = rule->name ? arena_string(&book->arena, rule->name) : NULL,
                        rule->note ? arena_string(&book->arena, rule->note) : NULL,
                        .is_standard = rule->standard});
    LIST_ADD(&book->matched, ARENA_NEW(&book->arena, bool, rule->a.count));
    LIST_ADD(&book->has_b, false);
    return book->coverage.count - 1;
}

static void add_shared_rows(RuleBook *book) {
    while (book->coverage.count < book->rules->count)
        add_row(book, &book->rules->items[book->coverage.count]);
}

/* The scenes' own rules are told apart by their names. */
static size_t own_row(RuleBook *book, const Rule *rule) {
    const char *name = rule->name ? rule->name : "";
    void **row = table_slot(&book->rows_by_name, name, strlen(name));
    if (!*row)
        *row = arena_copy(&book->arena, &(size_t){add_row(book, rule)}, sizeof(size_t));
    return *(const size_t *)*row;
}

static void add_kinds(RuleBook *book, size_t row, Names kinds) {
    Bytes key = {0};
    for (size_t i = 0; i < kinds.count; i++) {
        say_format(say_anew(&key), "%zu ", row);
        say(&key, kinds.items[i]);
        if (table_add(&book->known_kinds, key.items, key.count))
            LIST_ADD(&book->coverage.items[row].kinds, arena_string(&book->arena, kinds.items[i]));
    }
    free(key.items);
}

void rule_book_add(RuleBook *book, const Scene *scene, const Rules *rules,
                   const RuleOutcome *outcomes) {
    const char *level = scene->name
                            ? arena_format(&book->arena, "%s (%s)", scene->file, scene->name)
                            : arena_string(&book->arena, path_to_show(scene->file));
    bool are_shared = rules == book->rules;
    add_shared_rows(book);
    book->scenes++;
    bool is_checked = false;
    for (size_t i = 0; i < rules->count; i++) {
        const Rule *rule = &rules->items[i];
        const RuleOutcome *outcome = &outcomes[i];
        size_t row = are_shared ? i : own_row(book, rule);
        Coverage *coverage = &book->coverage.items[row];
        add_kinds(book, row, outcome->kinds);
        is_checked |= outcome->things > 0;
        coverage->things += outcome->things;
        coverage->levels += outcome->things > 0;
        coverage->unchecked += outcome->unchecked;
        if (!outcome->things && !outcome->need_not_apply)
            LIST_ADD(&coverage->skipped_levels, level);
        for (size_t k = 0; are_shared && outcome->matched && k < rule->a.count; k++)
            book->matched.items[row][k] |= outcome->matched[k];
        book->has_b.items[row] |= outcome->has_b;
        book->compared |= outcome->compared;
        book->needs_a_pair |= rule->optional == OPTIONAL_NONE && !outcome->need_not_apply;
    }
    if (is_checked)
        LIST_ADD(&book->levels, level);
}

const char *rule_idle_selector(const Rule *rule, const bool *matched, bool is_whole_game) {
    const char *idle = NULL;
    bool any_matched = false;
    for (size_t i = 0; i < rule->a.count; i++) {
        any_matched = any_matched || matched[i];
        if (!matched[i] && !idle)
            idle = rule->a.items[i];
    }
    bool is_excused = rule->optional == OPTIONAL_BOTH ||
                      (rule->optional == OPTIONAL_A && (any_matched || !is_whole_game));
    return is_excused ? NULL : idle;
}

void rule_book_refuse(Run *run, const Rule *rule, const Error *error) {
    if (!run->world) {
        run_emit_error(run, error, NULL);
        return;
    }
    Record place = {&LEVEL_RECORD, .file = run->world->game->file, .rule = rule->name,
                    .line = rule->line, .severity = rule->severity};
    const char *words = error->message + strlen(": ") + strnlen(rule->where, 400);
    pass_alone(run, (FaultRecord){place, rule_kind(rule)->name, words, .known_by = words,
                                  .is_plain = true});
}

static void refuse_idle_rules(const RuleBook *book, Run *run) {
    for (size_t i = 0; i < book->rules->count; i++) {
        const Rule *rule = &book->rules->items[i];
        const char *idle = rule_idle_selector(rule, book->matched.items[i], book->is_whole_game);
        /* A level may be let off having walls, but a game in which none has any is not checked. */
        bool lacks_b = !idle && book->is_whole_game && rule->optional != OPTIONAL_BOTH &&
                       !book->has_b.items[i];
        if (lacks_b)
            idle = rule->b.items[0];
        if (!idle)
            continue;
        Error error;
        error_set(&error, "%.400s: '%.200s' selects nothing in any of the files", rule->where,
                  idle);
        if (rule->optional == OPTIONAL_A && !lacks_b)
            error_append(&error,
                         "; optional \"a\" excuses that only for levels that are named one "
                         "by one; if the game has none yet, drop the rule or set optional to true");
        rule_book_refuse(run, rule, &error);
    }
}

/* The rules of one standard check have been counted under its first. */
static void drop_folded_rows(RuleBook *book) {
    size_t kept = 0;
    for (size_t i = 0; i < book->coverage.count; i++) {
        if (i < book->rules->count && rule_group(book->rules, i) != i)
            free(book->coverage.items[i].skipped_levels.items);
        else
            book->coverage.items[kept++] = book->coverage.items[i];
    }
    book->coverage.count = kept;
}

void rule_book_close(RuleBook *book, Run *run, const char *only_file) {
    add_shared_rows(book);
    drop_folded_rows(book);
    run->totals.rules = &book->coverage;
    run->totals.levels = &book->levels;
    run->totals.compared_nothing = !book->compared;
    /* After another error these would only mislead, since a file that failed may hold
     * the things. */
    if (run->totals.errors || run->stopped || book->is_a_choice)
        return;
    if (book->scenes)
        refuse_idle_rules(book, run);
    bool may_compare_nothing = book->scenes && !book->needs_a_pair && !book->is_whole_game;
    bool has_findings = run->totals.failed || run->totals.accepted;
    if (run->totals.errors || book->compared || book->has_art || may_compare_nothing ||
        (run->world && has_findings))
        return;
    Error error;
    error_set(&error, "there is no %s, so nothing was checked",
              book->scenes && !run->world ? "pair of sprites to compare" : "level among the files");
    if (only_file)
        error_locate(&error, only_file, 0);
    run_emit_error(run, &error, only_file);
}

void rule_book_free(RuleBook *book) {
    for (size_t i = 0; i < book->coverage.count; i++) {
        free(book->coverage.items[i].skipped_levels.items);
        free(book->coverage.items[i].kinds.items);
    }
    free(book->coverage.items);
    free(book->levels.items);
    table_free(&book->known_kinds, NULL);
    free(book->matched.items);
    free(book->has_b.items);
    table_free(&book->rows_by_name, NULL);
    arena_free(&book->arena);
}
