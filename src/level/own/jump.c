#include "level/own/jump.h"

#include "base/number.h"

enum { HIGHEST = 4096, FURTHEST = 16384 };

static bool read_length(const Json *object, const char *key, double least, double most,
                        double *length, Error *error) {
    return (json_want_number(json_get(object, key), length, error) &&
            ((*length >= least && *length <= most) ||
             FAIL(error, "must be from %g to %g pixels", least, most))) ||
           FAIL_WITHIN(error, "%s", key);
}

bool jump_from_json(Jump *jump, const Json *value, Error *error) {
    static const char *const KEYS[] = {"height", "distance", "learnt", "note"};
    double height = 0;
    *jump = (Jump){0};
    if (!json_want_type(value, JSON_OBJECT, error) ||
        !json_only_keys(value, WORDS_OF(KEYS), error) ||
        !read_length(value, "height", 1, HIGHEST, &height, error) ||
        !read_length(value, "distance", 1, FURTHEST, &jump->distance, error))
        return false;
    jump->height = (int32_t)height;
    const Json *learnt = json_get(value, "learnt");
    return !learnt || json_want_bool(learnt, &jump->is_learnt, error) ||
           FAIL_WITHIN(error, "learnt");
}

bool jump_from_text(Jump *jump, const char *text, Error *error) {
    Arena arena = {0};
    LIST(Json) members = {0};
    bool ok = true;
    for (size_t length; ok && *text; text += length + (text[length] == ',')) {
        char *key = arena_text(&arena, text, length = strcspn(text, ","));
        char *equals = strchr(key, '=');
        double number;
        ok = equals ? number_parse(equals + 1, &number, error)
                    : FAIL(error, "it must look like height=48,distance=96");
        if (ok) {
            *equals = '\0';
            LIST_ADD(&members, json_keyed(key + strspn(key, " "), json_new_number(number, &arena)));
        }
    }
    Json object = json_new_holder(JSON_OBJECT, members.items, members.count, &arena);
    ok = ok && jump_from_json(jump, &object, error);
    free(members.items);
    arena_free(&arena);
    return ok;
}

static bool read_climb(Climbs *climbs, Arena *arena, const Json *value, Error *error) {
    static const char *const KEYS[] = {"a", "within", "note"};
    Climb climb = {0};
    bool is_an_object = json_is(value, JSON_OBJECT);
    if (!is_an_object && !json_is(value, JSON_STRING))
        return FAIL(error, "must be a selector, or look like {\"a\": \"spring\", \"within\": 120}");
    if (is_an_object && !json_only_keys(value, WORDS_OF(KEYS), error))
        return false;
    if (!json_want_names(is_an_object ? json_get(value, "a") : value, arena, &climb.a, error))
        return FAIL_WITHIN(error, "a");
    if (json_get(value, "within") &&
        !read_length(value, "within", 0, HIGHEST, &climb.within, error))
        return false;
    climbs_add(climbs, climb, arena);
    return true;
}

bool climbs_from_json(Climbs *climbs, Arena *arena, const Json *value, Error *error) {
    *climbs = (Climbs){0};
    if (!json_is(value, JSON_LIST))
        return read_climb(climbs, arena, value, error);
    for (size_t i = 0; i < json_count(value); i++)
        if (!read_climb(climbs, arena, json_item(value, i), error))
            return FAIL_WITHIN(error, "item %zu", i + 1);
    return true;
}

bool climb_from_text(Climbs *climbs, Arena *arena, const char *text, Error *error) {
    static const char WITHIN[] = ",within=";
    const char *within = strstr(text, WITHIN);
    double pixels = 0;
    if (within && !number_parse(within + strlen(WITHIN), &pixels, error))
        return FAIL_WITHIN(error, "within");
    const char *selector = within ? arena_text(arena, text, (size_t)(within - text)) : text;
    Json object = JSON_NEW_OBJECT(arena, json_keyed("a", json_new_text(selector)),
                                  json_keyed("within", json_new_number(pixels, arena)));
    return read_climb(climbs, arena, &object, error);
}
