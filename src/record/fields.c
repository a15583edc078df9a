#include "record/fields.h"

enum {
    PAIRS = GIVES_PAIRS,
    MANY = GIVES_FINDINGS,
    ROWS = GIVES_ROWS,
    INFO = GIVES_FRAMES,
    MOVES = GIVES_MOVES,
    OUTLINES = GIVES_OUTLINES,
    FLAWS = GIVES_FLAWS,
    CHANGES = GIVES_CHANGES,
    ALL = PAIRS | INFO | MOVES | OUTLINES | FLAWS | CHANGES,
};

#define NAMED(name) name, sizeof(name) - 1

const FieldRow FIELDS[FIELD_COUNT] = {
    [FIELD_TYPE] = {NAMED("type"), 0, ALL},
    [FIELD_FILE] = {NAMED("file"), 0, PAIRS},
    [FIELD_LINE] = {NAMED("line"), 0, PAIRS},
    [FIELD_LEVEL] = {NAMED("level"), 0, MANY},
    [FIELD_META] = {NAMED("meta"), 0, ROWS},
    [FIELD_NAME] = {NAMED("name"), 0, ROWS},
    [FIELD_RULE] = {NAMED("rule"), 0, MANY},
    [FIELD_SEVERITY] = {NAMED("severity"), 0, MANY | FLAWS},
    [FIELD_ID] = {NAMED("id"), 0, MANY | FLAWS},
    [FIELD_THING] = {NAMED("thing"), 0, MANY},
    [FIELD_TO] = {NAMED("to"), 0, MANY},
    [FIELD_WHY] = {NAMED("why"), 0, MANY | CHANGES},
    [FIELD_SOURCE] = {NAMED("source"), 0, INFO | OUTLINES | FLAWS | CHANGES},
    [FIELD_FRAME] = {NAMED("frame"), 0, INFO | OUTLINES | FLAWS | CHANGES},
    [FIELD_CHECK] = {NAMED("check"), 0, FLAWS},
    [FIELD_SHAPES] = {NAMED("shapes"), 0, OUTLINES},
    [FIELD_A] = {NAMED("a"), 0, PAIRS | MOVES},
    [FIELD_A_FRAME] = {NAMED("a_frame"), 0, PAIRS | MOVES},
    [FIELD_A_ABOUT] = {NAMED("a_about"), 0, MANY},
    [FIELD_B] = {NAMED("b"), 0, PAIRS | MOVES},
    [FIELD_B_FRAME] = {NAMED("b_frame"), 0, PAIRS | MOVES},
    [FIELD_B_ABOUT] = {NAMED("b_about"), 0, MANY},
    [FIELD_B_LINE] = {NAMED("b_line"), 0, MANY},
    [FIELD_CELLS] = {NAMED("cells"), 0, MANY},
    [FIELD_MERGED] = {NAMED("count"), 0, MANY},
    [FIELD_BOX] = {NAMED("box"), 4, MANY},
    [FIELD_EXPECT] = {NAMED("expect"), 0, PAIRS},
    [FIELD_COLLIDE] = {NAMED("collide"), 0, PAIRS},
    [FIELD_OK] = {NAMED("ok"), 0, PAIRS},
    [FIELD_METHOD] = {NAMED("method"), 0, PAIRS},
    [FIELD_REGION] = {NAMED("region"), 4, PAIRS},
    [FIELD_PIXELS] = {NAMED("pixels"), 0, PAIRS | FLAWS},
    [FIELD_FIRST] = {NAMED("first"), 2, PAIRS},
    [FIELD_POINT] = {NAMED("point"), 2, PAIRS},
    [FIELD_W] = {NAMED("w"), 0, INFO},
    [FIELD_H] = {NAMED("h"), 0, INFO},
    [FIELD_SOLID] = {NAMED("solid"), 0, INFO | OUTLINES},
    [FIELD_EXTRA] = {NAMED("extra"), 0, OUTLINES},
    [FIELD_MOVES] = {NAMED("moves"), 0, MOVES},
    [FIELD_BOUNDS] = {NAMED("bounds"), 4, PAIRS | INFO | MOVES | FLAWS},
    [FIELD_X] = {NAMED("x"), 0, MOVES},
    [FIELD_Y] = {NAMED("y"), 0, MOVES},
    [FIELD_FAINT] = {NAMED("faint"), 0, INFO},
    [FIELD_PIVOT] = {NAMED("pivot"), 2, INFO},
    [FIELD_GRID] = {NAMED("grid"), 0, INFO},
    [FIELD_GAINED] = {NAMED("gained"), 0, CHANGES},
    [FIELD_LOST] = {NAMED("lost"), 0, CHANGES},
    [FIELD_SHIFT] = {NAMED("shift"), 2, CHANGES},
    [FIELD_DISTANCE] = {NAMED("distance"), 0, CHANGES},
    [FIELD_ADDED] = {NAMED("added"), 0, CHANGES},
    [FIELD_TAGS] = {NAMED("tags"), 0, INFO},
    [FIELD_LAYERS] = {NAMED("layers"), 0, INFO},
    [FIELD_SLICES] = {NAMED("slices"), 0, INFO},
    [FIELD_GAP] = {NAMED("gap"), 0, PAIRS},
    [FIELD_DROP] = {NAMED("drop"), 0, MANY},
    [FIELD_NEEDS] = {NAMED("needs"), 0, MANY},
    [FIELD_PUSHES] = {NAMED("pushes"), 0, MANY},
    [FIELD_PUSH] = {NAMED("push"), 2, PAIRS},
    [FIELD_CENTROID] = {NAMED("centroid"), 2, PAIRS},
    [FIELD_NORMAL] = {NAMED("normal"), 2, PAIRS},
    [FIELD_OUTSIDE] = {NAMED("outside"), 0, PAIRS},
    [FIELD_STEP] = {NAMED("step"), 0, PAIRS},
    [FIELD_CONTACT] = {NAMED("contact"), 0, PAIRS},
    [FIELD_LEAVES] = {NAMED("leaves"), 0, PAIRS},
    [FIELD_SPRITES] = {NAMED("sprites"), 0, MANY | FLAWS | CHANGES},
    [FIELD_COLLISIONS] = {NAMED("collisions"), 0, MANY},
    [FIELD_FAILED] = {NAMED("failed"), 0, MANY | FLAWS | CHANGES},
    [FIELD_WARNINGS] = {NAMED("warnings"), 0, MANY | FLAWS},
    [FIELD_ERRORS] = {NAMED("errors"), 0, MANY | FLAWS | CHANGES},
    [FIELD_SKIPPED] = {NAMED("skipped"), 0, MANY},
    [FIELD_ACCEPTED] = {NAMED("accepted"), 0, GIVES_VERDICTS},
    [FIELD_STALE] = {NAMED("stale"), 0, MANY | FLAWS},
    [FIELD_RULES] = {NAMED("rules"), 0, MANY},
    [FIELD_NOT_CHECKED] = {NAMED("not_checked"), 0, MANY},
    [FIELD_CHECK_NS] = {NAMED("check_ns"), 0, PAIRS | MOVES},
    [FIELD_CHECK_MIN_NS] = {NAMED("check_min_ns"), 0, PAIRS},
    [FIELD_LOAD_NS] = {NAMED("load_ns"), 0, PAIRS},
    [FIELD_MESSAGE] = {NAMED("message"), 0, ALL},
};

int field_named(const char *name, size_t length) {
    for (int field = 0; field < FIELD_COUNT; field++)
        if (FIELDS[field].length == length && !memcmp(FIELDS[field].name, name, length))
            return field;
    return -1;
}

void put_bare_value(Writer *out, const Value *value) {
    if (value->kind == VALUE_WHOLE)
        put_integer(out, value->whole);
    else if (value->kind == VALUE_REAL)
        put_real(out, value->real);
    else if (value->kind == VALUE_FLAG)
        put_text(out, value->whole ? "true" : "false");
    else if (value->kind == VALUE_WORD)
        put_text(out, value->text);
}
