#include "scene/scene_check.h"

#include "record/phrases.h"
#include "run/baseline.h"
#include "scene/rule_check.h"

typedef struct SceneCheck {
    LoadedScene world;
    RuleBook *book;
    LabelIndex index;
    Arena *arena;
    Table selections; /* by their globs, since rules often share a side */
    size_t selected;  /* the items that those hold */
    Bytes key;
} SceneCheck;

RuleBook rule_book_new(const Rules *rules, bool spans_scenes, Arena *arena) {
    RuleBook book = {rules, ARENA_NEW(arena, bool *, rules->count), .spans_scenes = spans_scenes};
    for (size_t i = 0; i < rules->count; i++)
        book.matched[i] = ARENA_NEW(arena, bool, rules->items[i].a.count);
    return book;
}

void rule_book_merge(RuleBook *book, const RuleBook *other) {
    book->compared |= other->compared;
    book->needs_a_pair |= other->needs_a_pair;
    for (size_t i = 0; i < book->rules->count; i++)
        for (size_t k = 0; k < book->rules->items[i].a.count; k++)
            book->matched[i][k] |= other->matched[i][k];
}

const char *rule_book_idle_glob(const RuleBook *book, size_t index) {
    const Rule *rule = &book->rules->items[index];
    for (size_t i = 0; !rule->optional && i < rule->a.count; i++)
        if (!book->matched[index][i])
            return rule->a.items[i];
    return NULL;
}

static void free_selection(void *selection) {
    selection_free(selection);
    free(selection);
}

/* Without globs, every sprite; but one that is alone has nothing to be compared with. */
static Selection *select_side(SceneCheck *checking, Names globs, Error *error) {
    const Scene *scene = checking->world.scene;
    say_anew(&checking->key);
    for (size_t i = 0; i < globs.count; i++)
        bytes_append(&checking->key, globs.items[i], strlen(globs.items[i]) + 1);
    Selection *selection =
        table_get(&checking->selections, checking->key.items, checking->key.count);
    if (selection)
        return selection;
    selection = must_allocate_zeros(1, sizeof *selection);
    if (!globs.count) {
        selection_from_range(selection, scene, 0,
                             scene->sprite_count < 2 ? 0 : scene->entries.count);
    } else if (!selection_from_globs(selection, &checking->index, globs, error)) {
        free_selection(selection);
        return NULL;
    }
    checking->selected +=
        selection->set.entries.count + selection->set.cells.count + selection->named.count;
    return *table_slot(&checking->selections, checking->key.items, checking->key.count) = selection;
}

static bool select_sides(SceneCheck *checking, RuleCheck *check, Error *error) {
    if (checking->selected > 8 * checking->world.scene->entries.count + (1 << 20)) {
        table_free(&checking->selections, free_selection);
        checking->selected = 0;
    }
    return (check->a = select_side(checking, check->rule->a, error)) &&
           (check->b = select_side(checking, check->rule->b, error));
}

/* Where `a` names the scene's own root, the file is a part of levels and not one itself. */
static bool is_a_part(const Scene *scene, const Selection *a) {
    for (uint32_t chain = scene->root_labels; chain; chain = scene_label_at(scene, chain)->parent)
        if (indices_have(&a->named, chain))
            return true;
    return false;
}

static const char *idle_glob(const SceneCheck *checking, size_t index, const RuleCheck *check) {
    const Rule *rule = check->rule;
    for (size_t i = 0; i < rule->a.count; i++)
        checking->book->matched[index][i] |= check->a->matched.items[i];
    const char *glob =
        checking->book->spans_scenes ? NULL : rule_book_idle_glob(checking->book, index);
    bool needs_b = check->a->count && rule->optional != OPTIONAL_BOTH &&
                   !is_a_part(checking->world.scene, check->a);
    for (size_t i = 0; !glob && needs_b && i < rule->b.count; i++)
        glob = check->b->matched.items[i] ? NULL : rule->b.items[i];
    return glob;
}

