#include "level/tiled/projection.h"

#include "base/names.h"
#include "core/inner.h"

#include <string.h>

static bool read_skew(Projection *p, const Element *map, Error *error) {
    return element_whole(map, "skewx", -SPRITEHIT_MAX_REACH, SPRITEHIT_MAX_REACH, &p->skew_x,
                         error) &&
           element_whole(map, "skewy", -SPRITEHIT_MAX_REACH, SPRITEHIT_MAX_REACH, &p->skew_y,
                         error) &&
           (p->skew_x * p->skew_y != p->tile_w * p->tile_h ||
            FAIL(error, "its skewx and skewy put all its cells on one line"));
}

bool projection_read(Projection *projection, const Element *map, Error *error) {
    static const char *const ORIENTATIONS[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               "oblique"};
    *projection = (Projection){
        .staggers_columns = !strcmp(element_text(map, "staggeraxis", ""), "x"),
        .staggers_even = !strcmp(element_text(map, "staggerindex", ""), "even"),
    };
    int orientation;
    if (!words_choose(WORDS_OF(ORIENTATIONS), "orientation",
                      element_text(map, "orientation", "orthogonal"), &orientation, error) ||
        !element_whole(map, "tilewidth", 1, SPRITEHIT_MAX_REACH, &projection->tile_w, error) ||
        !element_whole(map, "tileheight", 1, SPRITEHIT_MAX_REACH, &projection->tile_h, error) ||
        !element_whole(map, "width", 0, INT32_MAX, &projection->columns, error) ||
        !element_whole(map, "height", 0, INT32_MAX, &projection->rows, error))
        return false;
    projection->orientation = (Orientation)orientation;
    if (!projection->tile_w || !projection->tile_h)
        return FAIL(error, "the map needs a tilewidth and a tileheight");
    if (orientation == OBLIQUE)
        return read_skew(projection, map, error);
    return orientation != HEXAGONAL ||
           element_whole(map, "hexsidelength", 0, SPRITEHIT_MAX_REACH, &projection->side, error);
}

/* Tiled halves these sizes in whole pixels, which decides where odd ones fall. */
static SpritehitVector staggered_cell(const Projection *p, int64_t column, int64_t row) {
    int64_t side_x = p->staggers_columns ? p->side : 0;
    int64_t side_y = p->staggers_columns ? 0 : p->side;
    int64_t slope_x = (p->tile_w - side_x) / 2;
    int64_t slope_y = (p->tile_h - side_y) / 2;
    bool shifted = ((p->staggers_columns ? column : row) & 1) != p->staggers_even;
    int64_t x = (p->staggers_columns ? column : 2 * column + shifted) * (slope_x + side_x);
    int64_t y = (p->staggers_columns ? 2 * row + shifted : row) * (slope_y + side_y);
    return (SpritehitVector){(double)x, (double)(y + 2 * slope_y + side_y)};
}

static double isometric_top_x(const Projection *p) {
    int64_t whole = p->rows * p->tile_w / 2;
    return (double)whole;
}

/* An oblique grid is an orthogonal one that is sheared. */
static bool is_plain_grid(const Projection *p) {
    return p->orientation == ORTHOGONAL || p->orientation == OBLIQUE;
}

static SpritehitMatrix shear_of(const Projection *p) {
    return (SpritehitMatrix){.a = 1,
                             .b = (double)p->skew_y / (double)p->tile_w,
                             .c = (double)p->skew_x / (double)p->tile_h,
                             .d = 1};
}

static SpritehitVector projection_cell(const void *context, int64_t column, int64_t row) {
    const Projection *p = context;
    double w = (double)p->tile_w;
    double h = (double)p->tile_h;
    if (is_plain_grid(p))
        return (SpritehitVector){(double)(column * p->tile_w + (row + 1) * p->skew_x),
                                 (double)((row + 1) * p->tile_h + column * p->skew_y)};
    /* Tiled puts the cells of an odd size on whole pixels. */
    if (p->orientation == ISOMETRIC)
        return (SpritehitVector){isometric_top_x(p) - floor(w / 2) +
                                     ceil((double)(column - row) * w / 2),
                                 ceil(((double)(column + row + 2) * h + fmod(h, 2)) / 2)};
    return staggered_cell(p, column, row);
}

Lattice projection_lattice(const Projection *p) {
    Lattice lattice = lattice_of(projection_cell, p);
    SpritehitVector size = {(double)p->tile_w, (double)p->tile_h};
    SpritehitVector flat = {0};
    if (is_plain_grid(p))
        flat = size;
    else if (p->staggers_columns)
        flat.x = (double)p->side;
    else
        flat.y = (double)p->side;
    SpritehitMatrix shear = shear_of(p);
    lattice_set_outline(&lattice, (ShExtent){0, -size.y, size.x, 0}, flat, &shear);
    return lattice;
}

SpritehitMatrix projection_of_objects(const Projection *p) {
    if (p->orientation != ISOMETRIC)
        return shear_of(p);
    double stretch = (double)p->tile_w / (double)p->tile_h / 2;
    return (SpritehitMatrix){stretch, 0.5, -stretch, 0.5, isometric_top_x(p), 0};
}

void projection_bounds(const Projection *p, SpritehitVector corners[4]) {
    SpritehitVector size = {(double)(p->columns * p->tile_h), (double)(p->rows * p->tile_h)};
    if (p->orientation == OBLIQUE) {
        size.x = (double)(p->columns * p->tile_w);
    } else if (p->orientation != ISOMETRIC) {
        /* Of a staggered grid, either of the last two columns or rows may reach further. */
        size = (SpritehitVector){0};
        for (int i = 0; i < 4 && p->columns && p->rows; i++) {
            SpritehitVector corner = projection_cell(p, sh_max(p->columns - 1 - i / 2, 0),
                                                     sh_max(p->rows - 1 - i % 2, 0));
            size = (SpritehitVector){sh_most(size.x, corner.x + (double)p->tile_w),
                                     sh_most(size.y, corner.y)};
        }
    }
    SpritehitMatrix projection = projection_of_objects(p);
    for (int i = 0; i < 4; i++)
        corners[i] =
            sh_transform(&projection, (SpritehitVector){i % 3 ? size.x : 0, i > 1 ? size.y : 0});
}
