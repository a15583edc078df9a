#include "read/keys.h"

#include "base/number.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static SpritehitVector as_vector(const KeyValue *value) {
    return (SpritehitVector){value->numbers[0], value->numbers[value->count - 1]};
}

static bool as_pixels(const KeyValue *value, size_t index, int least, int32_t *pixels,
                      Error *error) {
    int64_t whole = 0;
    bool ok = number_to_whole(value->numbers[index], least, SPRITEHIT_MAX_SIDE, &whole, error);
    *pixels = (int32_t)whole;
    return ok;
}

static bool not_negative(const KeyValue *value, Error *error) {
    SpritehitVector size = as_vector(value);
    return (size.x >= 0 && size.y >= 0) || FAIL(error, "a size cannot be negative");
}

static bool set_threshold(SpriteSpec *spec, const KeyValue *value, Error *error) {
    int64_t threshold = 0;
    bool ok = number_to_whole(value->numbers[0], 0, 254, &threshold, error);
    spec->asset.solidity.threshold = (uint8_t)threshold;
    spec->asset.has_threshold = true;
    return ok;
}

bool colour_parse(const char *text, uint8_t colour[3], Error *error) {
    const char *digits = text + (*text == '#');
    if (strspn(digits, "0123456789abcdefABCDEF") != 6 || digits[6])
        return FAIL(error, "'%.80s' is not a colour such as ff00ff", text);
    unsigned long value = strtoul(digits, NULL, 16);
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = (uint8_t)(value >> (16 - 8 * channel));
    return true;
}

static bool set_colour(SpriteSpec *spec, const KeyValue *value, Error *error) {
    spec->asset.solidity.keyed = true;
    return colour_parse(value->word, spec->asset.solidity.key, error);
}

static bool set_layers(SpriteSpec *spec, const KeyValue *value, Error *error) {
    (void)error;
    spec->asset.layers = value->word;
    return true;
}

static bool set_slice(SpriteSpec *spec, const KeyValue *value, Error *error) {
    (void)error;
    spec->asset.slice = value->word;
    return true;
}

static bool set_grid(SpriteSpec *spec, const KeyValue *value, Error *error) {
    if (value->word)
        return (spec->asset.slicing.is_guessed = !strcasecmp(value->word, "auto")) ||
               FAIL(error, "must be the size of a cell, such as 32x32, or auto");
    return as_pixels(value, 0, 1, &spec->asset.slicing.cell_w, error) &&
           as_pixels(value, 1, 1, &spec->asset.slicing.cell_h, error);
}

static bool set_margin(SpriteSpec *spec, const KeyValue *value, Error *error) {
    return as_pixels(value, 0, 0, &spec->asset.slicing.margin, error);
}

static bool set_spacing(SpriteSpec *spec, const KeyValue *value, Error *error) {
    return as_pixels(value, 0, 0, &spec->asset.slicing.spacing, error);
}

static bool set_crop(SpriteSpec *spec, const KeyValue *value, Error *error) {
    spec->asset.slicing.cropped = true;
    return as_pixels(value, 0, 0, &spec->asset.slicing.crop_x, error) &&
           as_pixels(value, 1, 0, &spec->asset.slicing.crop_y, error) &&
           as_pixels(value, 2, 0, &spec->asset.slicing.crop_w, error) &&
           as_pixels(value, 3, 0, &spec->asset.slicing.crop_h, error);
}

static bool set_flip(SpriteSpec *spec, const KeyValue *value, Error *error) {
    static const char *const FLIPS[] = {"x", "y", "xy"};
    int flip;
    if (!words_choose(WORDS_OF(FLIPS), "flip", value->word, &flip, error))
        return false;
    spec->placement.flip_x = strchr(FLIPS[flip], 'x');
    spec->placement.flip_y = strchr(FLIPS[flip], 'y');
    return true;
}

static bool set_size(SpriteSpec *spec, const KeyValue *value, Error *error) {
    spec->placement.size = as_vector(value);
    return not_negative(value, error);
}

static bool scan_pixels(const char *text, SpritehitVector *pixels) {
    text = number_scan(text, &pixels->x);
    text = text && !strncasecmp(text, "px:", 3) ? number_scan(text + 3, &pixels->y) : NULL;
    return text && !strcasecmp(text, "px");
}

