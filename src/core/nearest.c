/*
 * Each sprite's pixels form a tree of ever smaller tight boxes. A distance between two boxes is a
 * lower bound for their pixels, and exact once both are full, so the search descends the two trees
 * together and drops every pair that cannot beat the best so far. Only the boxes above tile size
 * are stored; a tile is drawn again when the search enters it.
 */
#include "core/nearest.h"

#include "core/bits.h"
#include "core/draw.h"
#include "core/rect.h"

#include <math.h>
#include <stdlib.h>

enum { TILE = 64 };

typedef struct Part {
    SpritehitRect box; /* tight; empty when it holds no pixel */
    bool full, rows_alike;
    const struct Part *halves; /* two, or NULL within a tile */
} Part;

/* A part, with what it takes to look into it. */
typedef struct Side {
    Part part;
    const ShSprite *sprite;
    const ShColumn *tile; /* NULL until drawn */
} Side;

typedef struct Search {
    bool sliding;
    SpritehitVector slide;
    double best;
    double enough; /* a best below this ends the search */
} Search;

static Part tighten(const ShColumn *tile, SpritehitRect area) {
    int64_t left = tile->area.x;
    uint64_t across = sh_bits_between(area.x - left, area.x + area.w - left);
    const uint64_t *words = tile->words + (area.y - tile->area.y);
    int64_t top = 0;
    int64_t end = area.h;
    while (top < end && !(words[top] & across))
        top++;
    if (top == end)
        return (Part){0};
    while (!(words[end - 1] & across))
        end--;
    uint64_t any = 0;
    uint64_t all = across;
    for (int64_t row = top; row < end; row++) {
        any |= words[row] & across;
        all &= words[row];
    }
    int first = sh_first_bit(any);
    int past = sh_last_bit(any) + 1;
    return (Part){.box = sh_rect_between(left + first, area.y + top, left + past, area.y + end),
                  .full = all == sh_bits_between(first, past),
                  .rows_alike = all == any};
}

static void draw_tile(ShColumn *tile, const ShSprite *sprite, SpritehitRect area) {
    sh_column_fill(tile, area);
    sh_column_keep(tile, sprite);
}

static void halve(SpritehitRect whole, bool across, int64_t unit, SpritehitRect halves[2]) {
    int64_t first = ((across ? whole.w : whole.h) + unit - 1) / unit / 2 * unit;
    halves[0] = halves[1] = whole;
    if (across) {
        halves[0].w = first;
        halves[1].x += first;
        halves[1].w -= first;
    } else {
        halves[0].h = first;
        halves[1].y += first;
        halves[1].h -= first;
    }
}

/* Takes two parts from `*spare` for each split. */
static Part build(const ShSprite *sprite, SpritehitRect area, Part **spare) {
    if (area.w <= TILE && area.h <= TILE) {
        ShColumn tile;
        draw_tile(&tile, sprite, area);
        return tighten(&tile, area);
    }
    SpritehitRect areas[2];
    halve(area, area.w > area.h, TILE, areas);
    Part first = build(sprite, areas[0], spare);
    Part second = build(sprite, areas[1], spare);
    if (!first.box.w || !second.box.w)
        return first.box.w ? first : second;
    Part *halves = *spare;
    *spare += 2;
    halves[0] = first;
    halves[1] = second;
    SpritehitRect box = sh_rect_join(first.box, second.box);
    bool full = first.full && second.full &&
                sh_rect_area(box) == sh_rect_area(first.box) + sh_rect_area(second.box);
    return (Part){.box = box, .full = full, .halves = halves};
}

static double lower_bound(const Search *search, SpritehitRect a, SpritehitRect b) {
    if (!a.w || !b.w)
        return INFINITY;
    /* The offsets of `a` at which the two overlap. */
    ShExtent meeting = {(double)(b.x - a.x - a.w), (double)(b.y - a.y - a.h),
                        (double)(b.x + b.w - a.x), (double)(b.y + b.h - a.y)};
    if (search->sliding) {
        ShWindow window =
            sh_window_narrow((ShWindow){0, 1}, meeting.x0, meeting.x1, search->slide.x);
        return sh_window_start(sh_window_narrow(window, meeting.y0, meeting.y1, search->slide.y));
    }
    double across = sh_most(0, sh_most(meeting.x0, -meeting.x1));
    double down = sh_most(0, sh_most(meeting.y0, -meeting.y1));
    return sqrt(across * across + down * down);
}

