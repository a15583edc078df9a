/* libGDX and Spine, in the old syntax and the new. */
#include "asset/atlas/atlas.h"
#include "base/names.h"
#include "base/number.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { X, Y, W, H, OFFSET_X, OFFSET_Y, FRAME_W, FRAME_H, INDEX, DEGREES, NUMBERS };

static const struct {
    const char *name;
    int first, count;
} FIELDS[] = {
    {"xy", X, 2},         {"size", W, 2},           {"bounds", X, 4},    {"offset", OFFSET_X, 2},
    {"orig", FRAME_W, 2}, {"offsets", OFFSET_X, 4}, {"index", INDEX, 1}, {"rotate", DEGREES, 1},
};

typedef struct Region {
    const char *name; /* NULL among a page's own fields */
    long line;
    double numbers[NUMBERS];
} Region;

static bool read_field(Region *region, char *line, char *colon, Error *error) {
    *colon = '\0';
    const char *name = text_trim(line);
    int field = words_find(WORDS_OF(FIELDS), name, strlen(name));
    if (field < 0)
        return true;
    const char *text = text_trim(colon + 1);
    if (FIELDS[field].first == DEGREES)
        text = !strcasecmp(text, "true") ? "90" : !strcasecmp(text, "false") ? "0" : text;
    for (int i = 0; i < FIELDS[field].count; i++) {
        text = number_scan(text + strspn(text, " \t"), &region->numbers[FIELDS[field].first + i]);
        if (text)
            text += strspn(text, " \t");
        if (!text || *text++ != (i + 1 < FIELDS[field].count ? ',' : '\0'))
            return FAIL(error, "%s needs %d numbers", name, FIELDS[field].count);
    }
    return true;
}

static bool add_region(Atlas *atlas, const Region *region, Error *error) {
    const double *n = region->numbers;
    if (isnan(n[X]) || isnan(n[W]))
        return FAIL(error, "it needs bounds, or xy and size");
    if (fmod(n[DEGREES], 90) != 0)
        return FAIL(error, "a turn of %g degrees is not read", n[DEGREES]);
    bool sized = n[FRAME_W] != 0 || n[FRAME_H] != 0;
    PackedFrame packed = {
        .sheet_x = n[X],
        .sheet_y = n[Y],
        .w = n[W],
        .h = n[H],
        .turns = (4 - (int)(fmod(n[DEGREES], 360) / 90)) % 4, /* the file counts anticlockwise */
        .trimmed = true,
        .x = n[OFFSET_X],
        .frame_w = sized ? n[FRAME_W] : n[W],
        .frame_h = sized ? n[FRAME_H] : n[H],
    };
    packed.y = packed.frame_h - n[H] - n[OFFSET_Y]; /* and from the bottom */
    const char *name = n[INDEX] < 0
                           ? region->name
                           : arena_format(&atlas->asset->arena, "%s_%.0f", region->name, n[INDEX]);
    return atlas_add_frame(atlas, name, packed, error);
}

static bool end_region(Atlas *atlas, Region *region, Error *error) {
    if (region->name && !add_region(atlas, region, error)) {
        error->line = region->line;
        return FAIL_WITHIN(error, "frame '%s'", region->name);
    }
    *region = (Region){.numbers = {[X] = NAN, [W] = NAN, [INDEX] = -1}};
    return true;
}

/* Returns the line, trimmed, and moves `*rest` to the next one or to NULL. */
static char *take_line(char **rest) {
    char *line = *rest;
    char *end = strpbrk(line, "\r\n");
    *rest = end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    if (end)
        *end = '\0';
    return text_trim(line);
}

static bool read_page_field(Atlas *atlas, const char *line, const char *colon, Error *error) {
    double scale;
    return strncasecmp(line, "scale", 5) != 0 ||
           (number_parse(colon + 1 + strspn(colon + 1, " \t"), &scale, error) &&
            atlas_set_scale(atlas, scale, error));
}

static bool parse_gdx(Atlas *atlas, Document *document, Error *error) {
    if (strlen(document->text) != document->size)
        return FAIL(error, "the atlas holds a NUL byte");
    Region region = {0};
    bool in_page = false;
    char *rest = document->text;
    for (long number = 1; rest; number++) {
        char *line = take_line(&rest);
        char *colon = strchr(line, ':');
        if (colon && !in_page && atlas->pages.count) {
            error_set(error, "this field follows a blank line, which ends a page");
            error->line = number;
            return false;
        }
        if (colon && !(region.name ? read_field(&region, line, colon, error)
                                   : read_page_field(atlas, line, colon, error))) {
            error->line = number;
            return false;
        }
        if (colon)
            continue;
        if (!end_region(atlas, &region, error))
            return false;
        if (*line && !in_page)
            LIST_ADD(&atlas->pages, arena_string(&atlas->asset->arena, line));
        region.name = *line && in_page ? line : NULL;
        region.line = number;
        in_page = *line;
    }
    return end_region(atlas, &region, error) &&
           (atlas->asset->frames.count ||
            FAIL_OTHER_KIND(error, "it has no region in libGDX's syntax"));
}

static bool is_gdx(const AssetInput *file) {
    const char *text = file->document.text;
    return text && (strstr(text, "xy:") || strstr(text, "bounds:"));
}

static bool read_gdx(Asset *asset, AssetInput *file, Error *error) {
    return atlas_read(asset, file, parse_gdx, error);
}

const AssetFormat GDX_ATLAS_FORMAT = {is_gdx, .read = read_gdx};
