#include "finding/surroundings.h"

/* How many points lie on each side of the spot. */
enum { NEAR = 3, WIDE = 9 };
/* More loose sprites than this in one view are a heap, and too costly to tell apart. */
enum { MOST_LOOSE = 512 };

/* Points that are one cell apart, with a bit for each that lies on a wall. */
typedef struct View {
    const Stage *stage;
    const Selection *walls;
    SpritehitVector first;
    double pitch;
    int side;
    uint32_t rows[2 * WIDE + 1];
    size_t loose;
} View;

double site_cell_size(const Site *site) {
    return scene_cell_size(site->stage->scene);
}

static ShExtent bounds_of(const Site *site) {
    Stage *stage = site->stage;
    uint32_t bounds =
        stage->scene->bounds ? scene_thing(stage->scene, stage->scene->bounds)->lead : 0;
    if (!scene_has_own_bounds(stage->scene) ||
        !stage_prepare(stage, &(Indices){&bounds, 1, 0}, NULL))
        return SH_WHOLE_PLANE;
    return stage->entries[bounds].extent;
}

static Selection *walls_of(const Site *site) {
    Error ignored;
    Selection *walls = site->walls.count && !site->compares_likes
                           ? stage_select(site->stage, site->walls, (SelectionTerms){0}, &ignored)
                           : NULL;
    return walls && walls->count && selection_prepare(walls, site->stage, &ignored) ? walls : NULL;
}

SpritehitVector site_middle(const Site *site) {
    const Selection *walls = site->stage ? walls_of(site) : NULL;
    return walls && walls->finite_extent.x0 <= walls->finite_extent.x1
               ? sh_extent_centre(walls->finite_extent)
               : (SpritehitVector){0};
}

static int first_point_from(const View *view, double distance) {
    return (int)sh_least(view->side, sh_most(0, ceil(distance / view->pitch)));
}

static void cover(View *view, ShExtent box) {
    uint32_t columns = (1U << first_point_from(view, box.x1 - view->first.x)) - 1;
    columns &= ~((1U << first_point_from(view, box.x0 - view->first.x)) - 1);
    for (int row = first_point_from(view, box.y0 - view->first.y);
         row < first_point_from(view, box.y1 - view->first.y); row++)
        view->rows[row] |= columns;
}

static bool cover_with_loose(void *context, uint32_t index) {
    View *view = context;
    cover(view, view->stage->entries[view->walls->loose.items[index]].extent);
    return ++view->loose <= MOST_LOOSE;
}

static View blank_view(const Site *site, SpritehitVector spot, int reach) {
    double pitch = site_cell_size(site);
    return (View){site->stage, .first = {spot.x - reach * pitch, spot.y - reach * pitch}, pitch,
                  2 * reach + 1};
}

static View view_of_walls(const Site *site, SpritehitVector spot, int reach) {
    View view = blank_view(site, spot, reach);
    Selection *walls = walls_of(site);
    if (!walls)
        return view;
    view.walls = walls;
    SpritehitMover window = envelope_of(sh_extent_grow(sh_extent_at(spot), reach * view.pitch + 1));
    selection_search_loose(walls, site->stage, &window, 0, cover_with_loose, &view);
    if (view.loose > MOST_LOOSE)
        memset(view.rows, 0, sizeof view.rows);
    SpriteIds cells = {0};
    for (size_t i = 0; i < walls->layers.count; i++)
        selection_gather_cells(walls, &walls->layers.items[i], site->stage, &window, 0, &cells);
    for (size_t i = 0; i < cells.count; i++)
        cover(&view, stage_extent(site->stage, cells.items[i]));
    free(cells.items);
    return view;
}

static uint64_t bits_of(const View *view) {
    uint64_t bits = 0;
    for (int row = 0; row < view->side; row++)
        bits = bits << view->side | view->rows[row];
    return bits;
}

Surroundings surroundings_at(const Site *site, SpritehitVector spot) {
    if (!site->stage)
        return (Surroundings){0};
    View walls = view_of_walls(site, spot, NEAR);
    View level = blank_view(site, spot, NEAR);
    cover(&level, bounds_of(site));
    uint64_t beyond = ~bits_of(&level) & ((UINT64_C(1) << level.side * level.side) - 1);
    return (Surroundings){bits_of(&walls) | beyond, beyond};
}

bool surroundings_agree(Surroundings a, Surroundings b) {
    return !((a.walls ^ b.walls) & ~(a.beyond | b.beyond));
}

uint32_t wide_surroundings_at(const Site *site, SpritehitVector spot) {
    if (!site->stage)
        return 0;
    View view = view_of_walls(site, spot, WIDE);
    View level = blank_view(site, spot, WIDE);
    cover(&level, bounds_of(site));
    for (int row = 0; row < view.side; row++)
        view.rows[row] |= ~level.rows[row];
    return (uint32_t)digest_of(view.rows, sizeof view.rows, 0);
}
