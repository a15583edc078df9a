#include "read/rules.h"

const char *const OPTIONAL_NAMES[OPTIONAL_BOTH] = {"a", "both"};

static bool read_optional(Rule *rule, const json_t *json, Error *error) {
    int row = json_is_true(json) ? OPTIONAL_BOTH - 1 : -1;
    bool ok = json_is_boolean(json) ||
              json_want_word(json, WORDS_OF(OPTIONAL_NAMES), "value", &row, error);
    rule->optional = (Optional)(row + 1);
    return ok || FAIL(error, "must be \"a\", \"both\", true or false");
}

static bool read_members(Rule *rule, Arena *arena, json_t *json, const char **key, Error *error) {
    static const char *const MEMBERS[] = {"a", "b", "name", "optional", "meta"};
    const json_t *value;
    return question_from_json(&rule->question, json, WORDS_OF(MEMBERS), key, error) &&
           (!(value = json_object_get(json, *key = "a")) ||
            json_want_names(value, arena, &rule->a, error)) &&
           (!(value = json_object_get(json, *key = "b")) ||
            json_want_names(value, arena, &rule->b, error)) &&
           (!(value = json_object_get(json, *key = "name")) ||
            json_want_text(value, arena, &rule->name, error)) &&
           (!(value = json_object_get(json, *key = "optional")) ||
            read_optional(rule, value, error));
}

static void name_by_globs(Rule *rule, Arena *arena) {
    rule->name =
        arena_format(arena, "%s%s with %s%s", rule->a.items[0], rule->a.count > 1 ? ", ..." : "",
                     rule->b.items[0], rule->b.count > 1 ? ", ..." : "");
}

static bool read_rule(Rule *rule, Arena *arena, json_t *json, size_t index, Error *error) {
    if (!json_want_type(json, JSON_OBJECT, error))
        return FAIL_WITHIN(error, "rules[%zu]", index);
    const char *key;
    if (!read_members(rule, arena, json, &key, error))
        return FAIL_WITHIN(error, "rules[%zu].%s", index, key);
    if (!rule->a.count || !rule->b.count)
        return FAIL(error, "rules[%zu]: a rule needs a glob in both a and b", index);
    if (!rule->name)
        name_by_globs(rule, arena);
    return true;
}

bool rules_from_json(Rules *rules, const RuleSource *source, json_t *list, const Lines *lines,
                     Error *error) {
    if (!json_want_type(list, JSON_ARRAY, error))
        return FAIL_WITHIN(error, "rules");
    for (size_t index = 0; index < json_array_size(list); index++) {
        Rule rule = source->defaults;
        long line = line_of_item(lines, index);
        if (!read_rule(&rule, source->arena, json_array_get(list, index), index, error)) {
            error->line = line;
            return false;
        }
        rule.line = line;
        rule.where = arena_format(source->arena, "%s:%ld: rules[%zu]", source->file, line, index);
        LIST_ADD(rules, rule);
    }
    return true;
}

static bool read_root(Rules *rules, const RuleSource *source, json_t *root, const Lines *lines,
                      Error *error) {
    static const char *const KEYS[] = {"rules", "meta", "$schema"};
    json_t *list = json_object_get(root, "rules");
    return json_only_keys(root, WORDS_OF(KEYS), error) &&
           rules_from_json(rules, source, list, lines, error) &&
           (json_array_size(list) || FAIL(error, "it holds no rule"));
}

bool rules_read_file(Rules *rules, const RuleSource *source, Error *error) {
    Input input;
    if (!input_open(&input, source->files, source->file, INPUT_STREAMS_TOO, error))
        return FAIL_AT(error, source->file, 0);
    Document document;
    JsonLines lines = {0};
    json_t *root = NULL;
    bool ok = document_load(&document, &input, error) &&
              (root = json_parse_own(&document, &lines, error)) &&
              read_root(rules, source, root, &lines.rules, error);
    json_decref(root);
    json_lines_free(&lines);
    input_close(&input);
    return ok || FAIL_AT(error, source->file, error->line);
}

void rules_add_between(Rules *rules, const RuleSource *source, const char *a, const char *b) {
    Rule rule = source->defaults;
    rule.a = (Names){arena_copy(source->arena, &a, sizeof a), 1};
    rule.b = (Names){arena_copy(source->arena, &b, sizeof b), 1};
    rule.where = arena_format(source->arena, "--between %s %s", a, b);
    name_by_globs(&rule, source->arena);
    LIST_ADD(rules, rule);
}
