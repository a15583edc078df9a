#include "read/expect.h"

const char *const EXPECT_NAMES[EXPECT_COUNT] = {"clear", "hit", "inside", "any"};
const char *const METHOD_NAMES[SPRITEHIT_BY_EXACT + 1] = {"auto", "pixel", "box", "shape", "exact"};

typedef enum Member { EXPECT, METHOD, TOUCHING, CLEARANCE, TOLERANCE } Member;

static const char *const MEMBERS[] = {"expect", "method", "touching", "clearance", "tolerance"};

static bool read_member(Question *question, Member member, const Json *json, Error *error) {
    int row = 0;
    bool ok = true;
    if (member == EXPECT) {
        ok = json_want_word(json, WORDS_OF(EXPECT_NAMES), "expectation", &row, error);
        question->expect = ok ? (Expect)row : question->expect;
    } else if (member == METHOD) {
        ok = question->chose_method =
            json_want_word(json, WORDS_OF(METHOD_NAMES), "method", &row, error);
        question->query.method = ok ? (SpritehitMethod)row : question->query.method;
    } else if (member == TOUCHING) {
        ok = json_want_bool(json, &question->query.touching, error);
    } else {
        double *length = member == CLEARANCE ? &question->query.clearance : &question->tolerance;
        ok = json_want_number(json, length, error) &&
             (*length >= 0 || FAIL(error, "cannot be negative"));
    }
    return ok;
}

bool question_key_from_json(Question *question, const Json *value, Error *error) {
    int member;
    return json_choose_key(WORDS_OF(MEMBERS), value->key, &member, error) &&
           read_member(question, (Member)member, value, error);
}

bool question_from_json(Question *question, const Json *object, Words others, const char **key,
                        Error *error) {
    FOR_EACH_MEMBER (value, object) {
        if (json_find_key(others, *key = value->key) >= 0)
            continue;
        int member = json_find_key(WORDS_OF(MEMBERS), *key);
        if (member >= 0 && !read_member(question, (Member)member, value, error))
            return false;
        if (member < 0 && !json_choose_key(others, *key, &member, error)) {
            for (size_t i = 0; i < COUNT_OF(MEMBERS); i++)
                if (json_find_key(others, MEMBERS[i]) < 0)
                    error_append(error, ", %s", MEMBERS[i]);
            return false;
        }
    }
    return true;
}
