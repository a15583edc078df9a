#include "level/own/rules.h"

#include "base/path.h"
#include "level/own/jump.h"
#include "level/stand_in.h"
#include "read/spec_json.h"

/* Each of these reads the value of one key of a rule. */
typedef bool ReadKey(Rule *rule, const RuleSource *source, const Json *value, Error *error);

static bool read_a(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return json_want_names(value, source->arena, &rule->a, error);
}

static bool read_b(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return json_want_names(value, source->arena, &rule->b, error);
}

static bool read_name(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return json_want_text(value, source->arena, &rule->name, error);
}

static bool read_note(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return json_want_text(value, source->arena, &rule->note, error);
}

static bool read_expect(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    (void)source;
    return json_want_word(value, (Words)NAMED_RULE_WORDS, "expectation", &rule->kind, error);
}

static bool read_severity(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    (void)source;
    int row = 0;
    bool ok = json_want_word(value, WORDS_OF(SEVERITY_NAMES), "severity", &row, error);
    rule->severity = (Severity)(SEVERITY_ERROR + row);
    return ok;
}

static bool read_platforms(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return json_want_names(value, source->arena, &rule->platforms, error);
}

static bool read_hazards(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return json_want_names(value, source->arena, &rule->hazards, error);
}

static bool read_jump(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    (void)source;
    return jump_from_json(&rule->jump, value, error);
}

static bool read_climbs(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return climbs_from_json(&rule->climbs, source->arena, value, error);
}

static bool read_optional(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    if (json_is(value, JSON_LIST))
        return json_want_names(value, source->arena, &rule->may_lack, error);
    if (json_is(value, JSON_TRUE) || json_is(value, JSON_FALSE)) {
        rule->optional = json_is(value, JSON_TRUE) ? OPTIONAL_BOTH : OPTIONAL_NONE;
        return true;
    }
    int row;
    if (!json_want_word(value, WORDS_OF(OPTIONAL_NAMES), "value", &row, error))
        return FAIL(error, "must be \"a\", \"both\", true, false or a list of selectors");
    rule->optional = (Optional)(OPTIONAL_A + row);
    return true;
}

static Json without_notes(const Json *object, Arena *arena) {
    Json *members = arena_copy(arena, object->items, object->count * sizeof *members);
    Json kept = {.items = members, .type = JSON_OBJECT};
    FOR_EACH_MEMBER (member, object)
        if (strcmp(member->key, "note") != 0)
            members[kept.count++] = *member;
    return kept;
}

bool body_from_json(const StandIn **body, const RuleSource *source, const Json *value,
                    Error *error) {
    SpecSource from = {source->arena, path_folder(source->arena, source->file), INPUT_FILES_ONLY};
    SpriteSpec spec;
    Json sprite = json_is(value, JSON_OBJECT) ? without_notes(value, source->arena) : *value;
    return spec_from_json(&spec, &from, &sprite, "the sprite", NULL, error) &&
           (*body = stand_in_new(&spec, source->files, source->arena, error));
}

static bool read_as(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return body_from_json(&rule->as, source, value, error);
}

bool rule_parse_at(Rule *rule, const char *text, Error *error) {
    Arena arena = {0};
    SpriteSpec spec;
    spec_init(&spec);
    bool ok = spec_parse_key(&spec, arena_format(&arena, "origin=%s", text), error);
    arena_free(&arena);
    rule->has_at = true;
    rule->at = spec.placement.origin;
    if (ok && (spec.origin_is_in_pixels || !spec_origin_is_likely(&spec, error)))
        return FAIL(
            error,
            "it takes a word such as bottom, or fractions of the thing's box; to shift the stand-in by pixels, give it a position");
    return ok &&
           (!spec.on_pivot ||
            FAIL(
                error,
                "pivot is not needed; leave it out, and the stand-in goes on each thing's own pivot"));
}

static bool read_at(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    (void)source;
    if (json_is(value, JSON_STRING))
        return rule_parse_at(rule, json_text(value), error);
    double fractions[2];
    if (!json_want_numbers(value, 2, fractions, error))
        return FAIL(error, "must look like \"bottom\" or [0.5,1]");
    rule->has_at = true;
    rule->at = (SpritehitVector){fractions[0], fractions[1]};
    return true;
}

static bool read_own(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    (void)source;
    return json_want_bool(value, &rule->own, error);
}

static bool read_from(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    return json_want_names(value, source->arena, &rule->from, error);
}

bool destination_from_json(Destination *to, Arena *arena, const Json *value, Error *error) {
    static const char *const KEYS[] = {"level", "x", "y", "thing", "unit", "match", "note"};
    static const char *const UNITS[] = {"pixel", "cell"};
    const char **names = to->properties;
    if (!json_want_type(value, JSON_OBJECT, error) || !json_only_keys(value, WORDS_OF(KEYS), error))
        return false;
    for (DoorKey key = 0; key < DOOR_KEY_COUNT; key++) {
        const Json *name = json_get(value, KEYS[key]);
        if (name && !json_want_text(name, arena, &names[key], error))
            return FAIL_WITHIN(error, "%s", KEYS[key]);
    }
    const Json *match = json_get(value, "match");
    if (match && !json_want_text(match, arena, &to->match, error))
        return FAIL_WITHIN(error, "match");
    if (match && !names[DOOR_THING])
        return FAIL(error, "match says how the thing is found, so it needs the key thing");
    const Json *unit = json_get(value, "unit");
    int row = 0;
    if (unit && !json_want_word(unit, WORDS_OF(UNITS), "unit", &row, error))
        return false;
    to->counts_cells = row == 1;
    if (!names[DOOR_X] != !names[DOOR_Y] || (unit && !names[DOOR_X]))
        return FAIL(error, "give both x and y, or neither; unit needs them too");
    return names[DOOR_LEVEL] || names[DOOR_X] || names[DOOR_THING] ||
           FAIL(error, "it must name the properties of a door: level, x and y, or thing");
}

