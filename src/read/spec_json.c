#include "read/spec_json.h"

#include "core/inner.h"
#include "read/keys.h"
#include "read/shapes.h"

#include <inttypes.h>
#include <string.h>

/* The members beside the keys and the shapes. The last four only scenes have. */
typedef enum Member { IMAGE, FRAME, X, Y, NAME, META, GROUP, PATH, START, END } Member;

static const char *const MEMBERS[] = {"image", "frame", "x",    "y",     "name",
                                      "meta",  "group", "path", "start", "end"};

typedef struct Reading {
    SpriteSpec *spec;
    Arena *arena;
    Names *groups;
    const char *image;
    int sources;
    SpritehitWaypoint *waypoints;
} Reading;

/* The JSON is gone before the sprite is used. A list of layers becomes one text. */
static const char *keep_word(Arena *arena, Key key, const Json *json) {
    Names names;
    Error ignored;
    if ((key != KEY_LAYERS && !json_is(json, JSON_STRING)) ||
        !json_want_names(json, arena, &names, &ignored) || !names.count)
        return NULL;
    Bytes joined = {0};
    for (size_t i = 0; i < names.count; i++) {
        bytes_append(&joined, LAYER_SEPARATOR, json_is(json, JSON_LIST));
        bytes_append(&joined, names.items[i], strlen(names.items[i]));
    }
    const char *kept = arena_string(arena, joined.items);
    free(joined.items);
    return kept;
}

static bool read_key(SpriteSpec *spec, Arena *arena, Key key, const Json *json, Error *error) {
    KeyValue value = {keep_word(arena, key, json), {json_number(json)}, json_is(json, JSON_NUMBER)};
    size_t size = json_count(json);
    if (size > 1 && size <= KEY_MAX_NUMBERS && json_want_numbers(json, size, value.numbers, error))
        value.count = size;
    if (!key_accepts(key, &value))
        return FAIL(error, "must look like %s", KEYS[key].json_form);
    return key_set(spec, key, &value, error);
}

static bool read_points(const Reading *reading, const ShapeRow *row, const Json *json,
                        Error *error) {
    size_t count = json_count(json);
    SpritehitVector *points = ARENA_NEW(reading->arena, SpritehitVector, count);
    double point[2];
    for (size_t i = 0; i < count; i++) {
        if (!json_want_numbers(json_item(json, i), 2, point, error))
            return FAIL_WITHIN(error, "point %zu", i);
        points[i] = (SpritehitVector){point[0], point[1]};
    }
    spec_set_points(reading->spec, reading->arena, shape_kind(row), points, count);
    return count >= row->least_points ||
           FAIL(error, "must be a list of at least %zu [X,Y] points", row->least_points);
}

static bool read_shape(Reading *reading, const ShapeRow *row, const Json *json, Error *error) {
    reading->sources++;
    if (!row->sizes)
        return read_points(reading, row, json, error);
    double size[2] = {0};
    return (row->sizes == 1 ? json_want_number(json, size, error)
                            : json_want_numbers(json, 2, size, error)) &&
           spec_set_sized_shape(reading->spec, reading->arena, shape_kind(row),
                                (SpritehitVector){size[0], size[1]}, error);
}

static bool read_frame(const Reading *reading, const Json *json, Error *error) {
    if (!json_is(json, JSON_NUMBER))
        return json_want_text(json, reading->arena, &reading->spec->asset.frame, error);
    int64_t number;
    if (!json_want_whole(json, 0, INT32_MAX, &number, error))
        return false;
    reading->spec->asset.frame = arena_format(reading->arena, "%" PRId64, number);
    return true;
}

static bool read_path(Reading *reading, const Json *json, Error *error) {
    MotionSpec *motion = &reading->spec->motion;
    motion->waypoint_count = json_count(json);
    motion->waypoints = reading->waypoints =
        ARENA_NEW(reading->arena, SpritehitWaypoint, motion->waypoint_count);
    double point[3];
    for (size_t i = 0; i < motion->waypoint_count; i++) {
        if (!json_want_numbers(json_item(json, i), 3, point, error))
            return FAIL_WITHIN(error, "point %zu", i);
        if (point[0] < 0 || (i && point[0] <= motion->waypoints[i - 1].step))
            return FAIL(error, "point %zu: the steps must start at 0 or later, and rise", i);
        reading->waypoints[i] = (SpritehitWaypoint){point[0], {point[1], point[2]}};
    }
    return motion->waypoint_count || FAIL(error, "must be a list of [STEP,X,Y] points");
}