static void split(const Side *side, ShColumn *spare_tile, Side halves[2]) {
    const Part *part = &side->part;
    halves[0] = halves[1] = *side;
    if (part->halves) {
        halves[0].part = part->halves[0];
        halves[1].part = part->halves[1];
        return;
    }
    if (!side->tile) {
        draw_tile(spare_tile, side->sprite, part->box);
        halves[0].tile = halves[1].tile = spare_tile;
    }
    SpritehitRect areas[2];
    halve(part->box, part->rows_alike || part->box.w > part->box.h, 1, areas);
    for (int i = 0; i < 2; i++)
        halves[i].part = tighten(halves[i].tile, areas[i]);
}

static int64_t size_to_split(const Part *part) {
    return part->full ? 0 : part->box.w + part->box.h;
}

static void descend(Search *search, const Side *a, const Side *b, double bound) {
    if (bound >= search->best || search->best < search->enough)
        return;
    if (a->part.full && b->part.full) {
        search->best = bound;
        return;
    }
    bool split_a = size_to_split(&a->part) >= size_to_split(&b->part);
    ShColumn tile;
    Side halves[2];
    split(split_a ? a : b, &tile, halves);
    const Side *as[2] = {split_a ? &halves[0] : a, split_a ? &halves[1] : a};
    const Side *bs[2] = {split_a ? b : &halves[0], split_a ? b : &halves[1]};
    double bounds[2];
    for (int i = 0; i < 2; i++)
        bounds[i] = lower_bound(search, as[i]->part.box, bs[i]->part.box);
    int nearer = bounds[1] < bounds[0];
    descend(search, as[nearer], bs[nearer], bounds[nearer]);
    descend(search, as[!nearer], bs[!nearer], bounds[!nearer]);
}

static int64_t tile_count(SpritehitRect area) {
    return sh_words_for(area.w) * sh_words_for(area.h);
}

/* The part of `own` that `other` reaches when it is offset by anything within `reach`. */
static SpritehitRect within(SpritehitRect own, SpritehitRect other, ShExtent reach) {
    const double far = 0x1p56;
    return sh_rect_meet(own, sh_rect_between(other.x + (int64_t)sh_most(reach.x0, -far),
                                             other.y + (int64_t)sh_most(reach.y0, -far),
                                             other.x + other.w + (int64_t)sh_least(reach.x1, far),
                                             other.y + other.h + (int64_t)sh_least(reach.y1, far)));
}

/* `reach` holds every offset from a pixel of `a` to a pixel of `b` that could matter. */
static SpritehitStatus run(Search *search, const ShSprite *a, const ShSprite *b, ShExtent reach) {
    if (lower_bound(search, a->solid, b->solid) >= search->best)
        return SPRITEHIT_OK;
    SpritehitRect a_area = within(a->solid, b->solid, sh_extent_subtract((ShExtent){0}, reach));
    SpritehitRect b_area = within(b->solid, a->solid, reach);
    if (sh_max(sh_rect_area(a_area), sh_rect_area(b_area)) > SPRITEHIT_MAX_SCANNED)
        return SPRITEHIT_REGION_TOO_LARGE;
    Part *parts = malloc((size_t)(tile_count(a_area) + tile_count(b_area) + 1) * 2 * sizeof *parts);
    if (!parts)
        return SPRITEHIT_NO_MEMORY;
    Part *spare = parts;
    Side a_side = {.part = build(a, a_area, &spare), .sprite = a};
    Side b_side = {.part = build(b, b_area, &spare), .sprite = b};
    descend(search, &a_side, &b_side, lower_bound(search, a_side.part.box, b_side.part.box));
    free(parts);
    return SPRITEHIT_OK;
}

SpritehitStatus sh_pixels_gap(const ShSprite *a, const ShSprite *b, double *gap) {
    Search search = {.best = INFINITY};
    SpritehitStatus status =
        run(&search, a, b, (ShExtent){-INFINITY, -INFINITY, INFINITY, INFINITY});
    *gap = search.best;
    return status;
}

SpritehitStatus sh_pixels_nearer_than(const ShSprite *a, const ShSprite *b, double limit,
                                      bool *nearer) {
    Search search = {.best = limit, .enough = limit};
    double reach = ceil(limit);
    SpritehitStatus status = run(&search, a, b, (ShExtent){-reach, -reach, reach, reach});
    *nearer = search.best < limit;
    return status;
}

SpritehitStatus sh_pixels_contact(const ShSprite *a, const ShSprite *b, SpritehitVector slide,
                                  double *time) {
    Search search = {.sliding = true, .slide = slide, .best = SH_NO_CONTACT};
    SpritehitStatus status = run(&search, a, b, sh_extent_join((ShExtent){0}, sh_extent_at(slide)));
    *time = search.best;
    return status;
}