static bool read_to(Rule *rule, const RuleSource *source, const Json *value, Error *error) {
    Destination *to = ARENA_NEW(source->arena, Destination, 1);
    rule->to = to;
    return destination_from_json(to, source->arena, value, error);
}

/* The keys beside those of a question. One without a reader is for the user alone. */
static const struct {
    const char *name;
    ReadKey *read;
} MEMBERS[] = {
    {"a", read_a},
    {"b", read_b},
    {"name", read_name},
    {"expect", read_expect},
    {"optional", read_optional},
    {"as", read_as},
    {"at", read_at},
    {"own", read_own},
    {"from", read_from},
    {"to", read_to},
    {"platforms", read_platforms},
    {"hazards", read_hazards},
    {"jump", read_jump},
    {"climbs", read_climbs},
    {"severity", read_severity},
    {"note", read_note},
    {"meta", NULL},
};

static bool read_members(Rule *rule, const RuleSource *source, const Json *json, const char **key,
                         Error *error) {
    if (!question_from_json(&rule->question, json, WORDS_OF(MEMBERS), key, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(MEMBERS); i++) {
        const Json *value = json_get(json, *key = MEMBERS[i].name);
        if (value && MEMBERS[i].read && !MEMBERS[i].read(rule, source, value, error))
            return false;
    }
    rule->given = 0;
    for (unsigned i = 0; i < RULE_KEY_COUNT; i++) {
        if (!json_get(json, *key = RULE_KEY_NAMES[i]))
            continue;
        rule->given |= 1U << i;
        if (!((rule_kind(rule)->keys | OLD_KEYS) >> i & 1))
            return FAIL(error, "the expectation %s has no use for it, so remove this key",
                        rule_kind(rule)->name);
    }
    *key = "at";
    if (rule->given & USES_AT && !rule->as)
        return FAIL(
            error,
            "it says where a stand-in goes, so it needs the key as; add that, or remove this one");
    rule_drop_unused(rule);
    return true;
}

static void name_by_globs(Rule *rule, Arena *arena) {
    rule->name =
        arena_format(arena, "%s%s with %s%s", rule->a.items[0], rule->a.count > 1 ? ", ..." : "",
                     rule->b.items[0], rule->b.count > 1 ? ", ..." : "");
}

static bool read_rule(Rule *rule, const RuleSource *source, const Json *json, size_t index,
                      Error *error) {
    if (!json_want_type(json, JSON_OBJECT, error))
        return FAIL_WITHIN(error, "rules[%zu]", index);
    const char *key;
    if (!read_members(rule, source, json, &key, error))
        return FAIL_WITHIN(error, "rules[%zu].%s", index, key);
    if (!rule->a.count || !rule->b.count)
        return FAIL(error, "rules[%zu]: a rule needs a glob in both a and b", index);
    for (size_t i = 0; i < rule->may_lack.count; i++)
        if (!names_have(rule->b, rule->may_lack.items[i]) &&
            !names_have(rule->platforms, rule->may_lack.items[i]) &&
            !names_have(rule->hazards, rule->may_lack.items[i]) &&
            !names_have(rule->climbs.all, rule->may_lack.items[i]) &&
            !names_have(rule->from, rule->may_lack.items[i]))
            return FAIL(
                error,
                "rules[%zu].optional: '%.200s' is not one of the selectors of b, from, platforms, hazards or climbs",
                index, rule->may_lack.items[i]);
    if (!rule->name)
        name_by_globs(rule, source->arena);
    return true;
}

bool rules_from_json(Rules *rules, const RuleSource *source, const Json *list, Error *error) {
    if (!json_want_type(list, JSON_LIST, error))
        return FAIL_WITHIN(error, "rules");
    for (size_t index = 0; index < json_count(list); index++) {
        Rule rule = source->defaults;
        long line = json_line(json_item(list, index));
        if (!read_rule(&rule, source, json_item(list, index), index, error)) {
            error->line = line;
            return false;
        }
        rule.line = line;
        rule.where = arena_format(source->arena, "%s:%ld: rules[%zu]", source->file, line, index);
        LIST_ADD(rules, rule);
    }
    return true;
}

void rules_add_between(Rules *rules, const RuleSource *source, const char *a, const char *b) {
    Rule rule = source->defaults;
    rule.a = (Names){arena_copy(source->arena, &a, sizeof a), 1};
    rule.b = (Names){arena_copy(source->arena, &b, sizeof b), 1};
    rule.given = 0;
    rule_drop_unused(&rule);
    rule.where = arena_format(source->arena, "--between %s %s", a, b);
    name_by_globs(&rule, source->arena);
    LIST_ADD(rules, rule);
}