/* A path gives X,Y, which the matrix acts on; the library wants world offsets from the first. */
static void anchor_path(const Reading *reading) {
    SpritehitPlacement *placement = &reading->spec->placement;
    placement->position = reading->waypoints[0].offset;
    SpritehitMatrix linear = placement->matrix;
    linear.e = linear.f = 0;
    for (size_t i = 0; i < reading->spec->motion.waypoint_count; i++) {
        SpritehitVector *at = &reading->waypoints[i].offset;
        *at = sh_transform(&linear, (SpritehitVector){at->x - placement->position.x,
                                                      at->y - placement->position.y});
    }
}

static bool read_step(const Json *json, int32_t *step, Error *error) {
    int64_t whole = 0;
    bool ok = json_want_whole(json, 0, INT32_MAX, &whole, error);
    *step = (int32_t)whole;
    return ok;
}

static bool read_member(Reading *reading, Member member, const Json *json, Error *error) {
    SpriteSpec *spec = reading->spec;
    reading->sources += member == IMAGE;
    spec->positioned = spec->positioned || member == X || member == Y;
    switch (member) {
    case IMAGE:
        return json_want_text(json, reading->arena, &reading->image, error);
    case FRAME:
        return read_frame(reading, json, error);
    case X:
        return json_want_number(json, &spec->placement.position.x, error);
    case Y:
        return json_want_number(json, &spec->placement.position.y, error);
    case NAME:
        return spec->named = json_want_text(json, reading->arena, &spec->label, error);
    case GROUP:
        return json_want_names(json, reading->arena, reading->groups, error);
    case PATH:
        return read_path(reading, json, error);
    case START:
        return read_step(json, &spec->motion.start, error);
    case END:
        return read_step(json, &spec->motion.end, error);
    default:
        return true;
    }
}

static bool read_entry(Reading *reading, const char *name, const Json *json, Error *error) {
    Words members = WORDS_OF(MEMBERS);
    if (!reading->groups)
        members.count = GROUP;
    int row = json_find_key(members, name);
    if (row >= 0)
        return read_member(reading, (Member)row, json, error);
    if ((row = json_find_key(WORDS_OF(KEYS), name)) >= 0)
        return read_key(reading->spec, reading->arena, (Key)row, json, error);
    if ((row = json_find_key(WORDS_OF(SHAPES), name)) >= 0)
        return read_shape(reading, &SHAPES[row], json, error);
    json_choose_key(members, name, &row, error);
    error_append(error, ", ");
    words_append(WORDS_OF(SHAPES), error);
    error_append(error, ", ");
    words_append(WORDS_OF(KEYS), error);
    return false;
}

static bool finish(const Reading *reading, const SpecSource *source, Error *error) {
    SpriteSpec *spec = reading->spec;
    if (reading->sources != 1) {
        error_set(error, "a sprite needs exactly one of image, ");
        words_append(WORDS_OF(SHAPES), error);
        return false;
    }
    if (reading->image && spec->asset.frame)
        spec_set_path(spec, source, reading->image);
    else if (reading->image)
        spec_set_file(spec, source, reading->image);
    if (!spec->label)
        spec->label = spec->shape ? shape_row(spec->shape->kind)->name : reading->image;
    if (reading->waypoints)
        anchor_path(reading);
    return spec_validate(spec, error);
}

bool spec_from_json(SpriteSpec *spec, const SpecSource *source, const Json *value,
                    const char *where, Names *groups, Error *error) {
    if (json_is(value, JSON_STRING))
        return spec_parse(spec, source, arena_string(source->arena, json_text(value)), error) ||
               FAIL_WITHIN(error, "%s", where);
    if (!json_is(value, JSON_OBJECT))
        return FAIL(error, "%s: must be a sprite, as a string or an object", where);
    spec_init(spec);
    Reading reading = {.spec = spec, .arena = source->arena, .groups = groups};
    FOR_EACH_MEMBER (member, value) {
        if (!read_entry(&reading, member->key, member, error))
            return FAIL_WITHIN(error, "%s.%s", where, member->key);
    }
    return finish(&reading, source, error) || FAIL_WITHIN(error, "%s", where);
}