static bool fail_in_rule(const SceneCheck *checking, const Rule *rule, Error *error) {
    error_prefix(error, "%.400s", rule->where);
    error->line = rule->line;
    return checking->book->rules != &checking->world.scene->rules &&
           world_fail_at(&checking->world, 0, error);
}

/* False for a rule that cannot be applied here, though others may be. */
static bool fits_scene(SceneCheck *checking, size_t index, RuleCheck *check, Error *error) {
    if (!select_sides(checking, check, error))
        return fail_in_rule(checking, check->rule, error);
    const char *glob = idle_glob(checking, index, check);
    if (!glob)
        return true;
    error_set(error, "'%.200s' selects nothing", glob);
    selector_suggest(&checking->index, glob, error);
    return fail_in_rule(checking, check->rule, error);
}

static RuleCheck check_for(SceneCheck *checking, const Rule *rule) {
    Question *question = arena_copy(checking->arena, &rule->question, sizeof *question);
    question->prefers_pixels = checking->world.scene->prefers_pixels && !question->chose_method;
    Bytes *text = say_anew(&checking->key);
    for (size_t i = 0; i < rule->b.count; i++)
        say_between(text, i ? " or " : "", rule->b.items[i], "");
    return (RuleCheck){rule, question,
                       .wanted = text->count ? arena_string(checking->arena, text->items) : NULL};
}

static void apply_rule(SceneCheck *checking, RuleCheck *check, Findings *findings) {
    const Scene *scene = checking->world.scene;
    Run *run = checking->world.run;
    const Rule *rule = check->rule;
    bool is_part = !check->b->count && is_a_part(scene, check->a);
    uint64_t failures = findings->failures;
    RuleProgress progress = {.finished = true};
    if (check->a->count && !is_part)
        progress = rule_check_run(check, findings);
    checking->book->compared |= progress.had_a_pair;
    checking->book->needs_a_pair |= !rule->optional && !is_part;
    if (progress.finished && run->baseline)
        baseline_note_checked(run->baseline, scene->file, scene->name, rule->name);
    if (findings->failures == failures && (progress.finished || !progress.had_a_pair))
        findings_add_clean_rule(findings, rule, !progress.had_a_pair);
}

static bool apply_rules(SceneCheck *checking, Findings *findings, Error *error) {
    const Rules *rules = checking->book->rules;
    RuleCheck *checks = ARENA_NEW(checking->arena, RuleCheck, rules->count);
    for (size_t i = 0; i < rules->count; i++) {
        checks[i] = check_for(checking, &rules->items[i]);
        if (!fits_scene(checking, i, &checks[i], error)) {
            findings_add_error(findings, error);
            checks[i].rule = NULL;
        } else if (checks[i].a->count && !rule_check_verify(&checks[i], &checking->world, error)) {
            return false;
        }
    }
    checking->world.run->totals.sprites += checking->world.frame_count;
    for (RuleCheck *check = checks; check < checks + rules->count; check++)
        if (check->rule && select_sides(checking, check, error) &&
            (!check->a->count || (selection_prepare(check->a, &checking->world, error) &&
                                  selection_prepare(check->b, &checking->world, error))))
            apply_rule(checking, check, findings);
    return true;
}

void scene_check(Run *run, Scene *scene, RuleBook *book) {
    SceneCheck checking = {.book = book, .index.scene = scene, .arena = &scene->arena};
    Findings findings = {.world = &checking.world};
    Error error;
    if (!world_open(&checking.world, run, scene, &error) ||
        !apply_rules(&checking, &findings, &error))
        findings_add_error(&findings, &error);
    findings_finish(&findings);
    table_free(&checking.selections, free_selection);
    selector_forget(&checking.index);
    label_index_free(&checking.index);
    world_free(&checking.world);
    free(checking.key.items);
}
