/* Rows of {"a": SPRITE, "b": SPRITE, "name": ..., "expect": ...}. */
#include "read/batch/rows.h"
#include "read/spec_json.h"

#include <string.h>

static bool read_row(const SpecSource *source, const Json *json, Row *row, Error *error) {
    static const char *const MEMBERS[] = {"a", "b", "name", "meta"};
    if (!json_want_type(json, JSON_OBJECT, error))
        return FAIL_WITHIN(error, "a row");
    const Json *name = json_get(json, "name");
    if (name && !json_want_text(name, source->arena, &row->name, error))
        return FAIL_WITHIN(error, "name");
    const char *key;
    if (!question_from_json(&row->question, json, WORDS_OF(MEMBERS), &key, error))
        return FAIL_WITHIN(error, "%s", key);
    for (int i = 0; i < 2; i++)
        if (!spec_from_json(&row->sprites[i], source, json_get(json, MEMBERS[i]), MEMBERS[i], NULL,
                            error))
            return false;
    return true;
}

bool row_from_json(Row *row, const SpecSource *source, Error *error) {
    const Json *json = json_parse_own(&row->text, source->arena, error);
    const Json *meta = json_get(json, "meta");
    if (meta) {
        Bytes text = {0};
        say_json(&text, meta, "");
        row->meta = arena_string(source->arena, text.items);
        free(text.items);
    }
    return json && read_row(source, json, row, error);
}
