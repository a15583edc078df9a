#include "read/rules.h"

typedef enum Member { A, B, NAME, EXPECT, METHOD, TOUCHING, CLEARANCE, OPTIONAL, META } Member;

static const char *const MEMBERS[] = {"a",        "b",         "name",     "expect", "method",
                                      "touching", "clearance", "optional", "meta"};

static bool read_member(Rule *rule, Arena *arena, Member member, const json_t *json, Error *error) {
    SpritehitQuery *query = &rule->question.query;
    int row;
    switch (member) {
    case A:
    case B:
        return json_want_names(json, arena, member == A ? &rule->a : &rule->b, error);
    case NAME:
        return json_want_text(json, arena, &rule->name, error);
    case EXPECT:
        if (!json_want_word(json, WORDS_OF(EXPECT_NAMES), "expectation", &row, error))
            return false;
        rule->question.expect = (Expect)row;
        return true;
    case METHOD:
        if (!json_want_word(json, WORDS_OF(METHOD_NAMES), "method", &row, error))
            return false;
        query->method = (SpritehitMethod)row;
        rule->chose_method = true;
        return true;
    case TOUCHING:
        return json_want_bool(json, &query->touching, error);
    case CLEARANCE:
        return json_want_number(json, &query->clearance, error) &&
               (query->clearance >= 0 || FAIL(error, "cannot be negative"));
    case OPTIONAL:
        return json_want_bool(json, &rule->optional, error);
    default:
        return true;
    }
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
    json_t *value;
    json_object_foreach(json, key, value) {
        int member;
        if (!json_choose_key(WORDS_OF(MEMBERS), key, &member, error) ||
            !read_member(rule, arena, (Member)member, value, error))
            return FAIL_WITHIN(error, "rules[%zu].%s", index, key);
    }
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
