#include "core/flaws.h"

#include "core/draw.h"
#include "core/mask.h"
#include "core/runs.h"

#include <stdlib.h>

enum {
    HALO_DISTANCE = 8,
    STRAY_DISTANCE = 4,
    LARGEST_SPECK = 4,
    MOST_SPECKS = 2,
    LEAST_FIRM = 100,
    SOFT_EDGE = 2,
    LEAST_HAZE = 32,
    PERCENT_OF_HAZE = 25,
    PERCENT_OF_ONE_SHADE = 95,
};

/* Frees the bitmap, which lies over the mask's solid bounds. */
static bool finish(ShBitmap *bitmap, const SpritehitMask *of, SpritehitMask **found) {
    uint64_t any = 0;
    for (ptrdiff_t i = 0; i < bitmap->pitch * bitmap->h; i++)
        any |= bitmap->words[i];
    *found =
        any ? sh_mask_from_bitmap(bitmap, (SpritehitPixel){of->x, of->y}, of->frame_w, of->frame_h)
            : NULL;
    sh_bitmap_free(bitmap);
    return !any || *found;
}

static void grow(ShBitmap *bitmap, int by) {
    uint64_t *words = bitmap->words;
    ptrdiff_t count = bitmap->pitch * bitmap->h;
    ptrdiff_t rows = by * bitmap->pitch;
    /* What spills into the spare word of a row never gets across it. */
    uint64_t left = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        uint64_t word = words[i];
        words[i] |= sh_bits_across(word, words[i + 1], by) | sh_bits_across(left, word, 64 - by);
        left = word;
    }
    for (ptrdiff_t i = rows; i < count; i++)
        words[i - rows] |= words[i];
    for (ptrdiff_t i = count - 1; i >= rows; i--)
        words[i] |= words[i - rows];
}

/* The bitmap lies over the solid bounds of `over`. */
static bool draw_over(const SpritehitMask *mask, const SpritehitMask *over, ShBitmap *bitmap) {
    SpritehitSprite sprite = sh_mask_sprite(mask, (SpritehitPixel){0});
    return sh_draw(sh_sprite(&sprite), spritehit_mask_bounds(over), bitmap);
}

static uint64_t count_of(const ShBitmap *bitmap) {
    uint64_t count = 0;
    for (ptrdiff_t i = 0; i < bitmap->pitch * bitmap->h; i++)
        count += (uint64_t)__builtin_popcountll(bitmap->words[i]);
    return count;
}

/* The pixels of `all` that lie more than this far from any of `others`, over the bounds
 * of `all`. */
static bool draw_far_ones(const SpritehitMask *all, const SpritehitMask *others, int distance,
                          ShBitmap *far) {
    ShBitmap near = {0};
    bool ok = draw_over(all, all, far) && draw_over(others, all, &near);
    /* Each step may be one more than all before it, even at an edge. */
    for (int grown = 0, by; ok && grown < distance; grown += by)
        grow(&near, by = (int)sh_min(grown + 1, distance - grown));
    for (ptrdiff_t i = 0; ok && i < far->pitch * far->h; i++)
        far->words[i] &= ~near.words[i];
    sh_bitmap_free(&near);
    return ok;
}

static bool find_far_ones(const SpritehitMask *all, const SpritehitMask *others, int distance,
                          SpritehitMask **found) {
    ShBitmap far = {0};
    if (draw_far_ones(all, others, distance, &far))
        return finish(&far, all, found);
    sh_bitmap_free(&far);
    return false;
}

bool sh_find_halo(const SpritehitMask *solid, const SpritehitMask *firm, SpritehitMask **found) {
    *found = NULL;
    return solid->count == firm->count || find_far_ones(solid, firm, HALO_DISTANCE, found);
}

bool sh_find_others(const SpritehitMask *all, const SpritehitMask *but, SpritehitMask **found) {
    *found = NULL;
    return find_far_ones(all, but, 0, found);
}

/* Leaves only the pixels that have one of `walls` on their left and right, and above and below. */
static void keep_enclosed(ShBitmap *pixels, const ShBitmap *walls) {
    for (ptrdiff_t word = 0; word < pixels->pitch; word++) {
        uint64_t above = 0;
        uint64_t below = 0;
        for (int64_t y = 0; y < pixels->h; y++) {
            sh_bitmap_row(pixels, y)[word] &= above |= sh_bitmap_row(walls, y)[word];
            sh_bitmap_row(pixels, pixels->h - 1 - y)[word] &= below |=
                sh_bitmap_row(walls, pixels->h - 1 - y)[word];
        }
    }
    for (int64_t y = 0; y < pixels->h; y++) {
        bool on_the_left = false;
        bool on_the_right = false;
        for (ptrdiff_t i = 0, k = pixels->pitch - 1; k >= 0; i++, k--) {
            uint64_t first = sh_bitmap_row(walls, y)[i];
            uint64_t last = sh_bitmap_row(walls, y)[k];
            if (!on_the_left)
                sh_bitmap_row(pixels, y)[i] &= first | (0 - first);
            if (!on_the_right)
                sh_bitmap_row(pixels, y)[k] &= last ? UINT64_MAX >> __builtin_clzll(last) : 0;
            on_the_left = on_the_left || first;
            on_the_right = on_the_right || last;
        }
    }
}