static bool set_origin(SpriteSpec *spec, const KeyValue *value, Error *error) {
    static const char *const ORIGINS[] = {"top-left",     "top",   "top-right",   "left",
                                          "center",       "right", "bottom-left", "bottom",
                                          "bottom-right", "pivot"};
    if (!value->word) {
        spec->placement.origin = as_vector(value);
        return true;
    }
    if ((spec->origin_is_in_pixels = scan_pixels(value->word, &spec->placement.origin)))
        return true;
    int origin;
    if (!words_choose(WORDS_OF(ORIGINS), "origin", value->word, &origin, error)) {
        error_append(error, ", two fractions such as 0.5:1, or pixels such as 8px:16px");
        return false;
    }
    int row = origin / 3;
    spec->placement.origin = (SpritehitVector){origin % 3 / 2.0, row / 2.0};
    spec->on_pivot = row == 3;
    return true;
}

static bool set_scale(SpriteSpec *spec, const KeyValue *value, Error *error) {
    (void)error;
    spec->placement.scale = as_vector(value);
    return true;
}

static bool set_rotate(SpriteSpec *spec, const KeyValue *value, Error *error) {
    (void)error;
    spec->placement.rotate = value->numbers[0];
    return true;
}

static bool set_matrix(SpriteSpec *spec, const KeyValue *value, Error *error) {
    (void)error;
    const double *n = value->numbers;
    spec->placement.matrix = (SpritehitMatrix){n[0], n[1], n[2], n[3], n[4], n[5]};
    return true;
}

static bool as_rate(const KeyValue *value, SpritehitVector *rate, Error *error) {
    *rate = as_vector(value);
    return (fabs(rate->x) <= 0x1p53 && fabs(rate->y) <= 0x1p53) ||
           FAIL(error, "it is past the limit of 2^53 pixels a step");
}

static bool set_velocity(SpriteSpec *spec, const KeyValue *value, Error *error) {
    return as_rate(value, &spec->motion.velocity, error);
}

static bool set_accel(SpriteSpec *spec, const KeyValue *value, Error *error) {
    return as_rate(value, &spec->motion.accel, error);
}

const KeyRow KEYS[KEY_COUNT] = {
    [KEY_THRESHOLD] = {"threshold", "", false, false, "127", "127", set_threshold},
    [KEY_LAYERS] = {"layers", NULL, false, true, "body+!shadow", "[\"body\",\"!shadow\"]",
                    set_layers},
    [KEY_SLICE] = {"slice", NULL, false, true, "hitbox", "\"hitbox\"", set_slice},
    [KEY_COLOUR] = {"key", NULL, false, true, "ff00ff", "\"ff00ff\"", set_colour},
    [KEY_GRID] = {"grid", "x", false, true, "32x32|auto", "[32,32] or \"auto\"", set_grid},
    [KEY_MARGIN] = {"margin", "", false, false, "1", "1", set_margin},
    [KEY_SPACING] = {"spacing", "", false, false, "1", "1", set_spacing},
    [KEY_CROP] = {"crop", "x++", false, false, "WxH+X+Y", "[X,Y,W,H]", set_crop},
    [KEY_FLIP] = {"flip", NULL, false, true, "x|y|xy", "\"x\"", set_flip},
    [KEY_SIZE] = {"size", "x", false, false, "50x37.5", "[50,37.5]", set_size},
    [KEY_ORIGIN] = {"origin", ":", false, true, "center|0.5:1|8px:16px", "\"center\" or [0.5,1]",
                    set_origin},
    [KEY_SCALE] = {"scale", ":", true, false, "2|-1:1", "2 or [-1,1]", set_scale},
    [KEY_ROTATE] = {"rotate", "", false, false, "30", "30", set_rotate},
    [KEY_MATRIX] = {"matrix", ":::::", false, false, "a:b:c:d:e:f", "[a,b,c,d,e,f]", set_matrix},
    [KEY_VELOCITY] = {"velocity", ":", false, false, "0:3.5", "[0,3.5]", set_velocity},
    [KEY_ACCEL] = {"accel", ":", false, false, "0:0.5", "[0,0.5]", set_accel},
};

bool key_accepts(Key key, const KeyValue *value) {
    const KeyRow *row = &KEYS[key];
    if (value->word)
        return row->takes_word;
    return row->separators &&
           (value->count == strlen(row->separators) + 1 || (value->count == 1 && row->one_will_do));
}

bool key_set(SpriteSpec *spec, Key key, const KeyValue *value, Error *error) {
    if (spec_has(spec, key))
        return FAIL(error, "this key is given twice");
    spec_mark(spec, key);
    return KEYS[key].set(spec, value, error);
}