static bool is_much_of(uint64_t pixels, const SpritehitMask *solid) {
    return pixels >= LEAST_HAZE && 100 * pixels >= PERCENT_OF_HAZE * solid->count;
}

/* A glow fades through every shade, and lies round the art. So haze is what has one shade, or what
 * the art encloses. */
bool sh_find_haze(const SpritehitMask *solid, const SpritehitMask *firm,
                  const SpritehitMask *distinct, SpritehitMask **found) {
    *found = NULL;
    uint64_t hazy = solid->count - distinct->count;
    uint64_t faint = solid->count - firm->count;
    if (!is_much_of(hazy, solid))
        return true;
    bool has_one_shade = 100 * (uint64_t)sh_max((int64_t)faint, (int64_t)(hazy - faint)) >=
                         PERCENT_OF_ONE_SHADE * hazy;
    ShBitmap far = {0};
    ShBitmap enclosed = {0};
    ShBitmap walls = {0};
    bool ok = draw_far_ones(solid, distinct, SOFT_EDGE, &far) &&
              draw_far_ones(solid, distinct, 0, &enclosed) && draw_over(distinct, solid, &walls);
    if (ok)
        keep_enclosed(&enclosed, &walls);
    if (ok && ((has_one_shade && is_much_of(count_of(&far), solid)) ||
               is_much_of(count_of(&enclosed), solid)))
        ok = sh_find_others(solid, distinct, found);
    sh_bitmap_free(&far);
    sh_bitmap_free(&enclosed);
    sh_bitmap_free(&walls);
    return ok;
}

/* The runs of a mask, each with the first run of its 8-connected island. */
typedef struct Islands {
    ShRuns runs;
    uint32_t *roots, *sizes;
} Islands;

static bool find_islands(Islands *islands, const SpritehitMask *mask) {
    const ShRuns *runs = &islands->runs;
    if (!sh_runs_of_mask(&islands->runs, mask) ||
        !(islands->roots = calloc(runs->count + 1, sizeof(uint32_t))))
        return false;
    uint32_t *roots = islands->roots;
    const int32_t *edges = runs->edges;
    islands->sizes = roots + runs->count / 2;
    for (uint32_t run = 0; run < runs->count / 2; run++)
        roots[run] = run;
    for (const uint32_t *row = runs->row_starts + 1; row < runs->row_starts + runs->area.h; row++) {
        for (uint32_t above = row[-1], own = row[0]; above < row[0] && own < row[1];) {
            if (edges[above] <= edges[own + 1] && edges[own] <= edges[above + 1]) {
                uint32_t pair[2] = {sh_root_of(roots, above / 2), sh_root_of(roots, own / 2)};
                roots[sh_max(pair[0], pair[1])] = (uint32_t)sh_min(pair[0], pair[1]);
            }
            *(edges[above + 1] < edges[own + 1] ? &above : &own) += 2;
        }
    }
    for (size_t run = 0; run < runs->count / 2; run++)
        islands->sizes[roots[run] = roots[roots[run]]] +=
            (uint32_t)(edges[2 * run + 1] - edges[2 * run]);
    return true;
}

static void islands_free(Islands *islands) {
    sh_runs_free(&islands->runs);
    free(islands->roots);
}

/* `at` counts from the corner of the runs. */
static bool is_near_an_island(const Islands *islands, SpritehitPixel at) {
    const ShRuns *runs = &islands->runs;
    uint32_t first = runs->row_starts[sh_max(at.y - STRAY_DISTANCE, 0)];
    uint32_t end = runs->row_starts[sh_min(at.y + STRAY_DISTANCE + 1, runs->area.h)];
    for (uint32_t edge = first; edge < end; edge += 2)
        if (islands->sizes[islands->roots[edge / 2]] > LARGEST_SPECK &&
            runs->edges[edge] - STRAY_DISTANCE <= at.x &&
            at.x < runs->edges[edge + 1] + STRAY_DISTANCE)
            return true;
    return false;
}

/* Unless any of it is near. */
static void mark_speck(const Islands *islands, uint32_t speck, ShBitmap *strays) {
    const ShRuns *runs = &islands->runs;
    SpritehitPixel pixels[LARGEST_SPECK];
    size_t count = 0;
    for (int64_t y = 0; y < runs->area.h; y++)
        for (uint32_t edge = runs->row_starts[y]; edge < runs->row_starts[y + 1]; edge += 2)
            for (int32_t x = runs->edges[edge];
                 islands->roots[edge / 2] == speck && x < runs->edges[edge + 1]; x++)
                if (is_near_an_island(islands, pixels[count++] = (SpritehitPixel){x, y}))
                    return;
    while (count--)
        sh_bitmap_set(strays, pixels[count].x, pixels[count].y);
}

bool sh_find_strays(const SpritehitMask *firm, SpritehitMask **found) {
    *found = NULL;
    if (firm->count < LEAST_FIRM)
        return true;
    Islands islands = {0};
    bool ok = find_islands(&islands, firm);
    uint32_t specks[MOST_SPECKS + 1];
    size_t count = 0;
    for (uint32_t run = 0; ok && run < islands.runs.count / 2 && count <= MOST_SPECKS; run++)
        if (islands.roots[run] == run && islands.sizes[run] <= LARGEST_SPECK)
            specks[count++] = run;
    ShBitmap strays;
    if (count && count <= MOST_SPECKS && (ok = sh_bitmap_init(&strays, firm->w, firm->h))) {
        while (count--)
            mark_speck(&islands, specks[count], &strays);
        ok = finish(&strays, firm, found);
    }
    islands_free(&islands);
    return ok;
}

/* A cell that holds most of an island wins a majority vote among the pieces of its runs. */
typedef struct Home {
    int64_t cell, pixels;
} Home;

typedef enum Pass { VOTE, COUNT, MARK } Pass;

enum { NO_CELL = -1 };

/* Which cell this place is in along one axis, and in *end where that stops being so. */
static int64_t cell_along(int64_t at, int64_t start, int64_t size, int64_t step, int64_t count,
                          int64_t *end) {
    int64_t cell = at < start ? -1 : (at - start) / step;
    bool within = cell >= 0 && cell < count && (at - start) % step < size;
    *end = start + cell * step + (within ? size : step);
    return within ? cell : NO_CELL;
}

static void take_piece(Home *home, int64_t cell, int64_t pixels, Pass pass) {
    if (pass == COUNT || cell == home->cell)
        home->pixels += cell == home->cell ? pixels : 0;
    else
        *home = pixels > home->pixels ? (Home){cell, pixels - home->pixels}
                                      : (Home){home->cell, home->pixels - pixels};
}

static void pass_over(const Islands *islands, const ShGrid *grid, Home *homes, Pass pass,
                      ShBitmap *bleed) {
    const ShRuns *runs = &islands->runs;
    for (int64_t y = 0, end; y < runs->area.h; y++) {
        int64_t row = cell_along(y, grid->cell.y - runs->area.y, grid->cell.h, grid->step.y,
                                 grid->count.y, &end);
        for (uint32_t edge = runs->row_starts[y]; row != NO_CELL && edge < runs->row_starts[y + 1];
             edge += 2) {
            uint32_t island = islands->roots[edge / 2];
            Home *home = &homes[island];
            for (int64_t x = runs->edges[edge]; x < runs->edges[edge + 1]; x = end) {
                int64_t column = cell_along(x, grid->cell.x - runs->area.x, grid->cell.w,
                                            grid->step.x, grid->count.x, &end);
                int64_t cell = row * grid->count.x + column;
                end = sh_min(end, runs->edges[edge + 1]);
                if (column != NO_CELL && pass != MARK)
                    take_piece(home, cell, end - x, pass);
                else if (column != NO_CELL && cell != home->cell &&
                         10 * home->pixels >= 9 * (int64_t)islands->sizes[island])
                    sh_bitmap_set_run(bleed, x, end, y);
            }
        }
    }
}

bool sh_find_bleed(const SpritehitMask *firm, const ShGrid *grid, SpritehitMask **found) {
    Islands islands = {0};
    Home *homes = NULL;
    ShBitmap bleed;
    *found = NULL;
    bool ok = find_islands(&islands, firm) &&
              (homes = calloc(islands.runs.count / 2 + 1, sizeof *homes)) &&
              sh_bitmap_init(&bleed, firm->w, firm->h);
    if (ok) {
        pass_over(&islands, grid, homes, VOTE, NULL);
        for (size_t i = 0; i < islands.runs.count / 2; i++)
            homes[i].pixels = 0;
        pass_over(&islands, grid, homes, COUNT, NULL);
        pass_over(&islands, grid, homes, MARK, &bleed);
        ok = finish(&bleed, firm, found);
    }
    free(homes);
    islands_free(&islands);
    return ok;
}
